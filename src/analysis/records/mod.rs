//! The player's records: wins, streaks and personal bests. They are worked out from the stored games each time,
//! and are never stored themselves.

mod achievements;
mod discard;
pub(crate) mod histogram;
mod identity;
mod promotion;
mod summary;
mod trend;

use std::collections::BTreeMap;
use std::time::Duration;

use chrono::NaiveDate;

pub(crate) use self::achievements::{Achievements, NewBest};
pub(crate) use self::discard::Discard;
pub(crate) use self::identity::GameIdentity;
pub(crate) use self::promotion::Promotion;
pub(crate) use self::summary::{GameSummary, UnrankedReason, has_cleared_own_marks};
use self::trend::RecentResults;
pub(crate) use self::trend::RoundResult;
use crate::engine::{Level, Play, RoundEnd, Rules, Side, Size};
use crate::session::Seat;
use crate::session::daily::{Attempt, Streak};

/// The kind of game that a record covers: all that games must share for their results to be compared.
#[derive(Clone, Debug)]
pub(crate) struct Category {
    pub rules: Rules,
    pub size: Size,
    pub level: Option<Level>,
    pub opponent: Seat,
    pub assisted: bool,
    pub daily: Option<Attempt>,
    /// The number of a mission. Missions have stars in place of records.
    pub mission: Option<usize>,
}

impl PartialEq for Category {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size
            && self.opponent == other.opponent
            && self.assisted == other.assisted
            && self.daily == other.daily
            && self.mission == other.mission
            && self.level == other.level
            && self.has_rules(&other.rules)
    }
}

impl Category {
    /// Whether its games count as played under `rules`, which may be worded differently.
    pub(crate) fn has_rules(&self, rules: &Rules) -> bool {
        self.rules.name() == rules.name() && self.rules.plays_like(rules)
    }

    pub(crate) fn is_two_players(&self) -> bool {
        self.opponent == Seat::Person
    }

    /// Whether its wins make a streak. Those on past daily challenges do not, as they can be played in any order.
    pub(crate) fn has_streak(&self) -> bool {
        self.daily != Some(Attempt::Late)
    }

    /// Whether these are other rules than the built-in ones of their name.
    pub(crate) fn is_house_rules(&self) -> bool {
        self.daily.is_none()
            && !Rules::built_in(self.rules.name())
                .is_some_and(|known| known.plays_like(&self.rules) && known.sizes().contains(&self.size))
    }

    /// A key that sorts categories into the menu's order.
    fn sort_key(&self) -> impl Ord + use<> {
        let built_in = Rules::all_built_in().position(|known| known.name() == self.rules.name());
        let level = self.rules.levels().iter().position(|level| Some(level) == self.level.as_ref());
        let rules = (built_in.unwrap_or(usize::MAX), self.rules.name().to_owned(), self.is_house_rules());
        (rules, self.size, self.opponent, level, self.assisted, self.daily)
    }
}

/// The results in one category, from the player's side. Each round is one result.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub category: Category,
    pub games: usize,
    pub wins: usize,
    pub losses: usize,
    pub streak: usize,
    pub best_streak: usize,
    /// The fewest plays in a win; where the computer alone fires, the most that a fleet took to sink.
    pub best_plays: Option<usize>,
    pub best_time: Option<Duration>,
    /// How often each number of plays ended a game: a person's wins, or the computer's where it alone fires.
    pub histogram: BTreeMap<usize, usize>,
    pub trend: RecentResults,
    pub last_played_unix_ms: u64,
}

impl Record {
    fn new(category: &Category) -> Self {
        Self {
            category: category.clone(),
            games: 0,
            wins: 0,
            losses: 0,
            streak: 0,
            best_streak: 0,
            best_plays: None,
            best_time: None,
            histogram: BTreeMap::new(),
            trend: RecentResults::default(),
            last_played_unix_ms: 0,
        }
    }

