//! What the screen and the command both say in a review.

use super::{AdmiralMean, JudgedShot, Review, Score};
use crate::engine::Side;
use crate::session::{Seat, Seats};
use crate::text::{counted, whole_percent};

/// The least skill that is called sharp, and fair.
const SHARP: f64 = 0.85;
const FAIR: f64 = 0.5;
/// In standard deviations: about one game in four is luckier than this, and one in four as unlucky.
const NOTABLE_LUCK: f64 = 0.67;
/// Early on every cell is nearly as good as the next, so skill is a ratio of two tiny sums.
const TOO_FEW_SHOTS: usize = 10;

/// One of a review's results.
pub(crate) struct Finding {
    pub label: &'static str,
    pub value: String,
    pub meaning: String,
}

enum Aiming {
    Sharp,
    Fair,
    Poor,
}

enum Fortune {
    Good,
    Usual,
    Bad,
}

impl Score {
    fn aiming(&self) -> Option<Aiming> {
        Some(match self.skill? {
            SHARP.. => Aiming::Sharp,
            FAIR.. => Aiming::Fair,
            _ => Aiming::Poor,
        })
    }

    fn fortune(&self) -> Fortune {
        let notable = NOTABLE_LUCK * self.luck_spread;
        if self.luck() > notable {
            Fortune::Good
        } else if self.luck() < -notable {
            Fortune::Bad
        } else {
            Fortune::Usual
        }
    }
}

impl Review {
    /// `Your shots`, or `Ann's shots`.
    pub(crate) fn title(&self) -> String {
        match (self.session.seats(), self.shooter) {
            (Seats::Solo | Seats::Remote(_), Side::Player) => "Your shots".into(),
            _ => format!("{}'s shots", self.session.title_of(self.shooter)),
        }
    }

    /// Was it skill or luck?
    pub(crate) fn verdict(&self, score: &Score) -> &'static str {
        if self.chart().shots().is_empty() {
            return "No shot was fired, so there is nothing to judge.";
        }
        if self.shots() <= TOO_FEW_SHOTS && !self.chart().is_fleet_sunk() {
            return "It ended too soon to tell skill from luck.";
        }
        if self.had_seen_the_ships() {
            return "The ships had been seen, so neither figure says much.";
        }
        match (score.aiming(), score.fortune()) {
            (Some(Aiming::Sharp), Fortune::Good) => "It was both: sharp aim, and good luck on top.",
            (Some(Aiming::Sharp), Fortune::Usual) => "It was skill: sharp aim, with ordinary luck.",
            (Some(Aiming::Sharp), Fortune::Bad) => "Skill, but no luck: sharp aim deserved more hits.",
            (Some(Aiming::Fair), Fortune::Good) => "More luck than skill: fair aim, and good luck.",
            (Some(Aiming::Fair), Fortune::Usual) => "More skill than luck: fair aim, and ordinary luck.",
            (Some(Aiming::Fair), Fortune::Bad) => "Some skill, but no luck: fair aim deserved more hits.",
            (Some(Aiming::Poor), Fortune::Good) => "It was luck: poor aim, but the shots fell well.",
            (Some(Aiming::Poor), Fortune::Usual) => "It was not luck: better aim would have saved shots.",
            (Some(Aiming::Poor), Fortune::Bad) => "Neither skill nor luck: poor aim, and bad luck too.",
            (None, Fortune::Good) => "It was all luck, and the computer's was good.",
            (None, Fortune::Usual) => "It was all luck, and the computer's was ordinary.",
            (None, Fortune::Bad) => "It was all luck, and the computer's was bad.",
        }
    }

    /// Skill, luck and shots. Without a `score`, the first two are still being worked out.
    pub(crate) fn findings(&self, score: Option<&Score>, admiral: Option<&AdmiralMean>) -> Vec<Finding> {
        let pending = |label| Finding { label, value: "...".into(), meaning: String::new() };
        let mut findings = Vec::new();
        if !self.is_luck_alone() {
            findings.push(score.map_or_else(|| pending("Skill"), skill_finding));
        }
        findings.push(score.map_or_else(|| pending("Luck"), |score| self.luck_finding(score)));
        findings.push(self.shots_finding(admiral));
        findings
    }

    fn luck_finding(&self, score: &Score) -> Finding {
        let (hits, promised) = (counted(score.hits, "hit"), score.promised_hits);
        let meaning = if self.chart().shots().iter().any(|shot| shot.certain) {
            format!("{hits} by chance, where the odds promised {promised:.1}")
        } else {
            format!("{hits}, where the odds promised {promised:.1}")
        };
        // Adding zero turns a negative zero into a plain one.
        let luck = (10.0 * score.luck()).round() / 10.0 + 0.0;
        Finding { label: "Luck", value: format!("{luck:+.1}"), meaning }
    }

    fn shots_finding(&self, admiral: Option<&AdmiralMean>) -> Finding {
        let chart = self.chart();
        let outcome = if !chart.is_fleet_sunk() {
            "left ships afloat"
        } else if self.shots() < chart.shots().len() {
            "won in mid-salvo"
        } else {
            "sank the fleet"
        };
        let meaning = match admiral {
            Some(mean) => format!("{outcome}; the Admiral averages {:.1}", mean.shots()),
            None => outcome.to_owned(),
        };
        Finding { label: "Shots", value: self.shots().to_string(), meaning }
    }

    fn had_seen_the_ships(&self) -> bool {
        let session = &self.session;
        session.seats().at(self.shooter) == Seat::Person
            && (session.game.is_key_granted() || session.has_wiped_own_shots() || session.is_retry())
    }
}

fn skill_finding(score: &Score) -> Finding {
    let value = score.skill.map_or("-".into(), |skill| format!("{}%", whole_percent(skill)));
    Finding { label: "Skill", value, meaning: "random fire scores 0%, and the tips 100%".into() }
}

impl JudgedShot {
    /// `Shot 12, E5: miss. Chance 12%; the tip, D4, had 41%.`
    pub(crate) fn comment(&self) -> String {
        let outcome = format!("Shot {}, {}: {}.", self.number, self.shot.cell, self.shot.answer);
        let chance = match self.chance {
            Some(chance) => whole_percent(chance),
            None if self.shot.certain => return format!("{outcome} It was guaranteed."),
            None => return format!("{outcome} Its odds could not be worked out."),
        };
        let tip = match self.tip {
            None => String::new(),
            Some(tip) if tip.cell == self.shot.cell => ", and it was the tip".into(),
            Some(tip) => format!("; the tip, {}, had {}%", tip.cell, whole_percent(tip.chance)),
        };
        format!("{outcome} Chance {chance}%{tip}.")
    }
}
