//! The end of a daily challenge: its result, and the lines to share.

use super::PlayScreen;
use crate::narration;
use crate::session::daily::DailyResult;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::tasks::{Lane, Task, finished};
use crate::tui::theme::Role;

pub(super) struct DailyEnding {
    pub result: DailyResult,
    finding_mean: Option<Task<Option<f64>>>,
    /// Whether the player has asked for a copy, which is made once the lines are whole.
    is_copy_due: bool,
}

impl PlayScreen {
    /// Shows the result as soon as there is one, and adds the Admiral's mean when that is in.
    pub(super) fn follow_daily(&mut self, context: &mut Context) -> Effects {
        if self.daily_ending.is_none()
            && let Some(result) = context.storage.daily_result(&self.session)
        {
            let mut ending = DailyEnding { result, finding_mean: None, is_copy_due: false };
            if ending.result.admiral_mean.is_none() {
                let (storage, session) = (context.storage.clone(), self.session.clone());
                ending.finding_mean = Some(
                    context.workers.spawn(Lane::WholeGames, move || storage.find_admiral_mean(&session)),
                );
            }
            self.daily_ending = Some(ending);
        }
        let Some(ending) = &mut self.daily_ending else { return Effects::none() };
        if let Some(mean) = finished(&mut ending.finding_mean) {
            ending.result.admiral_mean = mean;
        }
        let lines = narration::daily::lines_to_share(&ending.result).join("\n");
        let mut effects = Effects::none();
        if ending.is_copy_due && ending.finding_mean.is_none() {
            ending.is_copy_due = false;
            effects.push(Effect::Copy(lines.clone()));
            // A terminal never says whether it has copied.
            self.remark = Some(("Copied. If it will not paste, quitting prints it too.".into(), Role::Good));
        }
        effects.and(Effect::PrintOnExit(lines))
    }

    pub(super) fn copy_result(&mut self) {
        if let Some(ending) = &mut self.daily_ending {
            ending.is_copy_due = true;
            self.remark = Some(("It is copied as soon as the Admiral is done.".into(), Role::Text));
        }
    }
}
