//! Playing without grids, by asking.

use crate::piped::{PATIENCE, Piped};
use crate::player::{Player, assert_in_order, hidden_cells};

/// Asks about one row after another, and gives the first cell that the answer does not name.
fn find_open_cell(game: &mut Piped, rows: &mut &str, columns: usize) -> String {
    loop {
        let row = &rows[..1];
        let answer = game.send(&format!("look {row}")).after(&format!("Row {row}: "));
        let mut cells = (1..=columns).map(|column| format!("{row}{column}"));
        match cells.find(|cell| !answer.contains(&format!("{cell} "))) {
            Some(cell) => return cell,
            None => *rows = &rows[1..],
        }
    }
}

#[test]
fn each_mode_and_a_duel_can_be_finished_with_no_grid() {
    for (rules, columns) in
        [("python", 10), ("java", 5), ("matlab --level easy-as-pie", 9), ("classic --level cadet", 10)]
    {
        let player = Player::new();
        let mut game = player.piped(&format!("play {rules} --brief --seed 3"));
        let mut rows = "ABCDEFGHIJ";
        while let Some(line) = game.read(PATIENCE).filter(|line| !line.starts_with("Plays: ")) {
            let answer = match line.as_str() {
                _ if line.starts_with("Number of") => String::new(),
                _ if line.ends_with("or random:") => "random".into(),
                _ if line.contains("(y/n") => "y".into(),
                "Choice:" => "1".into(),
                _ if line.starts_with("Row (") || line.starts_with("Your shot") => {
                    let cell = find_open_cell(&mut game, &mut rows, columns);
                    game.after(&line);
                    cell
                }
                _ => continue,
            };
            game.send(&answer);
        }
        let transcript = game.finish();
        assert!(!transcript.contains("Invalid") && !transcript.contains("1 2 3 4 5"), "{transcript}");
        assert_eq!(player.game_files("finished").len(), 1, "{rules}");
    }
}

#[test]
fn questions_are_answered_in_words_at_any_prompt_and_cost_nothing() {
    let command = "play classic --level cadet --seed 2 --brief";
    let ships = hidden_cells(command, "random\na1\n");
    let [carrier, .., destroyer, last] = &ships[..] else { panic!() };
    let fleet = "ships\nA1 right\nlook a\nB1 right\nC1 right\nD1 right\nE1 down\nlast";
    let shots = format!("{carrier}\n{destroyer}\n{last}");
    let questions = format!(
        "look {carrier}\nLook at {last}.\nlook {}\nlook {}\nlook mine 1\nlook my f1\nlook k\nlook 11\nships\nlast\nlook\nlook mine\nhelp",
        &last[..1],
        &last[1..]
    );
    let player = Player::new();
    insta::assert_snapshot!(player.output(command, &format!("{fleet}\n{shots}\n{questions}\n")));
    assert_eq!(
        player
            .moves("unfinished")
            .iter()
            .filter(|step| step.starts_with("player: ") && !step.contains("place"))
            .count(),
        4
    );
}

#[test]
fn the_setting_is_brief_too_and_a_question_before_the_game_is_no_mistake() {
    let player = Player::new().with_file("settings.toml", "brief = true");
    let output = player.output("", "look\n1\nships\n\n\nb\nlook mine\nlook b\n7\nlast\ny\nlast\n");
    assert_in_order(
        &output,
        &["no board yet", "no board yet", "no board of your own", "Row B: nothing is played"],
    );
    assert_in_order(&output, &["Fire at B7?", "No shot has been fired", "Fire at B7?", "\nB7 ", "\nB7 "]);
    assert!(!output.contains("1 2 3 4 5"));
}
