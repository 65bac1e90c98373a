//! The heat map and tips, which are worked out off the event loop.

use crate::engine::{Cell, Refusal, Side};
use crate::odds::Odds;
use crate::session::{Aid, Session, aids};
use crate::tui::context::Context;
use crate::tui::tasks::{Lane, Task, finished};

#[derive(Default)]
pub(super) struct Advice {
    map: Option<Map>,
    tip: Option<Task<Vec<Cell>>>,
}

struct Map {
    /// The shots on the chart that was last sent to be worked out.
    shots: Option<usize>,
    /// Stays on view until the next is in, so that the map does not blink.
    odds: Option<Odds>,
    working: Option<Task<Option<Odds>>>,
}

impl Advice {
    pub(super) fn is_map_shown(&self) -> bool {
        self.map.is_some()
    }

    pub(super) fn odds(&self) -> Option<&Odds> {
        self.map.as_ref()?.odds.as_ref()
    }

    /// The odds, unless a later shot has outdated them.
    pub(super) fn current_odds(&self) -> Option<&Odds> {
        self.map.as_ref().filter(|map| map.working.is_none())?.odds.as_ref()
    }

    pub(super) fn toggle_map(&mut self, session: &mut Session, context: &mut Context) -> Result<(), Refusal> {
        if self.map.take().is_none() {
            session.use_aid(Aid::HeatMap)?;
            self.map = Some(Map { shots: None, odds: None, working: None });
            self.refresh_map(session, context);
        }
        Ok(())
    }

    pub(super) fn ask_for_tip(
        &mut self,
        session: &mut Session,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        session.use_aid(Aid::Tip)?;
        let aim = aids::tip(session, Side::Player);
        self.tip = Some(context.workers.spawn(Lane::Shots, move || aim.decide()));
        Ok(())
    }

    pub(super) fn is_finding_tip(&self) -> bool {
        self.tip.is_some()
    }

    pub(super) fn take_tip(&mut self) -> Option<Vec<Cell>> {
        finished(&mut self.tip)
    }

    pub(super) fn drop_tip(&mut self) {
        self.tip = None;
    }

    pub(super) fn collect_odds(&mut self) {
        if let Some(map) = &mut self.map
            && let Some(odds) = finished(&mut map.working)
        {
            map.odds = odds;
        }
    }

    pub(super) fn after_move(&mut self, session: &Session, context: &mut Context) {
        self.drop_tip();
        self.map = self.map.take().filter(|_| !session.game().is_over());
        self.refresh_map(session, context);
    }

    fn refresh_map(&mut self, session: &Session, context: &mut Context) {
        let chart = session.game().chart(Side::Player);
        if let Some(map) = self.map.as_mut().filter(|map| map.shots != Some(chart.shots().len())) {
            let chart = chart.clone();
            map.shots = Some(chart.shots().len());
            map.working = Some(context.workers.spawn(Lane::Odds, move || Odds::of(&chart).ok()));
        }
    }
}
