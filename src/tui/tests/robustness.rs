//! No input and no size of terminal may panic.

use proptest::prelude::*;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::driver::{Driver, Sandbox, game};
use crate::analysis::Replay;
use crate::engine::Rules;
use crate::engine::testing::{any_rules, cases};
use crate::session::testing::{at, choices, finish};
use crate::session::{Choices, Seed};
use crate::tui::context::Context;
use crate::tui::hotspots::Hotspots;
use crate::tui::route::Route;
use crate::tui::terminal::{ColourDepth, Direction, Input};
use crate::tui::{Opening, screens};

#[derive(Clone, Debug)]
enum Step {
    Keys(String),
    Other(Input),
    Resize(u16, u16),
    Wait(u64),
}

fn any_step() -> impl Strategy<Value = Step> {
    let words = "enter enter enter enter y y up down left right esc tab home end space pause pause backspace delete l s s t m k r u v w n d ? / 1 2 + -";
    let place = || (0..90_u16, 0..30_u16).prop_map(Position::from);
    prop_oneof![
        20 => prop::sample::select(words.split(' ').collect::<Vec<_>>()).prop_map(|word| Step::Keys(word.into())),
        6 => "[a-g][1-7] enter y".prop_map(Step::Keys),
        1 => "[!-pr-~é戦]{1,3}".prop_map(Step::Keys),
        1 => any::<String>().prop_map(|text| Step::Other(Input::Paste(text))),
        2 => place().prop_map(|at| Step::Other(Input::Click(at))),
        1 => place().prop_map(|at| Step::Other(Input::Hover(at))),
        1 => place().prop_map(|at| Step::Other(Input::Release(at))),
        1 => place().prop_map(|at| Step::Other(Input::RightClick(at))),
        1 => Just(Step::Other(Input::Wheel(Direction::Down))),
        2 => (58..130_u16, 19..45_u16).prop_map(|(columns, rows)| Step::Resize(columns, rows)),
        3 => (0..1500_u64).prop_map(Step::Wait),
    ]
}

fn take(mut screen: Driver, steps: Vec<Step>) {
    for step in steps {
        match step {
            Step::Keys(words) => screen.press(&words),
            Step::Other(input) => screen.send(input),
            Step::Resize(columns, rows) => screen.resize(columns, rows),
            Step::Wait(milliseconds) => screen.wait(milliseconds),
        };
        let is_allowed = |c: char| !c.is_control() && (screen.sandbox.capabilities.unicode || c.is_ascii());
        assert!(screen.buffer.content.iter().all(|cell| cell.symbol().chars().all(is_allowed)));
    }
    assert!(screen.close().storage().games().all().errors.is_empty());
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn no_sequence_of_keys_and_resizes_panics(
        rules in prop_oneof![prop::sample::select(Rules::all_built_in().collect::<Vec<_>>()), any_rules(7)],
        (from_menu, unicode, has_colour) in (prop::bool::weighted(0.25), any::<bool>(), any::<bool>()),
        steps in prop::collection::vec(any_step(), 100..160),
    ) {
        let mut sandbox = Sandbox::new().with_game(&finish(choices("java", 1).start(at(0)), at(0)));
        sandbox.capabilities.unicode = unicode;
        sandbox.capabilities.depth = if has_colour { ColourDepth::Basic } else { ColourDepth::None };
        let game = Opening::Play(Choices::new(rules, Seed { value: 1, chosen: false }));
        take(sandbox.open(if from_menu { Opening::Menu } else { game }), steps);
    }
}

#[test]
fn a_terminal_of_any_size_keeps_the_game_and_its_popup() {
    for popup in ["enter", "?", "esc", "2"] {
        let mut screen = game("java", popup);
        let before = screen.buffer.clone();
        for (columns, rows) in [(0, 0), (1, 1), (9, 3), (59, 20), (60, 19), (60, 20), (400, 20), (60, 150)] {
            screen.resize(columns, rows);
            if columns >= 9 && (columns < 60 || rows < 20) {
                screen.shows("too small").press("enter y esc");
            }
        }
        assert_eq!(screen.resize(80, 24).buffer, before);
    }
}

/// The app draws no screen below its smallest size, but no widget should rely on that.
#[test]
fn screens_stay_inside_the_smallest_areas() {
    let driver = Sandbox::new().open(Opening::Menu);
    let (sender, _inbox) = std::sync::mpsc::channel();
    let (mut context, _) = Context::new(driver.sandbox.storage(), driver.sandbox.capabilities, sender, at(0));
    let replay = |name| Replay::new(finish(choices(name, 1).start(at(0)), at(0)));
    let mut openings = vec![Opening::Menu, Opening::Replay(Box::new(replay("classic")))];
    openings.extend(["python", "java", "matlab"].map(|name| Opening::Play(choices(name, 1))));
    let mut all: Vec<_> =
        openings.into_iter().map(|opening| screens::build(opening.into(), &mut context).unwrap()).collect();
    all.push(screens::build(Route::Settings, &mut context).unwrap());
    let sides = [0, 1, 2, 3, 5, 40];
    for (screen, width, height) in
        all.iter().flat_map(|s| sides.into_iter().flat_map(move |w| sides.map(|h| (s, w, h))))
    {
        let area = Rect::new(4, 4, width, height);
        let mut buffer = Buffer::empty(Rect::new(0, 0, 50, 50));
        screen.render(area, &mut buffer, &mut Hotspots::default(), &context);
        let spilled = buffer.area.positions().find(|&at| !area.contains(at) && buffer[at].symbol() != " ");
        assert_eq!(spilled, None, "{buffer:?}");
    }
}
