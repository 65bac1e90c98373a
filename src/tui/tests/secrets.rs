//! Nothing on the screen may depend on what the viewer has not been told.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::StatefulWidget;

use super::driver::{Driver, Sandbox, at_level, duel, two_people};
use crate::analysis::Replay;
use crate::engine::testing::{battle_with, cell, without_sinkings};
use crate::engine::{Action, Side};
use crate::session::testing::{at, next_action};
use crate::session::{Choices, Seats, Session};
use crate::tui::Opening;
use crate::tui::hotspots::Hotspots;
use crate::tui::scene::{Scene, ShipVisibility};
use crate::tui::theme::Theme;
use crate::tui::widgets::battle::{BattleView, BoardsState};

const HIGH: &str = "A1 A2 A3 A4 A5, C1 C2 C3 C4, E1 E2 E3, G1 G2 G3, J9 J10";
/// Differs from [`HIGH`] in every ship but the last, and agrees with it on A1 and A2.
const LOW: &str = "B6 C6 D6 E6 F6, A1 A2 A3 A4, H1 H2 H3, D8 D9 D10, J9 J10";

#[test]
fn two_hidden_fleets_that_answer_alike_give_the_same_screens() {
    let choices = at_level("classic", "admiral");
    let mut screens =
        [HIGH, LOW].map(|hidden| Sandbox::new().resume(duel(&choices, Side::Player, [HIGH, hidden])));
    for keys in ["a1 enter y", "m y", "a2 enter y", "t", "j9 enter y", "j10 enter y", "i5 enter y", "?"] {
        for pause in [0, 100, 1000] {
            let [high, low] = screens
                .each_mut()
                .map(|screen| screen.press(if pause == 0 { keys } else { "" }).wait(pause).buffer.clone());
            assert_eq!(high, low, "after {keys}");
        }
    }
    let [high, low] = screens.each_mut().map(|screen| screen.press("esc k").text());
    assert_ne!(high, low, "the key tells them apart");
}

/// Every frame of the player's shots at `hidden`, from the first sight to the end of the last impact.
fn film(hidden: &str, theme: &Theme, screen: Rect) -> Vec<Buffer> {
    let mut session = duel(&at_level("classic", "cadet"), Side::Player, [HIGH, hidden]);
    let (mut boards, mut now, mut frames) = (BoardsState::default(), Duration::ZERO, Vec::new());
    let mut roll = |session: &Session, boards: &BoardsState, now: &mut Duration| {
        let scene = Scene::new(session, Side::Player, ShipVisibility::Own, at(0));
        while let Some(next) = boards.animations.next_frame(*now) {
            let mut frame = Buffer::empty(screen);
            BattleView::new(&scene, boards, theme, *now).render(screen, &mut frame, &mut Hotspots::default());
            frames.push(frame);
            *now = next;
        }
    };
    let time = Duration::from_millis(200);
    for (target, reply) in [("I5", "B1"), ("A1", "B2"), ("J9", "B3"), ("J10", "B4")] {
        let (target, from) = (cell(target), Some(cell("E5")));
        boards.animations.launch(Side::Opponent, &[target], from, reply == "B2", now, time, time);
        roll(&session, &boards, &mut now);
        session.act(Action::Fire(vec![target]), at(0)).unwrap();
        boards.animations.add_impact(Side::Opponent, session.game().log().last().unwrap().1, now);
        roll(&session, &boards, &mut now);
        session.act(Action::Fire(vec![cell(reply)]), at(0)).unwrap();
    }
    frames
}

#[test]
fn two_hidden_fleets_that_answer_alike_give_the_same_frames_of_every_effect() {
    for (sandbox, columns, rows) in
        [(Sandbox::new(), 80, 24), (Sandbox::new(), 120, 30), (Sandbox::still(), 60, 20)]
    {
        let mut screen = sandbox.open(Opening::Menu);
        let [high, low] = [HIGH, LOW]
            .map(|hidden| film(hidden, &screen.app.context().theme, Rect::new(0, 0, columns, rows)));
        assert!(high == low, "at {columns}x{rows}");
        assert!(high.windows(2).filter(|pair| pair[0] != pair[1]).count() > 60, "the effects move");
    }
}

