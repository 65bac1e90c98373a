//! A snapshot of each screen.

use insta::assert_snapshot;

use super::driver::{Sandbox, at_level, game, two_people};
use crate::analysis::Replay;
use crate::session::testing::{at, choices, finish};
use crate::session::{Choices, Session};
use crate::tui::Opening;

fn finished(choices: Choices) -> Session {
    finish(choices.start(at(0)), at(90))
}

#[test]
fn the_menu_and_its_pages() {
    let sandbox = Sandbox::still()
        .with_game(&finished(choices("python", 1)))
        .with_game(&finished(at_level("matlab", "medium-sauce")))
        .with_file(
            "rules/mine.toml",
            "title = 'Åland 海戦'\nsizes = ['6x6']\n[[fleet]]\nname = 'Ark'\nlength = 3",
        );
    let mut screen = sandbox.play("java").after("b2 enter y").close().open(Opening::Menu);
    assert_snapshot!("menu", screen.text());
    assert_snapshot!("continue", screen.press("enter").text());
    assert_snapshot!("settings", screen.press("esc").click("Settings").text());
    assert_snapshot!("records", screen.press("esc").click("Your games").click("Records").text());
    assert_snapshot!("replays", screen.press("esc").click("Replays").text());
    assert_snapshot!("duels", screen.press("esc esc").click("Play the computer").text());
    assert_snapshot!("custom", screen.press("esc").click("More games").click("Custom game").text());
}

#[test]
fn python_mode() {
    let mut screen = game("python", "");
    assert_snapshot!("size_question", screen.text());
    assert_snapshot!("confirm_move", screen.press("enter c3 enter y e5 enter y b7 enter").text());
    assert_snapshot!("key", screen.press("n k").text());
    assert_snapshot!("heat_map", screen.press("k m").text());
    assert_snapshot!("help", screen.press("m ?").text());
    assert_snapshot!("pause", screen.press("esc esc").text());
    assert_snapshot!("too_small", screen.resize(30, 5).text());
}

#[test]
fn the_end_of_a_hunt() {
    let won = finished(choices("java", 7));
    let mut screen = Sandbox::still().resume(won.clone());
    assert_snapshot!("summary", screen.text());
    assert_snapshot!("review", screen.press("v down down").text());
    let mut replay = Sandbox::still().open(Opening::Replay(Box::new(Replay::new(won))));
    assert_snapshot!("replay", replay.press("right right right k").text());
}

#[test]
fn java_mode() {
    assert_snapshot!("turn_menu", game("java", "1 b enter 2 enter y 1 c enter").text());
}

#[test]
fn matlab_mode() {
    let mut screen = game("matlab", "");
    assert_snapshot!("level_question", screen.text());
    assert_snapshot!("placing_by_start_cell", screen.press("enter a1 enter e5 esc").text());
    assert_snapshot!("auto_fire", screen.press("s").wait(9000).text());
    assert_snapshot!("between_rounds", screen.press("end").text());
}

#[test]
fn duels() {
    let mut screen = game("salvo", "2 c3 enter r b4 esc");
    assert_snapshot!("ghost_ship", screen.text());
    assert_snapshot!("last_look", screen.press("s").text());
    assert_snapshot!("salvo", screen.press("enter a1 enter b2 enter c3 enter").text());
    let mut ended = Sandbox::still().resume(finished(at_level("sea-battle", "captain")));
    assert_snapshot!("duel_summary", ended.text());
    assert_snapshot!("duel_at_120x40", ended.resize(120, 40).text());
    assert_snapshot!("names", two_people("Ann enter").text());
    assert_snapshot!("hand_over", two_people("enter").text());
    assert_snapshot!("odd_fleet", game("odd-fleet", "2 s enter e5 enter y pause f6 enter").text());
}

#[test]
fn the_largest_board_scrolls_with_the_cursor() {
    assert_snapshot!("scrolled", game("open-sea", "26x26 enter left up enter y").text());
}

#[test]
fn wide_names_keep_the_layout_straight() {
    let rules = "sizes = ['6x6']\nplay = 'hunt'\n[[fleet]]\nname = '戦艦大和'\nlength = 4\nmark = 'Y'\n\
                 [[fleet]]\nname = 'Frégate'\nlength = 3";
    let sandbox = Sandbox::still().with_file("rules/wide.toml", rules);
    assert_snapshot!("wide_names", sandbox.open(Opening::Menu).click("More games").click("wide").text());
}
