//! Records. They are worked out from the stored games each time, so there is no tally to damage.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{Moment, Seat, Session};
use crate::engine::{Ending, Level, Play, Round, Rules, Side, Size};
use crate::text::counted;

/// What games must share for their results to be compared.
#[derive(Clone, Debug)]
pub(crate) struct Category {
    pub rules: Rules,
    pub size: Size,
    pub level: Option<Level>,
    pub opponent: Seat,
    pub assisted: bool,
}

impl PartialEq for Category {
    fn eq(&self, other: &Self) -> bool {
        (self.size, self.opponent, self.assisted) == (other.size, other.opponent, other.assisted)
            && self.level == other.level
            && self.rules.name() == other.rules.name()
            && self.rules.plays_like(&other.rules)
    }
}

impl Category {
    pub(crate) fn is_two_players(&self) -> bool {
        self.opponent == Seat::Person
    }

    /// Whether these are other rules than the built-in ones of their name.
    pub(crate) fn is_house_rules(&self) -> bool {
        !Rules::built_in(self.rules.name())
            .is_some_and(|known| known.plays_like(&self.rules) && known.sizes().contains(&self.size))
    }

    pub(crate) fn label(&self) -> String {
        let house_rules = self.is_house_rules();
        let mut parts = vec![self.rules.title().to_owned()];
        parts.extend(
            (house_rules && Rules::built_in(self.rules.name()).is_some()).then(|| "house rules".into()),
        );
        parts.extend((house_rules || self.rules.sizes().len() > 1).then(|| self.size.to_string()));
        parts.extend(self.level.as_ref().map(|level| level.title.clone()));
        parts.extend(self.is_two_players().then(|| "two players".into()));
        parts.extend(self.assisted.then(|| "with key or tips".into()));
        parts.join(", ")
    }

    /// The menu's order.
    fn rank(&self) -> impl Ord + use<> {
        let built_in = Rules::all_built_in().position(|known| known.name() == self.rules.name());
        let level = self.rules.levels().iter().position(|level| Some(level) == self.level.as_ref());
        let rules = (built_in.unwrap_or(usize::MAX), self.rules.name().to_owned(), self.is_house_rules());
        (rules, self.size, self.opponent, level, self.assisted)
    }
}

/// As much of one game as lists and records need.
#[derive(Clone, Debug)]
pub(crate) struct Digest {
    pub category: Category,
    pub seed_chosen: bool,
    pub rounds: Vec<Round>,
    pub finished: bool,
    pub plays: usize,
    pub elapsed: Duration,
    pub last_played_unix_ms: u64,
}

impl Session {
    /// `now` is when it was last played.
    pub(crate) fn digest(&self, now: Moment) -> Digest {
        Digest {
            category: Category {
                rules: self.rules().clone(),
                size: self.game.size(),
                level: self.level().cloned(),
                opponent: self.seats().opponent(),
                assisted: self.is_assisted(),
            },
            seed_chosen: self.facts.seed_chosen,
            rounds: self.game.rounds().to_vec(),
            finished: self.game.is_over(),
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
}

impl Record {
    fn new(category: Category) -> Self {
        let histogram = BTreeMap::new();
        Self {
            category,
            games: 0,
            wins: 0,
            losses: 0,
            streak: 0,
            best_streak: 0,
            best_plays: None,
            best_time: None,
            histogram,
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

    /// Each figure with its label, as both front ends show them. A lifetime score takes in `all` levels.
    pub(crate) fn figures(&self, all: &[Self]) -> Vec<(&'static str, String)> {
        let or_none = |figure: Option<String>| figure.unwrap_or_else(|| "-".into());
        let best = or_none(self.best_plays.map(|plays| plays.to_string()));
        let mean = or_none(self.mean_plays().map(|mean| format!("{mean:.1}")));
        let mut figures = vec![
            (if self.is_defence() { "Rounds" } else { "Games" }, self.games.to_string()),
            (if self.category.is_two_players() { "Player 1 wins" } else { "Wins" }, self.wins.to_string()),
            match self.category.is_two_players() {
                true => ("Player 2 wins", self.losses.to_string()),
                false => ("Streak", format!("{} (best {})", self.streak, self.best_streak)),
            },
        ];
        if self.is_defence() {
            let levels = || all.iter().filter(|other| other.category.rules.plays_like(&self.category.rules));
            let (wins, losses) =
                levels().fold((0, 0), |(wins, losses), level| (wins + level.wins, losses + level.losses));
            let lifetime = format!("You {wins}, Computer {losses}");
            figures.extend([("Most moves", best), ("Mean moves", mean), ("Lifetime score", lifetime)]);
        } else {
            let time = or_none(
                self.best_time.map(|time| format!("{}:{:02} min", time.as_secs() / 60, time.as_secs() % 60)),
            );
            figures.extend([("Best plays", best), ("Mean plays", mean), ("Best time", time)]);
        }
        figures
    }

    fn add(&mut self, game: &Digest) {
        let counted = if self.is_defence() { Side::Opponent } else { Side::Player };
        for round in &game.rounds {
            let won = round.winner == Some(Side::Player);
            self.games += 1;
            self.wins += usize::from(won);
            self.losses += usize::from(round.winner == Some(Side::Opponent));
            self.streak = if won { self.streak + 1 } else { 0 };
            self.best_streak = self.best_streak.max(self.streak);
            // A resignation says nothing of how many plays a win takes.
            if round.ending != Ending::Resigned
                && let Some(winner) =
                    round.winner.filter(|&side| side == counted || self.category.is_two_players())
            {
                self.add_finish(round.plays[winner], game);
            }
        }
    }

    fn add_finish(&mut self, plays: usize, game: &Digest) {
        *self.histogram.entry(plays).or_default() += 1;
        if game.seed_chosen || self.category.assisted {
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

/// One record for each category that has a result, in the menu's order.
pub(crate) fn tally<'a>(games: impl IntoIterator<Item = &'a Digest>) -> Vec<Record> {
    let counts = |game: &&Digest| !game.rounds.is_empty() && game.category.opponent != Seat::Bot;
    let mut games: Vec<&Digest> = games.into_iter().filter(counts).collect();
    games.sort_by_key(|game| game.last_played_unix_ms);
    let mut records: Vec<Record> = Vec::new();
    for game in games {
        let known = records.iter().position(|record| record.category == game.category);
        let index = known.unwrap_or(records.len());
        records.extend(known.is_none().then(|| Record::new(game.category.clone())));
        records[index].add(game);
    }
    records.sort_by_cached_key(|record| record.category.rank());
    records
}

/// The celebration that `game` has earned by beating `others`.
pub(crate) fn new_bests<'a>(game: &Digest, others: impl IntoIterator<Item = &'a Digest>) -> Option<String> {
    let rivals = others.into_iter().filter(|other| other.category == game.category);
    let before = tally(rivals).pop().unwrap_or_else(|| Record::new(game.category.clone()));
    let mut after = before.clone();
    after.add(game);
    let plays = after.best_plays.filter(|_| after.best_plays != before.best_plays);
    match plays.filter(|_| !game.category.is_two_players()) {
        Some(moves) if after.is_defence() => Some(format!("New best: lasted {}!", counted(moves, "move"))),
        Some(plays) => Some(format!("New best: {}!", counted(plays, "play"))),
        None => (after.best_time != before.best_time && !game.category.is_two_players())
            .then(|| "New best time!".into()),
    }
}
