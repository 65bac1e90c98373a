//! The heat map and tips, which are worked out off the event loop.

use ratatui::text::{Line, Span};

use crate::engine::{Cell, Order, Side};
use crate::odds::Odds;
use crate::session::{Session, Waiting, aids};
use crate::text::percent;
use crate::tui::context::Context;
use crate::tui::screens::odds_legend::{certainty, heat_scale};
use crate::tui::tasks::{Task, WorkQueue, finished};
use crate::tui::theme::Role;

/// The heat map and the tip that the player has asked for, with the work that is under way on each.
#[derive(Default)]
pub(super) struct Advice {
    /// `None` while the heat map is off.
    map: Option<HeatMap>,
    tip: Tip,
}

#[derive(Default)]
struct HeatMap {
    /// How many shots were on the chart that was last sent to be worked out.
    shots: Option<usize>,
    /// The latest odds. They stay on view until the next are in, so that the map does not blink.
    odds: Option<Odds>,
    working: Option<Task<Option<Odds>>>,
}

#[derive(Default)]
enum Tip {
    #[default]
    None,
    Wanted,
    Working(Task<Suggestion>),
}

/// What a tip says to fire.
pub(super) enum Suggestion {
    Shots(Vec<Cell>),
    Weapon(Order),
}

impl Advice {
    pub(super) fn is_map_shown(&self) -> bool {
        self.map.is_some()
    }

    pub(super) fn odds(&self) -> Option<&Odds> {
        self.map.as_ref()?.odds.as_ref()
    }

    pub(super) fn toggle_map(&mut self) {
        self.map = if self.is_map_shown() { None } else { Some(HeatMap::default()) };
    }

    pub(super) fn ask_for_tip(&mut self) {
        self.tip = Tip::Wanted;
    }

    pub(super) fn is_finding_tip(&self) -> bool {
        !matches!(self.tip, Tip::None)
    }

    pub(super) fn drop_tip(&mut self) {
        self.tip = Tip::None;
    }

    /// Starts the work that is due and collects what is done. Returns a tip when it comes in.
    pub(super) fn advance(&mut self, session: &Session, context: &mut Context) -> Option<Suggestion> {
        // No advice is shown before its use has been saved.
        if !session.meta().used_advice {
            return None;
        }
        if let Some(map) = &mut self.map {
            let chart = session.game().chart(Side::Player);
            let shots = Some(chart.shots().len());
            if map.shots != shots {
                map.shots = shots;
                let chart = chart.clone();
                map.working = Some(context.workers.spawn(WorkQueue::Odds, move || Odds::of(&chart).ok()));
            } else if let Some(odds) = finished(&mut map.working) {
                map.odds = odds;
            }
        }
        match &self.tip {
            Tip::Wanted if matches!(session.waiting_on(), Waiting::Person(..)) => {
                let aim = aids::tip(session, Side::Player);
                let suggest =
                    move || aim.order().map_or_else(|| Suggestion::Shots(aim.decide()), Suggestion::Weapon);
                self.tip = Tip::Working(context.workers.spawn(WorkQueue::Shots, suggest));
                None
            }
            Tip::Working(task) => {
                let suggestion = task.result()?;
                self.tip = Tip::None;
                Some(suggestion)
            }
            Tip::None | Tip::Wanted => None,
        }
    }

    /// The heat map's scale, the odds under the cursor and the highest on the board. Its width does not vary, so
    /// that aiming redraws little of it.
    pub(super) fn legend(&self, cursor: Cell) -> Line<'static> {
        let mut line = heat_scale();
        line.push_span("  ");
        let is_current = self.map.as_ref().is_some_and(|map| map.working.is_none());
        let Some(odds) = self.odds().filter(|_| is_current) else {
            line.push_span(Span::styled(format!("{:.<40}", "working"), Role::Muted));
            return line;
        };
        // Naming a cell is left to the tip, which weighs more than the odds and may choose another.
        let highest = odds.best().map(|cell| odds.at(cell));
        // Only a cell that has been hit can be likelier than the best that is left.
        let here = if Some(odds.at(cursor)) > highest { "hit".into() } else { percent(odds.at(cursor)) };
        let highest = highest.map(percent).unwrap_or_default();
        line.extend([
            Span::styled(format!("{cursor:<3} {here:<6}"), Role::Highlight.bold()),
            Span::styled(" highest ", Role::Muted),
            Span::raw(format!("{highest:<7}")),
            Span::styled(certainty(odds), Role::Muted),
        ]);
        line
    }
}
