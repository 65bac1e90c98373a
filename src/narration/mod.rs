//! Every sentence that both front ends say. A front end adds only what is its own: its prompts and its keys.

pub(crate) mod daily;
pub(crate) mod friend;
mod game;
pub(crate) mod nemesis;
mod notices;
pub(crate) mod records;
pub(crate) mod review;
pub(crate) mod rounds;
mod rules;
pub(crate) mod shots;
mod verdict;

pub(crate) use self::game::{accuracy_line, heading, score_line, title_of};
pub(crate) use self::notices::{farewell, invalid, notice};
pub(crate) use self::rules::{describe_rules, level_blurb, outline, ship_group};
pub(crate) use self::verdict::{
    Mood, Summary, Verdict, WinDifficulty, fairness_line, final_time, par, par_in_words, result_line, verdict,
};
