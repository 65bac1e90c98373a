//! Every sentence that both front ends say. A front end adds only what is its own: its prompts and its keys.

pub(crate) mod daily;
mod game;
pub(crate) mod records;
pub(crate) mod review;
mod rules;
mod verdict;

pub(crate) use self::game::{accuracy_line, heading, report, score_line, title_of};
pub(crate) use self::rules::{briefing, level_blurb, outline};
pub(crate) use self::verdict::{Feat, Mood, Summary, Verdict, fairness_line, verdict};
