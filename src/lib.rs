//! Battleship for the terminal.
//!
//! [`run`] is the whole program. [`engine`] lets another program play a game, and [`odds`] tells it where ships
//! can be.

mod analysis;
mod arena;
mod cli;
mod computer;
pub mod engine;
mod fair_play;
mod live;
mod narration;
mod net;
pub mod odds;
mod plain;
mod session;
mod storage;
mod system;
mod text;
mod tui;

pub use cli::run;

/// Runs the example in the manual as a doc test.
#[cfg(doctest)]
#[doc = include_str!("../docs/how-it-works.md")]
struct HowItWorks;
