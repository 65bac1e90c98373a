//! Making a move, and all that follows from one: the save, the effects, the bell and the records.

use std::time::Duration;

use super::{Mode, PlayScreen};
use crate::analysis::GameSummary;
use crate::engine::{Action, Answer, Event, Phase, Play, Side};
use crate::narration;
use crate::narration::Mood;
use crate::session::Seat;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::tasks::Lane;

impl PlayScreen {
    /// Makes a person's move.
    pub(super) fn act(&mut self, action: Action, context: &mut Context) -> Effects {
        let outcome = match self.friend() {
            Some(friend) => friend.remote.act(action).map(|()| self.take_news(context)),
            None => self.session.act(action, context.now).map(|events| self.after_move(events, context)),
        };
        outcome.unwrap_or_else(|refusal| {
            self.complain(refusal);
            Effects::none()
        })
    }

    pub(super) fn after_move(&mut self, events: Vec<Event>, context: &mut Context) -> Effects {
        self.keeper.save(&self.session, context.now);
        self.remark = None;
        self.targets.clear();
        self.advice.after_move(&self.session, context);
        self.follow_open_table();
        events.into_iter().fold(Effects::none(), |effects, event| effects.and(self.show(event, context)))
    }

    pub(super) fn show(&mut self, event: Event, context: &mut Context) -> Effects {
        let (now, is_watched) = (context.now.running, !self.pacer.is_skipping());
        let rings = match event {
            Event::Fired(_, shot) => is_watched && matches!(shot.answer, Answer::Sunk(_)),
            // The bell must not call the other person before the hand-over.
            Event::Entered(Phase::Firing(side)) if self.mode() != Mode::TurnOver => {
                self.session.rules().play() == Play::Duel && self.session.seats().at(side) == Seat::Person
            }
            _ => false,
        };

        match event {
            Event::Fired(shooter, shot) if context.settings.motion && is_watched => {
                self.boards.effects.shot(shooter.other(), shot, now);
            }
            Event::RoundOver(_) => {
                self.typing.cancel();
                if context.settings.motion {
                    self.celebrate(now);
                }
            }
            Event::Entered(Phase::Over(_)) if !self.session.is_retry() => {
                let (storage, summary) =
                    (context.storage.clone(), GameSummary::of(&self.session, context.now));
                let file_name = self.keeper.file_name().to_owned();
                self.checking_records =
                    Some(context.workers.spawn(Lane::Files, move || storage.honours(&summary, &file_name)));
            }
            _ => {}
        }
        rings.then_some(Effect::Ring).into()
    }

    fn celebrate(&mut self, now: Duration) {
        if let Some(Mood::Won(feat)) = narration::verdict(&self.session).map(|verdict| verdict.mood) {
            let owners: Vec<Side> =
                Side::BOTH.into_iter().filter(|&side| self.session.rules().has_fleet(side)).collect();
            self.boards.effects.celebrate(feat, &owners, self.session.game().size(), now);
        }
    }
}
