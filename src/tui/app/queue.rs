//! The input that has yet to be handled, and the one rule that says whether it acts now, waits or is dropped.
//!
//! A key acts on what the player could see when they pressed it:
//!
//! - It waits while something that it depends on is [`Pending`], and all later input waits behind it.
//! - If the screen changed while it waited, it may still be a move that was typed ahead, but never an aid.
//! - A result is [guarded](InputQueue::guard) for a moment against every key that would leave it.
//! - A letter is a [`Hotkey`] only if no digit follows it at typing speed.

use std::collections::VecDeque;
use std::time::Duration;

use super::held_keys::{GUARD_TIME, HeldKeyGuard, Permission, Press};
use crate::session::Aid;
use crate::tui::keys::Command;
use crate::tui::screen::{Hotkey, Pending};
use crate::tui::terminal::{Input, Key};

/// The longest time between the letter and the digit of a typed cell.
const TYPING_GAP: Duration = Duration::from_millis(330);

/// What an input would mean to the screen at this moment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Interpretation {
    pub command: Option<Command>,
    pub hotkey: Option<Hotkey>,
    pub pending: Pending,
    /// Whether the input goes to a popup or a line of text, and so cannot reach the game.
    pub is_captured: bool,
}

/// What becomes of the first input in the queue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Decision {
    /// It is carried out now.
    Act(Input),
    /// A letter starts a cell, and is no hotkey. If it has acted as one already, `undo` takes that back.
    StartCell { letter: char, undo: Option<Command> },
    /// It stays in the queue until the screen has caught up.
    WaitForScreen,
    /// It stays in the queue until it is known whether a digit follows.
    WaitForDigit,
    /// It is thrown away.
    Drop,
}

struct Queued {
    input: Input,
    /// When it was pressed. `None` for an input that is no press, such as a movement of the mouse.
    press: Option<Press>,
    /// Whether the screen has changed since it arrived.
    is_stale: bool,
}

/// A hotkey that has just acted, and that a digit would turn into a row.
#[derive(Clone, Copy)]
struct LastHotkey {
    letter: char,
    undo: Option<Command>,
    at: Duration,
}

/// The inputs that have arrived but not yet acted, with the state that decides when they may.
#[derive(Default)]
pub(super) struct InputQueue {
    waiting: VecDeque<Queued>,
    held_keys: HeldKeyGuard,
    /// An irreversible command that waits, and the time at which it will be known whether its key is being held.
    deferred: Option<(Command, Duration)>,
    /// The time at which the first input, a letter, stops waiting for a digit.
    digit_deadline: Option<Duration>,
    last_hotkey: Option<LastHotkey>,
    /// The time until which the result on view is guarded.
    guarded_until: Duration,
    /// The letters that the guard lets pass.
    unguarded: &'static str,
}

impl InputQueue {
    pub(super) fn push(&mut self, input: Input, now: Duration) {
        let press = self.held_keys.time_press(&input, now);
        self.waiting.push_back(Queued { input, press, is_stale: false });
    }

    /// The input to decide on next. There is none while an irreversible command is deferred.
    pub(super) fn front(&self) -> Option<&Input> {
        self.waiting.front().filter(|_| self.deferred.is_none()).map(|queued| &queued.input)
    }

    /// Decides what becomes of the [front](Self::front) input, and takes it off the queue unless it has to wait.
    pub(super) fn decide(&mut self, interpretation: Interpretation, now: Duration) -> Option<Decision> {
        let Interpretation { command, hotkey, pending, is_captured } = interpretation;
        let queued = self.waiting.pop_front()?;
        self.digit_deadline = None;

        if !is_captured && must_wait(command, pending) {
            self.waiting.push_front(queued);
            return Some(Decision::WaitForScreen);
        }
        let Some(press) = queued.press else { return Some(Decision::Act(queued.input)) };
        self.held_keys.begin(press);

        // A digit turns the hotkey just before it into a row. It stays in the queue, to be typed after that letter.
        if let Some(LastHotkey { letter, undo, at }) = self.last_hotkey.take()
            && is_digit(&queued.input)
            && press.at <= at + TYPING_GAP
        {
            self.waiting.push_front(queued);
            return Some(Decision::StartCell { letter, undo });
        }

        // A result that has only just come on view must not be left unread.
        if !is_captured && self.is_guarded_against(&queued) && !keeps_the_screen(command) {
            self.held_keys.refuse(now);
            return Some(Decision::Drop);
        }

        // A hotkey's letter may be a row, which only the next press can tell.
        if let Some(letter) = letter_of(&queued.input)
            && let Some(hotkey) = hotkey
        {
            let deadline = press.at + TYPING_GAP;
            if self.has_digit_by(deadline) {
                return Some(Decision::StartCell { letter, undo: None });
            }
            match hotkey {
                Hotkey::Waits if self.next_press().is_none() && now < deadline => {
                    self.digit_deadline = Some(deadline);
                    self.waiting.push_front(queued);
                    return Some(Decision::WaitForDigit);
                }
                Hotkey::Waits => {}
                Hotkey::Instant { undo } => {
                    self.last_hotkey = Some(LastHotkey { letter, undo, at: press.at });
                }
            }
        }

        // An aid that was asked for on an earlier screen is dropped. So is what was typed after it there, such as
        // the Enter that takes a tip.
        if queued.is_stale && matches!(command, Some(Command::Aid(_))) {
            self.waiting.retain(|later| !later.is_stale);
            self.last_hotkey = None;
            return Some(Decision::Drop);
        }
        Some(Decision::Act(queued.input))
    }

