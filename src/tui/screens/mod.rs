//! The screens, and what the event loop asks of each.

mod custom;
mod games;
mod menu;
mod page;
mod play;
mod records;
mod replay;
mod review;
mod settings;
mod setup;

use std::time::Duration;

use ratatui::layout::Rect;

use super::Opening;
use super::canvas::Canvas;
use super::context::Context;
use super::keys::{Command, Keymap};
use super::popup::{Briefing, Popup};
use crate::session::{Session, briefing};

/// Where a screen sends the player.
pub(super) enum Next {
    Stay,
    Ask(Popup),
    /// A screen that comes back to this one.
    Open(Box<dyn Screen>),
    /// A screen that takes the place of all that are open.
    Become(Box<dyn Screen>),
    Back,
    MainMenu,
    Quit,
}

/// How much of the player's attention a screen has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attention {
    Full,
    /// Something is in the way, so automatic moves wait.
    Covered,
    /// The player has paused or gone to another screen, so the clock stops too.
    Away,
}

pub(super) trait Screen {
    /// The keys that work now.
    fn keymap(&self) -> Keymap;

    fn run(&mut self, command: Command, context: &mut Context) -> Next;

    /// The last row of `area` is for a message.
    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context);

    fn briefing(&self) -> Briefing;

    /// Catches up with the time and with finished tasks.
    fn advance(&mut self, _: &mut Context, _: Attention) -> Next {
        Next::Stay
    }

    /// The running time at which it next changes by itself.
    fn deadline(&self, _: &Context) -> Option<Duration> {
        None
    }

    /// Whether it took the text. Pasted text is never a command.
    fn paste(&mut self, _: &str) -> bool {
        false
    }

    /// What leaving now would lose.
    fn loss(&self, _: &Context) -> Option<&'static str> {
        None
    }

    /// The program is about to be suspended, and may never be continued.
    fn save(&mut self, _: &Context) {}

    /// The player has chosen to quit or to go to the main menu, as opposed to being interrupted.
    fn leave(&mut self, _: &mut Context) {}

    fn close(&mut self, _: &mut Context) {}
}

pub(super) fn opening(opening: Opening, context: &mut Context) -> Box<dyn Screen> {
    match opening {
        Opening::Menu => Box::new(menu::Menu::new(context)),
        Opening::Play(choices) => setup::begin(choices, context),
        Opening::Resume(claimed) => Box::new(play::Play::resume(claimed.0, claimed.1, context)),
        Opening::Replay(replay) => Box::new(replay::ReplayScreen::new(*replay, context)),
    }
}

pub(super) fn settings(context: &Context) -> Box<dyn Screen> {
    Box::new(settings::SettingsScreen::new(context))
}

fn rules_briefing(session: &Session) -> Briefing {
    let cleared = if session.rules().touching() { "" } else { ", - water beside it" };
    let mut paragraphs = briefing(session.rules(), session.level());
    paragraphs.push(format!("On the board: [ ] the cursor, ( ) the last shot, # a sunk ship{cleared}."));
    Briefing { title: session.heading(), paragraphs }
}

fn about(title: &str, paragraphs: &[&str]) -> Briefing {
    Briefing { title: title.into(), paragraphs: paragraphs.iter().map(|&text| text.into()).collect() }
}
