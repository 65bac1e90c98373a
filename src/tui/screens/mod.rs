//! The screens, and what the event loop asks of each.

mod assist;
mod custom;
mod daily;
mod games;
mod lobby;
mod menu;
mod nemesis;
mod play;
mod preview;
mod records;
mod replay;
mod review;
mod settings;
mod setup;
mod typing;

use std::ops::RangeInclusive;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

pub(crate) use self::lobby::HostPlan;
pub(super) use self::menu::MenuMemory;
use super::Opening;
use super::context::Context;
use super::hotspots::Hotspots;
use super::keys::{Command, Keymap};
use super::popup::{Briefing, Popup};
use super::terminal::Direction;
use super::theme::Role;
use super::widgets::grid::HEAT;
use crate::engine::{Cell, Size};
use crate::narration;
use crate::narration::briefing;
use crate::odds::Odds;
use crate::session::{ExitReason, Session};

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

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context);

    fn briefing(&self) -> Briefing;

    /// Catches up with the time and with finished tasks.
    fn advance(&mut self, _: &mut Context, _: Attention) -> Next {
        Next::Stay
    }

    /// The running time at which it next changes by itself.
    fn deadline(&self, _: &Context) -> Option<Duration> {
        None
    }

    /// Whether `command` has to wait for unfinished work, which the screen then speeds up. All later input
    /// waits behind it.
    fn defers(&mut self, _: Command) -> bool {
        false
    }

    /// Whether the work that a command waits for is still going on.
    fn is_working(&self) -> bool {
        false
    }

    /// Pasted text is never a command.
    fn paste(&mut self, _: &str, _: &mut Context) {}

    /// What leaving now would lose.
    fn loss(&self, _: &Context) -> Option<&'static str> {
        None
    }

    /// The program is about to be suspended, and may never be continued.
    fn save(&mut self, _: &Context) {}

    fn close(&mut self, _: &mut Context, _: ExitReason) {}
}

pub(super) fn opening(opening: Opening, context: &mut Context) -> Box<dyn Screen> {
    match opening {
        Opening::Menu => Box::new(menu::MenuScreen::main(context)),
        Opening::Play(choices) => setup::SetupScreen::first_screen(choices, setup::Goal::Play, context),
        Opening::Host(choices, plan) => {
            setup::SetupScreen::first_screen(choices, setup::Goal::Host(plan), context)
        }
        Opening::Join(address, name) => lobby::JoinScreen::first_screen(address, name, context),
        Opening::Resume(claimed) => match play::PlayScreen::resume(claimed.0, claimed.1, context) {
            Ok(screen) => Box::new(screen),
            Err(fault) => {
                context.notice = Some(fault.to_string());
                Box::new(menu::MenuScreen::main(context))
            }
        },
        Opening::Replay(replay) => Box::new(replay::ReplayScreen::new(*replay, context)),
        Opening::Assist(assistant) => Box::new(assist::AssistScreen::new(*assistant, context)),
    }
}

pub(super) fn settings() -> Box<dyn Screen> {
    Box::new(settings::SettingsScreen::new())
}

fn rules_briefing(session: &Session) -> Briefing {
    let rules = session.rules();
    let wrecks = match (rules.announces_sinkings(), rules.touching()) {
        (false, _) => "Only its owner sees that a ship has sunk.",
        (true, true) => "A sunk ship shows its ribs.",
        (true, false) => "A sunk ship shows its ribs. Shaded water can hold no ship.",
    };
    let mut paragraphs = briefing(rules, session.level());
    if let Some(daily) = session.daily() {
        paragraphs.insert(0, narration::daily::terms(daily).into());
    }
    paragraphs.push(format!("[ ] is the cursor and ( ) the last shot. {wrecks}"));
    Briefing { title: narration::heading(session), paragraphs }
}

/// A heat map's colours, from low to high.
fn heat_scale() -> Line<'static> {
    let mut line = Line::from(Span::styled("low ", Role::Muted));
    line.extend(HEAT.map(|role| Span::styled(" ", role.fill())));
    line.push_span(Span::styled(" high", Role::Muted));
    line
}

/// How far `odds` can be trusted.
fn certainty(odds: &Odds) -> String {
    if odds.is_exact() {
        "exact".into()
    } else {
        format!("estimate, +/-{:.0}%", (100.0 * odds.margin()).ceil())
    }
}

/// The cell next to `cell`, round the board's edges.
fn stepped(cell: Cell, direction: Direction, size: Size) -> Cell {
    let (down, right) = direction.step();
    Cell::at(
        cycled(cell.row(), down, 0..=size.rows() - 1),
        cycled(cell.column(), right, 0..=size.columns() - 1),
    )
}

/// `value` moved by `step` within `range`, round from either end to the other.
fn cycled(value: usize, step: isize, range: RangeInclusive<usize>) -> usize {
    let wrapped = if step < 0 { *range.end() } else { *range.start() };
    value.checked_add_signed(step).filter(|next| range.contains(next)).unwrap_or(wrapped)
}
