//! What a screen asks the app to do. A screen changes only itself, and returns the rest as effects.

use std::fmt::Display;

use super::keys::Command;
use super::popup::Popup;
use super::route::Route;

/// One thing that the app does for a screen.
pub(super) enum Effect {
    /// Shows a warning until the next key.
    Notify(String),
    ClearNotice,
    /// Rings the bell, if the settings allow it.
    Ring,
    /// Puts text on the clipboard.
    Copy(String),
    /// Prints a result to share when the program ends, as not every terminal copies. The last one is kept.
    PrintOnExit(String),
    /// Prints a message on exit, if the screen is being closed because the program ends.
    Farewell(String),
    /// Shows a popup. A yes to a question runs the question's command as an irreversible one.
    Ask(Popup),
    /// Asks to run a command that cannot be taken back. Unless a held key gave it, the app passes it to
    /// `Screen::run_irreversible`.
    Irreversible(Command),
    /// As `Irreversible`, for a command that closes the open game. It asks `question` first if something would be
    /// lost.
    DropGame {
        question: &'static str,
        command: Command,
    },
    /// Ends a step, so that the key that did so, if held, cannot also take an irreversible next one. Irreversible
    /// commands, popups and changes of screen do this too.
    EndStep,
    /// Says that the keys have new meanings, which the input that is waiting was not typed for.
    KeymapChanged,
    /// Says that something that must be seen, such as a victory or a hand-over, has come on view. Any popup closes, and
    /// for a moment no key leaves it, except the `unguarded` letters.
    ShowResult {
        unguarded: &'static str,
    },
    /// Opens a screen that comes back to this one.
    Open(Route),
    /// Closes every screen, and opens this one.
    Replace(Route),
    /// Goes back to the screen beneath, or else to the main menu.
    Back,
}

/// Any number of effects, which are carried out in order.
#[must_use]
#[derive(Default)]
pub(super) struct Effects(Vec<Effect>);

impl Effects {
    pub(super) fn none() -> Self {
        Self::default()
    }

    pub(super) fn notify(text: impl Display) -> Self {
        Effect::Notify(text.to_string()).into()
    }

    /// Adds one effect, an optional one or several.
    pub(super) fn push(&mut self, more: impl Into<Self>) {
        self.0.extend(more.into());
    }

    /// These effects, and then `more`.
    pub(super) fn and(mut self, more: impl Into<Self>) -> Self {
        self.push(more);
        self
    }
}

impl From<Effect> for Effects {
    fn from(effect: Effect) -> Self {
        Self(vec![effect])
    }
}

impl From<Option<Effect>> for Effects {
    fn from(effect: Option<Effect>) -> Self {
        Self(Vec::from_iter(effect))
    }
}

impl IntoIterator for Effects {
    type Item = Effect;
    type IntoIter = std::vec::IntoIter<Effect>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
