//! The break after a round that ran out of missiles.

use crate::engine::{Play, Side};
use crate::session::Session;
use crate::text::counted;

/// Why the round ended, and how near it came: `The computer is out of missiles, 3 hits short.`
pub(crate) fn shortfall(session: &Session) -> String {
    let hits = session.game().chart(session.counted_shooter(Side::Player)).hits().len();
    let short = counted(session.rules().fleet_area() - hits, "hit");
    match session.rules().play() {
        Play::Defend => format!("The computer is out of missiles, {short} short."),
        Play::Hunt | Play::Duel => format!("You are out of missiles, {short} short."),
    }
}

/// The computer's wish to go on, where it is the one that fires.
pub(crate) fn request(session: &Session) -> Option<&'static str> {
    session.is_defence().then_some("The computer chooses to play again on the same board.")
}

/// The question that ends the break, for a front end that has no room for the [`request`].
pub(crate) fn question(session: &Session) -> &'static str {
    if session.is_defence() { "Let it play on?" } else { "Play on?" }
}
