//! `battleship daily`. What depends on the date is tested beside the code, where the date is given.

use crate::player::{Player, assert_in_order, hidden_cells};

const PRACTICE: &str = "daily --date 2020-02-29";

#[test]
fn a_line_is_a_shot_and_the_result_follows_the_last() {
    let player = Player::new();
    let ships = hidden_cells(PRACTICE, "");
    let begun = player.output(PRACTICE, &format!("key\ntip\n{}\n", ships[0]));
    assert_in_order(&begun, &["Daily 2020-02-29, practice", "no aids.", "no aids.", " hit", "is saved"]);
    player.output("resume", &format!("{}\n", ships[1]));
    let ended = player.output(PRACTICE, &(ships[2..].join("\n") + "\n"));
    let result = "To share:\n\nBattleship daily 2020-02-29\n17 shots (Admiral ";
    assert_in_order(
        &ended,
        &[
            "Resuming",
            "You Won!",
            "\nPar ",
            ", you -",
            "shots fewer than the Admiral's mean",
            result,
            "Practice\n",
        ],
    );
    assert!(!ended.contains("Seed"));
    let record = &player.json("stats", "")["records"][0];
    assert_eq!((&record["rules"], &record["practice"]), (&"daily".into(), &true.into()));
}

#[test]
fn a_coming_or_bad_date_is_wrong_usage() {
    let player = Player::new();
    for (date, cause) in [
        ("9999-12-31", "has not come yet"),
        ("2021-02-29", "the calendar has no day"),
        ("1.2.21", "YYYY-MM-DD"),
    ] {
        let run = player.run(&format!("daily --date {date}"), "");
        assert!(run.status == 2 && run.err.contains(cause), "{run:?}");
    }
    assert!(player.game_files("unfinished").is_empty());
}

/// Two zones that are a day apart, with noon in both: whenever the test runs, no midnight comes into it.
#[cfg(unix)]
#[test]
fn the_date_is_the_local_one() {
    let hour = std::time::SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() / 3600 % 24;
    let west = ((hour + 12) % 24).clamp(1, 23);
    let date_in = |zone: String| {
        let output = Player::new().command("daily").env("TZ", zone).output().unwrap();
        String::from_utf8(output.stdout).unwrap()["Daily ".len()..][.."YYYY-MM-DD".len()].to_owned()
    };
    assert!(date_in(format!("WWW+{west}")) < date_in(format!("EEE-{}", 24 - west)));
}

#[cfg(unix)]
#[test]
fn the_full_screen_copies_the_lines_and_prints_them_on_leaving() {
    let player = Player::new().with_file("settings.toml", "confirm_moves = false");
    let mut pty = crate::pty::Pty::start(crate::player::PROGRAM, PRACTICE, player.home.path(), &[]);
    pty.wait_for("Plays")
        .send(&(hidden_cells(PRACTICE, "").join("\r").to_lowercase() + "\r"))
        .wait_for("C copy");
    pty.send("c").wait_for("Asked your terminal");
    // "Battleship daily 2020-02-29" in base 64.
    assert!(String::from_utf8_lossy(&pty.written).contains("\x1b]52;c;QmF0dGxlc2hpcCBkYWlseSAyMDIwLTAyLTI5"));
    pty.send("q").wait_until("the lines", |screen| {
        !screen.alternate_screen()
            && screen.contents().contains("Battleship daily 2020-02-29\n17 shots. Par ")
    });
}

#[test]
fn a_script_can_give_up() {
    let ended = Player::new().output(PRACTICE, "resign\n");
    assert_in_order(&ended, &["You gave up", "You hit 0 of 17 cells in 0 plays.", "To share:"]);
}

#[test]
fn giving_up_counts_the_shots_that_were_fired() {
    let ships = hidden_cells(PRACTICE, "");
    let ended = Player::new().output(PRACTICE, &format!("{}\n{}\nresign\n", ships[0], ships[1]));
    assert_in_order(&ended, &["You hit 2 of 17 cells in 2 plays.", "Plays: 2"]);
}
