//! Battleship for the terminal.
//!
//! [`run`] is the whole program. [`engine`] lets another program play a game.

mod cli;
mod computer;
pub mod engine;
pub mod odds;
mod plain;
mod session;
mod storage;
mod system;
mod text;
mod tui;

pub use cli::run;
