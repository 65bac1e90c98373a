//! The [`Screen`] trait, which is how the app drives every screen.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::context::Context;
use super::effect::Effects;
use super::hotspots::Hotspots;
use super::keys::{Command, Keymap};
use super::popup::HelpText;
use crate::session::ExitReason;

/// How much of the player's attention a screen has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attention {
    Full,
    /// A popup is open or the terminal is too small, so automatic moves wait.
    Covered,
    /// The player has paused or gone to another screen, so the clock stops too.
    Away,
}

/// What is on its way to a screen. The later the variant, the more keys wait for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pending {
    Nothing,
    /// Something that comes before the player's next move, such as the computer's shot or a tip.
    OtherMove,
    /// The player's own last move. The cursor can go on to the next meanwhile.
    OwnMove,
    /// Another step of the game, where any key may mean something else.
    Screen,
}

/// How a hotkey is kept from acting when its letter was meant as a row, as in `k5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hotkey {
    /// It has a lasting cost, so it waits to see whether a digit follows.
    Waits,
    /// It acts at once. If a digit follows, `undo` takes it back.
    Instant { undo: Option<Command> },
}

/// One page of the full screen, with its state and its keys.
pub(super) trait Screen {
    /// The keys that work now.
    fn keymap(&self) -> Keymap;

    /// Carries out a command. For one that cannot be taken back, it returns a question or `Effect::Irreversible`.
    fn run(&mut self, command: Command, context: &mut Context) -> Effects;

    /// Carries out a command that cannot be taken back, now that the player is known to mean it.
    fn run_irreversible(&mut self, _: Command, _: &mut Context) -> Effects {
        Effects::none()
    }

    /// Takes pasted text, which is never a command.
    fn paste(&mut self, _: &str, _: &mut Context) -> Effects {
        Effects::none()
    }

    /// What is on its way to the screen, which some keys have to wait for.
    fn pending(&self) -> Pending {
        Pending::Nothing
    }

    /// Makes the next [`Self::advance`] skip its animations and pauses, because a key is waiting.
    fn hurry(&mut self) {}

    /// Whether the keys go to a line of text that is no part of the game, and so never have to wait for it.
    fn is_taking_text(&self) -> bool {
        false
    }

    /// How to treat a letter that stands for `command`, if it could also be the row of a typed cell.
    fn hotkey(&self, _: Command) -> Option<Hotkey> {
        None
    }

    /// Catches up with the time and with finished tasks.
    fn advance(&mut self, _: &mut Context, _: Attention) -> Effects {
        Effects::none()
    }

    /// Catches up while another screen lies over it. Only its bells and notices reach the player meanwhile.
    fn advance_beneath(&mut self, _: &mut Context) -> Effects {
        Effects::none()
    }

    /// The running time at which it next changes by itself.
    fn deadline(&self, _: &Context) -> Option<Duration> {
        None
    }

    /// Draws the screen, and records in `hotspots` what the mouse can point at.
    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context);

    /// What the help says of this screen.
    fn help_text(&self) -> HelpText;

    /// A sentence that says what leaving now would lose, if anything.
    fn loss(&self) -> Option<&'static str> {
        None
    }

    /// Saves its work, as the program is about to be suspended and may never be continued.
    fn save(&mut self, _: &Context) {}

    /// Finishes its work, just before it is dropped.
    fn close(&mut self, _: &mut Context, _: ExitReason) -> Effects {
        Effects::none()
    }

    /// Waits until the threads behind the screen have dealt with all that they were sent.
    #[cfg(test)]
    fn wait(&self) {}
}
