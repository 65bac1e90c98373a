//! Records. They are worked out from the stored games each time, so there is no tally to damage.

pub(crate) mod histogram;
mod honours;
mod promotion;
mod trend;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

pub(crate) use self::honours::Honours;
pub(crate) use self::promotion::Promotion;
pub(crate) use self::trend::Outcome;
use self::trend::Trend;
use super::daily::Attempt;
use super::{Moment, Seat, Session};
use crate::engine::{Ending, Level, Move, Play, Round, Rules, Side, Size};

/// What games must share for their results to be compared.
#[derive(Clone, Debug)]
pub(crate) struct Category {
    pub rules: Rules,
    pub size: Size,
    pub level: Option<Level>,
    pub opponent: Seat,
    pub assisted: bool,
    pub daily: Option<Attempt>,
}

impl PartialEq for Category {
    fn eq(&self, other: &Self) -> bool {
        (self.size, self.opponent, self.assisted) == (other.size, other.opponent, other.assisted)
            && self.daily == other.daily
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

    /// Past dates can be practised in any order, so their wins make no run.
    pub(crate) fn has_streak(&self) -> bool {
        self.daily != Some(Attempt::Late)
    }

    /// Whether these are other rules than the built-in ones of their name.
    pub(crate) fn is_house_rules(&self) -> bool {
        self.daily.is_none()
            && !Rules::built_in(self.rules.name())
                .is_some_and(|known| known.plays_like(&self.rules) && known.sizes().contains(&self.size))
    }

    pub(crate) fn label(&self) -> String {
        let house_rules = self.is_house_rules();
        let mut parts = vec![self.rules.title().to_owned()];
        if house_rules && Rules::built_in(self.rules.name()).is_some() {
            parts.push("house rules".into());
        }
        if house_rules || self.rules.sizes().len() > 1 {
            parts.push(self.size.to_string());
        }
        if let Some(level) = &self.level {
            parts.push(level.title.clone());
        }
        if self.is_two_players() {
            parts.push("two players".into());
        }
        if self.opponent == Seat::Peer {
            parts.push("over the network".into());
        }
        if self.daily == Some(Attempt::Late) {
            parts.push("practice".into());
        }
        if self.assisted {
            parts.push("with key or tips".into());
        }
        parts.join(", ")
    }

    /// The menu's order.
    fn rank(&self) -> impl Ord + use<> {
        let built_in = Rules::all_built_in().position(|known| known.name() == self.rules.name());
        let level = self.rules.levels().iter().position(|level| Some(level) == self.level.as_ref());
        let rules = (built_in.unwrap_or(usize::MAX), self.rules.name().to_owned(), self.is_house_rules());
        (rules, self.size, self.opponent, level, self.assisted, self.daily)
    }
}

/// As much of one game as lists and records need.
#[derive(Clone, Debug)]
pub(crate) struct Digest {
    /// Shared, as a library holds many games of each.
    pub category: Arc<Category>,
    /// False if the player could have known where the ships were.
    pub may_set_best: bool,
    pub rounds: Vec<Round>,
    pub finished: bool,
    /// In place of the category's label, for a game that has a date or names of its own.
    pub title: Option<Box<str>>,
    pub plays: usize,
    pub elapsed: Duration,
    pub last_played_unix_ms: u64,
}

impl Session {
    /// Whether a person has started over on the same ships, with the plays wiped but the answers remembered.
    pub(super) fn has_wiped_own_shots(&self) -> bool {
        !self.is_defence() && self.game.moves().contains(&Move::StartOver)
    }

    /// `now` is when it was last played.
    pub(crate) fn digest(&self, now: Moment) -> Digest {
        Digest {
            category: Arc::new(Category {
                rules: self.rules().clone(),
                size: self.game.size(),
                level: self.level().cloned(),
                opponent: self.seats().opponent(),
                assisted: self.is_assisted(),
                daily: self.daily_attempt(),
            }),
            may_set_best: self.unranked_reason().is_none(),
            rounds: self.counted_rounds(),
            finished: self.game.is_over(),
            title: self.own_title().map(Into::into),
            plays: self.game.plays(self.counted_shooter(Side::Player)),
            elapsed: self.clock.elapsed(now),
            last_played_unix_ms: self.facts.ended_unix_ms.unwrap_or(now.unix_ms),
        }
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
    pub trend: Trend,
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
            trend: Trend::default(),
            last_played_unix_ms: 0,
        }
    }

    pub(crate) fn is_defence(&self) -> bool {
        self.category.rules.play() == Play::Defend
    }

