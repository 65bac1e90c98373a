//! The campaign, line by line: the list of missions, and the start of one.

use super::commands::{HOW_TO_GET_HELP, weapon_usages};
use super::{Console, Plain, Stop, play};
use crate::live::LiveGame;
use crate::narration::campaign::{self, CHAPTERS, MISSIONS_IN_CHAPTER};
use crate::narration::outline;
use crate::session::Seed;
use crate::session::campaign::{MAX_STARS, MISSION_COUNT, Mission};
use crate::storage::Library;
use crate::system;
use crate::text::{joined, menu_choice, tidy};

/// Lists the missions and plays the one that is picked, until the player is done.
pub(super) fn pick_and_play(plain: &mut Plain) -> Result<(), Stop> {
    loop {
        let library = plain.dependencies.storage.games().all();
        library.errors.iter().for_each(system::warn);
        list(plain, &library)?;
        let mission = pick(&mut plain.console, &library)?;
        match library
            .unfinished_attempt(mission.number())
            .map(|path| plain.dependencies.storage.games().claim(path))
        {
            Some(Ok((session, file))) => plain.continue_game(session, file)?,
            Some(Err(error)) => plain.console.say(error)?,
            None => play_mission(plain, mission, (plain.dependencies.draw_seed)())?,
        }
    }
}

pub(super) fn play_mission(plain: &mut Plain, mission: &Mission, seed: Seed) -> Result<(), Stop> {
    let rules = &mission.rules;
    let session = mission.start(seed, (plain.dependencies.clock)());
    let mut lines =
        vec![format!("{}. {}.", campaign::heading(rules, mission.number()), campaign::kind(mission))];
    lines.extend(campaign::briefing(&session));
    lines.extend(outline(rules, None).summary());
    lines.extend(weapon_usages(rules));
    if plain.settings.brief {
        lines.push(format!("Land: {}.", joined(rules.land().iter(), ", ")));
    }
    plain.console.say(lines.join("\n"))?;
    plain.console.say(HOW_TO_GET_HELP)?;
    play::play(plain, LiveGame::start(plain.dependencies.clone(), session))
}

/// Lists the missions by chapter. Brief mode leaves out those that are not open, which are tiring to hear.
fn list(plain: &mut Plain, library: &Library) -> Result<(), Stop> {
    let progress = library.campaign();
    plain.console.say(format!("Campaign: {}.", campaign::total(&progress)))?;
    for (number, mission) in (1..).zip(Mission::all()) {
        if plain.settings.brief && !progress.is_open(number) {
            continue;
        }
        if (number - 1) % MISSIONS_IN_CHAPTER == 0 {
            plain.console.say(CHAPTERS[(number - 1) / MISSIONS_IN_CHAPTER])?;
        }
        let state = match progress.stars(number) {
            0 if progress.is_open(number) => "open".into(),
            0 => "not open yet".into(),
            stars => format!("{stars} of {MAX_STARS} stars"),
        };
        let attempt = library.unfinished_attempt(number).map_or("", |_| ", with an unfinished attempt");
        plain.console.say(format!("{number}. {}: {state}{attempt}", mission.rules.title()))?;
    }
    Ok(())
}

/// Asks for an open mission, by its number or its title.
fn pick(console: &mut Console, library: &Library) -> Result<&'static Mission, Stop> {
    let progress = library.campaign();
    let suggested = library.suggested_mission().number();
    let titles: Vec<&str> = Mission::all().iter().map(|mission| mission.rules.title()).collect();
    loop {
        let answer = console.ask(&format!("Mission (1 to {MISSION_COUNT}) [{suggested}]:"))?;
        let index = match tidy(&answer).as_str() {
            "" => Some(suggested - 1),
            title => menu_choice(&answer, &titles).or(titles.iter().position(|known| tidy(known) == title)),
        };
        match index.map(|index| (index, campaign::why_closed(&progress, index + 1))) {
            Some((index, None)) => return Ok(&Mission::all()[index]),
            Some((_, Some(reason))) => console.say(reason)?,
            None => console.say("Type a number from the list to play that mission, or quit to leave.")?,
        }
    }
}
