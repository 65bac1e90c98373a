//! The play screen once the game is over. The ending is worded in [`narration::ending`].

use std::time::Duration;

use ratatui::text::Line;

use super::mode::{Mode, ModeKind, turns_and_hint};
use super::state::PlayState;
use crate::analysis::Replay;
use crate::analysis::review::Par;
use crate::fair_play::MessageLog;
use crate::live::{GameReport, Intent, LinkState};
use crate::narration::{self, ending};
use crate::session::{Session, campaign};
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::keys::{Binding, Command, bind};
use crate::tui::route::Route;
use crate::tui::scene::Scene;
use crate::tui::screen::Attention;
use crate::tui::tasks::{Task, WorkQueue, finished};
use crate::tui::theme::Role;
use crate::tui::widgets::battle::BattleView;

/// How long a friend's fleet is said to be on its way. It comes within moments of the end, so until then its absence
/// means nothing.
const CHECKING_TIME: Duration = Duration::from_secs(3);
const MINUTE_MS: u64 = 60_000;
const REMATCH: Binding = bind::AGAIN.worded("rematch", "Ask for a rematch, or agree to one");

/// The mode of a game that is over. It gathers the [`GameReport`] in the background, and offers what may follow.
pub(super) struct GameOver {
    /// The running time at which this mode was entered.
    began: Duration,
    report: GameReport,
    report_task: Option<Task<GameReport>>,
    /// The Admiral's mean on this fleet, from which par comes.
    admiral_mean: Option<f64>,
    mean_task: Option<Task<Option<f64>>>,
    /// Whether the player has asked for a copy of a daily result, which is made once par is known.
    is_copy_due: bool,
}

impl GameOver {
    pub(super) fn new(state: &PlayState, context: &mut Context) -> Self {
        let session = state.session().clone();
        let storage = context.storage.clone();
        let now = context.now;
        let mean_task = Par::applies_to(&session).then(|| {
            let session = session.clone();
            let admiral_mean = context.admiral_mean;
            context.workers.spawn(WorkQueue::WholeGames, move || admiral_mean(&session))
        });
        let is_stored = state.shown().is_saved && !session.is_retry();
        let report_task = is_stored.then(|| {
            context.workers.spawn(WorkQueue::Files, move || GameReport::of(&session, &storage, now))
        });
        Self {
            began: now.running,
            report: GameReport { is_par_pending: mean_task.is_some(), ..GameReport::default() },
            report_task,
            admiral_mean: None,
            mean_task,
            is_copy_due: false,
        }
    }

    /// Returns the time at which the absence of a friend's fleet becomes the verdict. `None` if none is on its way.
    fn checking_until(&self, state: &PlayState, now: Duration) -> Option<Duration> {
        let is_connected = state.shown().friend.as_ref()?.link == LinkState::Connected;
        let is_awaited = is_connected && !state.session().message_log().is_some_and(MessageLog::is_judged);
        Some(self.began + CHECKING_TIME).filter(|&until| is_awaited && now < until)
    }
}

impl Mode for GameOver {
    fn kind(&self) -> ModeKind {
        ModeKind::Over
    }

    fn bindings(&self, state: &PlayState) -> Vec<Binding> {
        let mut bindings = match (state.session().daily(), state.session().peer()) {
            (Some(_), _) => Vec::from_iter(self.report.daily.as_ref().map(|_| bind::COPY)),
            (_, Some(_)) => Vec::from_iter(state.shown().allows_rematch().then_some(REMATCH)),
            _ if campaign::stars(state.session()) > 0 => vec![bind::GO_ON, bind::AGAIN_AFTER_WIN],
            _ if state.session().mission().is_some() => vec![bind::AGAIN_AFTER_LOSS],
            _ if self.report.achievements.promotion.is_some() => vec![bind::AGAIN, bind::NEXT_LEVEL],
            _ => vec![bind::AGAIN],
        };
        bindings.extend([bind::REVIEW, bind::REPLAY]);
        bindings
    }

