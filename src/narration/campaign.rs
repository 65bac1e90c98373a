//! The campaign: its missions, their stars, and its last ending.

use crate::analysis::CampaignProgress;
use crate::engine::{Phase, Play, RoundEnd, Rules, Side};
use crate::session::Session;
use crate::session::campaign::{self, MAX_STARS, MISSION_COUNT, Mission, MissionTerms};
use crate::text::{counted, listed};

pub(crate) const CHAPTERS: [&str; 3] = ["Home waters", "The narrows", "The far sea"];
pub(crate) const MISSIONS_IN_CHAPTER: usize = MISSION_COUNT / CHAPTERS.len();
pub(crate) const COST_OF_AID: &str = "This attempt will then earn no star.";
pub(crate) const EPILOGUE: &str = "Nemesis goes down by the stern, and the far sea is quiet. On the way home the Admiral \
    sends you a proof that it could not be done. The Captain dips a flag in the strait, and the Cadet claims to have \
    taught you everything.";

/// The name of a game of a mission: `The Strait, mission 6`.
pub(crate) fn heading(rules: &Rules, number: usize) -> String {
    format!("{}, mission {number}", rules.title())
}

/// The kind of play and the opponent: `A duel against the Captain`.
pub(crate) fn kind(mission: &Mission) -> String {
    let missiles = mission.rules.missiles().map(|count| counted(count, "missile")).unwrap_or_default();
    let opponent = mission.level.as_ref().map_or("", |level| &level.title);
    match mission.rules.play() {
        Play::Hunt => format!("A hunt with {missiles}"),
        Play::Defend => format!("A defence against {missiles}"),
        Play::Duel if opponent == "Nemesis" => "A duel against Nemesis".into(),
        Play::Duel => format!("A duel against the {opponent}"),
    }
}

/// A [cost](campaign::cost) with its unit: `20 plays`, or `6 hits taken`.
pub(crate) fn cost(rules: &Rules, cost: usize) -> String {
    if rules.play() == Play::Hunt { counted(cost, "play") } else { format!("{} taken", counted(cost, "hit")) }
}

/// What earns each star.
pub(crate) fn targets(rules: &Rules, terms: MissionTerms) -> String {
    format!(
        "A win earns one star. It earns two with at most {}, and three with at most {}.",
        cost(rules, terms.two_stars),
        terms.three_stars
    )
}

/// The briefing and the targets of a game, if it is a mission.
pub(crate) fn briefing(session: &Session) -> Vec<String> {
    let Some(terms) = session.mission() else { return Vec::new() };
    let briefing = Mission::numbered(terms.number).map(|mission| mission.briefing.clone());
    briefing.into_iter().chain([targets(session.rules(), terms)]).collect()
}

/// Why a mission cannot be played yet, if it cannot.
pub(crate) fn why_closed(progress: &CampaignProgress, number: usize) -> Option<String> {
    let wins = progress.wins_to_open(number);
    (wins > 0).then(|| format!("Mission {number} opens after {}.", counted(wins, "more win")))
}

/// The stars of the whole campaign: `7 of 36 stars`.
pub(crate) fn total(progress: &CampaignProgress) -> String {
    format!("{} of {} stars", progress.total_stars(), MISSION_COUNT * MAX_STARS)
}

/// The opponent's last word, if the game is a finished mission.
pub(crate) fn closing_line(session: &Session) -> Option<&'static str> {
    let mission = Mission::numbered(session.mission()?.number)?;
    match session.game().phase() {
        Phase::Over(Some(Side::Player)) => Some(&mission.won),
        Phase::Over(_) => Some(&mission.lost),
        _ => None,
    }
}

/// The stars of a finished mission, and how near the next one was.
pub(crate) fn stars_earned(session: &Session) -> Option<String> {
    let terms = session.mission()?;
    let stars = campaign::stars(session);
    let spent = campaign::cost(session);
    let result = format!("{} for {}", counted(stars, "star"), cost(session.rules(), spent));
    Some(match (stars, terms.target(stars + 1)) {
        (0, _) => format!("No star: {}.", why_no_star(session)),
        (_, Some(target)) => format!("{result}. {} fewer would earn another star.", spent - target),
        (_, None) => format!("{result}."),
    })
}

fn why_no_star(session: &Session) -> String {
    let game = session.game();
    if session.is_assisted() {
        "you used an aid".into()
    } else if session.meta().seed_chosen {
        "you chose the seed".into()
    } else if game.rounds().last().is_some_and(|round| round.ending == RoundEnd::Resigned) {
        "you gave up".into()
    } else if session.is_defence() {
        match game.missiles_left(Side::Opponent) {
            None | Some(0) => "it won with its last missile".into(),
            Some(left) => format!("it had {} to spare", counted(left, "missile")),
        }
    } else {
        let unhit = session.rules().fleet_area() - game.chart(Side::Player).hits().len();
        format!("you were {} short", counted(unhit, "hit"))
    }
}

/// What is left to do after the last mission.
pub(crate) fn what_is_left(progress: &CampaignProgress) -> String {
    let left = match progress.unwon().collect::<Vec<_>>()[..] {
        [] if progress.total_stars() == MISSION_COUNT * MAX_STARS => "It cannot be sailed better.".into(),
        [] => "The rest are there to be earned.".into(),
        ref unwon => format!("Still to be won: mission {}.", listed(unwon, "and")),
    };
    format!("You have {}. {left}", total(progress))
}