#[test]
fn an_unannounced_sinking_looks_like_any_hit() {
    /// Where [`HIGH`] has its Destroyer, this has part of its Carrier.
    const AFLOAT: &str = "J6 J7 J8 J9 J10, C1 C2 C3 C4, E1 E2 E3, G1 G2 G3, A1 A2";
    let choices = Choices { rules: without_sinkings("classic"), ..at_level("classic", "captain") };
    let mut screens =
        [HIGH, AFLOAT].map(|hidden| Sandbox::new().resume(duel(&choices, Side::Player, [HIGH, hidden])));
    for keys in ["j9 enter y", "j10 enter y", "m y", "t", "?"] {
        for pause in [0, 100, 1000] {
            let [sunk, afloat] = screens
                .each_mut()
                .map(|screen| screen.press(if pause == 0 { keys } else { "" }).wait(pause).buffer.clone());
            assert_eq!(sunk, afloat, "after {keys}");
        }
    }
    screens[0].shows("Only hit or miss is told").press("esc").shows("Hit 2 of 17").shows("Destroyer  ? ?");
}

#[test]
fn the_computer_fires_alike_at_two_fleets_until_their_answers_differ() {
    for level in ["cadet", "captain", "admiral"] {
        let practice =
            Choices { rules: at_level("classic", level).rules.for_trial(), ..at_level("classic", level) };
        let mut compared = 0;
        for seed in 0..8 {
            let [high, low] = [HIGH, LOW].map(|fleet| {
                let game = battle_with(practice.setup().with_seed(seed), &[fleet]);
                let mut session =
                    Session::restore(game, practice.start(at(0)).meta().clone(), Default::default());
                for _ in 0..8 {
                    session.act(next_action(&session).unwrap(), at(0)).unwrap();
                }
                session.game().chart(Side::Opponent).shots().to_vec()
            });
            let alike = high.iter().zip(&low).take_while(|(a, b)| a.answer == b.answer).count();
            for (a, b) in high.iter().zip(&low).take(alike + 1) {
                assert_eq!(a.cell, b.cell, "{level}, seed {seed}");
                compared += 1;
            }
        }
        assert!(compared > 12, "{level}: only {compared} shots were compared");
    }
}

#[test]
fn the_hand_over_shows_neither_fleet_even_after_a_resume() {
    let choices = Choices { seats: Seats::two_people(), ..at_level("classic", "cadet") };
    let handed_over = |fleets| -> Driver {
        let mut screen = Sandbox::still().resume(duel(&choices, Side::Player, fleets));
        screen.shows("Player 1, it is your turn").press("enter").shows("Player 1's fleet");
        screen.shows("Player 1's turn").press("i5 enter y").shows("Player 1's fleet").lacks("'s turn");
        screen.press("enter").shows("Player 2, it is your turn");
        screen
    };
    let (one, other) = (handed_over([HIGH, LOW]), handed_over([LOW, HIGH]));
    assert_eq!(one.buffer, other.buffer);
    let mut resumed = one.close().open(Opening::Menu).after("enter enter");
    assert_eq!(resumed.buffer, other.buffer);
    resumed.press("pause enter").shows("R  R  R").lacks("C  C  C  C  C");
}

#[test]
fn aids_are_refused_between_two_people() {
    let mut screen = two_people("enter pause enter s enter pause enter s enter pause enter");
    let board = screen.lines()[..20].to_vec();
    for aid in ["k", "m", "t"] {
        assert_eq!(screen.press(aid).shows("refused between two people").lines()[..20], board);
    }
}

#[test]
fn a_lost_game_shows_the_ships_that_survived() {
    let mut screen =
        Sandbox::still().resume(duel(&at_level("classic", "admiral"), Side::Opponent, [LOW, HIGH]));
    let water = ["b", "d", "f", "h", "i"]
        .into_iter()
        .flat_map(|row| (1..=10).map(move |column| format!("{row}{column}")));
    let far_side = ["a", "c", "e", "g", "j"]
        .into_iter()
        .flat_map(|row| (6..=8).map(move |column| format!("{row}{column}")));
    for cell in water.chain(far_side) {
        if screen.wait(1000).find("Admiral wins").is_none() {
            screen.lacks("C  C  C").press(&cell).press("enter y");
        }
    }
    screen.shows("Admiral wins").shows("C  C  C  C  C");
}

#[test]
fn the_second_person_is_not_shown_how_the_first_turned_a_ship() {
    let [straight, turned] =
        ["", "r"].map(|turn| two_people(&format!("enter pause enter {turn} s enter pause enter")));
    assert_eq!(straight.buffer, turned.buffer);
}

#[test]
fn the_replay_of_an_unfinished_game_has_no_key() {
    let live = duel(&at_level("classic", "cadet"), Side::Player, [LOW, HIGH]);
    let mut screen = Sandbox::still().open(Opening::Replay(Box::new(Replay::new(live))));
    let before = screen.text();
    assert_eq!(screen.press("k").text(), before);
}
