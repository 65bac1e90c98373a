//! The pause menu, which lists every action, so that arrows, Enter and Esc can play the whole game.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::widgets::StatefulWidget;

use super::Response;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap};
use crate::tui::theme::Role;
use crate::tui::widgets::list::{Caption, Picker};
use crate::tui::widgets::panel::{CHROME_HEIGHT, overlay, panel};

const WIDTH: u16 = 50;

pub(in crate::tui) struct PauseMenu(Picker<(Caption, Command)>);

impl PauseMenu {
    pub(super) fn new(keymap: &Keymap) -> Self {
        let entry = |label: &str, key: &str, command| (Caption::new(label, key), command);
        let mut actions = vec![entry("Back to the game", "Esc", Command::Back)];
        let mut endings = Vec::new();
        let mut general =
            vec![entry("Settings", "", Command::Settings), entry("Main menu", "", Command::MainMenu)];
        for (label, key, command) in keymap.menu() {
            let group = match command {
                Command::Resign | Command::Restart => &mut endings,
                Command::Quit => &mut general,
                _ => &mut actions,
            };
            group.push(entry(label, &key, command));
        }
        Self(Picker::grouped([actions, endings, general]))
    }

    pub(super) fn respond(&mut self, command: Command) -> Response {
        match self.0.run(command) {
            Some((_, Command::Back)) => Response::Close,
            Some(&(_, chosen)) => Response::Run(chosen),
            None => Response::Stay,
        }
    }
}

impl StatefulWidget for &PauseMenu {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let place =
            area.centered(Constraint::Length(WIDTH), Constraint::Length(self.0.height() + CHROME_HEIGHT));
        let inside = overlay(panel("Paused").border_style(Role::Accent), place, buf);
        self.0.list(|(caption, _)| caption.clone()).render(inside, buf, hotspots);
    }
}
