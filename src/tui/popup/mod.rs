//! The popups: a question, the help and the pause menu.

mod confirm;
mod help;
mod pause;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::StatefulWidget;

use self::confirm::Confirm;
use self::help::Help;
pub(super) use self::help::HelpText;
use self::pause::PauseMenu;
use super::hotspots::Hotspots;
use super::keys::{Command, Keymap, bind};
use crate::engine::{Cell, Game};
use crate::session::Aid;

pub(super) enum Popup {
    Confirm(Confirm),
    Help(Help),
    Pause(PauseMenu),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Response {
    Stay,
    Close,
    /// Close, and then do this.
    Run(Command),
    /// The yes to a question: what follows cannot be taken back.
    Irreversible(Command),
}

impl Popup {
    /// A question, whose yes commits `on_yes`.
    pub(super) fn question(text: &str, detail: &str, on_yes: Command) -> Self {
        Self::Confirm(Confirm::new(text.into(), detail, on_yes))
    }

    /// A question that a stray key may have raised: the Enter that follows it answers no.
    pub(super) fn wary_question(text: &str, detail: &str, on_yes: Command) -> Self {
        Self::Confirm(Confirm::new(text.into(), detail, on_yes).suggesting_no())
    }

    pub(super) fn fire_at(cells: &[Cell], game: &Game) -> Self {
        Self::Confirm(Confirm::of_move(cells, game))
    }

    pub(super) fn help(help_text: HelpText, keymap: &Keymap) -> Self {
        Self::Help(Help::new(help_text, keymap))
    }

    pub(super) fn pause(keymap: &Keymap) -> Self {
        Self::Pause(PauseMenu::new(keymap))
    }

    pub(super) fn is_about_a_move(&self) -> bool {
        matches!(self, Self::Confirm(confirm) if confirm.is_about_a_move())
    }

    pub(super) fn keymap(&self) -> Keymap {
        match self {
            Self::Confirm(confirm) => confirm.keymap(),
            Self::Help(_) => {
                Keymap::new([bind::BROWSE.worded("scroll", "Scroll"), bind::PAGES, bind::CLOSE, bind::QUIT])
            }
            Self::Pause(menu) => menu.keymap(),
        }
    }

    /// Whether `command` withdraws a move, as naming another cell or asking for the key does. If such keys
    /// were ignored, the Enter or the Y that follows them would fire it.
    pub(super) fn gives_way_to(&self, command: Command) -> bool {
        matches!(command, Command::Type(_) | Command::StartTyping | Command::Aid(Aid::Key))
            && self.is_about_a_move()
    }

    pub(super) fn respond(&mut self, command: Command) -> Response {
        if self.gives_way_to(command) {
            return Response::Run(command);
        }
        match (self, command) {
            (_, Command::Back) => Response::Close,
            (_, Command::Help | Command::Quit) => Response::Run(command),
            (Self::Confirm(confirm), _) => confirm.respond(command),
            (Self::Help(help), _) => help.respond(command),
            (Self::Pause(menu), _) => menu.respond(command),
        }
    }
}

impl StatefulWidget for &Popup {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        match self {
            Popup::Confirm(confirm) => confirm.render(area, buf, hotspots),
            Popup::Help(help) => help.render(area, buf, hotspots),
            Popup::Pause(menu) => menu.render(area, buf, hotspots),
        }
    }
}
