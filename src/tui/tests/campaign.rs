//! The sea chart, and missions from their briefings to their endings.

use insta::assert_snapshot;

use super::driver::{Driver, Sandbox};
use super::fit::assert_has_words;
use crate::engine::{Side, Skill};
use crate::narration::campaign::{EPILOGUE, closing_line, stars_earned};
use crate::session::campaign::testing::{attempt, perfect};
use crate::session::campaign::{self, Mission};
use crate::session::testing::won_against;
use crate::session::{Seed, Session};
use crate::text::joined;
use crate::tui::Opening;
use crate::tui::terminal::Capabilities;

/// A player who has three stars in each of the first `count` missions.
pub(super) fn after_winning(count: usize) -> Sandbox {
    let games = Mission::all()[..count].iter().map(|mission| perfect(mission, 100 + mission.number() as u64));
    games.fold(Sandbox::still(), |sandbox, game| sandbox.with_game(&game))
}

/// Makes the player's moves of `game` by keys. A defence's ships are straight, and a duel's are scattered.
fn play_like(screen: &mut Driver, game: &Session) {
    if game.is_defence() {
        let mut is_across = true;
        for ship in game.game().fleet_of(Side::Player) {
            let first = ship.first().unwrap();
            if is_across != ship.iter().all(|cell| cell.row() == first.row()) {
                screen.press("r pause");
                is_across = !is_across;
            }
            screen.press(&format!("/{first} enter"));
        }
        screen.press("pause enter end");
    } else if game.rules().has_fleet(Side::Player) {
        screen.press("s pause enter");
    }
    let mut volleys: Vec<_> = game.game().volleys().filter(|volley| volley[0].0 == Side::Player).collect();
    while let Some(volley) = volleys.pop() {
        screen.press(&format!("/{} enter y", joined(volley.iter().map(|(_, shot)| shot.cell), ",")));
    }
    screen.wait(5000);
}

#[test]
fn every_mission_can_be_won_with_three_stars_and_the_last_has_an_ending() {
    let mut screen = Sandbox::still().open(Opening::Menu);
    screen.click("Campaign");
    for mission in Mission::all() {
        // Games are told apart by when they began.
        screen.now.unix_ms += 1;
        screen.shows(&format!("[{}]", mission.number())).shows(mission.rules.title()).press("enter");
        play_like(&mut screen, &perfect(mission, 7));
        screen.shows("★★★ 3 stars").press("enter pause");
    }
    assert_snapshot!("epilogue", screen.text());
    screen.press("enter").shows("36 of 36 stars").shows("[12]").press("esc").shows("Python mode");
}

#[test]
fn the_chart_shows_stars_and_refuses_a_mission_that_is_not_open() {
    let mut screen = after_winning(3).open(Opening::Campaign);
    assert_snapshot!("chart", screen.text());
    screen.press("left").shows("3. Hot Pursuit").shows("your best");
    screen.press("right right right enter").shows("Mission 6 opens after 1 more win.").lacks("Plays");
    screen.click(" 5 ").shows("5. The Reef").click("[5]").shows("The Reef, mission 5").reads("Plays", 0);
}

#[test]
fn every_briefing_and_the_last_ending_are_whole_in_ascii_and_in_the_smallest_window() {
    let sandbox = after_winning(11);
    let capabilities = Capabilities { unicode: false, ..sandbox.capabilities };
    let mut screen = Sandbox { capabilities, ..sandbox }.open(Opening::Campaign);
    for (columns, rows) in [(60, 20), (80, 24), (120, 30)] {
        screen.resize(columns, rows).press("home");
        for mission in Mission::all() {
            assert_has_words(&screen, &format!("{} any win *** at most", mission.briefing));
            assert_eq!(screen.find(&format!("[{}]", mission.number())), Some(screen.cursor));
            assert!(screen.text().is_ascii());
            screen.press("right");
        }
    }
    let mut screen = screen.close().resume(perfect(&Mission::all()[11], 1));
    assert_has_words(screen.resize(60, 20).press("pause enter"), EPILOGUE);
}

