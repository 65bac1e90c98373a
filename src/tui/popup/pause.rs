//! The pause menu, which lists every action, so that arrows, Enter and Esc can play the whole game.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::widgets::StatefulWidget;

use super::Response;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, bind};
use crate::tui::terminal::Key;
use crate::tui::theme::Role;
use crate::tui::widgets::list::{Caption, Picker};
use crate::tui::widgets::panel::{CHROME_HEIGHT, overlay, panel};

const WIDTH: u16 = 50;

/// The popup that lists a screen's actions.
pub(in crate::tui) struct PauseMenu(Picker<Item>);

struct Item {
    label: &'static str,
    /// The key that is shown beside it, and picks it.
    key: Option<Key>,
    command: Command,
}

impl PauseMenu {
    /// The menu for a screen that has this `keymap`.
    pub(super) fn new(keymap: &Keymap) -> Self {
        let item = |label, key, command| Item { label, key, command };
        let mut actions = vec![item("Back to the game", Some(Key::Esc), Command::Back)];
        let mut endings = Vec::new();
        let mut general =
            vec![item("Settings", None, Command::Settings), item("Main menu", None, Command::MainMenu)];
        let own_keys = own_keys();
        for (label, keys, command) in keymap.menu() {
            let group = match command {
                Command::Resign | Command::Restart => &mut endings,
                Command::Quit => &mut general,
                _ => &mut actions,
            };
            // A key that steers the menu, such as Enter, would do something else here than it says.
            let works_here =
                |key: &Key| matches!(own_keys.command_for(*key), None | Some(Command::Help | Command::Quit));
            group.push(item(label, keys.into_iter().find(works_here), command));
        }
        Self(Picker::grouped([actions, endings, general]))
    }

    pub(super) fn keymap(&self) -> Keymap {
        let shortcuts = self.0.rows().filter_map(|(row, item)| Some((item.key?, Command::Choose(row))));
        own_keys().with_shortcuts(shortcuts.collect())
    }

    pub(super) fn respond(&mut self, command: Command) -> Response {
        match self.0.run(command).map(|item| item.command) {
            Some(Command::Back) => Response::Close,
            Some(chosen) => Response::Run(chosen),
            None => Response::Stay,
        }
    }
}

/// The keys that steer the menu itself.
fn own_keys() -> Keymap {
    Keymap::new([bind::BROWSE, bind::LIST_ENDS, bind::SELECT, bind::BACK, bind::HELP, bind::QUIT])
}

impl StatefulWidget for &PauseMenu {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let place =
            area.centered(Constraint::Length(WIDTH), Constraint::Length(self.0.height() + CHROME_HEIGHT));
        let inside = overlay(panel("Paused").border_style(Role::Accent), place, buf);
        let caption =
            |item: &Item| Caption::new(item.label, item.key.map(|key| key.to_string()).unwrap_or_default());
        self.0.list(caption).render(inside, buf, hotspots);
    }
}
