//! Battleship for the terminal.

mod computer;
pub mod engine;
mod text;
