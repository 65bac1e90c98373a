//! The state of the whole program: the open screen, those it returns to, and at most one popup.

mod held_keys;
mod input;
mod queue;
mod render;

use std::mem;
use std::time::Duration;

use self::queue::InputQueue;
use super::context::Context;
use super::effect::{Effect, Effects};
use super::hotspots::Hotspots;
use super::inbox::LoopEvent;
use super::keys::Command;
use super::popup::Popup;
use super::route::{Menu, Route};
use super::screen::{Attention, Screen};
use super::screens;
use super::terminal::Input;
use crate::session::{ExitReason, Moment};

/// The full-screen program, apart from the terminal. It takes events, passes them to the open screen or popup, and
/// carries out the [`Effect`]s that come back.
pub(super) struct App {
    context: Context,
    screen: Box<dyn Screen>,
    /// The screens that going back returns to, the nearest last.
    beneath: Vec<CoveredScreen>,
    /// Whether the screen has come on view since the last advance.
    is_screen_new: bool,
    popup: Option<Popup>,
    /// A warning, shown until the next key.
    notice: Option<String>,
    queue: InputQueue,
    output: Output,
    last_frame: LastFrame,
    /// Set once the program is to end.
    exit_reason: Option<ExitReason>,
}

/// A screen that another lies over.
struct CoveredScreen {
    screen: Box<dyn Screen>,
    /// The [`Effect::ShowResult`] of a result that has come meanwhile, for when the screen is on view again.
    unseen_result: Option<Effect>,
}

/// What goes to the terminal apart from the frames.
#[derive(Default)]
struct Output {
    bell: bool,
    clipboard: Option<String>,
    /// The text of the last [`Effect::PrintOnExit`].
    on_exit: Option<String>,
    /// The text of the last [`Effect::Farewell`].
    farewell: Option<String>,
}

/// What is known of the last frame.
#[derive(Default)]
struct LastFrame {
    /// Whether it still shows the present state.
    is_current: bool,
    too_small: bool,
    hotspots: Hotspots,
    /// The command of the hotspot that the mouse was last over.
    hovered: Option<Command>,
}

impl App {
    pub(super) fn new(mut context: Context, route: Route, mut notice: Option<String>) -> Self {
        let screen = build(route, &mut context, &mut notice);
        let mut app = Self {
            context,
            screen,
            beneath: Vec::new(),
            is_screen_new: true,
            popup: None,
            notice,
            queue: InputQueue::default(),
            output: Output::default(),
            last_frame: LastFrame::default(),
            exit_reason: None,
        };
        app.advance();
        app
    }

    pub(super) fn is_quitting(&self) -> bool {
        self.exit_reason.is_some()
    }

    pub(super) fn needs_frame(&self) -> bool {
        !self.last_frame.is_current
    }

    pub(super) fn wants_mouse(&self) -> bool {
        self.context.settings.mouse
    }

    pub(super) fn take_bell(&mut self) -> bool {
        mem::take(&mut self.output.bell)
    }

    pub(super) fn take_clipboard(&mut self) -> Option<String> {
        self.output.clipboard.take()
    }

    /// The running time at which the screen next changes by itself.
    pub(super) fn deadline(&self) -> Option<Duration> {
        let times = [self.screen.deadline(&self.context), self.queue.deadline(self.context.now.running)];
        times.into_iter().flatten().min()
    }

    /// Catches up with the time, once the [deadline](Self::deadline) has come.
    pub(super) fn wake(&mut self, now: Moment) {
        self.context.now = now;
        self.advance();
        self.handle_queued_input();
    }

    /// Handles an event. Keys and mouse input join the queue, where they may have to wait.
    pub(super) fn receive(&mut self, event: LoopEvent, now: Moment) {
        self.context.now = now;
        match event {
            LoopEvent::Input(Input::Interrupt) => self.exit_reason = Some(ExitReason::Interrupted),
            LoopEvent::Input(Input::Repaint | Input::Suspend) => self.advance(),
            LoopEvent::Input(input) => self.queue.push(input, now.running),
            _ => self.advance(),
        }
        self.handle_queued_input();
    }

    /// Has every screen save its work, before the program is suspended.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix suspends a program"))]
    pub(super) fn save(&mut self, now: Moment) {
        self.context.now = now;
        for screen in self.beneath.iter_mut().map(|covered| &mut covered.screen).chain([&mut self.screen]) {
            screen.save(&self.context);
        }
    }

    /// Closes every screen, and returns any text to print on exit.
    pub(super) fn close(mut self, now: Moment) -> Option<String> {
        self.context.now = now;
        self.notice = None;
        self.output.farewell = None;
        self.close_screens(self.exit_reason.unwrap_or(ExitReason::Interrupted));
        let farewell = self.notice.or(self.output.farewell);
        match (self.output.on_exit, farewell) {
            (Some(lines), Some(farewell)) => Some(format!("{lines}\n\n{farewell}")),
            (lines, farewell) => lines.or(farewell),
        }
    }

    /// Why the player is leaving a screen. A key that came before a new result could be read is an interruption.
    fn reason_for_leaving(&self) -> ExitReason {
        if self.queue.is_guarded() { ExitReason::Interrupted } else { ExitReason::Chosen }
    }

