//! Matches between programs: the bot protocol from both ends, the bots' processes, and the referee.

mod bot;
mod bot_game;
mod computer;
mod process;
mod process_tree;
mod protocol;
mod referee;
mod serve;
mod thinking;

pub(crate) use self::bot::{Bot, CannotStart};
pub(crate) use self::computer::Computer;
pub(crate) use self::process::Launch;
pub(crate) use self::referee::{Contestant, Forfeit, Played, play};
pub(crate) use self::serve::serve;
pub(crate) use self::thinking::Thinking;
