//! Daily challenges at each stage, for the tests of every later layer.

use super::*;
use crate::engine::{Action, Cell};
use crate::session::testing::at;

pub(crate) fn date(text: &str) -> NaiveDate {
    parse_date(text).unwrap()
}

/// The cells of the fleet, ship by ship.
pub(crate) fn ship_cells(session: &Session) -> Vec<Cell> {
    session.game().fleet_of(Side::Opponent).iter().flat_map(|ship| ship.iter()).collect()
}

/// The game after `misses` misses, and then `hits` hits. The seventeenth hit wins.
pub(crate) fn after_shots(mut session: Session, misses: usize, hits: usize) -> Session {
    let ships = ship_cells(&session);
    let targets = session.game().chart(Side::Player).targets();
    let water = targets.iter().filter(|cell| !ships.contains(cell));
    for cell in water.take(misses).chain(ships.iter().copied().take(hits)) {
        session.act(Action::Fire(vec![cell]), at(0)).unwrap();
    }
    session
}

pub(crate) fn given_up(session: Session) -> Session {
    let mut session = after_shots(session, 2, 1);
    session.act(Action::Resign(Side::Player), at(0)).unwrap();
    session
}