    /// Whether the computer alone fires in these games.
    pub(crate) fn is_defence(&self) -> bool {
        self.category.rules.play() == Play::Defend
    }

    /// The mean of the histogram, unless that is empty.
    pub(crate) fn mean_plays(&self) -> Option<f64> {
        let games: usize = self.histogram.values().sum();
        let plays: usize = self.histogram.iter().map(|(plays, games)| plays * games).sum();
        (games > 0).then(|| plays as f64 / games as f64)
    }

    /// Adds each round of `game`. Games must be added in the order in which they were played.
    fn add(&mut self, game: &GameSummary) {
        let counted_shooter = if self.is_defence() { Side::Opponent } else { Side::Player };
        self.last_played_unix_ms = game.last_played_unix_ms;
        for round in &game.rounds {
            let won = round.winner == Some(Side::Player);
            self.games += 1;
            self.wins += usize::from(won);
            self.losses += usize::from(round.winner == Some(Side::Opponent));
            self.streak = if won && self.category.has_streak() { self.streak + 1 } else { 0 };
            self.best_streak = self.best_streak.max(self.streak);
            let shooter = match round.winner {
                Some(winner) if self.category.is_two_players() => winner,
                _ => counted_shooter,
            };
            self.trend.add(RoundResult { winner: round.winner, plays: round.plays[shooter] });
            // A resignation or a forfeit says nothing of how many plays a win takes.
            if !matches!(round.ending, RoundEnd::Resigned | RoundEnd::Forfeit)
                && round.winner == Some(shooter)
            {
                self.add_finish(round.plays[shooter], game);
            }
        }
    }

    /// Adds a round that was won in `plays` to the histogram and, if `game` may set one, to the bests.
    fn add_finish(&mut self, plays: usize, game: &GameSummary) {
        *self.histogram.entry(plays).or_default() += 1;
        if !game.may_set_best {
            return;
        }
        if self.is_defence() {
            self.best_plays = self.best_plays.max(Some(plays));
        } else {
            self.best_plays = Some(self.best_plays.map_or(plays, |best| best.min(plays)));
            self.best_time = Some(self.best_time.map_or(game.elapsed, |best| best.min(game.elapsed)));
        }
    }
}

/// The records as they stand on the date `today`, in the menu's order.
pub(crate) fn as_of<'a>(
    today: NaiveDate,
    games: impl Iterator<Item = &'a GameSummary> + Clone,
) -> Vec<Record> {
    let mut records = tally(games.clone());
    // A day that is left out ends the daily challenge's streak too.
    if let Some(record) = records.iter_mut().find(|record| record.category.daily == Some(Attempt::Counted)) {
        let date_and_win = |game: &GameSummary| {
            let daily = game.daily.filter(|daily| daily.attempt == Attempt::Counted)?;
            Some((daily.date, game.rounds.last()?.winner == Some(Side::Player)))
        };
        let streak = Streak::of(&games.filter_map(date_and_win).collect(), today);
        record.streak = streak.current;
        record.best_streak = streak.best;
    }
    records
}

/// One record for each category that has a result, in the menu's order.
fn tally<'a>(games: impl IntoIterator<Item = &'a GameSummary>) -> Vec<Record> {
    let counts = |game: &&GameSummary| {
        !game.rounds.is_empty() && game.category.opponent != Seat::Bot && game.category.mission.is_none()
    };
    let mut games: Vec<&GameSummary> = games.into_iter().filter(counts).collect();
    games.sort_by_key(|game| game.last_played_unix_ms);
    let mut records: Vec<Record> = Vec::new();
    for game in games {
        if let Some(record) = records.iter_mut().find(|record| record.category == game.category) {
            record.add(game);
        } else {
            let mut record = Record::new(&game.category);
            record.add(game);
            records.push(record);
        }
    }
    records.sort_by_cached_key(|record| record.category.sort_key());
    records
}

#[cfg(test)]
mod tests;
