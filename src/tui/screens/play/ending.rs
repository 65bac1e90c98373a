//! The end of a game: what it has earned, and what may follow.

use std::time::Duration;

use ratatui::text::Line;

use super::mode::{Mode, ModeKind, turns_and_hint};
use super::state::PlayState;
use crate::analysis::Replay;
use crate::analysis::review::Par;
use crate::fair_play::MessageLog;
use crate::live::{Earnings, Intent, LinkState};
use crate::narration::{self, Summary};
use crate::system;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::keys::{Binding, Command, bind};
use crate::tui::route::Route;
use crate::tui::scene::Scene;
use crate::tui::screen::Attention;
use crate::tui::tasks::{Task, WorkQueue, finished};
use crate::tui::theme::Role;
use crate::tui::widgets::battle::{Battle, Laurels};

/// A friend's fleet is shown within moments of the end, so until this has passed its absence is no verdict.
const CHECKING_TIME: Duration = Duration::from_secs(3);
const MINUTE_MS: u64 = 60_000;
const REMATCH: Binding = bind::AGAIN.worded("rematch", "Ask for a rematch, or agree to one");

pub(super) struct Ending {
    began: Duration,
    earnings: Earnings,
    reading_records: Option<Task<Earnings>>,
    finding_mean: Option<Task<Option<f64>>>,
    admiral_mean: Option<f64>,
    /// After a daily challenge, the time until the next.
    next_daily: Option<Duration>,
    /// Whether the player has asked for a copy, which is made once the lines are whole.
    is_copy_due: bool,
}

impl Ending {
    pub(super) fn new(state: &PlayState, context: &mut Context) -> Self {
        let (session, storage, now) = (state.session().clone(), context.storage.clone(), context.now);
        let finding_mean = Par::applies_to(&session).then(|| {
            let (session, admiral_mean) = (session.clone(), context.admiral_mean);
            context.workers.spawn(WorkQueue::WholeGames, move || admiral_mean(&session))
        });
        let reading_records = (state.shown().is_saved && !session.is_retry())
            .then(|| context.workers.spawn(WorkQueue::Files, move || Earnings::of(&session, &storage, now)));
        Self {
            began: now.running,
            earnings: Earnings::default(),
            reading_records,
            finding_mean,
            admiral_mean: None,
            next_daily: None,
            is_copy_due: false,
        }
    }

    fn par(&self, state: &PlayState) -> Option<Par> {
        self.admiral_mean.map(|mean| Par::of(state.session(), mean))
    }

    /// While a friend's fleet is on its way, the time at which its absence becomes the verdict.
    fn checking_until(&self, state: &PlayState, now: Duration) -> Option<Duration> {
        let is_connected = state.shown().friend.as_ref()?.link == LinkState::Connected;
        let is_awaited = is_connected && !state.session().message_log().is_some_and(MessageLog::is_judged);
        Some(self.began + CHECKING_TIME).filter(|&until| is_awaited && now < until)
    }
}

impl Mode for Ending {
    fn kind(&self) -> ModeKind {
        ModeKind::Over
    }

    fn bindings(&self, state: &PlayState) -> Vec<Binding> {
        let mut bindings = match (state.session().daily(), state.session().peer()) {
            (Some(_), _) => Vec::from_iter(self.earnings.daily.as_ref().map(|_| bind::COPY)),
            (_, Some(_)) => Vec::from_iter(state.shown().allows_rematch().then_some(REMATCH)),
            _ if self.earnings.achievements.promotion.is_some() => vec![bind::AGAIN, bind::NEXT_LEVEL],
            _ => vec![bind::AGAIN],
        };
        bindings.extend([bind::REVIEW, bind::REPLAY]);
        bindings
    }

    /// There is nothing left to pause, unless a friend's fleet has yet to come.
    fn ways_out(&self, state: &PlayState) -> [Binding; 2] {
        let is_settled = state.session().message_log().is_none_or(MessageLog::is_judged);
        [if is_settled { bind::MAIN_MENU } else { bind::PAUSE }, bind::QUIT]
    }

