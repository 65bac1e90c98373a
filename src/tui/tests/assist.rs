//! `assist` in the full screen.

use insta::assert_snapshot;

use super::driver::{Driver, Sandbox};
use crate::analysis::Assistant;
use crate::engine::testing::{rules, without_sinkings};
use crate::engine::{Answer, Chart, Rules, Skill};
use crate::tui::Opening;
use crate::tui::inbox::LoopEvent;
use crate::tui::tasks::WorkQueue;
use crate::tui::terminal::{Input, Key};

const TWO_OF_A_LENGTH: &str = "sizes = ['5x5']\nfleet = [{ name = 'Tug', length = 2 }, { name = 'Yawl', length = 2 }, { name = 'Ark', length = 3 }]";
/// The square of Java mode, at A1.
const TO_THE_LAST_CELL: &str = "a1 enter h a2 enter h b1 enter h b2 enter";

fn assistant(rules: &Rules) -> Assistant {
    Assistant::new(Chart::blank(rules, rules.sizes()[0]), Skill::Captain, 7)
}

fn open(rules: &Rules) -> Driver {
    Sandbox::still().open(Opening::Assist(Box::new(assistant(rules))))
}

fn with_rules(text: &str) -> Driver {
    open(&Rules::from_toml(text).unwrap())
}

#[test]
fn its_screens() {
    let mut screen = open(&rules("classic")).after("e5 enter m c3 enter h c4 enter h c5 enter");
    assert_snapshot!("assist_elsewhere", screen.text());
    assert_snapshot!("assist_which_ship", screen.press("s").text());
    assert_snapshot!("assist_refusal_at_60x20", screen.press("1 j1 enter s").resize(60, 20).text());
    assert_snapshot!("assist_result", open(&rules("java")).press(TO_THE_LAST_CELL).press("s").text());
}

#[test]
fn without_sinkings_it_takes_hits_until_the_fleet_has_no_cell_left() {
    let mut screen = open(&without_sinkings("java")).after(TO_THE_LAST_CELL);
    screen.shows("3 of 4 hit").lacks("Sunk").lacks("sunk");
    screen.press("s").shows("sinking: answer hit").press("h").shows("Sunk in 4 shots").shows("0 of 1 afloat");
}

#[test]
fn it_calls_the_assistants_shots_and_an_undo_calls_one_again() {
    let (mut screen, mut assistant) = (open(&rules("classic")), assistant(&rules("classic")));
    let mut calls = Vec::new();
    for (key, answer) in [("m", Answer::Miss), ("h", Answer::Hit(None)), ("m", Answer::Miss)] {
        let (called, mut chart) = (assistant.next_shot().unwrap(), assistant.chart().clone());
        screen.shows(&format!("Fire at {called} ")).shows("[+]").press(key);
        screen.shows(&format!("Last shot: {called} {answer}."));
        chart.record(called, answer).unwrap();
        assistant.accept(chart);
        calls.push(called);
    }
    for called in calls.iter().rev() {
        screen.press("pause u").shows(&format!("Fire at {called} ")).lacks("instead of");
    }
    screen.press("pause u").shows("There is no answer").reads("Shots", 0);
}

#[test]
fn another_cell_is_picked_by_arrows_typing_or_a_click_but_not_by_a_drifting_mouse() {
    let mut screen = open(&rules("classic"));
    let called = assistant(&rules("classic")).next_shot().unwrap();
    let corner = screen.place_of("A1");
    screen.send(Input::Hover(corner)).lacks("instead of");
    screen.send(Input::Click(corner)).shows("Fire at A1 ").shows(&format!("instead of {called}"));
    screen.press("up left").shows("Fire at J10").press("esc").shows(&format!("Fire at {called} "));
    screen.press("/h1 enter").shows("Fire at H1 ").click("Miss").shows("Last shot: H1 miss.");
    screen.press("u").shows("Fire at H1 ").press("m /h1 enter h").reads("Shots", 1).shows("already");
    screen.press("a11 enter").shows("Invalid input.").reads("Shots", 1);
}

#[test]
fn a_sinking_asks_only_between_the_ships_that_could_have_sunk() {
    let mut screen = with_rules(TWO_OF_A_LENGTH).after("a1 enter h a2 enter s");
    screen.shows("Which ship sank at A2?").shows("1. Tug").shows("2. Yawl").lacks("3. Ark");
    screen.press("3").shows("Which ship").press("esc").shows("Fire at A2").reads("Shots", 1);
    screen.press("s 2").shows("Last shot: A2 sunk Yawl.");
    screen.press("e1 enter h e2 enter s").shows("Last shot: E2 sunk Tug.");
}

#[test]
fn a_hit_asks_for_its_ship_where_the_rules_name_it() {
    let mut screen = with_rules(&format!("hits_name_ship = true\n{TWO_OF_A_LENGTH}"));
    screen.press("a1 enter h").shows("Which ship is at A1?").click("3. Ark").shows("Last shot: A1 hit Ark.");
}

#[test]
fn an_impossible_answer_is_refused_by_its_cause() {
    let mut screen = open(&rules("java")).after("a1 enter s");
    screen.shows("No ship could have sunk").press("h b2 enter m").shows("B2 cannot be a miss");
    screen.press("e5 enter h").shows("E5 must be a miss").reads("Shots", 1);
    screen.press("a2 enter h b1 enter h b2 enter h").shows("A hit at B2 would sink").reads("Shots", 3);
}

#[test]
fn the_result_waits_and_the_next_game_can_be_undone_into_the_last() {
    let mut screen = open(&rules("java")).after(TO_THE_LAST_CELL);
    screen.press("s s s enter").shows("Sunk in 4 shots");
    screen.press("pause enter").reads("Shots", 0).shows("Fire at");
    screen.press("u").reads("Shots", 3).shows("Fire at B2");
}

#[test]
fn a_held_key_answers_one_shot_and_takes_one_back() {
    let mut screen = open(&rules("classic"));
    screen.press("mmmmm").reads("Shots", 1).shows("Let go");
    screen.press("pause m pause m uuuu").reads("Shots", 2);
}

#[test]
fn keys_typed_while_it_thinks_are_kept_in_order() {
    let mut screen = with_rules(TWO_OF_A_LENGTH);
    let stalled = screen.app.context().workers.stall(WorkQueue::Shots);
    for typed in "a1\nha2\ns2e5\nm".chars() {
        let key = if typed == '\n' { Key::Enter } else { Key::Char(typed) };
        screen.app.receive(LoopEvent::Input(Input::Key(key)), screen.now);
    }
    screen.draw().reads("Shots", 0);
    drop(stalled);
    screen.settle().reads("Shots", 3).shows("2 A2  sunk Yawl").shows("Last shot: E5 miss.");
}

#[test]
fn no_single_key_throws_answers_away() {
    let mut screen = open(&rules("classic")).after("m");
    screen.press("q").shows("would be lost").press("n");
    screen.pick("Main menu").shows("Leave the game?").press("esc");
    screen.press("n").shows("Start a new game?").press("enter").reads("Shots", 1);
    screen.press("n y").reads("Shots", 0).press("q");
    assert!(screen.app.is_quitting());
}

#[test]
fn the_menu_leads_to_it_and_asks_for_a_size_only_where_there_are_several() {
    let mut screen = Sandbox::still().open(Opening::Menu);
    screen.click("More games").click("Assist").click("Java mode").shows("Assist: Java mode").shows("exact");
    screen.pick("Main menu").click("More games").click("Assist").click("Open Sea");
    screen.shows("How large").click("8x8").shows("Fire at");
}