#[test]
fn every_ending_tells_its_stars_and_its_closing_line() {
    for mission in Mission::all() {
        let mut losses = (0..200).map(|seed| attempt(mission, seed, Skill::Cadet, None));
        for game in [perfect(mission, 1), losses.find(|game| campaign::stars(game) == 0).unwrap()] {
            let mut screen = Sandbox::still().resume(game.clone());
            for (columns, rows) in [(80, 24), (120, 30)] {
                let words = format!("{} {}", stars_earned(&game).unwrap(), closing_line(&game).unwrap());
                assert_has_words(screen.resize(columns, rows), &words);
            }
            assert_has_words(screen.resize(60, 20), &stars_earned(&game).unwrap());
        }
    }
}

#[test]
fn a_lost_defence_names_the_opponent_of_its_briefing() {
    let mut attempts = (0..200).map(|seed| attempt(&Mission::all()[1], seed, Skill::Cadet, None));
    let lost = attempts.find(|game| campaign::stars(game) == 0).unwrap();
    Sandbox::still().resume(lost).shows("Captain wins").lacks("The computer wins");
}

#[test]
fn a_hunt_asks_before_an_aid_which_costs_its_stars() {
    let mut screen = Sandbox::still().open(Opening::Campaign);
    screen
        .press("enter")
        .shows("★★★ at most 16 plays")
        .press("tab")
        .shows("earn no star")
        .press("n")
        .lacks("Aided");
    screen.press("pause tab y").shows("Aided").lacks("★★★");
    play_like(&mut screen, &perfect(&Mission::all()[0], 7));
    screen.shows("No star: you used an aid.").press("esc").shows("0 of 36 stars").shows("[1]");
}

#[test]
fn one_key_tries_again_and_a_mission_is_resumed_as_one() {
    let mut screen = Sandbox::still().open(Opening::Campaign);
    screen.press("enter a1 enter y").pick("Resign").press("y pause").shows("you gave up");
    screen.press("enter").reads("Plays", 0).press("b1 enter y");
    let mut screen = screen.close().open(Opening::Menu);
    screen.click("Continue").click("First Patrol, mission 1").reads("Plays", 1).shows("★★★ at most");
}

#[test]
fn the_chart_opens_on_an_unfinished_attempt_and_continues_it() {
    let mut screen = after_winning(2).open(Opening::Campaign).after("home enter a1 enter y pause");
    screen.now.unix_ms += 1000;
    let mut screen = screen.close().open(Opening::Campaign);
    screen.shows("[1]").shows("Your attempt is unfinished.").shows("Enter continue");
    screen.press("right").lacks("unfinished").shows("Enter play").press("left enter").reads("Plays", 1);
}

#[test]
fn the_cursor_starts_on_water() {
    let mut screen = after_winning(5).open(Opening::Campaign).after("enter s pause enter pause pause");
    screen.press("enter").shows("Fire at A4?");
}

#[test]
fn a_mission_from_the_command_line_opens_on_its_briefing() {
    let session = Mission::all()[0].start(Seed { value: 7, chosen: false }, Default::default());
    let mut screen = Sandbox::still().open(Opening::Mission(Box::new(session)));
    screen.shows("The Cadet has hidden").press("enter").lacks("The Cadet has hidden").reads("Plays", 0);
}

#[test]
fn missions_stay_out_of_the_records_and_off_the_page_of_nemesis() {
    let storage = after_winning(7);
    assert!(storage.storage().games().all().records().is_empty());
    assert!(storage.storage().nemesis().profiles().unwrap().is_empty());
}

#[test]
fn each_level_shows_the_wins_and_losses_against_it() {
    let sandbox =
        Sandbox::still().with_game(&won_against("captain", 1, 0)).with_game(&won_against("captain", 2, 0));
    let mut screen = sandbox.open(Opening::Menu);
    screen.click("Play the computer").click("Classic").shows("Captain  won 2, lost 0  hunts with care");
    screen.press("esc").click("Salvo").lacks("won 2");
}
