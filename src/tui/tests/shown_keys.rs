//! A key that is shown does what is shown beside it.

use super::driver::{Driver, Sandbox, at_level};
use crate::analysis::{Assistant, Replay};
use crate::engine::testing::rules;
use crate::engine::{Chart, Skill};
use crate::live::{HostAt, JoinAt};
use crate::session::testing::{at, choices, finish};
use crate::tui::keys::Command;
use crate::tui::terminal::{Direction, Key};
use crate::tui::{HostPlan, Opening};

fn key_named(name: &str) -> Option<Key> {
    let named = [Key::Enter, Key::Esc, Key::Tab, Key::Backspace, Key::End, Key::Arrow(Direction::Right)];
    named.into_iter().chain((' '..='~').map(Key::Char)).find(|key| key.to_string() == name)
}

/// Presses on paper the key on each button, footer entry and row of the pause menu, and counts them.
fn check(screen: &Driver) -> usize {
    let (keymap, is_paused) = (screen.app.keymap(), screen.find("Paused").is_some());
    let mut checked = 0;
    for spot in screen.app.hotspots().all().iter().filter(|spot| spot.area.height == 1) {
        let label: String = spot.area.positions().map(|at| screen.buffer[at].symbol()).collect();
        let name = match spot.click {
            Command::Choose(_) if is_paused => label.trim_end().rsplit_once("  ").map(|(_, key)| key.trim()),
            Command::Choose(_) | Command::ClickCell(_) | Command::Point(_) | Command::TakeShip(_) => None,
            _ => label.trim().split_once(' ').map(|(key, _)| key),
        };
        let Some(key) = name.and_then(key_named) else { continue };
        let expected = match key {
            Key::Esc if is_paused => Command::Back,
            Key::Char('?') => Command::Help,
            Key::Char('Q') => Command::Quit,
            _ => spot.click,
        };
        assert_eq!(keymap.command_for(key), Some(expected), "{label:?} on\n{}", screen.text());
        checked += 1;
    }
    checked
}

/// Checks the screen, and its pause menu, after each run of keys between the bars.
fn walk(screen: &mut Driver, runs: &str) {
    for keys in runs.split('|') {
        assert!(check(screen.press("pause").press(keys)) > 0, "{}", screen.text());
        if screen.app.keymap().command_for(Key::Esc) == Some(Command::Pause) {
            assert!(check(screen.press("esc")) > 3);
            screen.press("esc");
        }
    }
}

#[test]
fn no_shown_key_does_something_else() {
    for hjkl in [false, true] {
        let sandbox =
            || Sandbox::still().with_file("settings.toml", &format!("motion = false\nhjkl = {hjkl}"));
        let java = rules("java");
        let assistant = Assistant::new(Chart::blank(&java, java.sizes()[0]), Skill::Captain, 7);
        let replay = Replay::new(finish(choices("java", 7).start(at(0)), at(60)));
        let walks = [
            (Opening::Play(choices("python", 7)), "|enter|b|7 enter|y|k"),
            (Opening::Play(choices("java", 7)), "|1|esc"),
            (Opening::Play(choices("matlab", 7)), "|1|s|enter|end|n"),
            (Opening::Play(at_level("salvo", "captain")), "|s|enter|m"),
            (Opening::Assist(Box::new(assistant)), "|a1 enter x a2 enter x b1 enter x b2 enter|s"),
            (Opening::Replay(Box::new(replay)), "|end"),
        ];
        for (opening, keys) in walks {
            walk(&mut sandbox().open(opening), keys);
        }
        let ways: [(&[&str], &str); 13] = [
            (&["Your games", "Replays"], ""),
            (&["Your games", "Records"], ""),
            (&["Your games", "Nemesis"], ""),
            (&["Settings"], "|?"),
            (&["Python mode"], "|#"),
            (&["Campaign"], "|right|home enter"),
            (&["More games", "How it works"], "|right|end|b|2 enter"),
            (&["More games", "Custom game"], "|up|up|up"),
            (
                &["Play a friend", "At this keyboard", "Classic"],
                "|enter|enter|s enter|enter s enter|enter|a1 enter y",
            ),
            (&["Play a friend", "Host a game", "Classic"], "|Ada enter"),
            (&["Play a friend", "Join a game"], "|Bo enter"),
            (&["Play a friend", "Over the internet"], ""),
            (&[], ""),
        ];
        for (labels, keys) in ways {
            let mut screen = sandbox().open(Opening::Menu);
            for label in labels {
                screen.click(label);
            }
            walk(&mut screen, keys);
        }
        walk(&mut sandbox().resume(finish(choices("java", 7).start(at(0)), at(60))), "|v|down");
    }
}

#[test]
fn no_shown_key_does_something_else_between_friends() {
    let plan = HostPlan { name: Some("Ada".into()), at: HostAt::Port(Default::default()) };
    let mut host = Sandbox::still().open(Opening::Host(choices("classic", 7).for_friend(), plan));
    let code = host.text().split_once("Code: ").unwrap().1.split_whitespace().next().unwrap().to_owned();
    let address = JoinAt::Addresses(vec!["192.0.2.5:7447".parse().unwrap()]);
    let beside = Sandbox { network: host.sandbox.network.clone(), ..Sandbox::still() };
    let mut guest = beside.open(Opening::Join(Some(address), Some("Bo".into())));
    walk(&mut guest, &format!("|{code}"));
    guest.press("enter");
    host.sandbox.network.settle();
    walk(host.settle().shows("Bo"), "|@ hello");
    host.shows("hello");
}

#[test]
fn the_keys_in_the_pause_menu_work_there() {
    for (key, result) in [("k", "Key shown"), ("m", "highest"), ("t", "Tip: try")] {
        Sandbox::still().play("python").press("enter esc").press(key).lacks("Paused").shows(result);
    }
}