    /// Whether the next press in the queue is a digit that came by `deadline`.
    fn has_digit_by(&self, deadline: Duration) -> bool {
        self.next_press().is_some_and(|(input, press)| is_digit(input) && press.at <= deadline)
    }

    fn is_guarded_against(&self, queued: &Queued) -> bool {
        let is_exempt = letter_of(&queued.input)
            .is_some_and(|letter| !queued.is_stale && self.unguarded.contains(letter.to_ascii_lowercase()));
        self.is_guarded() && !is_exempt
    }

    /// Whether the press that is being handled came before the result on view could have been read.
    pub(super) fn is_guarded(&self) -> bool {
        self.held_keys.current().at < self.guarded_until
    }

    fn next_press(&self) -> Option<(&Input, Press)> {
        self.waiting.iter().find_map(|queued| Some((&queued.input, queued.press?)))
    }

    /// Notes that the keys have new meanings. Waiting mouse input is dropped, as what it pointed at has gone.
    pub(super) fn note_new_screen(&mut self) {
        self.waiting.retain(|queued| matches!(queued.input, Input::Key(_) | Input::Paste(_)));
        for queued in &mut self.waiting {
            queued.is_stale = true;
        }
        self.guarded_until = Duration::ZERO;
        self.last_hotkey = None;
    }

    /// Guards a result that has just come on view against keys that would leave it. The `unguarded` letters still
    /// act, as they meant nothing on the screen before it.
    pub(super) fn guard(&mut self, unguarded: &'static str, now: Duration) {
        self.end_step(now);
        self.guarded_until = now + GUARD_TIME;
        self.unguarded = unguarded;
        self.deferred = None;
    }

    /// Keeps the key that is being handled from also taking the next irreversible step.
    pub(super) fn end_step(&mut self, now: Duration) {
        self.held_keys.end_step(now);
    }

    /// Whether an irreversible command may be carried out now. If that is not known yet, it is kept for
    /// [`Self::take_deferred`].
    pub(super) fn allows(&mut self, command: Command, now: Duration) -> bool {
        let next_press = self.next_press().map(|(_, press)| press);
        let permission = self.held_keys.judge(next_press, now);
        if let Permission::Wait(until) = permission {
            self.deferred = Some((command, until));
        }
        permission == Permission::Allow
    }

    /// Takes the irreversible command that [`Self::allows`] could not decide on, to be tried again.
    pub(super) fn take_deferred(&mut self) -> Option<Command> {
        self.deferred.take().map(|(command, _)| command)
    }

    /// Whether the player is being told why a key did nothing.
    pub(super) fn is_explaining_refusal(&self, now: Duration) -> bool {
        self.held_keys.refusal_ends(now).is_some()
    }

    /// The running time at which a wait or an explanation ends.
    pub(super) fn deadline(&self, now: Duration) -> Option<Duration> {
        let permission_due = self.deferred.map(|(_, until)| until);
        [permission_due, self.digit_deadline, self.held_keys.refusal_ends(now)].into_iter().flatten().min()
    }

    #[cfg(test)]
    pub(super) fn digit_deadline(&self) -> Option<Duration> {
        self.digit_deadline
    }
}

/// Whether a command depends on what is `pending`. `None` is a key that means nothing now, but soon may.
fn must_wait(command: Option<Command>, pending: Pending) -> bool {
    use Command::*;
    match command {
        Some(Help | Pause | Quit | Chat) => false,
        Some(Move(_) | Point(_) | StartTyping | Type(_) | Erase | Back) => pending == Pending::Screen,
        Some(Accept | ClickCell(_) | Step | Aid(self::Aid::Tip)) => pending != Pending::Nothing,
        _ => pending >= Pending::OwnMove,
    }
}

/// Whether the player can still read a result after this command. They can after quitting, which prints it.
fn keeps_the_screen(command: Option<Command>) -> bool {
    use Command::*;
    matches!(command, None | Some(Help | Pause | Quit | Chat | Type(_) | Copy | Aid(_)))
}

fn letter_of(input: &Input) -> Option<char> {
    match *input {
        Input::Key(Key::Char(letter)) if letter.is_ascii_alphabetic() => Some(letter),
        _ => None,
    }
}

fn is_digit(input: &Input) -> bool {
    matches!(input, Input::Key(Key::Char('0'..='9')))
}
