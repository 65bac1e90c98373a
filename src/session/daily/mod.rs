//! The daily challenge: one Classic fleet to hunt on each date, the same for everyone.

mod result;
mod streak;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::{anyhow, bail};
use chrono::format::ParseErrorKind;
use chrono::{Datelike, NaiveDate};

pub(crate) use self::result::DailyResult;
pub(crate) use self::streak::Streak;
use super::{GameMeta, Moment, Seats, Session};
use crate::engine::{Game, Move, Play, RuleFile, Rules, SeededRng, Setup, Side, Stream, draw_fleet};
use crate::text::quoted;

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
    pub(crate) fn on(date: NaiveDate, today: NaiveDate) -> anyhow::Result<Self> {
        if date > today {
            bail!("{date} has not come yet: today is {today}");
        }
        Ok(Self { date, attempt: if date == today { Attempt::Counted } else { Attempt::Late } })
    }

    pub(crate) fn start(self, now: Moment) -> Session {
        let meta = GameMeta { daily: Some(self), started_unix_ms: now.unix_ms, ..GameMeta::default() };
        Session::restore(self.game(), meta, Duration::ZERO)
    }

    /// The fleet is drawn on a stream of its own, so no `play --seed` repeats it with the key at hand.
    fn game(self) -> Game {
        let setup = Setup::new(&rules(), self.seed());
        let fleet = draw_fleet(&setup.rules, setup.size, &mut SeededRng::new(setup.seed, Stream::Daily, 0));
        let mut game = Game::new(setup);
        let placed =
            game.apply_move(Move::Place(fleet.unwrap_or_default())).and(game.apply_move(Move::Ready));
        debug_assert!(placed.is_ok(), "the Classic fleet always fits");
        game
    }

    /// The date's digits, such as 20261225.
    fn seed(self) -> u64 {
        u64::from(self.date.year().unsigned_abs() * 10_000 + self.date.month() * 100 + self.date.day())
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
pub(crate) fn parse_date(text: &str) -> anyhow::Result<NaiveDate> {
    let has_form = text.split('-').map(str::len).eq([4, 2, 2]);
    match text.parse::<NaiveDate>() {
        Ok(date) if has_form && date.to_string() == text => Ok(date),
        Err(error) if has_form && error.kind() == ParseErrorKind::OutOfRange => {
            Err(anyhow!("the calendar has no day {}; the order is year, month, day", quoted(text)))
        }
        _ => Err(anyhow!("{} is not a date in the form YYYY-MM-DD, such as 2026-01-31", quoted(text))),
    }
}

/// Refuses a stored game that claims to be a daily challenge, and is not.
pub(crate) fn check(session: &Session) -> anyhow::Result<()> {
    let Some(daily) = session.meta.daily else { return Ok(()) };
    let real = daily.game();
    if *session.seats() != Seats::Solo
        || !session.rules().plays_like(real.rules())
        || session.game.size() != real.size()
    {
        Err(anyhow!("these are not the rules of the daily challenge"))
    } else if session.game.fleet_of(Side::Opponent) != real.fleet_of(Side::Opponent) {
        Err(anyhow!("this is not the fleet of {}", daily.date))
    } else if session.is_assisted() {
        Err(anyhow!("the daily challenge has no aids"))
    } else {
        Ok(())
    }
}