    fn run(&mut self, command: Command, state: &mut PlayState, _: &mut Context) -> Effects {
        match state.handle_between_steps(command) {
            Some(Command::Accept | Command::NextLevel) => {
                Effect::DropGame { question: "Play again?", command }.into()
            }
            Some(Command::Review) => Route::review(state.session(), state.viewer()).map(Effect::Open).into(),
            Some(Command::Replay) => {
                Effect::Open(Route::Replay(Box::new(Replay::new(state.session().clone())))).into()
            }
            Some(Command::Copy) => {
                self.is_copy_due = true;
                state.controls.remark =
                    Some(("It will be copied as soon as par is known.".into(), Role::Text));
                Effects::none()
            }
            _ => Effects::none(),
        }
    }

    fn run_irreversible(
        &mut self,
        command: Command,
        state: &mut PlayState,
        context: &mut Context,
    ) -> Effects {
        match (command, &self.earnings.achievements.promotion) {
            (Command::Accept, _) => state.send(Intent::PlayAgain, context.now),
            (Command::NextLevel, Some(promotion)) => {
                state.send(Intent::PlayAtLevel(promotion.level.clone()), context.now)
            }
            _ => {}
        }
        Effects::none()
    }

    fn advance(&mut self, state: &mut PlayState, context: &mut Context, _: Attention) -> Effects {
        if let Some(records) = finished(&mut self.reading_records) {
            self.earnings = records;
        }
        if let Some(mean) = finished(&mut self.finding_mean) {
            self.admiral_mean = mean;
        }
        let par = self.par(state);
        let Some(result) = &mut self.earnings.daily else { return Effects::none() };
        result.admiral_mean = self.admiral_mean;
        self.next_daily = system::time_until_day_after(result.daily.date, context.now);
        let squares = narration::daily::squares_to_share(result, par).join("\n");
        let printed = if context.theme.ascii {
            narration::daily::lines_to_share(result).join("\n")
        } else {
            squares.clone()
        };
        let mut effects = Effects::from(Effect::PrintOnExit(printed));
        if self.finding_mean.is_none() && std::mem::take(&mut self.is_copy_due) {
            effects.push(Effect::Copy(squares));
            // A terminal never says whether it has copied.
            state.controls.remark =
                Some(("Asked your terminal to copy it. Quitting prints it too.".into(), Role::Text));
        }
        effects
    }

    fn deadline(&self, state: &PlayState, now: Duration) -> Option<Duration> {
        let next_minute =
            |wait: Duration| now + Duration::from_millis((wait.as_millis() as u64 - 1) % MINUTE_MS + 1);
        self.checking_until(state, now).or(self.next_daily.map(next_minute))
    }

    fn edit_scene(&self, scene: &mut Scene<'_>, state: &PlayState, now: Duration) {
        let Some(verdict) = scene.verdict.as_mut().filter(|_| self.checking_until(state, now).is_some())
        else {
            return;
        };
        if state.session().results().is_empty() {
            verdict.headline = "Game over".into();
        }
        if let Some(Summary { fairness: Some((_, sentence)), .. }) = &mut verdict.summary {
            *sentence = "Checking the fleet...".into();
        }
    }

    fn message(&self, state: &PlayState, scene: &Scene<'_>, context: &Context) -> Vec<Line<'static>> {
        // The daily's card is the text that is shared, which has no room to explain par.
        if let Some(par) = self.par(state).filter(|_| self.earnings.daily.is_some()) {
            return vec![narration::par_in_words(par).into()];
        }
        let shown = state.shown();
        let hint = match &self.earnings.achievements.promotion {
            _ if context.has_popup => None,
            _ if shown.friend.is_some() => {
                narration::friend::rematch(shown).filter(|_| shown.allows_rematch())
            }
            Some(promotion) => Some(format!("{}: press N.", narration::records::promotion(promotion))),
            None => None,
        };
        turns_and_hint(scene, hint)
    }

    fn decorate<'a>(&'a self, battle: &mut Battle<'a>, state: &'a PlayState) {
        battle.laurels = Laurels {
            new_best: self.earnings.achievements.new_best,
            par: self.par(state),
            is_finding_par: self.finding_mean.is_some(),
            habit_summary: self.earnings.habit_summary,
            daily: self.earnings.daily.as_ref(),
            next_daily: self.next_daily,
        };
    }
}
