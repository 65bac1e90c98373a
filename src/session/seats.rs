//! Who plays each side.

use anyhow::ensure;

use super::Peer;
use crate::engine::{BySide, Side};
use crate::text::{check_name, slug};

/// Who plays one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Seat {
    Computer,
    /// Someone at this keyboard.
    Person,
    /// A program in an arena match.
    Bot,
    /// A friend on another machine.
    Peer,
}

impl Seat {
    /// Whether, with this opponent, both sides go by name and neither is "you".
    pub(crate) fn names_both_sides(self) -> bool {
        matches!(self, Self::Person | Self::Bot)
    }
}

/// Who plays the two sides of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Seats {
    /// One person, against the computer or a fleet that it hid.
    #[default]
    Solo,
    /// Two people at one keyboard.
    Shared(Names, Secrecy),
    /// Two programs, whose game is over and can only be watched.
    Bots(Names),
    /// One person here, and a friend on another machine.
    Remote(Box<Peer>),
}

/// How two people at one screen keep their fleets from each other, once those are placed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Secrecy {
    /// Each sees their own fleet, and the screen is blank while the keyboard changes hands.
    #[default]
    HandOver,
    /// Both watch throughout, and neither fleet is shown.
    OpenTable,
}

/// What the two sides are called: two different names that are safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Names(BySide<String>);

impl Names {
    pub(crate) fn new(first: &str, second: &str) -> anyhow::Result<Self> {
        let names = [first, second].map(str::trim);
        names.into_iter().try_for_each(check_name)?;
        ensure!(slug(first) != slug(second), "the two names must differ");
        Ok(Self(BySide(names.map(String::from))))
    }

    pub(crate) fn of(&self, side: Side) -> &str {
        &self.0[side]
    }
}

impl Default for Names {
    fn default() -> Self {
        Self(BySide(["Player 1", "Player 2"].map(String::from)))
    }
}

impl Seats {
    /// Two people at one keyboard, with the default names and secrecy.
    pub(crate) fn two_people() -> Self {
        Self::Shared(Names::default(), Secrecy::default())
    }

    pub(crate) fn at(&self, side: Side) -> Seat {
        match (self, side) {
            (Self::Solo, Side::Opponent) => Seat::Computer,
            (Self::Bots(_), _) => Seat::Bot,
            (Self::Remote(_), Side::Opponent) => Seat::Peer,
            (Self::Solo | Self::Remote(_), Side::Player) | (Self::Shared(..), _) => Seat::Person,
        }
    }

    pub(crate) fn opponent(&self) -> Seat {
        self.at(Side::Opponent)
    }

    pub(crate) fn name_of(&self, side: Side) -> &str {
        match (self, side) {
            (Self::Solo | Self::Remote(_), Side::Player) => "You",
            (Self::Remote(peer), Side::Opponent) => &peer.name,
            (Self::Solo, Side::Opponent) => "Computer",
            (Self::Shared(names, _) | Self::Bots(names), _) => names.of(side),
        }
    }
}