    /// What closing every screen would lose, if anything.
    fn loss(&self) -> Option<&'static str> {
        self.beneath
            .iter()
            .map(|covered| &covered.screen)
            .chain([&self.screen])
            .find_map(|screen| screen.loss())
    }

    fn apply(&mut self, effects: impl Into<Effects>) {
        for effect in effects.into() {
            match effect {
                Effect::Notify(text) => self.notice = Some(text),
                Effect::ClearNotice => self.notice = None,
                Effect::Ring => self.output.bell |= self.context.settings.bell,
                Effect::Copy(text) => self.output.clipboard = Some(text),
                Effect::PrintOnExit(text) => self.output.on_exit = Some(text),
                Effect::Farewell(text) => self.output.farewell = Some(text),
                Effect::Ask(popup) => self.ask(popup),
                Effect::Irreversible(command) => self.run_irreversible(command),
                Effect::DropGame { question, command } => match self.loss() {
                    Some(loss) => self.ask(Popup::question_defaulting_to_no(question, loss, command)),
                    None => self.run_irreversible(command),
                },
                Effect::EndStep => self.end_step(),
                Effect::KeymapChanged => self.queue.note_new_screen(),
                Effect::ShowResult { unguarded } => {
                    self.popup = None;
                    self.queue.guard(unguarded, self.context.now.running);
                }
                Effect::Open(route) => self.open(route),
                Effect::Replace(route) => self.replace(route),
                Effect::Back => self.go_back(),
            }
        }
    }

    fn end_step(&mut self) {
        self.queue.end_step(self.context.now.running);
    }

    fn ask(&mut self, popup: Popup) {
        // Aiming and its question are one step, so that a move can be typed ahead.
        if !popup.is_fire_question() {
            self.end_step();
        }
        self.popup = Some(popup);
    }

    /// Opens a screen over the present one.
    fn open(&mut self, route: Route) {
        let effects = self.screen.advance(&mut self.context, Attention::Away);
        self.apply(effects);
        let screen = build(route, &mut self.context, &mut self.notice);
        let covered = self.show(screen);
        self.beneath.push(CoveredScreen { screen: covered, unseen_result: None });
    }

    /// Closes every screen, and opens another.
    fn replace(&mut self, route: Route) {
        // The old screens close first, as the new one may read what they save.
        self.close_screens(self.reason_for_leaving());
        let screen = build(route, &mut self.context, &mut self.notice);
        self.show(screen);
    }

    fn go_back(&mut self) {
        match self.beneath.pop() {
            Some(CoveredScreen { screen, unseen_result }) => {
                self.show(screen);
                self.apply(unseen_result);
            }
            None => self.replace(Route::Menu(Menu::Main)),
        }
    }

    /// Puts `screen` on view, and returns the one that it replaces.
    fn show(&mut self, screen: Box<dyn Screen>) -> Box<dyn Screen> {
        self.end_step();
        self.queue.note_new_screen();
        self.is_screen_new = true;
        mem::replace(&mut self.screen, screen)
    }

    fn close_screens(&mut self, exit_reason: ExitReason) {
        let mut effects = self.screen.close(&mut self.context, exit_reason);
        for CoveredScreen { mut screen, unseen_result } in self.beneath.drain(..) {
            let reason = if unseen_result.is_some() { ExitReason::Interrupted } else { exit_reason };
            effects.push(screen.close(&mut self.context, reason));
        }
        self.apply(effects);
    }

    /// Lets the covered screens catch up, and passes on their bells and notices. Their other effects would wrongly
    /// act on the screen on view.
    fn advance_beneath(&mut self) {
        let mut effects = Effects::none();
        for covered in &mut self.beneath {
            for effect in covered.screen.advance_beneath(&mut self.context) {
                match effect {
                    Effect::Ring | Effect::Notify(_) => effects.push(effect),
                    Effect::ShowResult { .. } => covered.unseen_result = Some(effect),
                    _ => {}
                }
            }
        }
        self.apply(effects);
    }

    /// Lets every screen catch up with the time and with finished tasks, and then any screen that this opens.
    fn advance(&mut self) {
        self.advance_beneath();
        let attention = match &self.popup {
            Some(Popup::Pause(_)) => Attention::Away,
            Some(_) => Attention::Covered,
            None if self.last_frame.too_small => Attention::Covered,
            None => Attention::Full,
        };
        self.is_screen_new = false;
        let effects = self.screen.advance(&mut self.context, attention);
        self.apply(effects);
        if self.is_screen_new {
            self.advance();
        }
        self.last_frame.is_current = false;
    }

    #[cfg(test)]
    pub(super) fn context(&mut self) -> &mut Context {
        &mut self.context
    }

    #[cfg(test)]
    pub(super) fn wait_for_screen(&self) {
        self.screen.wait();
    }

    #[cfg(test)]
    pub(super) fn digit_deadline(&self) -> Option<Duration> {
        self.queue.digit_deadline()
    }

    #[cfg(test)]
    pub(super) fn notify(&mut self, text: &str) {
        self.apply(Effects::notify(text));
    }

    #[cfg(test)]
    pub(super) fn hotspots(&self) -> &Hotspots {
        &self.last_frame.hotspots
    }
}

/// The screen that `route` names, or else the main menu with a notice of why not.
fn build(route: Route, context: &mut Context, notice: &mut Option<String>) -> Box<dyn Screen> {
    screens::build(route, context).unwrap_or_else(|error| {
        *notice = Some(format!("{error:#}"));
        screens::main_menu(context)
    })
}
