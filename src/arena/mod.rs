//! Matches between programs: the bot protocol from both ends, the bots' processes, and the referee.

mod bot;
mod bot_game;
mod computer;
mod decision_times;
mod process;
mod process_tree;
mod protocol;
mod referee;
mod serve;

pub(crate) use self::bot::{Bot, StartError};
pub(crate) use self::computer::Computer;
pub(crate) use self::decision_times::DecisionTimes;
pub(crate) use self::process::BotConfig;
pub(crate) use self::referee::{Contestant, Forfeit, PlayedGame, play};
pub(crate) use self::serve::serve;
