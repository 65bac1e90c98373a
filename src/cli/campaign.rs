//! `campaign`: the missions, to play or as JSON.

use anyhow::{Context, Result, bail};
use serde::Serialize;

use super::args::CampaignArguments;
use super::games::{FrontEnd, continue_game, plain_front_end};
use super::print_json;
use crate::analysis::CampaignProgress;
use crate::narration::campaign::why_closed;
use crate::session::Seed;
use crate::session::campaign::{MISSION_COUNT, Mission};
use crate::storage::{Library, Storage};
use crate::system;
use crate::tui::{self, Opening};

/// The output of `--json`.
#[derive(Serialize)]
struct CampaignJson {
    missions: Vec<MissionJson>,
}

#[derive(Serialize)]
struct MissionJson {
    number: usize,
    title: &'static str,
    stars: usize,
    open: bool,
}

pub(super) fn parse_mission(text: &str) -> Result<&'static Mission> {
    let mission = text.trim().parse().ok().and_then(Mission::numbered);
    mission.with_context(|| format!("the missions are numbered 1 to {MISSION_COUNT}"))
}

pub(super) fn run(storage: Storage, front_end: FrontEnd, arguments: &CampaignArguments) -> Result<()> {
    match (arguments.mission, front_end) {
        (Some(mission), _) => play(storage, front_end, mission, arguments.seed),
        (None, _) if arguments.json => print_progress(&read_library(&storage).campaign()),
        (None, FrontEnd::Plain { is_brief }) => Ok(plain_front_end(storage, is_brief).campaign()?),
        (None, FrontEnd::FullScreen) => Ok(tui::run(storage, Opening::Campaign, None)?),
    }
}

/// Continues the unfinished attempt at `mission`, or starts one if there is none or a seed is given.
fn play(storage: Storage, front_end: FrontEnd, mission: &Mission, seed: Option<u64>) -> Result<()> {
    let library = read_library(&storage);
    if let Some(reason) = why_closed(&library.campaign(), mission.number()) {
        bail!(reason);
    }
    if let Some(path) = library.unfinished_attempt(mission.number()).filter(|_| seed.is_none()) {
        let claimed = storage.games().claim(path)?;
        return continue_game(storage, front_end, claimed, None);
    }
    let seed = seed.map_or_else(system::random_seed, |value| Seed { value, chosen: true });
    match front_end {
        FrontEnd::Plain { is_brief } => Ok(plain_front_end(storage, is_brief).mission(mission, seed)?),
        FrontEnd::FullScreen => {
            Ok(tui::run(storage, Opening::Mission(Box::new(mission.start(seed, system::now()))), None)?)
        }
    }
}

/// Reads the stored games, and warns of any that cannot be read.
fn read_library(storage: &Storage) -> Library {
    let library = storage.games().all();
    library.errors.iter().for_each(system::warn);
    library
}

fn print_progress(progress: &CampaignProgress) -> Result<()> {
    let json = |mission: &'static Mission| {
        let number = mission.number();
        MissionJson {
            number,
            title: mission.rules.title(),
            stars: progress.stars(number),
            open: progress.is_open(number),
        }
    };
    print_json(&CampaignJson { missions: Mission::all().iter().map(json).collect() })
}
