//! From an input to a command, and from there to the popup, the screen or the app itself.

use std::mem;

use ratatui::layout::Position;

use super::App;
use crate::engine::Cell;
use crate::session::ExitReason;
use crate::tui::keys::{Command, Keymap};
use crate::tui::popup::{Popup, Response};
use crate::tui::screens::{self, Next};
use crate::tui::terminal::{Input, Key};

/// What became of an input.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Handled {
    Ignored,
    Done,
}

impl App {
    pub(super) fn work_off_backlog(&mut self) {
        while !self.is_quitting() {
            let handled = if let Some(command) = self.deferred.take() {
                self.run(command)
            } else if let Some((input, is_fresh)) = self.backlog.pop_front() {
                if is_fresh {
                    self.context.held_keys.begin_press();
                }
                self.handle(&input)
            } else {
                return;
            };
            if handled == Handled::Done {
                self.advance();
            }
            // Work that was in already sends no further message, so its command is tried again at once.
            if self.deferred.is_some() && self.screen.is_working() {
                return;
            }
        }
    }

    fn handle(&mut self, input: &Input) -> Handled {
        let command = match *input {
            // Nothing may happen to a game that cannot be seen.
            Input::Key(Key::Char('q' | 'Q')) if self.shown.too_small && self.loss().is_none() => {
                self.exit_reason = Some(ExitReason::Interrupted);
                None
            }
            _ if self.shown.too_small => None,
            // Like a typed cell, a pasted one withdraws a move.
            Input::Paste(ref text) if self.popup.as_ref().is_none_or(Popup::is_about_a_move) => {
                (self.popup, self.context.notice) = (None, None);
                self.screen.paste(text, &mut self.context);
                return Handled::Done;
            }
            Input::Hover(at) | Input::Drag(at) => return self.hover(at),
            _ => self.command_for(input),
        };
        let Some(command) = command else { return Handled::Ignored };
        if !matches!(command, Command::ReleaseCell(_)) {
            self.context.notice = None;
        }
        self.run(command)
    }

    fn command_for(&self, input: &Input) -> Option<Command> {
        let keymap = self.keymap();
        let is_placing = keymap.offers(Command::Scatter);
        match *input {
            Input::Key(key) => keymap.command_for(key).or_else(|| self.command_past_popup(key)),
            Input::Wheel(_) if keymap.offers(Command::Rotate) => Some(Command::Rotate),
            Input::Wheel(direction) => keymap.command_for(Key::Arrow(direction)),
            Input::Click(at) => Some(self.shown.hotspots.at(at)?.click),
            Input::Release(at) if is_placing => self.cell_at(at).map(Command::ReleaseCell),
            Input::RightClick(at) if is_placing => self.cell_at(at).map(Command::RightClickCell),
            _ => None,
        }
    }

    fn cell_at(&self, at: Position) -> Option<Cell> {
        if let Command::ClickCell(cell) = self.shown.hotspots.at(at)?.click { Some(cell) } else { None }
    }

    fn hover(&mut self, at: Position) -> Handled {
        let hovered = self.shown.hotspots.at(at).and_then(|spot| spot.hover);
        let has_moved = mem::replace(&mut self.shown.hovered, hovered) != hovered;
        match hovered {
            Some(command) if has_moved => self.run(command),
            _ => Handled::Ignored,
        }
    }

    fn command_past_popup(&self, key: Key) -> Option<Command> {
        let popup = self.popup.as_ref()?;
        self.screen_keymap().command_for(key).filter(|&command| popup.gives_way_to(command))
    }

    pub(super) fn keymap(&self) -> Keymap {
        match &self.popup {
            Some(popup) => popup.keymap().with_hjkl(self.context.settings.hjkl),
            None => self.screen_keymap(),
        }
    }

    fn screen_keymap(&self) -> Keymap {
        self.screen.keymap().with_hjkl(self.context.settings.hjkl)
    }

    fn run(&mut self, command: Command) -> Handled {
        let Some(command) = self.pass_popup(command) else { return Handled::Done };
        let next = match command {
            Command::Help => Next::Ask(Popup::help(self.screen.briefing(), &self.screen_keymap())),
            Command::Pause => Next::Ask(Popup::pause(&self.screen_keymap())),
            Command::Settings => Next::Open(screens::settings()),
            Command::MainMenu => match self.loss() {
                Some(loss) => Next::Ask(Popup::question("Leave the game?", loss, Command::MainMenuNow)),
                None => Next::MainMenu,
            },
            Command::MainMenuNow => Next::MainMenu,
            Command::Quit if self.loss().is_none() => Next::Quit,
            Command::Quit | Command::AskToQuit => Next::Ask(Popup::question(
                "Quit?",
                self.loss().unwrap_or("Your games are saved."),
                Command::QuitNow,
            )),
            Command::QuitNow => Next::Quit,
            _ if self.screen.defers(command) => {
                self.deferred = Some(command);
                Next::Stay
            }
            _ => self.screen.run(command, &mut self.context),
        };
        self.follow(next);
        Handled::Done
    }

    /// Gives a command to the popup, if there is one, and returns what is left to do.
    fn pass_popup(&mut self, command: Command) -> Option<Command> {
        let Some(popup) = &mut self.popup else { return Some(command) };
        let chosen = match popup.respond(command) {
            Response::Stay => return None,
            Response::Agree(_) if !self.context.permits_irreversible() => return None,
            Response::Close => None,
            Response::Run(chosen) | Response::Agree(chosen) => Some(chosen),
        };
        self.popup = None;
        self.context.held_keys.end_step();
        chosen
    }
}