    /// Offers the main menu or the campaign's chart in place of pausing, unless a friend's fleet has yet to come.
    fn exit_bindings(&self, state: &PlayState) -> [Binding; 2] {
        if state.session().mission().is_some() {
            return [bind::TO_CHART, bind::QUIT];
        }
        let is_settled = state.session().message_log().is_none_or(MessageLog::is_judged);
        [if is_settled { bind::MAIN_MENU } else { bind::PAUSE }, bind::QUIT]
    }

    fn run(&mut self, command: Command, state: &mut PlayState, _: &mut Context) -> Effects {
        match state.handle_between_steps(command) {
            Some(Command::Accept | Command::NextLevel) => {
                Effect::DropGame { question: "Play again?", command }.into()
            }
            Some(Command::Campaign) => Effect::DropGame { question: "Leave the game?", command }.into(),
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
        match (command, &self.report.achievements.promotion) {
            (Command::Accept, _) => state.send(Intent::PlayAgain, context.now),
            (Command::Campaign, _) => return Effect::Replace(after_mission(state.session())).into(),
            (Command::NextLevel, Some(promotion)) => {
                state.send(Intent::PlayAtLevel(promotion.level.clone()), context.now)
            }
            _ => {}
        }
        Effects::none()
    }

    fn advance(&mut self, state: &mut PlayState, context: &mut Context, _: Attention) -> Effects {
        if let Some(report) = finished(&mut self.report_task) {
            self.report = report;
        }
        if let Some(mean) = finished(&mut self.mean_task) {
            self.admiral_mean = mean;
        }
        self.report.refresh(state.session(), self.admiral_mean, context.now);
        self.report.is_par_pending = self.mean_task.is_some();

        let Some(result) = &self.report.daily else { return Effects::none() };
        let squares = narration::daily::squares_to_share(result, self.report.par).join("\n");
        let printed = if context.theme.ascii {
            narration::daily::lines_to_share(result).join("\n")
        } else {
            squares.clone()
        };
        let mut effects = Effects::from(Effect::PrintOnExit(printed));
        if self.is_copy_due && !self.report.is_par_pending {
            self.is_copy_due = false;
            effects.push(Effect::Copy(squares));
            // A terminal never says whether it has copied.
            state.controls.remark =
                Some(("Asked your terminal to copy it. Quitting prints it too.".into(), Role::Text));
        }
        effects
    }

    fn deadline(&self, state: &PlayState, now: Duration) -> Option<Duration> {
        let countdown_tick = self.report.next_daily.map(|left| now + until_next_minute(left));
        self.checking_until(state, now).or(countdown_tick)
    }

    fn edit_scene(&self, scene: &mut Scene<'_>, state: &PlayState, now: Duration) {
        if let Some(verdict) = &mut scene.verdict
            && self.checking_until(state, now).is_some()
        {
            verdict.mark_as_checking(state.session());
        }
    }

    fn message(&self, state: &PlayState, scene: &Scene<'_>, context: &Context) -> Vec<Line<'static>> {
        // The daily's card is the text that is shared, which has no room to explain par.
        if let Some(par) = self.report.par.filter(|_| self.report.daily.is_some()) {
            return vec![ending::par_in_words(par).into()];
        }
        let shown = state.shown();
        let hint = match &self.report.achievements.promotion {
            _ if context.has_popup => None,
            _ if shown.friend.is_some() => {
                narration::friend::rematch(shown).filter(|_| shown.allows_rematch())
            }
            Some(promotion) => Some(format!("{}: press N.", ending::promotion(promotion))),
            None => None,
        };
        turns_and_hint(scene, hint)
    }

    fn decorate<'a>(&'a self, battle: &mut BattleView<'a>, _: &'a PlayState) {
        battle.report = self.report.clone();
    }
}

/// Where a finished mission leads: on to the next after a win, and otherwise back to itself.
fn after_mission(session: &Session) -> Route {
    if campaign::is_final_win(session) {
        return Route::Epilogue;
    }
    Route::Campaign(session.mission().filter(|_| campaign::stars(session) == 0).map(|terms| terms.number))
}

/// Returns how long it is until a countdown that shows `left` in minutes, rounded up, shows one fewer.
fn until_next_minute(left: Duration) -> Duration {
    Duration::from_millis((left.as_millis() as u64 - 1) % MINUTE_MS + 1)
}
