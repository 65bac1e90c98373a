//! How a round ended, in words.

use super::{Seat, Seats, Session};
use crate::engine::{Ending, Phase, Play, Round, Side};
use crate::protocol::Fairness;
use crate::text::counted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub headline: String,
    pub sentence: String,
    pub mood: Mood,
    /// Once the whole game is over.
    pub summary: Option<Summary>,
}

/// What the round means to those at the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mood {
    Won(Feat),
    Lost,
    Neutral,
}

/// How hard a win was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Feat {
    Easy,
    Fair,
    Hard,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Summary {
    pub accuracy: String,
    /// `None` where no seed repeats the game: with a friend on another machine, or in the daily challenge.
    pub seed: Option<u64>,
    /// Whether that friend played fair, and the sentence that says so.
    pub fairness: Option<(Fairness, String)>,
    /// Why the game sets no personal best.
    pub unranked: Option<String>,
}

impl Session {
    /// How the last round ended, while the game is over or between rounds.
    pub(crate) fn verdict(&self) -> Option<Verdict> {
        if !matches!(self.game.phase(), Phase::Over(_) | Phase::BetweenRounds) {
            return None;
        }
        let (headline, sentence, mood) = match self.game.rounds().last().map(|round| (round, round.winner)) {
            Some((round, Some(winner))) => {
                (self.headline(round, winner), self.sentence(round, winner), self.mood(round, winner))
            }
            Some((_, None)) => {
                ("A draw".into(), "The missiles ran out with the hits level.".into(), Mood::Neutral)
            }
            None => ("No result".into(), "The game is void.".into(), Mood::Neutral),
        };
        let summary = self.game.is_over().then(|| Summary {
            accuracy: self.accuracy_line(|side| self.title_of(side)),
            seed: (self.peer().is_none() && self.daily().is_none()).then(|| self.seed()),
            fairness: self.exchange().map(|exchange| exchange.fairness().clone()).zip(self.fairness_line()),
            unranked: self.unranked_reason(),
        });
        Some(Verdict { headline, sentence, mood, summary })
    }

    fn headline(&self, round: &Round, winner: Side) -> String {
        // Nobody fires back in a hunt.
        if (self.rules().play(), round.ending) == (Play::Hunt, Ending::Resigned) {
            return "You gave up".into();
        }
        match (self.seats(), winner) {
            (Seats::Solo | Seats::Remote(_), Side::Player) => "You Won!".into(),
            (Seats::Remote(_), Side::Opponent) => "You lost".into(),
            (Seats::Solo, Side::Opponent) => "The computer wins".into(),
            _ => format!("{} Won!", self.name_of(winner)),
        }
    }

    fn sentence(&self, round: &Round, winner: Side) -> String {
        let plays = |noun: &str| counted(round.plays[winner], noun);
        match (self.rules().play(), round.ending) {
            (_, Ending::Resigned) if self.seats().opponent() == Seat::Bot => {
                format!("{} forfeited.", self.name_of(winner.other()))
            }
            (Play::Hunt, Ending::Resigned) => {
                let hits = self.game.chart(Side::Player).hits().len();
                format!(
                    "You hit {hits} of {} in {}.",
                    counted(self.rules().fleet_area(), "cell"),
                    counted(round.plays[Side::Player], "play")
                )
            }
            (_, Ending::Resigned) => format!("{} resigned.", self.name_of(winner.other())),
            (Play::Hunt, Ending::FleetSunk) if self.rules().ship_count() == 1 => {
                format!("You sank the ship in {}.", plays("play"))
            }
            (Play::Hunt, Ending::FleetSunk) => format!("You sank every ship in {}.", plays("play")),
            (Play::Hunt, Ending::OutOfMissiles) => "You are out of missiles.".into(),
            (Play::Defend, Ending::FleetSunk) => {
                format!("Congratulations, computer! It solved the board in {}.", plays("move"))
            }
            (Play::Defend, Ending::OutOfMissiles) => {
                "The computer is out of missiles, and your fleet survives.".into()
            }
            (Play::Duel, Ending::FleetSunk) => {
                let owner = match (self.seats(), winner) {
                    (Seats::Solo, Side::Player) => "The enemy".into(),
                    (Seats::Solo | Seats::Remote(_), Side::Opponent) => "Your".into(),
                    _ => format!("{}'s", self.name_of(winner.other())),
                };
                format!("{owner} fleet sank in {}.", plays("shot"))
            }
            (Play::Duel, Ending::OutOfMissiles) => "Out of missiles: more hits win.".into(),
        }
    }

    fn mood(&self, round: &Round, winner: Side) -> Mood {
        let is_person = |side: Side| self.seats().at(side) == Seat::Person;
        if is_person(winner) {
            Mood::Won(self.feat(round))
        } else if is_person(winner.other()) {
            Mood::Lost
        } else {
            Mood::Neutral
        }
    }

    /// Levels are listed from the easiest.
    fn feat(&self, round: &Round) -> Feat {
        if self.is_assisted() || round.ending == Ending::Resigned {
            return Feat::Easy;
        }
        match self.rules().levels().iter().position(|level| Some(level) == self.level()) {
            Some(0) => Feat::Easy,
            Some(1) | None => Feat::Fair,
            Some(_) => Feat::Hard,
        }
    }
}