    pub(crate) fn mean_plays(&self) -> Option<f64> {
        let games: usize = self.histogram.values().sum();
        let plays: usize = self.histogram.iter().map(|(plays, games)| plays * games).sum();
        (games > 0).then(|| plays as f64 / games as f64)
    }

    /// The best plays, the mean plays and the best time, each with a dash if there is none.
    pub(crate) fn best_mean_and_time(&self) -> [String; 3] {
        let seconds = self.best_time.map(|time| time.as_secs());
        let texts = [
            self.best_plays.map(|plays| plays.to_string()),
            self.mean_plays().map(|mean| format!("{mean:.1}")),
            seconds.map(|seconds| format!("{}:{:02} min", seconds / 60, seconds % 60)),
        ];
        texts.map(|text| text.unwrap_or_else(|| "-".into()))
    }

    /// Each figure with its label, as both front ends show them. `all` holds this record among the others.
    pub(crate) fn figures(&self, all: &[Self]) -> Vec<(&'static str, String)> {
        let [best, mean, time] = self.best_mean_and_time();
        let mut figures = vec![(if self.is_defence() { "Rounds" } else { "Games" }, self.games.to_string())];
        if self.category.is_two_players() {
            figures.extend([
                ("Player 1 wins", self.wins.to_string()),
                ("Player 2 wins", self.losses.to_string()),
            ]);
        } else {
            figures.push(("Wins", self.wins.to_string()));
            if self.category.has_streak() {
                figures.push(("Streak", format!("{} (best {})", self.streak, self.best_streak)));
            }
        }
        if self.is_defence() {
            figures.extend([("Most moves", best), ("Mean moves", mean), ("Lifetime score", score(&[self]))]);
            if let Some(total) = self.score_of_all_levels(all) {
                figures.push(("All levels", total));
            }
        } else {
            figures.extend([("Best plays", best), ("Mean plays", mean), ("Best time", time)]);
        }
        figures
    }

    /// Given once, by the last of several records under the same rules.
    fn score_of_all_levels(&self, all: &[Self]) -> Option<String> {
        let levels: Vec<&Self> =
            all.iter().filter(|other| other.category.has_rules(&self.category.rules)).collect();
        match levels[..] {
            [_, .., last] if last.category == self.category => Some(score(&levels)),
            _ => None,
        }
    }

    fn add(&mut self, game: &Digest) {
        let counted = if self.is_defence() { Side::Opponent } else { Side::Player };
        self.last_played_unix_ms = game.last_played_unix_ms;
        for round in &game.rounds {
            let won = round.winner == Some(Side::Player);
            self.games += 1;
            self.wins += usize::from(won);
            self.losses += usize::from(round.winner == Some(Side::Opponent));
            self.streak = if won && self.category.has_streak() { self.streak + 1 } else { 0 };
            self.best_streak = self.best_streak.max(self.streak);
            let shooter = round.winner.filter(|_| self.category.is_two_players()).unwrap_or(counted);
            self.trend.add(Outcome { winner: round.winner, plays: round.plays[shooter] });
            // A resignation says nothing of how many plays a win takes.
            if round.ending != Ending::Resigned && round.winner == Some(shooter) {
                self.add_finish(round.plays[shooter], game);
            }
        }
    }

    fn add_finish(&mut self, plays: usize, game: &Digest) {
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

fn score(records: &[&Record]) -> String {
    let wins: usize = records.iter().map(|record| record.wins).sum();
    let losses: usize = records.iter().map(|record| record.losses).sum();
    format!("You {wins}, Computer {losses}")
}

/// One record for each category that has a result, in the menu's order.
pub(crate) fn tally<'a>(games: impl IntoIterator<Item = &'a Digest>) -> Vec<Record> {
    let counts = |game: &&Digest| !game.rounds.is_empty() && game.category.opponent != Seat::Bot;
    let mut games: Vec<&Digest> = games.into_iter().filter(counts).collect();
    games.sort_by_key(|game| game.last_played_unix_ms);
    let mut records: Vec<Record> = Vec::new();
    // Comparing rules is slow, so each shared category is looked for only once.
    let mut places: HashMap<*const Category, usize> = HashMap::new();
    for game in games {
        let place = *places.entry(Arc::as_ptr(&game.category)).or_insert_with(|| {
            records.iter().position(|record| record.category == *game.category).unwrap_or(records.len())
        });
        if place == records.len() {
            records.push(Record::new(&game.category));
        }
        records[place].add(game);
    }
    records.sort_by_cached_key(|record| record.category.rank());
    records
}

#[cfg(test)]
mod tests;
