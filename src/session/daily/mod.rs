//! The daily challenge: one Classic fleet to hunt on each date, the same for everyone.

mod result;
mod streak;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::{bail, ensure};
use chrono::format::ParseErrorKind;
use chrono::{Datelike, NaiveDate};

pub(crate) use self::result::DailyResult;
pub(crate) use self::streak::Streak;
use super::{GameMeta, Moment, Seats, Session};
use crate::engine::{Game, Move, Play, RuleFile, Rules, SeededRng, Setup, Side, Stream, draw_fleet};
use crate::text::quoted;

/// One attempt at the daily challenge of a date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Daily {
    pub date: NaiveDate,
    pub attempt: Attempt,
}

/// Whether an attempt at a daily challenge counts, or is only practice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Attempt {
    /// The one attempt that counts, begun on the date itself.
    Counted,
    /// Begun on a later date, as practice.
    Late,
}

impl Daily {
    pub(crate) fn of_today(today: NaiveDate) -> Self {
        Self { date: today, attempt: Attempt::Counted }
    }

    /// The attempt at the challenge of `date` that would begin `today`. A future date is refused.
    pub(crate) fn on(date: NaiveDate, today: NaiveDate) -> anyhow::Result<Self> {
        ensure!(date <= today, "{date} has not come yet: today is {today}");
        let attempt = if date == today { Attempt::Counted } else { Attempt::Late };
        Ok(Self { date, attempt })
    }

    pub(crate) fn start(self, now: Moment) -> Session {
        let meta = GameMeta { daily: Some(self), started_unix_ms: now.unix_ms, ..GameMeta::default() };
        Session::restore(self.game(), meta, Duration::ZERO)
    }

    /// The challenge's game, ready for its first shot. The fleet is drawn on a stream of its own, so that nobody
    /// can repeat it with `play --seed` and look at the key.
    fn game(self) -> Game {
        let setup = Setup::new(&rules(), self.seed());
        let mut rng = SeededRng::new(setup.seed, Stream::Daily, 0);
        let fleet = draw_fleet(&setup.rules, setup.size, &mut rng).unwrap_or_default();
        let mut game = Game::new(setup);
        let placed = game.apply_move(Move::Place(fleet));
        let ready = game.apply_move(Move::Ready);
        debug_assert!(placed.is_ok() && ready.is_ok(), "the Classic fleet always fits");
        game
    }

    /// The challenge's seed, which is the date's digits, such as 20261225.
    fn seed(self) -> u64 {
        u64::from(self.date.year().unsigned_abs() * 10_000 + self.date.month() * 100 + self.date.day())
    }
}

/// The challenge's rules: Classic, with the player alone firing.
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
            bail!("the calendar has no day {}; the order is year, month, day", quoted(text))
        }
        _ => bail!("{} is not a date in the form YYYY-MM-DD, such as 2026-01-31", quoted(text)),
    }
}

/// Refuses a stored game that claims to be a daily challenge, and is not.
pub(crate) fn check(session: &Session) -> anyhow::Result<()> {
    let Some(daily) = session.meta.daily else { return Ok(()) };
    let real = daily.game();
    let has_same_rules = *session.seats() == Seats::Solo
        && session.rules().plays_like(real.rules())
        && session.game.size() == real.size();
    ensure!(has_same_rules, "these are not the rules of the daily challenge");
    let has_same_fleet = session.game.fleet_of(Side::Opponent) == real.fleet_of(Side::Opponent);
    ensure!(has_same_fleet, "this is not the fleet of {}", daily.date);
    ensure!(!session.is_assisted(), "the daily challenge has no aids");
    Ok(())
}
