//! The campaign, line by line: the list of missions, and the start of one.

use super::{Console, Plain, Stop, play};
use crate::analysis::CampaignProgress;
use crate::live::LiveGame;
use crate::narration::campaign::{self, CHAPTERS, MISSIONS_IN_CHAPTER};
use crate::narration::outline;
use crate::session::Seed;
use crate::session::campaign::{MAX_STARS, MISSION_COUNT, Mission};
use crate::system;
use crate::text::{menu_choice, tidy};

/// Lists the missions and plays the one that is picked, until the player is done.
pub(super) fn pick_and_play(plain: &mut Plain) -> Result<(), Stop> {
    loop {
        let library = plain.dependencies.storage.games().all();
        library.errors.iter().for_each(system::warn);
        let progress = library.campaign();
        list(&mut plain.console, &progress)?;
        let mission = pick(&mut plain.console, &progress)?;
        play_mission(plain, mission, (plain.dependencies.draw_seed)())?;
    }
}

pub(super) fn play_mission(plain: &mut Plain, mission: &Mission, seed: Seed) -> Result<(), Stop> {
    let session = mission.start(seed, (plain.dependencies.clock)());
    let heading =
        format!("{}. {}.", campaign::heading(&mission.rules, mission.number()), campaign::kind(mission));
    let lines = [vec![heading], campaign::briefing(&session), outline(&mission.rules, None).summary()];
    plain.console.say(lines.concat().join("\n"))?;
    plain.console.say("Type help for the rules, or quit to leave, at any prompt.")?;
    play::play(plain, LiveGame::start(plain.dependencies.clone(), session))
}

fn list(console: &mut Console, progress: &CampaignProgress) -> Result<(), Stop> {
    console.say(format!("Campaign: {}.", campaign::total(progress)))?;
    for (chapter, missions) in CHAPTERS.iter().zip(Mission::all().chunks(MISSIONS_IN_CHAPTER)) {
        console.say(chapter)?;
        for mission in missions {
            let state = match progress.stars(mission.number()) {
                0 if progress.is_open(mission.number()) => "open".into(),
                0 => "not open yet".into(),
                stars => format!("{stars} of {MAX_STARS} stars"),
            };
            console.say(format!("{}. {}: {state}", mission.number(), mission.rules.title()))?;
        }
    }
    Ok(())
}

/// Asks for an open mission, by its number or its title.
fn pick(console: &mut Console, progress: &CampaignProgress) -> Result<&'static Mission, Stop> {
    let titles: Vec<&str> = Mission::all().iter().map(|mission| mission.rules.title()).collect();
    loop {
        let answer = console.ask(&format!("Mission (1 to {MISSION_COUNT}) [{}]:", progress.next()))?;
        let index = match tidy(&answer).as_str() {
            "" => Some(progress.next() - 1),
            title => menu_choice(&answer, &titles).or(titles.iter().position(|known| tidy(known) == title)),
        };
        match index.map(|index| (index, campaign::why_closed(progress, index + 1))) {
            Some((index, None)) => return Ok(&Mission::all()[index]),
            Some((_, Some(reason))) => console.say(reason)?,
            None => console.say("Type a number from the list to play that mission, or quit to leave.")?,
        }
    }
}
