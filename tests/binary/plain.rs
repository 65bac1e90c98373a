//! The line-by-line dialogue.

use crate::player::{Player, assert_in_order, hidden_cells};

#[test]
fn python_mode_asks_again_after_each_mistake_and_counts_only_real_shots() {
    let ships = hidden_cells("play python --seed 1", "\n\na1\ny\n");
    let mut input = String::from("8\n10\n\nz\nb\n0\nKEY\n7\nn\n");
    input += &format!("{0}\nmaybe\ny\n{0}\n", ships[0]);
    input.extend(ships[1..].iter().map(|cell| format!("{}\n{}\nY\n", &cell[..1], &cell[1..])));
    let output = Player::new().output("play python --seed 1", &input.replace('\n', "\r\n"));
    assert_in_order(
        &output,
        &[
            "Number of rows",
            "incorrect",
            "Number of rows",
            "Number of columns",
            "  1 2 3 4 5 6 7 8 9 10\nA . . .",
            "Row must be a letter from A to J",
            "Column must be a number from 1 to 10",
            "Key:",
            " S",
            "Fire at B7?",
            "cancelled",
            "Answer y or n",
            "was already played",
            "You Won!",
            "You sank every ship in 9 plays and 0.",
            " minutes.\nPlays: 9\nTime: 0.",
            "Seed: 1",
        ],
    );
}

#[test]
fn java_mode_has_its_menu_and_resets_after_a_win() {
    let shots: String =
        hidden_cells("play java --seed 4", "1\na1\n").iter().map(|cell| format!("1\n{cell}\n")).collect();
    let output = Player::new().output("play java --seed 4", &format!("3\n{shots}2\n"));
    assert_in_order(
        &output,
        &["1. Fire Shot\n2. Quit", "Invalid input", "* *", "You Won!", "A ~ ~ ~ ~ ~", "1. Fire Shot"],
    );
}

#[test]
fn matlab_mode_tells_each_guess_and_a_seed_repeats() {
    let output = Player::new().output("play matlab --seed 5", "4\nEASY-AS-PIE\ni9\nc3\nrandom\nw\ny\n");
    let shown: Vec<&str> = output.lines().filter(|line| !line.starts_with("Time: ")).collect();
    insta::assert_snapshot!(shown.join("\n"));
}

#[test]
fn with_no_rules_given_it_lists_them() {
    assert_in_order(
        &Player::new().output("", "99\n2\n"),
        &["1. Python", "2. Java", "3. Matlab", "Invalid", "1. Fire Shot"],
    );
}

#[test]
fn a_duel_is_placed_by_cell_and_direction() {
    let output = Player::new()
        .output("play classic --level captain --seed 1", "A7 right\nB2 down\nb2 right\nrandom\nquit\n");
    assert_in_order(
        &output,
        &["would run off the board", "would overlap the Carrier", "Enemy waters", "saved"],
    );
}

#[test]
fn a_game_broken_off_after_every_move_is_the_uninterrupted_one() {
    let shots: Vec<String> =
        ('A'..='C').flat_map(|row| (1..=4).map(move |column| format!("{row}{column}\n"))).collect();
    let (whole, broken) = (Player::new(), Player::new());
    whole.output("play classic --level admiral --seed 3", &format!("random\n{}", shots.concat()));
    broken.output("play classic --level admiral --seed 3", "random\n");
    for shot in &shots {
        broken.output("resume", shot);
    }
    assert_eq!(broken.moves("unfinished"), whole.moves("unfinished"));
}

#[test]
fn with_nowhere_to_save_it_says_so_once_and_plays_on() {
    let run = Player::new()
        .with_file("unfinished", "in the way")
        .run("play matlab --level watery-death --seed 1", "random\ny\n");
    assert_eq!((run.status, run.err.matches("Cannot save").count()), (1, 1));
    assert!(run.out.contains("Congratulations") && run.err.contains("The game could not be saved"));
}

#[test]
fn a_game_that_is_quit_before_its_first_move_does_not_hide_a_real_one() {
    let player = Player::new();
    player.output("play python --size 10x10", "b2\ny\n");
    player.output("play java", "2\n");
    assert!(player.output("resume", "").contains("Resuming Python mode"));
}

#[test]
fn a_run_of_wins_adds_one_line_that_offers_the_next_level() {
    let command = "play classic --level cadet --seed 2";
    let shots = hidden_cells(command, "random\na1\n").join("\n");
    let player = Player::new();
    let [first, second, third] = [(); 3].map(|()| player.output(command, &format!("random\n{shots}\n")));
    let offer = "3 wins in a row. The next level is Captain: --level captain";
    assert!(first.contains("You Won!") && !second.contains("in a row"), "{second}");
    assert_eq!(third.lines().last(), Some(offer));
    assert_eq!(third.lines().count(), first.lines().count() + 1);
}

#[test]
fn a_streak_that_could_not_be_stored_is_not_announced() {
    let run = Player::new().with_file("unfinished", "in the way").run("daily", "A1\nresign\n");
    assert!(run.status == 1 && run.out.contains("You gave up") && !run.out.contains("Streak"), "{run:?}");
}

#[test]
fn dictated_answers_play_the_same_game_as_clean_ones() {
    for (rules, clean, dictated) in [
        ("python", "10\n10\nb\n7\ny\nc3\ny\nquit", "10 by 10.\nRow B.\nColumn 7.\nYes.\nC3.\nYes!\nQuit."),
        ("python", "10\n10\nb\n10\ny", "10.\nTen.\nB.\n10.\nY."),
        ("java", "1\na\n1\n1\nb2\n1\nc3\n2", "1.\nA.\n1.\nFire Shot\nB2.\n1. Fire Shot\nC3\n2. Quit"),
        ("matlab", "1\nc3\nrandom\nn", "Easy.\nC3.\nRandom.\nNo."),
    ] {
        let [one, other] = [clean, dictated].map(|input| {
            let output = Player::new().output(&format!("play {rules} --seed 5"), input);
            assert!(!output.contains("Invalid") && !output.contains("incorrect"), "{output}");
            output
                .lines()
                .filter(|line| !line.starts_with("Number of") && !line.starts_with("Time"))
                .collect::<String>()
        });
        assert_eq!(one, other);
    }
}

#[test]
fn every_menu_takes_a_number_as_a_list_writes_it() {
    for (command, bare, marked) in [
        ("play java --seed 4", "1\na1\n2\n", "1)\na1\n(2) Quit\n"),
        ("play classic --seed 4", "2\nquit\n", "2) Captain\nquit\n"),
    ] {
        assert_eq!(Player::new().output(command, marked), Player::new().output(command, bare));
    }
    assert_in_order(&Player::new().output("--plain", "2) Java mode\nquit\n"), &["1. Fire Shot"]);
}
