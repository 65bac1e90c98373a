//! From an input to a command, and from there to the popup, the screen or the app itself.

use ratatui::layout::Position;

use super::App;
use super::queue::{Decision, Interpretation};
use crate::engine::Cell;
use crate::session::ExitReason;
use crate::tui::keys::{Command, Keymap};
use crate::tui::popup::{Popup, Response};
use crate::tui::route::{Menu, Route};
use crate::tui::terminal::{Input, Key};

/// What became of an input.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Handled {
    Ignored,
    Done,
}

impl App {
    /// Handles input in the order in which it came, until some of it has to wait.
    pub(super) fn handle_queued_input(&mut self) {
        if let Some(command) = self.queue.take_deferred() {
            self.run_irreversible(command);
            self.advance();
        }
        while let Some(decision) = self.next_decision() {
            match decision {
                Decision::Act(input) => {
                    if self.handle(&input) == Handled::Ignored {
                        continue;
                    }
                }
                Decision::StartCell { letter, undo } => {
                    if let Some(undo) = undo {
                        self.run(undo);
                    }
                    self.run(Command::Type(letter));
                }
                Decision::WaitForScreen | Decision::WaitForDigit => return,
                Decision::Drop => {}
            }
            self.advance();
        }
    }

    /// Decides on the next input. If it would wait for the screen, the screen is hurried once, and it is tried again.
    fn next_decision(&mut self) -> Option<Decision> {
        let decision = self.ask_queue()?;
        if decision != Decision::WaitForScreen {
            return Some(decision);
        }
        self.screen.hurry();
        self.advance();
        self.ask_queue()
    }

    /// The queue's decision on its first input. `None` if it has none to offer, or the program is ending.
    fn ask_queue(&mut self) -> Option<Decision> {
        if self.is_quitting() {
            return None;
        }
        let interpretation = self.interpret(self.queue.front()?);
        self.queue.decide(interpretation, self.context.now.running)
    }

    fn interpret(&self, input: &Input) -> Interpretation {
        let command = self.command_for(input);
        Interpretation {
            command,
            hotkey: command
                .and_then(|command| self.screen.hotkey(command))
                .filter(|_| !self.last_frame.too_small),
            pending: self.screen.pending(),
            is_captured: self.popup.is_some() || self.last_frame.too_small || self.screen.is_taking_text(),
        }
    }

    /// Carries out an input that the queue has let through.
    fn handle(&mut self, input: &Input) -> Handled {
        let command = match *input {
            // Nothing may happen to a game that cannot be seen.
            Input::Key(Key::Char('q' | 'Q')) if self.last_frame.too_small && self.loss().is_none() => {
                self.exit_reason = Some(ExitReason::Interrupted);
                None
            }
            _ if self.last_frame.too_small => None,
            // Like a typed cell, a pasted one closes the question before a shot.
            Input::Paste(ref text) if self.popup.as_ref().is_none_or(Popup::is_fire_question) => {
                self.popup = None;
                self.notice = None;
                let effects = self.screen.paste(text, &mut self.context);
                self.apply(effects);
                return Handled::Done;
            }
            Input::Hover(at) | Input::Drag(at) => return self.hover(at),
            _ => self.command_for(input),
        };
        let Some(command) = command else { return Handled::Ignored };
        if !matches!(command, Command::ReleaseCell(_)) {
            self.notice = None;
        }
        self.run(command);
        Handled::Done
    }

    fn command_for(&self, input: &Input) -> Option<Command> {
        let keymap = self.keymap();
        let is_placing = keymap.offers(Command::Scatter);
        match *input {
            Input::Key(key) => keymap.command_for(key).or_else(|| self.dismissing_command(key)),
            Input::Wheel(_) if keymap.offers(Command::Rotate) => Some(Command::Rotate),
            Input::Wheel(direction) => keymap.command_for(Key::Arrow(direction)),
            Input::Click(at) => Some(self.last_frame.hotspots.at(at)?.click),
            Input::Release(at) if is_placing => self.cell_at(at).map(Command::ReleaseCell),
            Input::RightClick(at) if is_placing => self.cell_at(at).map(Command::RightClickCell),
            Input::RightClick(_) if keymap.offers(Command::Rotate) => Some(Command::Rotate),
            _ => None,
        }
    }

