//! The rules of the game, with no terminal, file, clock or ambient randomness.
//!
//! A [`Game`] keeps two matrices for each board: the hidden one that holds the ships, and the visible
//! [`Chart`] of answers. An [`Action`] goes in, and either [`Event`]s come out or a [`Refusal`] that changed
//! nothing.

mod action;
mod cell;
mod cell_set;
mod chart;
mod draft;
mod fleet;
mod game;
mod layout;
mod notation;
mod order_notation;
mod packing;
mod refusal;
mod rng;
mod rules;
mod setup;
mod shape;
mod view;
mod weapon;

pub use action::{Action, Event, Phase, Side};
pub(crate) use action::{BySide, Move, Round, RoundEnd};
pub use cell::{Cell, Size};
pub(crate) use cell_set::CellSet;
pub use chart::{Answer, Chart, Shot};
pub(crate) use draft::Draft;
pub use game::Game;
pub(crate) use game::Readiness;
pub(crate) use layout::draw_fleet;
pub use refusal::Refusal;
pub(crate) use rng::{SeededRng, Stream};
pub(crate) use rules::{
    Level, Marks, PlacementRule, Play, Rematch, RuleFile, ShipEntry, ShipType, Skill, Turn, WeaponEntry,
};
pub use rules::{Rules, RulesError, ShipKind};
pub use setup::Setup;
pub use shape::Heading;
pub(crate) use shape::Shape;
pub use view::{BoardView, Tile};
pub(crate) use weapon::{Loadout, MAX_CHARGES, Pattern, Weapon};
pub use weapon::{Order, WeaponKind};

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
