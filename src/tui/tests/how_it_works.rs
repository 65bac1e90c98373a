//! The screen that takes a game apart.

use insta::assert_snapshot;

use super::driver::{Driver, Sandbox};
use crate::tui::Opening;

fn open(sandbox: Sandbox) -> Driver {
    let mut screen = sandbox.open(Opening::Menu);
    screen.click("More games").click("How it works");
    screen
}

#[test]
fn each_step_shows_what_the_engine_did_and_is_whole_in_the_smallest_terminal() {
    let mut screen = open(Sandbox::still());
    screen.resize(60, 20).shows("Hidden matrix").shows("Visible board").shows("leak.");
    for wanted in [
        ["Placed.", "hidden[A][2] is 1", "each."],
        ["Refused.", "The Submarine", "again."],
        ["hidden[B][4] is 0", "board[B][4]  . ► O", "board."],
        ["hidden[D][3] is 3", "board[D][3]  . ► X", "colour."],
        ["Sunk!", "board[D][4]  . ► X", "over."],
        ["shots % 4", ". ► X", "hit."],
        ["Your turn", "n = hidden[r][c]", "peek."],
    ] {
        screen.press("right");
        for text in wanted {
            screen.shows(text);
        }
    }
    screen.press("backspace").shows("The guaranteed hit").press("left left").resize(80, 24);
    assert_snapshot!("a_hit", screen.text());
}

#[test]
fn the_board_changes_only_once_the_lines_have_run_and_then_the_screen_sleeps() {
    let mut screen = open(Sandbox::new());
    screen.press("right right right right").shows("hidden[D][3] is 3").lacks("board[D][3]");
    screen.wait(5000).shows("board[D][3]");
    assert_eq!(screen.app.deadline(), None);
}

#[test]
fn the_player_sinks_a_fleet_and_nothing_is_stored() {
    let mut screen = open(Sandbox::still());
    screen.press("end b2 enter").shows("board[B][2]").press("enter").shows("B2 was already played");
    for keys in ["right enter"; 5].iter().chain(&["down"]).cycle().take(30) {
        if screen.find("All sunk").is_none() {
            screen.press(keys);
        }
    }
    screen.shows("All sunk").press("enter").lacks("All sunk").press("esc").shows("► How it works");
    let files = std::fs::read_dir(screen.close().folder.path()).unwrap().count();
    assert_eq!(files, 1, "only the settings that the test wrote");
}
