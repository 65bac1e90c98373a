//! The review, and trying again from one of its shots.

use insta::assert_snapshot;

use super::driver::{Driver, Sandbox, at_level, duel};
use crate::analysis::Replay;
use crate::engine::testing::cell;
use crate::engine::{Action, Rules, Side};
use crate::session::testing::{at, choices, finish};
use crate::session::{Choices, Session, Waiting};
use crate::tui::Opening;
use crate::tui::inbox::LoopEvent;
use crate::tui::tasks::WorkQueue;
use crate::tui::terminal::{Input, Key};

const POND: &str = "sizes = ['6x6']\n[[fleet]]\nname = 'Brig'\nlength = 4";

/// A duel that the player wins in six shots, of which the fourth throws a lead away.
fn pond_duel(level: &str) -> Session {
    let rules = Rules::from_toml(POND).unwrap();
    let choices =
        Choices { level: Some(rules.level(level).unwrap().clone()), rules, ..choices("classic", 7) };
    let mut session = duel(&choices, Side::Player, ["A1 A2 A3 A4", "C2 C3 C4 C5"]);
    let mut shots = "D4 C3 C2 A6 C4 C5".split(' ').map(cell);
    loop {
        match session.waiting_on() {
            Waiting::Preparing(preparation) => session.adopt(preparation.plan(|_, _| Default::default())),
            Waiting::Thinking(next) => session.play_automatic(next.decide(), at(1)),
            Waiting::Person(..) => session.act(Action::Fire(vec![shots.next().unwrap()]), at(1)).unwrap(),
            _ => return session,
        }
    }
}

fn replay_of(session: Session, sandbox: Sandbox) -> Driver {
    sandbox.with_game(&session).open(Opening::Replay(Box::new(Replay::new(session))))
}

#[test]
fn a_duel_has_a_verdict_for_each_side() {
    let mut screen = replay_of(pond_duel("admiral"), Sandbox::still()).after("v");
    screen.shows("Your shots").shows("Shot 4, A6: miss");
    assert_snapshot!("duel", screen.text());
    screen.press("tab").shows("Admiral's shots").shows("Admiral: ").lacks("You: ").lacks("try again");
    screen.press("tab").shows("Your shots").shows("try again").shows("Shot 4, A6");
}

#[test]
fn the_page_names_the_better_cell_and_keeps_the_other_figures_a_key_away() {
    let mut screen = replay_of(pond_duel("admiral"), Sandbox::still()).after("v");
    screen.shows("The biggest mistake").shows("Its chance of a hit was 0%, but C4 had 100%.");
    screen.shows("You: 4 hits in 6 shots").shows("An expert: 4 hits in 7 shots").lacks("Skill");
    screen.lacks("50").press("m").shows("50").press("pause m").lacks("50");
    screen.press("c").shows("Before shot 3").press("end").shows("50%, a good choice.");
    screen.resize(120, 40).press("?").shows("Skill 59%").shows("Luck +1.8");
}

#[test]
fn what_nemesis_knew_is_not_put_down_to_good_luck() {
    let mut screen = replay_of(pond_duel("nemesis"), Sandbox::still()).after("v");
    screen.lacks("your habits").press("tab").shows("Nemesis aims by your habits");
}

#[test]
fn the_chart_reads_in_ascii_on_the_smallest_screen() {
    let sandbox = Sandbox::still().with_file("settings.toml", "ascii = true");
    let text = replay_of(pond_duel("admiral"), sandbox).after("v end").resize(60, 20).text();
    assert_snapshot!("ascii_at_60x20", text);
}

#[test]
fn matlab_mode_has_luck_alone() {
    let session = finish(at_level("matlab", "watery-death").start(at(0)), at(1));
    let mut screen = replay_of(session, Sandbox::still()).after("v");
    screen.shows("It was all luck").shows("With usual luck").lacks("expert").lacks("try again");
}

#[test]
fn the_screen_waits_for_none_of_the_work() {
    let mut screen = replay_of(pond_duel("cadet"), Sandbox::still());
    let _stalled =
        [WorkQueue::Odds, WorkQueue::WholeGames].map(|lane| screen.app.context().workers.stall(lane));
    let press = |screen: &mut Driver, key| {
        screen.app.receive(LoopEvent::Input(Input::Key(key)), screen.now);
        screen.draw();
    };
    press(&mut screen, Key::Char('v'));
    screen.shows("Judging shot 1").shows("You: 4 hits in 6 shots").shows("An expert is playing");
    press(&mut screen, Key::Esc);
    screen.shows("Replay, move");
}

#[test]
fn trying_again_is_practice_that_leaves_no_trace() {
    let mut screen = replay_of(pond_duel("nemesis"), Sandbox::still()).after("v enter");
    screen.shows("practice").reads("Plays", 3);
    screen.press("pause c4 enter y pause c5 enter y");
    screen.shows("You Won!").reads("Plays", 5).shows("Practice: not saved").lacks("New best");
    screen.press("pause enter").shows("practice").reads("Plays", 3);
    screen.press("pause c4 enter y pause q").shows("A practice game is not saved");

    let sandbox = screen.close();
    let library = sandbox.storage().games().all();
    assert_eq!(library.games.iter().map(|stored| stored.summary.plays).collect::<Vec<_>>(), [6]);
}

#[test]
fn a_game_given_up_at_once_gets_no_verdict_on_its_aim() {
    let mut session = choices("java", 7).start(at(0));
    session.act(Action::Fire(vec![cell("C3")]), at(1)).unwrap();
    session.act(Action::Resign(Side::Player), at(1)).unwrap();
    let mut screen = Sandbox::still().with_game(&session).open(Opening::Menu);
    screen.visit("Replays").press("v").shows("Your shots").shows("too soon to tell");
}
