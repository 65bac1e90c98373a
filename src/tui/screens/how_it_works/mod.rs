//! "How it works": a small game taken apart step by step, on the real engine. It stores nothing.

mod lessons;
mod render;
mod run;

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use self::lessons::{Demonstration, LESSONS, Lesson};
use self::render::LessonPage;
use self::run::{Run, RunResult};
use super::cycle::stepped;
use super::typing::{Typing, TypingOutcome};
use crate::engine::{Action, Cell, Game, Side};
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, Typed, bind};
use crate::tui::popup::HelpText;
use crate::tui::screen::{Attention, Screen};
use crate::tui::widgets::grid::Animations;

/// How long each line of a lesson is lit.
const LESSON_LINE_TIME: Duration = Duration::from_millis(420);
/// The same for the player's own shots, which must not keep them waiting.
const OWN_LINE_TIME: Duration = Duration::from_millis(110);

/// The "How it works" screen, at one of its lessons.
pub(super) struct HowItWorksScreen {
    step: usize,
    /// The game once the run is over.
    game: Game,
    run: Option<Run>,
    cursor: Cell,
    typing: Typing,
    animations: Animations,
}

impl HowItWorksScreen {
    pub(super) fn new(context: &Context) -> Self {
        Self::at(0, context)
    }

    fn at(step: usize, context: &Context) -> Self {
        let game = LESSONS[step].game(context.next_seed().value);
        Self {
            step,
            game,
            run: None,
            cursor: Cell::default(),
            typing: Typing::default(),
            animations: Animations::default(),
        }
    }

    fn lesson(&self) -> &'static Lesson {
        &LESSONS[self.step]
    }

    fn takes_shots(&self) -> bool {
        matches!(self.lesson().demonstration, Demonstration::OwnShots)
    }

    fn go_to(&mut self, step: usize, context: &Context) -> Effects {
        *self = Self::at(step.min(LESSONS.len() - 1), context);
        self.lesson().action().map(|action| self.start(action, LESSON_LINE_TIME, context)).unwrap_or_default()
    }

    /// Applies `action`, and starts to light up the lines of its program.
    fn start(&mut self, action: Action, line_time: Duration, context: &Context) -> Effects {
        let now = context.now.running;
        let has_motion = context.settings.motion;
        match Run::new(&mut self.game, action, now, if has_motion { line_time } else { Duration::ZERO }) {
            Ok(run) => self.run = run,
            Err(refusal) => return Effects::notify(format!("{refusal}.")),
        }
        self.animations = Animations::default();
        if let Some(run @ Run { result: RunResult::Shot(shot), .. }) =
            self.run.as_ref().filter(|_| has_motion)
        {
            let aiming = run.end() - now - line_time;
            self.animations.launch(Side::Player, &[shot.cell], None, shot.certain, now, aiming, line_time);
            self.animations.add_impact(Side::Player, *shot, run.end());
        }
        Effects::none()
    }

    fn fire(&mut self, cell: Cell, context: &Context) -> Effects {
        if self.game.is_over() {
            return self.go_to(self.step, context);
        }
        self.cursor = cell;
        self.start(Action::Fire(vec![cell]), OWN_LINE_TIME, context)
    }

    fn aim(&mut self, command: Command, context: &Context) -> Effects {
        let size = self.game.size();
        match self.typing.handle(command, size, false) {
            TypingOutcome::Points(cell) | TypingOutcome::Command(Command::Point(cell)) => self.cursor = cell,
            TypingOutcome::Entered(cells) => return self.fire(cells[0], context),
            TypingOutcome::Refused(cause) => return Effects::notify(format!("{cause}.")),
            TypingOutcome::Command(Command::Move(direction)) => {
                self.cursor = stepped(self.cursor, direction, size);
            }
            TypingOutcome::Command(Command::Accept) => return self.fire(self.cursor, context),
            TypingOutcome::Command(Command::ClickCell(cell)) => return self.fire(cell, context),
            TypingOutcome::Command(other) => return self.turn_page(other, context),
            TypingOutcome::Nothing => {}
        }
        Effects::none()
    }

    fn turn_page(&mut self, command: Command, context: &Context) -> Effects {
        let step = match command {
            Command::Back => return Effect::Back.into(),
            Command::Move(direction) => {
                self.step.saturating_add_signed(direction.step().0 + direction.step().1)
            }
            Command::Accept => self.step + 1,
            Command::StepBack => self.step.saturating_sub(1),
            Command::Restart => self.step,
            Command::Choose(step) => step,
            Command::ToStart => 0,
            Command::ToEnd => usize::MAX,
            _ => return Effects::none(),
        };
        self.go_to(step, context)
    }
}

impl Screen for HowItWorksScreen {
    fn keymap(&self) -> Keymap {
        let (own, typed) = if self.typing.is_under_way() {
            (vec![bind::SUBMIT, bind::ERASE, bind::STOP_TYPING], Typed::Everything)
        } else if self.takes_shots() {
            let new_fleet = bind::NEW_GAME.worded("new fleet", "Hide a new fleet");
            (vec![bind::AIM, bind::FIRE, new_fleet, bind::PREVIOUS_STEP, bind::BACK], Typed::RowsTo('e'))
        } else {
            let arrows = bind::BROWSE.worded("step", "Go to the previous step, or the next");
            let next = bind::SELECT.worded("next", "Go to the next step");
            (
                vec![arrows, next, bind::REPEAT, bind::PREVIOUS_STEP.unlisted(), bind::LIST_ENDS, bind::BACK],
                Typed::Nothing,
            )
        };
        Keymap::new(own.into_iter().chain([bind::HELP, bind::QUIT])).typing(typed)
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Effects {
        if self.takes_shots() { self.aim(command, context) } else { self.turn_page(command, context) }
    }

    fn advance(&mut self, context: &mut Context, _: Attention) -> Effects {
        self.animations.expire(context.now.running);
        Effects::none()
    }

    fn deadline(&self, context: &Context) -> Option<Duration> {
        let now = context.now.running;
        let next_line = self.run.as_ref().and_then(|run| run.times().find(|&time| time > now));
        next_line.into_iter().chain(self.animations.next_frame(now)).min()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let now = context.now.running;
        let unfinished = self.run.as_ref().filter(|run| now < run.end());
        let page = LessonPage {
            step: self.step,
            game: unfinished.map_or(&self.game, |run| &run.before),
            run: self.run.as_ref(),
            cursor: self.takes_shots().then_some(self.cursor),
            typing: &self.typing,
            animations: &self.animations,
            theme: &context.theme,
            now,
        };
        page.render(area, buf, hotspots);
    }

    fn help_text(&self) -> HelpText {
        HelpText::titled("How it works")
            .section("Left", ["The hidden matrix: 0 is water, and any other number is a ship."])
            .section("Middle", ["The step as a short program, in Python. The lines that run light up."])
            .section("Right", ["The visible board, which is all that a player sees."])
            .section("Saving", ["Nothing here is saved, or counts in your records."])
    }
}
