//! The state of the whole program: the open screen, those it returns to, and at most one popup.

mod input;
mod render;

use std::collections::VecDeque;
use std::mem;
use std::time::Duration;

use super::Opening;
use super::context::Context;
use super::hotspots::Hotspots;
use super::inbox::Message;
use super::keys::Command;
use super::popup::Popup;
use super::screens::{self, Attention, Next, Screen};
use super::terminal::Input;
use crate::session::{ExitReason, Moment};

pub(super) struct App {
    context: Context,
    screen: Box<dyn Screen>,
    /// The screens that going back returns to, the nearest last.
    beneath: Vec<Box<dyn Screen>>,
    popup: Option<Popup>,
    /// A command that waits for the screen to finish some work.
    deferred: Option<Command>,
    /// The input behind it, with whether each is a fresh press.
    backlog: VecDeque<(Input, bool)>,
    shown: Shown,
    /// Set once the program is to end.
    exit_reason: Option<ExitReason>,
}

/// What is known of the last frame.
#[derive(Default)]
struct Shown {
    is_current: bool,
    too_small: bool,
    hotspots: Hotspots,
    hovered: Option<Command>,
}

impl App {
    pub(super) fn new(mut context: Context, opening: Opening) -> Self {
        let screen = screens::opening(opening, &mut context);
        let mut app = Self {
            context,
            screen,
            beneath: Vec::new(),
            popup: None,
            deferred: None,
            backlog: VecDeque::new(),
            shown: Shown::default(),
            exit_reason: None,
        };
        app.advance();
        app
    }

    pub(super) fn is_quitting(&self) -> bool {
        self.exit_reason.is_some()
    }

    pub(super) fn needs_frame(&self) -> bool {
        !self.shown.is_current
    }

    pub(super) fn wants_mouse(&self) -> bool {
        self.context.settings.mouse
    }

    pub(super) fn take_bell(&mut self) -> bool {
        mem::take(&mut self.context.bell)
    }

    pub(super) fn take_clipboard(&mut self) -> Option<String> {
        self.context.clipboard.take()
    }

    /// The running time at which the screen next changes by itself.
    pub(super) fn deadline(&self) -> Option<Duration> {
        let refusal_ends = self.context.held_keys.refusal_ends(self.context.now.running);
        [self.screen.deadline(&self.context), refusal_ends].into_iter().flatten().min()
    }

    pub(super) fn wake(&mut self, now: Moment) {
        self.context.now = now;
        self.advance();
        self.work_off_backlog();
    }

    pub(super) fn receive(&mut self, message: Message, now: Moment) {
        self.context.now = now;
        match message {
            Message::Input(Input::Interrupt) => self.exit_reason = Some(ExitReason::Interrupted),
            Message::Input(Input::Repaint | Input::Suspend) => self.advance(),
            Message::Input(input) => {
                let is_fresh = self.context.held_keys.hear(&input, now.running);
                self.backlog.push_back((input, is_fresh));
            }
            Message::Saving(fault) => {
                self.context.cannot_save = fault.is_some();
                if let Some(fault) = fault {
                    self.context.notice = Some(format!("Cannot save; the game goes on. {fault}"));
                }
                self.advance();
            }
            _ => self.advance(),
        }
        self.work_off_backlog();
    }

    #[cfg(unix)]
    pub(super) fn save(&mut self, now: Moment) {
        self.context.now = now;
        for screen in self.beneath.iter_mut().chain([&mut self.screen]) {
            screen.save(&self.context);
        }
    }

    /// Closes every screen, and gives what the player should still be told.
    pub(super) fn close(mut self, now: Moment) -> Option<String> {
        self.context.now = now;
        (self.context.notice, self.context.farewell) = (None, None);
        self.close_screens(self.exit_reason.unwrap_or(ExitReason::Interrupted));
        match (self.context.lines_to_share, self.context.notice.or(self.context.farewell)) {
            (Some(lines), Some(last_word)) => Some(format!("{lines}\n\n{last_word}")),
            (lines, last_word) => lines.or(last_word),
        }
    }

    fn loss(&self) -> Option<&'static str> {
        self.beneath.iter().chain([&self.screen]).find_map(|screen| screen.loss(&self.context))
    }

    fn follow(&mut self, next: Next) {
        // Aiming and its question are one step, so that a move can be typed ahead.
        if !matches!(&next, Next::Stay) && !matches!(&next, Next::Ask(popup) if popup.is_about_a_move()) {
            self.context.held_keys.end_step();
        }
        match next {
            Next::Stay => {}
            Next::Ask(popup) => self.popup = Some(popup),
            Next::Open(screen) => {
                self.screen.advance(&mut self.context, Attention::Away);
                self.beneath.push(mem::replace(&mut self.screen, screen));
            }
            Next::Become(screen) => {
                self.close_screens(ExitReason::Chosen);
                self.screen = screen;
            }
            Next::Back => match self.beneath.pop() {
                Some(screen) => self.screen = screen,
                None => self.follow(Next::MainMenu),
            },
            Next::MainMenu => {
                self.close_screens(ExitReason::Chosen);
                self.screen = screens::opening(Opening::Menu, &mut self.context);
            }
            Next::Quit => self.exit_reason = Some(ExitReason::Chosen),
        }
    }

    fn close_screens(&mut self, exit_reason: ExitReason) {
        self.screen.close(&mut self.context, exit_reason);
        for mut screen in self.beneath.drain(..) {
            screen.close(&mut self.context, exit_reason);
        }
    }

    fn advance(&mut self) {
        let attention = match &self.popup {
            Some(Popup::Pause(_)) => Attention::Away,
            Some(_) => Attention::Covered,
            None if self.shown.too_small => Attention::Covered,
            None => Attention::Full,
        };
        let next = self.screen.advance(&mut self.context, attention);
        if !matches!(next, Next::Stay) {
            self.follow(next);
            self.advance();
        }
        self.shown.is_current = false;
    }

    #[cfg(test)]
    pub(super) fn context(&mut self) -> &mut Context {
        &mut self.context
    }
}