    fn cell_at(&self, at: Position) -> Option<Cell> {
        if let Command::ClickCell(cell) = self.last_frame.hotspots.at(at)?.click { Some(cell) } else { None }
    }

    /// Runs the hover command of the hotspot at `at`, if the mouse has just moved onto it.
    fn hover(&mut self, at: Position) -> Handled {
        let hovered = self.last_frame.hotspots.at(at).and_then(|spot| spot.hover);
        let has_moved = self.last_frame.hovered != hovered;
        self.last_frame.hovered = hovered;
        match hovered {
            Some(command) if has_moved => {
                self.run(command);
                Handled::Done
            }
            _ => Handled::Ignored,
        }
    }

    /// The screen's command for `key`, if it is one that closes the open popup.
    fn dismissing_command(&self, key: Key) -> Option<Command> {
        let popup = self.popup.as_ref()?;
        self.screen_keymap().command_for(key).filter(|&command| popup.is_dismissed_by(command))
    }

    /// The keys that work now: the popup's, or else the screen's.
    pub(in crate::tui) fn keymap(&self) -> Keymap {
        match &self.popup {
            Some(popup) => popup.keymap().with_hjkl(self.context.settings.hjkl),
            None => self.screen_keymap(),
        }
    }

    fn screen_keymap(&self) -> Keymap {
        self.screen.keymap().with_hjkl(self.context.settings.hjkl)
    }

    /// Runs a command, which goes first to the popup if there is one.
    fn run(&mut self, command: Command) {
        let Some(popup) = &mut self.popup else { return self.run_without_popup(command) };
        match popup.respond(command) {
            Response::Stay => {}
            Response::Close => self.close_popup(),
            Response::Run(chosen) => {
                self.close_popup();
                self.run_without_popup(chosen);
            }
            Response::Irreversible(chosen) => self.run_irreversible(chosen),
        }
    }

    fn close_popup(&mut self) {
        self.popup = None;
        self.end_step();
    }

    /// Runs one of the app's own commands, or passes any other to the screen.
    fn run_without_popup(&mut self, command: Command) {
        match (command, self.loss()) {
            (Command::Help, _) => self.ask(Popup::help(self.screen.help_text(), &self.screen_keymap())),
            (Command::Pause, _) => self.ask(Popup::pause(&self.screen_keymap())),
            (Command::Settings, _) => self.open(Route::Settings),
            (Command::MainMenu, None) => self.replace(Route::Menu(Menu::Main)),
            (Command::MainMenu, Some(loss)) => self.ask(Popup::question("Leave the game?", loss, command)),
            (Command::Quit, None) => self.exit_reason = Some(self.reason_for_leaving()),
            (Command::Quit | Command::AskToQuit, loss) => {
                self.ask(Popup::question("Quit?", loss.unwrap_or("Your games are saved."), Command::Quit));
            }
            _ => {
                let effects = self.screen.run(command, &mut self.context);
                self.apply(effects);
            }
        }
    }

    /// Carries out a command that cannot be taken back, unless a held key gave it. Every such command comes here.
    pub(super) fn run_irreversible(&mut self, command: Command) {
        if !self.queue.allows(command, self.context.now.running) {
            return;
        }
        self.close_popup();
        match command {
            Command::Quit => self.exit_reason = Some(self.reason_for_leaving()),
            Command::MainMenu => self.replace(Route::Menu(Menu::Main)),
            _ => {
                let effects = self.screen.run_irreversible(command, &mut self.context);
                self.apply(effects);
            }
        }
    }
}
