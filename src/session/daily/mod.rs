//! The daily challenge: one Classic fleet to hunt on each date, the same for everyone.

mod result;
mod streak;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

use std::time::Duration;

use chrono::format::ParseErrorKind;
use chrono::{Datelike, NaiveDate};

pub(crate) use self::result::DailyResult;
pub(crate) use self::streak::Streak;
use super::trial::fleet_of;
use super::{Facts, Moment, Seats, Session};
use crate::engine::{Action, Chance, Game, Move, Play, RuleFile, Rules, Setup, Side, Stream, draw_fleet};
use crate::text::{counted, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Daily {
    pub date: NaiveDate,
    pub attempt: Attempt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Attempt {
    /// The only one, begun on the date itself.
    Counted,
    /// Begun on a later date, as practice.
    Late,
}

impl Daily {
    pub(crate) fn of_today(today: NaiveDate) -> Self {
        Self { date: today, attempt: Attempt::Counted }
    }

    /// What asking for `date` comes to.
    pub(crate) fn on(date: NaiveDate, today: NaiveDate) -> Result<Self, String> {
        if date > today {
            return Err(format!("{date} has not come yet: today is {today}"));
        }
        Ok(Self { date, attempt: if date == today { Attempt::Counted } else { Attempt::Late } })
    }

    pub(crate) fn start(self, now: Moment) -> Session {
        let facts = Facts { daily: Some(self), started_unix_ms: now.unix_ms, ..Facts::default() };
        Session::restore(self.game(), facts, Duration::ZERO)
    }

    /// The fleet is drawn on a stream of its own, so no `play --seed` repeats it with the key at hand.
    fn game(self) -> Game {
        let setup = Setup::new(&rules(), self.seed());
        let fleet = draw_fleet(&setup.rules, setup.size, &mut Chance::new(setup.seed, Stream::Daily, 0));
        let mut game = Game::new(setup);
        let placed = game.commit(Move::Place(fleet.unwrap_or_default())).and(game.commit(Move::Ready));
        debug_assert!(placed.is_ok(), "the Classic fleet always fits");
        game
    }

    /// The date's digits, such as 20261225.
    fn seed(self) -> u64 {
        u64::from(self.date.year().unsigned_abs() * 10_000 + self.date.month() * 100 + self.date.day())
    }

    pub(crate) fn heading(self) -> String {
        match self.attempt {
            Attempt::Counted => format!("Daily {}", self.date),
            Attempt::Late => format!("Daily {}, practice", self.date),
        }
    }

    /// What sets it apart from any other hunt.
    pub(crate) fn terms(self) -> &'static str {
        match self.attempt {
            Attempt::Counted => "Everyone hunts this fleet today: one attempt, no aids.",
            Attempt::Late => "A past date is practice: no aids, and no streak.",
        }
    }
}

/// Classic, with the player alone firing.
fn rules() -> Rules {
    let classic = Rules::built_in("classic").expect("Classic is built in");
    let file = RuleFile {
        name: "daily".into(),
        title: "Daily challenge".into(),
        summary: String::new(),
        play: Play::Hunt,
        ..classic.file().clone()
    };
    Rules::new(file).expect("a duel's fleet can be hunted")
}

/// Reads exactly `YYYY-MM-DD`: a looser form would take 25-12-26 for a date in the year 25.
pub(crate) fn parse_date(text: &str) -> Result<NaiveDate, String> {
    let has_form = text.split('-').map(str::len).eq([4, 2, 2]);
    match text.parse::<NaiveDate>() {
        Ok(date) if has_form && date.to_string() == text => Ok(date),
        Err(error) if has_form && error.kind() == ParseErrorKind::OutOfRange => {
            Err(format!("the calendar has no day {}; the order is year, month, day", quoted(text)))
        }
        _ => Err(format!("{} is not a date in the form YYYY-MM-DD, such as 2026-01-31", quoted(text))),
    }
}

/// How today's challenge stands, given the attempt at it so far.
pub(crate) fn progress(attempt: Option<&Session>) -> String {
    let Some(session) = attempt else { return "Today's fleet, the same for everyone".into() };
    let shots = counted(session.game.plays(Side::Player), "shot");
    if session.has_player_won() {
        format!("Done for today, in {shots}")
    } else if session.game.is_over() {
        "Given up for today".into()
    } else {
        format!("Under way: {shots} so far")
    }
}

impl Session {
    pub(crate) fn daily(&self) -> Option<Daily> {
        self.facts.daily
    }

    pub(crate) fn daily_attempt(&self) -> Option<Attempt> {
        self.facts.daily.map(|daily| daily.attempt)
    }

    /// Whether another game like this one may follow it, or take its place.
    pub(crate) fn can_start_again(&self) -> bool {
        self.facts.daily.is_none()
    }

    /// Resigns an attempt that counts, and says whether it did. Dropping it would grant a second.
    pub(crate) fn give_up_counted_attempt(&mut self, now: Moment) -> bool {
        self.daily_attempt() == Some(Attempt::Counted) && self.act(Action::Resign(Side::Player), now).is_ok()
    }

    pub(crate) fn has_player_won(&self) -> bool {
        self.game.is_over() && self.score()[Side::Player] > 0
    }

    /// Refuses a stored game that claims to be a daily challenge, and is not.
    pub(crate) fn check_daily(&self) -> Result<(), String> {
        let Some(daily) = self.facts.daily else { return Ok(()) };
        let real = daily.game();
        if *self.seats() != Seats::Solo
            || !self.rules().plays_like(real.rules())
            || self.game.size() != real.size()
        {
            Err("these are not the rules of the daily challenge".into())
        } else if fleet_of(&self.game, Side::Opponent) != fleet_of(&real, Side::Opponent) {
            Err(format!("this is not the fleet of {}", daily.date))
        } else if self.is_assisted() {
            Err("the daily challenge has no aids".into())
        } else {
            Ok(())
        }
    }
}
