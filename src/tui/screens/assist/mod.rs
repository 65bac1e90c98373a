//! `assist`: the computer calls the shots of a game at a real table, and the player gives it the answers.

mod commands;
mod render;
mod size;

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

pub(super) use self::size::SizeScreen;
use super::typing::Typing;
use crate::analysis::Assistant;
use crate::engine::{Answer, Cell, Side};
use crate::narration::WinDifficulty;
use crate::odds::Odds;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap};
use crate::tui::popup::HelpText;
use crate::tui::screen::{Attention, Pending, Screen};
use crate::tui::tasks::{Task, WorkQueue, finished};
use crate::tui::theme::Role;
use crate::tui::widgets::grid::{Animations, Scroll};
use crate::tui::widgets::list::Picker;

/// Whose board it is, for the animations.
const OWNER: Side = Side::Opponent;

/// The shot that is being called out.
#[derive(Clone, Copy, Debug)]
struct Call {
    /// The computer's choice.
    called: Cell,
    /// The cell that the next answer is for.
    aim: Cell,
}

/// What the screen is doing or waiting for.
enum Stage {
    /// The next call is being worked out. `aim` is a cell to go back to, in place of the one that will be called.
    Thinking {
        shot: Task<Option<Cell>>,
        aim: Option<Cell>,
    },
    Calling(Call),
    /// Whether a reply can be true, and of which ships, is being worked out.
    Checking(Call, Task<anyhow::Result<Vec<Answer>>>),
    /// The reply could be true of several ships. Each answer has its number.
    Naming(Call, Picker<(usize, Answer)>),
    Over,
}

/// The Assist screen.
pub(super) struct AssistScreen {
    assistant: Assistant,
    stage: Stage,
    /// The latest odds, which stay on view until the next are in, so that the map does not blink.
    odds: Option<Odds>,
    next_odds: Option<Task<Option<Odds>>>,
    typing: Typing,
    /// A message that is shown with the call until the next key.
    remark: Option<(String, Role)>,
    scroll: Scroll,
    animations: Animations,
}

impl AssistScreen {
    pub(super) fn new(assistant: Assistant, context: &mut Context) -> Self {
        let mut screen = Self {
            assistant,
            stage: Stage::Over,
            odds: None,
            next_odds: None,
            typing: Typing::default(),
            remark: None,
            scroll: Scroll::default(),
            animations: Animations::default(),
        };
        screen.think(None, context);
        screen
    }

    fn call(&self) -> Option<Call> {
        match self.stage {
            Stage::Calling(call) | Stage::Checking(call, _) | Stage::Naming(call, _) => Some(call),
            Stage::Thinking { .. } | Stage::Over => None,
        }
    }

    /// Starts to work out the next call and the odds.
    fn think(&mut self, aim: Option<Cell>, context: &mut Context) {
        let assistant = self.assistant.clone();
        let chart = assistant.chart().clone();
        let shot = context.workers.spawn(WorkQueue::Shots, move || assistant.next_shot());
        self.stage = Stage::Thinking { shot, aim };
        self.next_odds = Some(context.workers.spawn(WorkQueue::Odds, move || Odds::of(&chart).ok()));
    }

    fn show_error(&mut self, cause: impl std::fmt::Display) {
        self.remark = Some((format!("{cause}."), Role::Bad));
    }

    /// Records the one answer that a reply can mean, or asks which of several it is.
    fn take_meanings(
        &mut self,
        call: Call,
        full_answers: anyhow::Result<Vec<Answer>>,
        context: &mut Context,
    ) -> Effects {
        self.stage = Stage::Calling(call);
        match full_answers.as_deref() {
            Ok(&[only]) => return self.record(call.aim, only, context),
            Ok(several) => self.stage = Stage::Naming(call, Picker::new((1..).zip(several.iter().copied()))),
            Err(cause) => self.show_error(cause),
        }
        Effects::none()
    }

    fn record(&mut self, cell: Cell, answer: Answer, context: &mut Context) -> Effects {
        let mut chart = self.assistant.chart().clone();
        if let Err(refusal) = chart.record(cell, answer) {
            self.show_error(refusal);
            return Effects::none();
        }
        let now = context.now.running;
        if context.settings.motion
            && let Some(&shot) = chart.shots().last()
        {
            self.animations.add_impact(OWNER, shot, now);
        }
        self.assistant.accept(chart);
        if !self.assistant.chart().is_fleet_sunk() {
            self.think(None, context);
            return Effects::none();
        }
        self.stage = Stage::Over;
        self.odds = None;
        self.next_odds = None;
        if context.settings.motion {
            self.animations.celebrate(WinDifficulty::Easy, &[OWNER], self.assistant.chart().size(), now);
        }
        // An Enter that follows the last answer out of habit must not skip the result.
        Effect::ShowResult { unguarded: "" }.into()
    }
}

impl Screen for AssistScreen {
    fn keymap(&self) -> Keymap {
        self.bindings()
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Effects {
        self.handle(command, context)
    }

    fn run_irreversible(&mut self, command: Command, context: &mut Context) -> Effects {
        match (command, self.call()) {
            (Command::Reply(reply), Some(call)) => self.check(call, reply, context),
            (Command::Undo, _) => self.undo(context),
            (Command::Restart, _) => self.start_next_game(context),
            _ => {}
        }
        Effects::none()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        self.render_page(area, buf, hotspots, context);
    }

    fn help_text(&self) -> HelpText {
        HelpText::new(
            "Assist",
            &[
                "Your opponent holds a real fleet. Say the cell that is called, and press the key for their answer.",
                "A number is the chance of a ship in percent; on a board too small for that, 1 to 9. + is the called \
                 cell, and [ ] the one that the answer is for: move it to fire somewhere else.",
                "If a true answer is refused, an earlier one was wrong: take them back until you reach it. These \
                 games are not saved, and count in no record.",
            ],
        )
    }

    fn advance(&mut self, context: &mut Context, _: Attention) -> Effects {
        self.animations.expire(context.now.running);
        if let Some(odds) = finished(&mut self.next_odds) {
            self.odds = odds;
        }
        match &self.stage {
            Stage::Thinking { shot, aim } => match shot.result() {
                Some(Some(called)) => {
                    self.stage = Stage::Calling(Call { called, aim: aim.unwrap_or(called) })
                }
                Some(None) => self.stage = Stage::Over,
                None => {}
            },
            Stage::Checking(call, check) => {
                if let Some(full_answers) = check.result() {
                    return self.take_meanings(*call, full_answers, context);
                }
            }
            Stage::Calling(_) | Stage::Naming(..) | Stage::Over => {}
        }
        Effects::none()
    }

    fn deadline(&self, context: &Context) -> Option<Duration> {
        self.animations.next_frame(context.now.running)
    }

    fn pending(&self) -> Pending {
        match self.stage {
            Stage::Thinking { .. } | Stage::Checking(..) => Pending::Screen,
            Stage::Calling(_) | Stage::Naming(..) | Stage::Over => Pending::Nothing,
        }
    }

    fn paste(&mut self, text: &str, _: &mut Context) -> Effects {
        if matches!(self.stage, Stage::Thinking { .. } | Stage::Calling(_)) {
            self.typing.paste(text);
        }
        Effects::none()
    }

    fn loss(&self) -> Option<&'static str> {
        let has_answers = match self.stage {
            Stage::Checking(..) | Stage::Naming(..) => true,
            Stage::Thinking { .. } | Stage::Calling(_) => !self.assistant.chart().shots().is_empty(),
            Stage::Over => false,
        };
        has_answers.then_some("This game is not saved, and would be lost.")
    }
}
