//! Every sentence that both front ends say. A front end adds only what is its own: its prompts and its keys.
//!
//! A function here is named for the words that it returns. A shot is worded in [`shots`], and an ending in [`ending`].

pub(crate) mod campaign;
pub(crate) mod daily;
pub(crate) mod ending;
pub(crate) mod friend;
mod game;
pub(crate) mod nemesis;
mod notices;
pub(crate) mod records;
pub(crate) mod review;
pub(crate) mod rounds;
mod rules;
pub(crate) mod shots;
pub(crate) mod weapons;

pub(crate) use self::ending::{Mood, Verdict, WinDifficulty, result_line, verdict};
pub(crate) use self::game::{heading, score_line, title_of};
pub(crate) use self::notices::{farewell, invalid, notice};
pub(crate) use self::rules::{describe_rules, level_blurb, outline, ship_group};
