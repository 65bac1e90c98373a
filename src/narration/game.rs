//! A game under way: its heading, score and accuracy, and the names of its sides.

use super::{campaign, daily};
use crate::engine::{Play, Side};
use crate::session::{Seat, Seats, Session};

/// A game's heading: the rule set, then the level or the opponent. A daily challenge and a mission have their own.
pub(crate) fn heading(session: &Session) -> String {
    if let Some(daily) = session.daily() {
        return daily::heading(daily);
    }
    if let Some(terms) = session.mission() {
        return campaign::heading(session.rules(), terms.number);
    }
    let against = format!("against {}", session.name_of(Side::Opponent));
    let mut parts = vec![session.rules().title()];
    parts.extend(session.level().map(|level| level.title.as_str()));
    match session.seats() {
        Seats::Solo => {}
        Seats::Shared(..) => parts.push("two players"),
        Seats::Bots(_) => parts.push("arena"),
        Seats::Remote(_) => parts.push(&against),
    }
    if session.is_retry() {
        parts.push("practice");
    }
    parts.join(", ")
}

/// The rounds that each side has won, as in `You 2, Computer 1`.
pub(crate) fn score_line<'a>(session: &Session, name: impl Fn(Side) -> &'a str) -> String {
    // A chosen name may end in a number, so a colon separates it from the score.
    let colon = if *session.seats() == Seats::Solo { "" } else { ":" };
    Side::BOTH.map(|side| format!("{}{colon} {}", name(side), session.score()[side])).join(", ")
}

/// The share of each shooter's shots that hit, as in `You 38%, Computer 30%`.
pub(super) fn accuracy_line<'a>(session: &Session, name: impl Fn(Side) -> &'a str) -> String {
    let shooters = Side::BOTH.into_iter().filter(|&side| session.rules().fires(side));
    let shares = shooters.map(|side| {
        let hits = session.game().chart(side).hits().len();
        let shots = session.game().chart(side).shots().len().max(1);
        let share = 100.0 * hits as f64 / shots as f64;
        match session.rules().play() {
            Play::Duel => format!("{} {share:.0}%", name(side)),
            Play::Hunt | Play::Defend => format!("{share:.0}%"),
        }
    });
    shares.collect::<Vec<_>>().join(", ")
}

/// A side's name on the screen. In a solo duel or a mission the computer is named after its level, such as Admiral,
/// unless the rule set has levels of its own.
pub(crate) fn title_of(session: &Session, side: Side) -> &str {
    let has_rank = session.seats().at(side) == Seat::Computer
        && (session.rules().play() == Play::Duel || session.mission().is_some())
        && !session.rules().has_own_levels();
    match session.level() {
        Some(level) if has_rank && *session.seats() == Seats::Solo => &level.title,
        _ => session.name_of(side),
    }
}
