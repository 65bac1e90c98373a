//! The table of records, and the offer of the next level.

use insta::assert_snapshot;

use super::driver::{Driver, Sandbox, at_level};
use crate::session::daily::Daily;
use crate::session::daily::testing::date;
use crate::session::testing::{EDGE_FLEET, at, choices, finish, resigned_with, unhit_cells, won_against};
use crate::session::{Choices, Names, Seats, Secrecy};
use crate::tui::Opening;

fn records(sandbox: Sandbox) -> Driver {
    let mut screen = sandbox.open(Opening::Menu);
    screen.visit("Records");
    screen
}

fn library() -> Sandbox {
    let matlab = finish(at_level("matlab", "medium-sauce").start(at(0)), at(1));
    let java = (1..=14).map(|seed| finish(choices("java", seed).start(at(seed)), at(40 * seed)));
    java.fold(Sandbox::still().with_game(&matlab), |sandbox, game| sandbox.with_game(&game))
}

#[test]
fn the_table_opens_on_the_latest_game_and_details_the_chosen_row() {
    let mut screen = records(library());
    assert_snapshot!("records_with_trend", screen.text());
    assert_snapshot!("records_at_60x20", screen.resize(60, 20).text());
    screen.press("down").shows("Lifetime score").lacks("in the last");
    screen.resize(120, 40).click("Java mode").shows("Plays in the last 14 games").shows("Plays to win");
}

#[test]
fn only_what_has_been_played_is_shown() {
    let mut screen = records(Sandbox::still().with_game(&resigned_with(EDGE_FLEET, at(1))));
    screen.shows("Classic, Cadet").shows("Lost").lacks("Salvo").lacks("Best").lacks("Mean").lacks(" - ");
    for (wins, has_trend, has_histogram) in
        [(4, false, false), (5, true, false), (9, true, false), (10, true, true)]
    {
        let games = (1..=wins).map(|seed| won_against("cadet", seed, 0));
        let screen = records(games.fold(Sandbox::still(), |sandbox, game| sandbox.with_game(&game)));
        assert_eq!(screen.find("Plays in the last").is_some(), has_trend, "{wins}");
        assert_eq!(screen.find("Plays to win").is_some(), has_histogram, "{wins}");
    }
}

#[test]
fn without_games_there_is_no_table() {
    records(Sandbox::still()).press("down enter").shows("Finish a game").lacks("Rule set");
}

/// The summary of a win over the Cadet that follows `earlier` others.
fn after_wins(earlier: u64) -> Driver {
    let wins = (1..=earlier).map(|seed| won_against("cadet", seed, 0));
    let sandbox = wins.fold(Sandbox::still(), |sandbox, game| sandbox.with_game(&game));
    let last = won_against("cadet", 9, 1);
    let cell = unhit_cells(&last)[0];
    sandbox.resume(last).after(&format!("/{cell} enter y"))
}

#[test]
fn the_third_win_in_a_row_offers_the_next_level_on_one_key() {
    after_wins(1).shows("You Won!").lacks("next level").press("pause n").shows("You Won!");
    let mut screen = after_wins(2);
    assert_snapshot!("next_level", screen.text());
    screen.resize(60, 20).shows("3 wins in a row").press("pause n").shows("Classic, Captain").shows("placed");
}

#[test]
fn the_lists_tell_games_apart_by_their_dates_and_names() {
    let seats = Seats::Shared(Names::new("Ada", "Bo").unwrap(), Secrecy::OpenTable);
    let duel = finish(Choices { seats, ..choices("classic", 1) }.start(at(0)), at(1));
    let result = if duel.has_player_won() { "Classic, Ada won" } else { "Classic, Bo won" };
    let practice = Daily::on(date("2020-02-29"), date("2020-03-01")).unwrap().start(at(0));
    let mut screen =
        Sandbox::still().with_game(&duel).with_game(&finish(practice, at(1))).open(Opening::Menu);
    screen.visit("Replays").shows(result).shows("Daily 2020-02-29, practice");
    screen.visit("Records").click("Daily challenge, practice").shows("Wins 1").lacks("(best");
}

#[test]
fn records_and_replays_agree_about_a_game_of_several_rounds() {
    let matlab = finish(at_level("matlab", "easy-as-pie").start(at(0)), at(90));
    let won = matlab.results().len() - 1;
    assert!(won > 0);
    let mut screen = records(Sandbox::still().with_game(&matlab));
    screen.shows(&format!("You {won}, Computer 1"));
    screen.visit("Replays").shows(&format!("won {won}, lost 1"));
}

#[test]
fn no_name_is_cut_on_the_smallest_screen() {
    let [first, second] = ["W", "M"].map(|letter| letter.repeat(crate::text::MAX_NAME));
    let seats = Seats::Shared(Names::new(&first, &second).unwrap(), Secrecy::OpenTable);
    let duel = finish(Choices { seats, ..choices("classic", 1) }.start(at(0)), at(1));
    let mut screen = records(library().with_game(&duel));
    screen.resize(60, 20).shows("Matlab mode, Medium-Sauce").lacks("...");
    screen.visit("Replays").press("end").shows("Matlab mode, Medium-Sauce").lacks("...");
}
