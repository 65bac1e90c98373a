//! The tempo of moves that play by themselves: auto-fire, the computer's replies and replays.

use std::time::Duration;

use ratatui::text::{Line, Span};

use crate::storage::Settings;
use crate::tui::keys::{Binding, Command, bind};
use crate::tui::theme::Role;
use crate::tui::widgets::text::{labelled, pips};

/// The milliseconds between two moves, for each speed.
const GAPS_MS: [u64; Settings::FASTEST as usize] = [1200, 750, 450, 200, 60];

/// The speed that the player has set, and the wait for the next move.
#[derive(Clone, Debug)]
pub(in crate::tui) struct Pacer {
    speed: u8,
    /// The speed in the settings, when they were last seen.
    setting: u8,
    pub paused: bool,
    /// When the wait for the next move is over, if one has begun.
    due: Option<Duration>,
    /// Moves that the player has asked for at once.
    owed: usize,
}

impl Pacer {
    pub(super) fn new(speed: u8) -> Self {
        Self { speed, setting: speed, paused: false, due: None, owed: 0 }
    }

    pub(in crate::tui) fn bindings(&self) -> [Binding; 6] {
        let toggle_play =
            if self.paused { bind::TOGGLE_PLAY.worded("play", "Go on, or pause") } else { bind::TOGGLE_PLAY };
        [toggle_play, bind::STEP, bind::SPEED, bind::FASTER, bind::SLOWER, bind::TO_END]
    }

    /// Pauses, steps, skips or changes the speed. Other commands are ignored.
    pub(in crate::tui) fn run(&mut self, command: Command) {
        match command {
            Command::TogglePlay => self.paused = !self.paused,
            Command::Step => (self.paused, self.owed) = (true, self.owed.saturating_add(1)),
            Command::ToEnd => (self.paused, self.owed) = (false, usize::MAX),
            Command::Faster => self.set_speed(self.speed + 1),
            Command::Slower => self.set_speed(self.speed - 1),
            _ => {}
        }
    }

    /// Takes up a change in the settings, which overrules the speed keys.
    pub(super) fn follow_setting(&mut self, setting: u8) {
        if std::mem::replace(&mut self.setting, setting) != setting {
            self.set_speed(setting);
        }
    }

    fn set_speed(&mut self, speed: u8) {
        self.speed = speed.clamp(1, Settings::FASTEST);
    }

    pub(super) fn gap(&self) -> Duration {
        Duration::from_millis(GAPS_MS[usize::from(self.speed - 1)])
    }

    /// Whether the next move should be made now. The first call after a move starts a wait of `gap`.
    pub(in crate::tui) fn is_due(&mut self, now: Duration, gap: Duration) -> bool {
        if self.paused {
            self.due = None;
        }
        self.owed > 0 || (!self.paused && *self.due.get_or_insert(now + gap) <= now)
    }

    /// The time left of the present wait.
    pub(in crate::tui) fn remaining(&self, now: Duration) -> Option<Duration> {
        self.due?.checked_sub(now).filter(|left| !left.is_zero())
    }

    pub(in crate::tui) fn is_skipping(&self) -> bool {
        self.owed > 1
    }

    pub(in crate::tui) fn restart_wait(&mut self) {
        self.due = None;
    }

    pub(super) fn count_move(&mut self) {
        (self.due, self.owed) = (None, self.owed.saturating_sub(1));
    }

    /// Ends the wait, as there is nothing to play for now.
    pub(super) fn rest(&mut self) {
        (self.due, self.owed) = (None, 0);
    }

    /// The speed, as a figure for the status panel.
    pub(in crate::tui) fn figure(&self) -> Line<'static> {
        let mut line = labelled("Speed", pips(self.speed.into(), Settings::FASTEST.into(), Role::Accent));
        if self.paused {
            line.push_span(Span::styled(" paused", Role::Highlight.bold()));
        }
        line
    }
}
