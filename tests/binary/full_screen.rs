//! Each mode and duel, played to its end in a pty.

use crate::player::{Player, hidden_cells};

fn all_cells() -> Vec<String> {
    ('A'..='J').flat_map(|row| (1..=10).map(move |column| format!("{row}{column}"))).collect()
}

#[test]
fn python_mode_from_the_menu() {
    let player = Player::new();
    let mut game = player.in_terminal("");
    game.wait_for("Python mode").send("\r").wait_for("Number of rows").send("\r").wait_for("Missiles left");
    for (cell, plays) in all_cells().iter().zip(1..) {
        if !game.text().contains("Accuracy") {
            // The message is the last part of a frame to come.
            game.fire(cell, plays).wait_until("message", |screen| {
                screen.rows(0, 80).nth(22).is_some_and(|row| row.contains(cell.as_str()))
            });
        }
    }
    game.wait_for("You Won!").send("q");
    assert_eq!(game.exit_status(), 0);
    assert_eq!(player.json("stats", "")["records"][0]["wins"], 1);
}

#[test]
fn java_mode_resets_after_a_win() {
    let player = Player::new().with_file("settings.toml", "confirm_moves = false");
    let mut game = player.in_terminal("play java --seed 4");
    game.wait_for("1. Fire Shot");
    for cell in hidden_cells("play java --seed 4", "1\na1\n") {
        game.send(&format!("{cell}\r"));
    }
    game.wait_for("You Won!").wait_for("4 plays").let_go().send(" ").wait_for("Plays          0").send("2y");
    assert_eq!(game.exit_status(), 0);
}

#[test]
fn matlab_mode_gives_the_same_game_in_both_front_ends() {
    let (on_screen, by_line) = (Player::new(), Player::new());
    let mut game = on_screen.in_terminal("play matlab --seed 5");
    game.wait_for("Pick a level").send("1").wait_for("0 of 4 placed").send("c3\rs").wait_for("Guess 1:");
    game.send("\x1b[F").wait_for("Let it play on?").send("y\x1b[F").wait_for("Congratulations").send("q");
    assert_eq!(game.exit_status(), 0);
    by_line.output("play matlab --seed 5", "1\nc3\nrandom\ny\n");
    assert_eq!(on_screen.moves("finished"), by_line.moves("finished"));
}

#[test]
fn each_duel_is_won_and_is_the_same_game_in_both_front_ends() {
    for (rules, volley) in [("classic", 1), ("salvo", 5), ("sea-battle", 1)] {
        let arguments = format!("play {rules} --level cadet --seed 6");
        let mut targets = hidden_cells(&arguments, "random\n");
        let water: Vec<String> = all_cells().into_iter().filter(|cell| !targets.contains(cell)).collect();
        targets.extend(water.into_iter().take(targets.len().next_multiple_of(volley) - targets.len()));
        let volleys: Vec<String> = targets.chunks(volley).map(|cells| cells.join(" ")).collect();

        let (on_screen, by_line) = (Player::new(), Player::new());
        let mut game = on_screen.in_terminal(&arguments);
        game.wait_for("placed").send("s").wait_for("start the battle").send("\r").wait_for("Enemy waters");
        for (cells, turn) in volleys.iter().zip(1..) {
            game.fire(cells, turn * volley);
        }
        game.wait_for("You Won!").wait_for("You 1, Cadet 0").send("q");
        assert_eq!(game.exit_status(), 0);
        assert!(
            by_line.output(&arguments, &format!("random\n{}\n", volleys.join("\n"))).contains("You Won!")
        );
        assert_eq!(on_screen.moves("finished"), by_line.moves("finished"), "{rules}");
    }
}

#[test]
fn two_people_play_a_duel_to_its_end() {
    let rules = "sizes = ['2x2']\n[[fleet]]\nname = 'Ark'\nlength = 2";
    let player = Player::new().with_file("tiny.toml", rules);
    let mut game = player.in_terminal("play tiny.toml --two-players");
    game.wait_for("Player 1, place").send("\r \r").wait_for("Player 2, place").let_go().send(" \r ");
    for turn in ["a1\ry\r", "a1\ry\r", "a2\ry"] {
        game.wait_for("it is your turn").let_go().send(" ").wait_for("Plays").send(turn);
    }
    game.wait_for("Won!").send("q");
    assert_eq!(game.exit_status(), 0);
    assert_eq!(player.moves("finished").len(), 7);
}

#[test]
fn replay_shows_the_last_finished_game() {
    let player = Player::new();
    player.output("play matlab --level watery-death --seed 1", "random\ny\n");
    let mut replay = player.in_terminal("replay");
    replay.wait_for("Replay, move 1").send("\x1b[F").wait_for("Congratulations").send("q");
    assert_eq!(replay.exit_status(), 0);
}

#[test]
fn plain_assist_shows_the_odds_in_a_terminal() {
    let player = Player::new();
    let mut assist = player.in_terminal("assist java --plain");
    assist
        .wait_for("over 16 layouts")
        .wait_for("Fire at")
        .send("hit\n")
        .wait_for("over 4 layouts")
        .send("\x04");
    assert_eq!(assist.exit_status(), 0);
}

#[test]
fn an_unfinished_game_of_two_people_is_kept_out_of_transcripts() {
    let player = Player::new();
    player.output("play python --size 10x10", "b2\ny\n");
    let mut game = player.in_terminal("play classic --two-players");
    game.wait_for("Player 1, place").send("\rs").wait_for("hide your fleet").send("q").exit_status();
    let resumed = player.run("resume", "");
    assert!(
        resumed.out.contains("Resuming Python mode") && resumed.err.contains("two people"),
        "{resumed:?}"
    );
    let files = player.game_files("unfinished");
    let name =
        files.iter().filter_map(|path| path.file_name()?.to_str()).find(|name| name.contains("classic"));
    let replayed = player.run(&format!("replay unfinished/{}", name.unwrap()), "");
    assert_eq!((replayed.status, replayed.out.as_str()), (1, ""));
}
