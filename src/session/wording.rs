//! What both front ends say about a session.

use super::{Aid, Seat, Seats, Session};
use crate::engine::{Answer, Ending, Phase, Play, Rules, Shot, Side};
use crate::text::{counted, joined, listed};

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
        let mut parts = vec![self.rules().title()];
        parts.extend(self.level().map(|level| level.title.as_str()));
        match self.seats() {
            Seats::Solo => {}
            Seats::Shared(..) => parts.push("two players"),
            Seats::Bots(_) => parts.push("arena"),
        }
        parts.join(", ")
    }

    pub(crate) fn name_of(&self, side: Side) -> &str {
        self.seats().name_of(side)
    }

    /// `You 2, Computer 1`.
    pub(crate) fn score_line(&self) -> String {
        // A name may end in a number.
        let colon = if *self.seats() == Seats::Solo { "" } else { ":" };
        Side::BOTH.map(|side| format!("{}{colon} {}", self.name_of(side), self.score()[side])).join(", ")
    }

    /// Whether someone at the keyboard won the last round.
    pub(crate) fn is_celebrated(&self) -> bool {
        let winner = self.game.rounds().last().and_then(|round| round.winner);
        winner.is_some_and(|side| self.seats().at(side) == Seat::Person)
    }

    /// What the last volley did; in a duel, the last of each side.
    pub(crate) fn narration(&self) -> Option<String> {
        let last = self.game.volleys().next()?;
        let told = |volley: &[(Side, Shot)]| match volley {
            [(_, shot)] => report(self.rules(), *shot),
            _ => {
                let hits = volley.iter().filter(|(_, shot)| shot.answer.is_hit()).count();
                let sunk = volley.iter().filter_map(|(_, shot)| match shot.answer {
                    Answer::Sunk(kind) => Some(format!(", sunk {}", self.rules().ship(kind).name)),
                    _ => None,
                });
                format!("{} of {}{}", counted(hits, "hit"), volley.len(), sunk.collect::<String>())
            }
        };
        let named = |volley: &[(Side, Shot)]| format!("{}: {}.", self.name_of(volley[0].0), told(volley));
        Some(match self.rules().play() {
            Play::Hunt => format!("{}.", told(last)),
            Play::Defend => format!("Guess {}: {}.", self.game.shots_this_round(Side::Opponent), told(last)),
            Play::Duel => {
                let own = self.game.volleys().find(|volley| volley[0].0 == Side::Player);
                let answered = own.filter(|_| self.seats().at(last[0].0) == Seat::Computer);
                joined(answered.into_iter().chain([last]).map(named), " ")
            }
        })
    }

    /// How the last round ended, while the game is over or between rounds: a headline, and a sentence.
    pub(crate) fn verdict(&self) -> Option<(String, String)> {
        if !matches!(self.game.phase(), Phase::Over(_) | Phase::BetweenRounds) {
            return None;
        }
        let round = self.game.rounds().last()?;
        let Some(winner) = round.winner else {
            return Some(("A draw".into(), "The missiles ran out with the hits level.".into()));
        };
        let headline = match winner {
            _ if *self.seats() != Seats::Solo => format!("{} Won!", self.name_of(winner)),
            Side::Player => "You Won!".into(),
            Side::Opponent => "The computer wins".into(),
        };
        let plays = |noun: &str| counted(round.plays[winner], noun);
        let sentence = match (self.rules().play(), winner) {
            _ if round.ending == Ending::Resigned && self.seats().opponent() == Seat::Bot => {
                format!("{} forfeited.", self.name_of(winner.other()))
            }
            _ if round.ending == Ending::Resigned => format!("{} resigned.", self.name_of(winner.other())),
            (Play::Hunt, Side::Player) if self.rules().ship_count() == 1 => {
                format!("You sank the ship in {}.", plays("play"))
            }
            (Play::Hunt, Side::Player) => format!("You sank every ship in {}.", plays("play")),
            (Play::Hunt, Side::Opponent) => "You are out of missiles.".into(),
            (Play::Defend, Side::Player) => {
                "The computer is out of missiles, and your fleet survives.".into()
            }
            (Play::Defend, Side::Opponent) => {
                format!("Congratulations, computer! It solved the board in {}.", plays("move"))
            }
            (Play::Duel, _) if round.ending == Ending::FleetSunk => {
                let fleet = match winner {
                    _ if *self.seats() != Seats::Solo => format!("{}'s", self.name_of(winner.other())),
                    Side::Player => "The enemy".into(),
                    Side::Opponent => "Your".into(),
                };
                format!("{fleet} fleet sank in {}.", plays("shot"))
            }
            (Play::Duel, _) => "Out of missiles: more hits win.".into(),
        };
        Some((headline, sentence))
    }

    /// The share of each shooter's shots that hit, as in `You 38%, Computer 30%`.
    pub(crate) fn accuracy_line(&self) -> String {
        let shooters = Side::BOTH.into_iter().filter(|&side| self.rules().fires(side));
        let shares = shooters.map(|side| {
            let share =
                100.0 * self.game.chart(side).hits().len() as f64 / self.game.plays(side).max(1) as f64;
            match self.rules().play() {
                Play::Duel => format!("{} {share:.0}%", self.name_of(side)),
                Play::Hunt | Play::Defend => format!("{share:.0}%"),
            }
        });
        shares.collect::<Vec<_>>().join(", ")
    }

    /// Why this game cannot set a personal best.
    pub(crate) fn unranked_reason(&self) -> Option<String> {
        if self.is_assisted() {
            Some(format!(
                "Used {}: no personal bests",
                listed(self.aids_used().into_iter().map(Aid::name), "and")
            ))
        } else if self.facts.seed_chosen {
            Some("Chosen seed: no personal bests".into())
        } else {
            None
        }
    }
}
