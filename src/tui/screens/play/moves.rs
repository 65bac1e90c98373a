//! Making a move, and all that follows from one: the save, the effects, the bell and the records.

use std::time::Duration;

use super::PlayScreen;
use crate::analysis::GameSummary;
use crate::engine::{Action, Answer, Event, Phase, Play, Side};
use crate::narration;
use crate::narration::Mood;
use crate::session::Seat;
use crate::tui::context::Context;
use crate::tui::screens::typing::Typing;
use crate::tui::tasks::Lane;

impl PlayScreen {
    /// Makes a person's move.
    pub(super) fn act(&mut self, action: Action, context: &mut Context) {
        let outcome = match self.friend() {
            Some(friend) => friend.remote.act(action).map(|()| self.take_news(context)),
            None => self.session.act(action, context.now).map(|events| self.after_move(events, context)),
        };
        if let Err(refusal) = outcome {
            self.complain(refusal);
        }
    }

    pub(super) fn after_move(&mut self, events: Vec<Event>, context: &mut Context) {
        self.keeper.save(&self.session, context.now);
        self.remark = None;
        self.targets.clear();
        self.advice.after_move(&self.session, context);
        self.follow_open_table();
        for event in events {
            self.show(event, context);
        }
    }

    pub(super) fn show(&mut self, event: Event, context: &mut Context) {
        let (now, is_watched) = (context.now.running, !self.pacer.is_skipping());
        let rings = match event {
            Event::Fired(_, shot) => is_watched && matches!(shot.answer, Answer::Sunk(_)),
            Event::Entered(Phase::Firing(side)) => {
                self.session.rules().play() == Play::Duel && self.session.seats().at(side) == Seat::Person
            }
            _ => false,
        };
        context.bell |= rings && context.settings.bell;
        match event {
            Event::Fired(shooter, shot) if context.settings.motion && is_watched => {
                self.boards.effects.shot(shooter.other(), shot, now);
            }
            Event::RoundOver(_) => {
                context.held_keys.end_step();
                self.typing = Typing::default();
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
    }

    fn celebrate(&mut self, now: Duration) {
        if let Some(Mood::Won(feat)) = narration::verdict(&self.session).map(|verdict| verdict.mood) {
            let owners: Vec<Side> =
                Side::BOTH.into_iter().filter(|&side| self.session.rules().has_fleet(side)).collect();
            self.boards.effects.celebrate(feat, &owners, self.session.game().size(), now);
        }
    }
}
