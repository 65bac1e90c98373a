//! Both front ends play the same game from one seed, which is the game that version 0.1 played.

use std::io::{self, Cursor};
use std::path::Path;

use serde_json::Value;

use super::driver::Sandbox;
use crate::engine::{Move, Rules, Side};
use crate::live::Dependencies;
use crate::plain::{Console, Plain};
use crate::session::testing::at;
use crate::session::{Choices, Seed, Session};
use crate::storage::read_game;
use crate::text::joined;
use crate::tui::Opening;

fn choices(recorded: &Session) -> Choices {
    Choices {
        size: Some(recorded.game().size()),
        level: recorded.level().cloned(),
        ..Choices::new(recorded.rules().clone(), Seed { value: recorded.seed(), chosen: true })
    }
}

/// What the player fired, a volley an item.
fn volleys(recorded: &Session) -> Vec<String> {
    let mut volleys: Vec<_> =
        recorded.game().volleys().filter(|volley| volley[0].0 == Side::Player).collect();
    volleys.reverse();
    volleys.iter().map(|volley| joined(volley.iter().map(|(_, shot)| shot.cell), ",")).collect()
}

fn rounds_played_on(recorded: &Session) -> usize {
    recorded.game().moves().iter().filter(|step| **step == Move::PlayOn).count()
}

fn in_plain_mode(recorded: &Session) -> Sandbox {
    let (rules, sandbox) =
        (recorded.rules(), Sandbox::new().with_file("settings.toml", "confirm_moves = false"));
    let mut lines = Vec::from_iter(rules.has_fleet(Side::Player).then(|| "random".to_owned()));
    for volley in volleys(recorded) {
        lines.extend(rules.has_turn_menu().then(|| "1".into()).into_iter().chain([volley]));
    }
    lines.extend(vec!["y".into(); rounds_played_on(recorded)]);
    let console = Console::new(Cursor::new(lines.join("\n")), io::sink());
    let dependencies =
        Dependencies { clock: || at(0), ..Dependencies::new(sandbox.storage(), console.waker()) };
    Plain { console, dependencies, settings: sandbox.storage().settings().load().0 }
        .play(choices(recorded))
        .unwrap();
    sandbox
}

fn on_the_full_screen(recorded: &Session) -> Sandbox {
    let mut screen = Sandbox::new().open(Opening::Play(choices(recorded)));
    if recorded.rules().has_fleet(Side::Player) {
        screen.pick("Scatter").press("pause enter");
    }
    for volley in volleys(recorded) {
        screen.press(&format!("/{volley} enter y"));
    }
    for _ in 0..rounds_played_on(recorded) {
        screen.press("end pause y");
    }
    screen.press("end").wait(10_000);
    screen.close()
}

/// The one finished game's file, without its times.
fn stored(sandbox: &Sandbox) -> (Value, Session) {
    let [game] = &sandbox.storage().games().finished().games[..] else { panic!("not one finished game") };
    let mut file: Value = serde_json::from_str(&std::fs::read_to_string(&game.path).unwrap()).unwrap();
    file.as_object_mut().unwrap().retain(|key, _| !key.ends_with("_ms"));
    (file, read_game(&game.path).unwrap())
}

#[test]
fn each_built_in_rule_set_gives_the_same_moves_file_and_result() {
    // Version 0.1 had no weapons.
    for rules in Rules::all_built_in().filter(|rules| !rules.has_weapons()) {
        let recorded =
            read_game(&Path::new("tests/fixtures/seed-11").join(format!("{}.json", rules.name()))).unwrap();
        let (by_line, on_screen) =
            (stored(&in_plain_mode(&recorded)), stored(&on_the_full_screen(&recorded)));
        assert_eq!(by_line.0, on_screen.0, "{}", rules.name());
        assert_eq!(by_line.1.game().moves(), recorded.game().moves(), "{}", rules.name());
        assert_eq!(by_line.1.results(), recorded.results());
    }
}
