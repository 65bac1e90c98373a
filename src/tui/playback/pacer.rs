//! The pace of moves that play by themselves: auto-fire, the computer's replies and replays.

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
    /// How many moves the player has asked for at once, by stepping or skipping.
    moves_requested: usize,
}

impl Pacer {
    pub(super) fn new(speed: u8) -> Self {
        Self { speed, setting: speed, paused: false, due: None, moves_requested: 0 }
    }

    pub(in crate::tui) fn bindings(&self) -> [Binding; 6] {
        let toggle_play = if self.paused { bind::RESUME_PLAY } else { bind::PAUSE_PLAY };
        [toggle_play, bind::STEP, bind::SPEED, bind::FASTER, bind::SLOWER, bind::TO_END]
    }

    /// Pauses, steps, skips or changes the speed. Other commands are ignored.
    pub(in crate::tui) fn run(&mut self, command: Command) {
        match command {
            Command::TogglePlay => self.paused = !self.paused,
            Command::Step => {
                self.paused = true;
                self.moves_requested = self.moves_requested.saturating_add(1);
            }
            Command::ToEnd => {
                self.paused = false;
                self.moves_requested = usize::MAX;
            }
            Command::Faster => self.set_speed(self.speed + 1),
            Command::Slower => self.set_speed(self.speed - 1),
            _ => {}
        }
    }

    /// Applies the speed in the settings if it has changed, which overrules the speed keys.
    pub(super) fn apply_setting(&mut self, setting: u8) {
        if self.setting != setting {
            self.setting = setting;
            self.set_speed(setting);
        }
    }

    fn set_speed(&mut self, speed: u8) {
        self.speed = speed.clamp(1, Settings::FASTEST);
    }

    /// The time between two moves at the present speed.
    pub(super) fn gap(&self) -> Duration {
        Duration::from_millis(GAPS_MS[usize::from(self.speed - 1)])
    }

    /// Whether the next move should be made now. The first call after a move starts a wait of `gap`.
    pub(in crate::tui) fn is_due(&mut self, now: Duration, gap: Duration) -> bool {
        if self.paused {
            self.due = None;
        }
        if self.moves_requested > 0 {
            return true;
        }
        if self.paused {
            return false;
        }
        let due = *self.due.get_or_insert(now + gap);
        due <= now
    }

    /// The time left of the present wait.
    pub(in crate::tui) fn remaining(&self, now: Duration) -> Option<Duration> {
        self.due?.checked_sub(now).filter(|left| !left.is_zero())
    }

    /// Whether several moves are to be made at once, with no animation.
    pub(in crate::tui) fn is_skipping(&self) -> bool {
        self.moves_requested > 1
    }

    pub(in crate::tui) fn restart_wait(&mut self) {
        self.due = None;
    }

    /// Notes that a move has been asked for, which ends its wait.
    pub(super) fn count_move(&mut self) {
        self.due = None;
        self.moves_requested = self.moves_requested.saturating_sub(1);
    }

    /// Ends the wait and any skipping, as there is nothing to play for now.
    pub(super) fn reset(&mut self) {
        self.due = None;
        self.moves_requested = 0;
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
