//! The campaign's missions, and the stars that a game of one earns.

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Choices, Moment, Seed, Session};
use crate::engine::{Level, Phase, Play, RuleFile, Rules, Side};

pub(crate) const MISSION_COUNT: usize = 12;
/// The most stars that one mission earns.
pub(crate) const MAX_STARS: usize = 3;

const FILES: [&str; MISSION_COUNT] = [
    include_str!("../../../assets/campaign/01.toml"),
    include_str!("../../../assets/campaign/02.toml"),
    include_str!("../../../assets/campaign/03.toml"),
    include_str!("../../../assets/campaign/04.toml"),
    include_str!("../../../assets/campaign/05.toml"),
    include_str!("../../../assets/campaign/06.toml"),
    include_str!("../../../assets/campaign/07.toml"),
    include_str!("../../../assets/campaign/08.toml"),
    include_str!("../../../assets/campaign/09.toml"),
    include_str!("../../../assets/campaign/10.toml"),
    include_str!("../../../assets/campaign/11.toml"),
    include_str!("../../../assets/campaign/12.toml"),
];

/// The keys of a file in `assets/campaign`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MissionFile {
    level: Option<String>,
    two_stars: usize,
    three_stars: usize,
    briefing: String,
    won: String,
    lost: String,
    rules: RuleFile,
}

/// One mission: its rules, its opponent and its words.
#[derive(Debug)]
pub(crate) struct Mission {
    pub terms: MissionTerms,
    pub rules: Rules,
    /// The opponent, unless the player alone fires.
    pub level: Option<Level>,
    pub briefing: String,
    /// The closing line for a win.
    pub won: String,
    /// The closing line for a loss.
    pub lost: String,
}

/// A mission's number and its targets. Each game stores its own, so changing a mission takes no star away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MissionTerms {
    /// Its place in the campaign, from 1.
    pub number: usize,
    /// The highest [`cost`] of a win that earns two stars.
    pub two_stars: usize,
    pub three_stars: usize,
}

impl Mission {
    /// Every mission, in order. The files are read on first use.
    pub(crate) fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Mission>> = LazyLock::new(|| {
            let parse = |(text, number)| Mission::parse(text, number).expect("the tests load every mission");
            FILES.into_iter().zip(1..).map(parse).collect()
        });
        &ALL
    }

    pub(crate) fn numbered(number: usize) -> Option<&'static Self> {
        Self::all().get(number.checked_sub(1)?)
    }

    fn parse(text: &str, number: usize) -> anyhow::Result<Self> {
        let MissionFile { level, two_stars, three_stars, briefing, won, lost, rules } = toml::from_str(text)?;
        // With one name, a choice that is kept for each rule set holds for the whole campaign.
        let rules = Rules::new(RuleFile { name: "campaign".into(), ..rules })?;
        let level = level.map(|name| rules.level(&name).cloned()).transpose()?;
        Ok(Self { terms: MissionTerms { number, two_stars, three_stars }, rules, level, briefing, won, lost })
    }

    pub(crate) fn number(&self) -> usize {
        self.terms.number
    }

    pub(crate) fn start(&self, seed: Seed, now: Moment) -> Session {
        let choices = Choices { level: self.level.clone(), ..Choices::new(self.rules.clone(), seed) };
        let mut session = choices.start(now);
        session.meta.mission = Some(self.terms);
        session
    }
}

impl MissionTerms {
    /// The stars for a win at this [`cost`].
    pub(crate) fn stars_at(self, cost: usize) -> usize {
        1 + usize::from(cost <= self.two_stars) + usize::from(cost <= self.three_stars)
    }

    /// The highest [`cost`] that earns `stars`. `None` unless they are two or three.
    pub(crate) fn target(self, stars: usize) -> Option<usize> {
        match stars {
            2 => Some(self.two_stars),
            3 => Some(self.three_stars),
            _ => None,
        }
    }
}

/// The figure that stars go by, where less is better: the plays in a hunt, and otherwise the hits taken.
pub(crate) fn cost(session: &Session) -> usize {
    match session.rules().play() {
        Play::Hunt => session.game.plays(Side::Player),
        Play::Defend | Play::Duel => session.game.chart(Side::Opponent).hits().len(),
    }
}

/// The stars that a game has earned or, while it goes on, the most that it still can. Only a mission has any.
pub(crate) fn stars(session: &Session) -> usize {
    let is_fair = !session.is_assisted() && !session.meta.seed_chosen;
    let Some(terms) = session.mission().filter(|_| is_fair) else { return 0 };
    match session.game.phase() {
        Phase::Over(Some(Side::Player)) => terms.stars_at(cost(session)),
        Phase::Over(_) => 0,
        // A hunt cannot be won without another play.
        _ => terms.stars_at(cost(session) + usize::from(session.rules().play() == Play::Hunt)),
    }
}

/// Whether this game has just won the last mission.
pub(crate) fn is_final_win(session: &Session) -> bool {
    let is_last = session.mission().is_some_and(|terms| terms.number == MISSION_COUNT);
    is_last && session.game.is_over() && stars(session) > 0
}
