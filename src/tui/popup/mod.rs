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
use crate::engine::{Cell, Game, Order};
use crate::session::Aid;

/// A box over the screen, which takes the keys while it is open.
pub(super) enum Popup {
    Confirm(Confirm),
    Help(Help),
    Pause(PauseMenu),
}

/// What a popup asks of the app after a command.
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
    /// A question, whose yes runs `on_yes` as an irreversible command.
    pub(super) fn question(text: &str, detail: &str, on_yes: Command) -> Self {
        Self::Confirm(Confirm::new(text.into(), detail, on_yes))
    }

    /// A question that Enter answers with no, for one that a stray key may have raised.
    pub(super) fn question_defaulting_to_no(text: &str, detail: &str, on_yes: Command) -> Self {
        Self::Confirm(Confirm::new(text.into(), detail, on_yes).suggesting_no())
    }

    pub(super) fn fire_at(cells: &[Cell], game: &Game) -> Self {
        Self::Confirm(Confirm::fire_at(cells, game))
    }

    pub(super) fn launch(order: Order, game: &Game) -> Self {
        Self::Confirm(Confirm::launch(order, game))
    }

    pub(super) fn help(help_text: HelpText, keymap: &Keymap) -> Self {
        Self::Help(Help::new(help_text, keymap))
    }

    pub(super) fn pause(keymap: &Keymap) -> Self {
        Self::Pause(PauseMenu::new(keymap))
    }

    /// Whether this is the question before a shot.
    pub(super) fn is_fire_question(&self) -> bool {
        matches!(self, Self::Confirm(confirm) if confirm.is_fire_question())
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

    /// Whether `command` closes the question before a shot and goes to the screen, as typing another cell does. If
    /// such keys were ignored, the Enter or the Y that follows them would fire at the old cell.
    pub(super) fn is_dismissed_by(&self, command: Command) -> bool {
        let changes_weapon = matches!(command, Command::NextWeapon | Command::Rotate);
        (changes_weapon
            || matches!(command, Command::Type(_) | Command::StartTyping | Command::Aid(Aid::Key)))
            && self.is_fire_question()
    }

    /// Handles a command, and says what the app should do next.
    pub(super) fn respond(&mut self, command: Command) -> Response {
        if self.is_dismissed_by(command) {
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
