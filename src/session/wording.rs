//! What both front ends say about a session.

use super::daily::{Attempt, Daily};
use super::{Aid, Seats, Session};
use crate::engine::{Answer, Phase, Play, Rules, Shot, Side};
use crate::text::listed;

/// `B7 miss`, `C3 hit` or `C4 hit, sunk Destroyer`.
pub(crate) fn report(rules: &Rules, shot: Shot) -> String {
    let detail = match shot.answer {
        Answer::Miss => return format!("{} miss", shot.cell),
        Answer::Hit(None) => String::new(),
        Answer::Hit(Some(kind)) => format!(" on the {}", rules.ship(kind).name),
        Answer::Sunk(kind) => format!(", sunk {}", rules.ship(kind).name),
    };
    format!("{} hit{detail}{}", shot.cell, if shot.certain { " (guaranteed hit)" } else { "" })
}

impl Session {
    /// The rule set, and the level or the opponent.
    pub(crate) fn heading(&self) -> String {
        if let Some(daily) = self.daily() {
            return daily.heading();
        }
        let against = format!("against {}", self.name_of(Side::Opponent));
        let mut parts = vec![self.rules().title()];
        parts.extend(self.level().map(|level| level.title.as_str()));
        match self.seats() {
            Seats::Solo => {}
            Seats::Shared(..) => parts.push("two players"),
            Seats::Bots(_) => parts.push("arena"),
            Seats::Remote(_) => parts.push(&against),
        }
        if self.is_retry() {
            parts.push("practice");
        }
        parts.join(", ")
    }

    /// What tells this game from others like it in a list, if anything does.
    pub(super) fn own_title(&self) -> Option<String> {
        let rules = self.rules().title();
        match (self.seats(), self.game.phase()) {
            (Seats::Solo, _) => self.daily().map(Daily::heading),
            (Seats::Remote(_), _) => Some(self.heading()),
            (_, Phase::Over(Some(winner))) => Some(format!("{rules}, {} won", self.name_of(winner))),
            _ => {
                Some(format!("{rules}, {} and {}", self.name_of(Side::Player), self.name_of(Side::Opponent)))
            }
        }
    }

    pub(crate) fn name_of(&self, side: Side) -> &str {
        self.seats().name_of(side)
    }

    /// `You 2, Computer 1`.
    pub(crate) fn score_line<'a>(&self, name: impl Fn(Side) -> &'a str) -> String {
        // A name may end in a number.
        let colon = if *self.seats() == Seats::Solo { "" } else { ":" };
        Side::BOTH.map(|side| format!("{}{colon} {}", name(side), self.score()[side])).join(", ")
    }

    /// The share of each shooter's shots that hit, as in `You 38%, Computer 30%`.
    pub(crate) fn accuracy_line<'a>(&self, name: impl Fn(Side) -> &'a str) -> String {
        let shooters = Side::BOTH.into_iter().filter(|&side| self.rules().fires(side));
        let shares = shooters.map(|side| {
            let share =
                100.0 * self.game.chart(side).hits().len() as f64 / self.game.plays(side).max(1) as f64;
            match self.rules().play() {
                Play::Duel => format!("{} {share:.0}%", name(side)),
                Play::Hunt | Play::Defend => format!("{share:.0}%"),
            }
        });
        shares.collect::<Vec<_>>().join(", ")
    }

    /// Why this game cannot set a personal best.
    pub(crate) fn unranked_reason(&self) -> Option<String> {
        if self.is_retry() {
            Some("Practice: not saved or counted".into())
        } else if self.is_assisted() {
            Some(format!(
                "Used {}: no personal bests",
                listed(self.aids_used().into_iter().map(Aid::name), "and")
            ))
        } else if self.facts.seed_chosen {
            Some("Chosen seed: no personal bests".into())
        } else if self.daily_attempt() == Some(Attempt::Late) {
            Some("Past date: no personal bests".into())
        } else if self.has_wiped_own_shots() {
            Some("Marks cleared: no personal bests".into())
        } else {
            None
        }
    }
}
