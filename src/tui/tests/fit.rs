//! No text is cut or overlaps, over whole games.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect, Size};

use super::driver::{Driver, Sandbox, game};
use crate::engine::{Play, Rules, Side};
use crate::narration;
use crate::session::campaign::{MISSION_COUNT, Mission};
use crate::session::testing::{at, choices, next_action};
use crate::session::{Choices, Names, Seats, Secrecy, Seed, Session};
use crate::text::MAX_NAME;
use crate::tui::scene::{Scene, ShipVisibility};
use crate::tui::theme::Role;
use crate::tui::widgets::battle::turns;
use crate::tui::widgets::board::popup_place;

const SIZES: [(u16, u16); 4] = [(80, 24), (97, 31), (120, 30), (200, 60)];

/// The screen's words, in reading order, whichever rows they were wrapped onto.
pub(super) fn assert_has_words(screen: &Driver, wanted: &str) {
    let text = screen.text();
    let mut rest = text.as_str();
    for word in wanted.split_whitespace() {
        let Some((_, after)) = rest.split_once(word) else {
            panic!("{wanted:?} is cut at {word:?} on\n{text}")
        };
        rest = after;
    }
}

/// Each frame that opens is closed, with both its sides whole and no text against them.
fn assert_frames_are_whole(screen: &Driver) {
    let buffer = &screen.buffer;
    let is = |x: u16, y: u16, symbols: &str| symbols.contains(buffer[(x, y)].symbol());
    for corner in buffer.area.positions().filter(|at| is(at.x, at.y, "╭")) {
        let right = (corner.x..buffer.area.width).find(|&x| is(x, corner.y, "╮"));
        let bottom = (corner.y + 1..buffer.area.height).find(|&y| !is(corner.x, y, "│"));
        let is_whole = right.zip(bottom).is_some_and(|(right, bottom)| {
            let is_padded = |y| is(right, y, "│") && is(corner.x + 1, y, " ") && is(right - 1, y, " ");
            is(corner.x, bottom, "╰") && is(right, bottom, "╯") && (corner.y + 1..bottom).all(is_padded)
        });
        assert!(is_whole, "the frame at {corner} is broken on\n{}", screen.text());
    }
}

fn assert_fits(screen: &mut Driver, session: &Session) {
    let scene = Scene::new(session, Side::Player, ShipVisibility::Answers, at(0));
    let last = screen.buffer.area.width - 1;
    assert!(
        (0..screen.buffer.area.height)
            .all(|y| [0, last].iter().all(|&x| screen.buffer[(x, y)].symbol() == " "))
    );
    screen.shows("Plays").shows("Elapsed").shows("? help").shows(&scene.heading);
    if !scene.is_duel() {
        screen.shows("Missiles left");
    }
    if let Some(score) = &scene.score {
        screen.shows(score);
    }
    for turn in turns::latest_turns(&scene) {
        assert_has_words(screen, &turn.to_string());
    }
    match &scene.verdict {
        None => {
            for ship in scene.rules.ship_types() {
                screen.shows(&ship.name);
            }
        }
        Some(verdict) if verdict.summary.is_none() => {
            assert_has_words(
                screen,
                &format!("{} {}", verdict.headline, narration::rounds::shortfall(session)),
            );
        }
        Some(verdict) => assert_has_words(screen, &format!("{} {}", verdict.headline, verdict.sentence)),
    }
    // A popup is meant to lie over the panels.
    if scene.verdict.is_none() || session.game().is_over() {
        assert_frames_are_whole(screen);
    }
}

fn assert_whole_game_fits(choices: &Choices) {
    assert_rest_fits(choices.start(at(0)));
}

fn assert_rest_fits(mut session: Session) {
    let mut sandbox = Sandbox::still();
    let mut sizes = SIZES[1..].iter().cycle();
    while let Some(action) = next_action(&session) {
        session.act(action, at(0)).unwrap();
        if session.game().log().is_empty() {
            continue;
        }
        let mut screen = sandbox.resume(session.clone());
        assert_fits(&mut screen, &session);
        let larger = if narration::verdict(&session).is_some() { SIZES.len() - 1 } else { 1 };
        for &(columns, rows) in sizes.by_ref().take(larger) {
            assert_fits(screen.resize(columns, rows), &session);
        }
        sandbox = screen.sandbox;
    }
}

#[test]
fn every_built_in_rule_set_fits() {
    for rules in Rules::all_built_in() {
        let level = rules.level("captain").ok().cloned();
        assert_whole_game_fits(&Choices { level, ..choices(rules.name(), 11) });
    }
}

#[test]
fn every_mission_fits() {
    // Nemesis needs preparing, and its mission has the fleet and the weapons of Arsenal.
    for mission in &Mission::all()[..MISSION_COUNT - 1] {
        assert_rest_fits(mission.start(Seed { value: 11, chosen: false }, at(0)));
    }
}

#[test]
fn the_longest_names_fit() {
    let [first, second] = ["W", "M"].map(|letter| letter.repeat(MAX_NAME));
    let seats = Seats::Shared(Names::new(&first, &second).unwrap(), Secrecy::OpenTable);
    for rules in Rules::all_built_in().filter(|rules| rules.play() == Play::Duel) {
        assert_whole_game_fits(&Choices { seats: seats.clone(), ..choices(rules.name(), 12) });
    }
}

#[test]
fn a_board_has_its_frame_at_every_size() {
    for (name, keys) in [("python", "enter"), ("java", ""), ("matlab", "1"), ("open-sea", "4")] {
        let mut screen = game(name, keys);
        for (columns, rows) in (20..=40).map(|rows| (3 * rows + 8, rows)).chain([(60, 20), (80, 24)]) {
            assert_frames_are_whole(screen.resize(columns, rows));
            let is_in_frame = |line: &String| line.trim_start().starts_with("│ A");
            assert!(screen.lines().iter().any(is_in_frame), "{}", screen.text());
        }
    }
}

#[test]
fn a_popup_opens_beside_its_target_and_clear_of_the_hits_around_it() {
    let (screen, size) = (Rect::new(0, 0, 80, 23), Size::new(34, 4));
    for (x, y) in (0..10).flat_map(|row| (0..10).map(move |column| (5 + 4 * column, 1 + 2 * row))) {
        let (mut frame, target) = (Buffer::empty(screen), Rect::new(x, y, 4, 3));
        let hits = [Position::new(x + 1, y + 3), Position::new(x + 1, y + 5), Position::new(x + 5, y + 1)];
        for hit in hits {
            frame.set_style(Rect::from((hit, Size::new(1, 1))), Role::Flame.fill());
        }
        let place = popup_place(&frame, target, size, screen);
        assert_eq!((place.as_size(), place.intersection(screen)), (size, place));
        assert!(
            !place.intersects(target) && !hits.iter().any(|&hit| place.contains(hit)),
            "{target}: {place}"
        );
        assert!(place.intersects(target.outer(Margin::new(6, 5))), "{target}: {place}");
    }
}

#[test]
fn matlab_mode_has_cells_of_three_rows_at_120x30() {
    let mut screen = game("matlab", "1 s enter");
    assert_frames_are_whole(screen.resize(120, 30).wait(2000).shows("Guess "));
    assert_eq!(screen.find("│ I").unwrap().y - screen.find("│ A").unwrap().y, 8 * 3);
}
