//! What can be worked out from games: records, stars, reviews, replays, trials, and the odds for a list of shots.

mod assist;
mod campaign;
pub(crate) mod profile;
pub(crate) mod records;
mod replay;
pub(crate) mod review;
pub(crate) mod shot_list;
pub(crate) mod trial;

pub(crate) use self::assist::{Assistant, Reply};
pub(crate) use self::campaign::CampaignProgress;
pub(crate) use self::records::histogram::bins;
pub(crate) use self::records::{
    Achievements, Category, Discard, GameIdentity, GameSummary, NewBest, Promotion, Record, RoundResult,
    UnrankedReason,
};
pub(crate) use self::replay::Replay;
