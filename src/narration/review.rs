//! The review of a game, as both its screen and its command word it.

use super::title_of;
use crate::analysis::records::has_cleared_own_marks;
use crate::analysis::review::{AdmiralMean, JudgedShot, Review, Score, Tip};
use crate::engine::{Rules, Side, Skill};
use crate::session::{Seat, Seats};
use crate::text::{counted, whole_percent};

/// The least skill that is called sharp.
const SHARP: f64 = 0.85;
/// The least skill that is called fair.
const FAIR: f64 = 0.5;
/// The least luck that is called good or bad, in standard deviations. About one game in four is luckier than this,
/// and one in four as unlucky.
const NOTABLE_LUCK: f64 = 0.67;
/// The most shots that are too few to judge. Early on every cell is nearly as good as the next, so skill is a ratio
/// of two tiny sums.
const TOO_FEW_SHOTS: usize = 10;

/// Said in place of the Admiral's average.
pub(crate) const NO_ADMIRAL_MEAN: &str = "Under these rules the Admiral's average would take too long.";

/// One of a review's figures, with its label and what it means.
pub(crate) struct Finding {
    pub label: &'static str,
    pub value: String,
    pub meaning: String,
}

enum AimRating {
    Sharp,
    Fair,
    Poor,
}

enum LuckRating {
    Good,
    Usual,
    Bad,
}

fn rate_aim(score: &Score) -> Option<AimRating> {
    Some(match score.skill? {
        SHARP.. => AimRating::Sharp,
        FAIR.. => AimRating::Fair,
        _ => AimRating::Poor,
    })
}

fn rate_luck(score: &Score) -> LuckRating {
    let notable = NOTABLE_LUCK * score.luck_spread;
    if score.luck() > notable {
        LuckRating::Good
    } else if score.luck() < -notable {
        LuckRating::Bad
    } else {
        LuckRating::Usual
    }
}

/// Whose shots are reviewed: `Your shots`, or `Ann's shots`.
pub(crate) fn title(review: &Review) -> String {
    match (review.session().seats(), review.shooter()) {
        (Seats::Solo | Seats::Remote(_), Side::Player) => "Your shots".into(),
        _ => format!("{}'s shots", title_of(review.session(), review.shooter())),
    }
}

/// The sentence that says whether skill or luck decided the game.
pub(crate) fn verdict(review: &Review, score: &Score) -> &'static str {
    if review.chart().shots().is_empty() {
        return "No shot was fired, so there is nothing to judge.";
    }
    if review.session().seats().at(review.shooter()) == Seat::Computer
        && review.session().skill() == Skill::Nemesis
    {
        return "Nemesis aims by your habits, so what it knew counts here as luck.";
    }
    if review.shots() <= TOO_FEW_SHOTS && !review.chart().is_fleet_sunk() {
        return "It ended too soon to tell skill from luck.";
    }
    if score.unjudged == review.chart().shots().len() {
        return "The odds could not be worked out, so there is no verdict.";
    }
    if had_seen_the_ships(review) {
        return "The ships had been seen, so skill cannot be told from luck.";
    }
    let has_won =
        review.session().results().last().is_some_and(|round| round.winner == Some(review.shooter()));
    match (rate_aim(score), rate_luck(score)) {
        (Some(aim), luck) if has_won => verdict_on_win(aim, luck),
        (Some(aim), luck) => verdict_on_failure(aim, luck),
        (None, LuckRating::Good) => "It was all luck, and the computer was lucky.",
        (None, LuckRating::Usual) => "It was all luck, and the computer had its fair share.",
        (None, LuckRating::Bad) => "It was all luck, and the computer was unlucky.",
    }
}

fn verdict_on_win(aim: AimRating, luck: LuckRating) -> &'static str {
    match (aim, luck) {
        (AimRating::Sharp, LuckRating::Good) => "It was both: sharp aim, and good luck on top.",
        (AimRating::Sharp, LuckRating::Usual) => "It was skill: sharp aim, with ordinary luck.",
        (AimRating::Sharp, LuckRating::Bad) => "It was skill: sharp aim overcame bad luck.",
        (AimRating::Fair, LuckRating::Good) => "More luck than skill: fair aim, and good luck.",
        (AimRating::Fair, LuckRating::Usual) => "More skill than luck: fair aim, and ordinary luck.",
        (AimRating::Fair, LuckRating::Bad) => "More skill than luck: fair aim overcame bad luck.",
        (AimRating::Poor, LuckRating::Good) => "It was luck: poor aim, but the shots fell well.",
        (AimRating::Poor, LuckRating::Usual) => "A win, though better aim would have saved shots.",
        (AimRating::Poor, LuckRating::Bad) => "A win, in spite of poor aim and bad luck.",
    }
}

/// The verdict on a defeat, and on any other game that was not won.
fn verdict_on_failure(aim: AimRating, luck: LuckRating) -> &'static str {
    match (aim, luck) {
        (AimRating::Sharp, LuckRating::Good) => "Sharp aim and good luck were still not enough.",
        (AimRating::Sharp, LuckRating::Usual) => "Sharp aim was not enough, with ordinary luck.",
        (AimRating::Sharp, LuckRating::Bad) => "Bad luck: sharp aim deserved more hits.",
        (AimRating::Fair, LuckRating::Good) => "Fair aim and good luck were not enough.",
        (AimRating::Fair, LuckRating::Usual) => "Fair aim was not enough, with ordinary luck.",
        (AimRating::Fair, LuckRating::Bad) => "Bad luck: fair aim deserved more hits.",
        (AimRating::Poor, LuckRating::Good) => "Good luck could not make up for poor aim.",
        (AimRating::Poor, LuckRating::Usual) => "Poor aim was to blame, as the luck was ordinary.",
        (AimRating::Poor, LuckRating::Bad) => "Poor aim and bad luck were both to blame.",
    }
}

/// The figures behind the verdict: skill, luck and shots.
pub(crate) fn findings(review: &Review, score: &Score, admiral: Option<&AdmiralMean>) -> Vec<Finding> {
    let mut findings = Vec::new();
    if !review.is_luck_alone() {
        findings.push(skill_finding(review, score));
    }
    findings.push(luck_finding(review, score));
    findings.extend(estimates_finding(score));
    findings.push(shots_finding(review, admiral));
    findings
}

/// How many shots were judged by estimates, or not at all. `None` if every chance was counted.
fn estimates_finding(score: &Score) -> Option<Finding> {
    let shots = if score.estimated == 1 { "shot" } else { "shots" };
    let meaning = match (score.estimated, score.unjudged) {
        (0, 0) => return None,
        (_, 0) => format!("{shots} judged by estimated odds"),
        (_, unjudged) => format!("{shots} judged by estimated odds; {unjudged} left out to save time"),
    };
    Some(Finding { label: "Odds", value: score.estimated.to_string(), meaning })
}

fn luck_finding(review: &Review, score: &Score) -> Finding {
    let hits = counted(score.hits, "hit");
    let promised = score.expected_hits;
    let meaning = if review.chart().shots().iter().any(|shot| shot.certain) {
        format!("{hits} by chance, where the odds promised {promised:.1}")
    } else {
        format!("{hits}, where the odds promised {promised:.1}")
    };
    // Adding zero turns a negative zero into a plain one.
    let luck = (10.0 * score.luck()).round() / 10.0 + 0.0;
    Finding { label: "Luck", value: format!("{luck:+.1}"), meaning }
}

fn shots_finding(review: &Review, admiral: Option<&AdmiralMean>) -> Finding {
    let chart = review.chart();
    let outcome = if !chart.is_fleet_sunk() {
        "did not sink the fleet"
    } else if review.shots() < chart.plays().count() {
        "won in mid-salvo"
    } else {
        "sank the fleet"
    };
    let meaning = match admiral {
        Some(mean) => format!("{outcome}; the Admiral averages {:.1}", mean.shots()),
        None => outcome.to_owned(),
    };
    let label = if chart.rules().has_weapons() { "Turns" } else { "Shots" };
    Finding { label, value: review.shots().to_string(), meaning }
}

fn had_seen_the_ships(review: &Review) -> bool {
    let session = review.session();
    session.seats().at(review.shooter()) == Seat::Person
        && (session.game().is_key_granted() || has_cleared_own_marks(session) || session.is_retry())
}

fn skill_finding(review: &Review, score: &Score) -> Finding {
    let value = score.skill.map_or("-".into(), |skill| format!("{}%", whole_percent(skill)));
    let meaning = if review.chart().shots().iter().any(|shot| shot.order.is_some()) {
        "0% is random, and 100% an expert's aim; weapons are not judged"
    } else {
        "0% is firing at random, and 100% is an expert's aim"
    };
    Finding { label: "Skill", value, meaning: meaning.into() }
}

/// The tip, if its chance reads higher than the shot's. A tip also prepares later shots, so it may not.
pub(crate) fn likelier_tip(judged: &JudgedShot) -> Option<Tip> {
    judged.tip.filter(|tip| whole_percent(tip.chance) > whole_percent(judged.chance.unwrap_or_default()))
}

/// The remark on one shot: `Shot 12, E5: miss. Its chance of a hit was 12%, but D4 had 41%.`
pub(crate) fn comment(rules: &Rules, judged: &JudgedShot) -> String {
    let JudgedShot { play, shot, .. } = judged;
    let noun = if rules.has_weapons() { "Turn" } else { "Shot" };
    let weapon = shot.order.map(|order| format!("{} at ", rules.weapon(order.weapon).name));
    let outcome = format!("{noun} {play}, {}{}: {}.", weapon.unwrap_or_default(), shot.cell, shot.answer);
    let chance = match judged.chance {
        Some(chance) => whole_percent(chance),
        None if judged.shot.certain => return format!("{outcome} It was guaranteed."),
        None => return format!("{outcome} Its odds would take too long to work out."),
    };
    let choice = match likelier_tip(judged) {
        Some(tip) => format!(", but {} had {}%", tip.cell, whole_percent(tip.chance)),
        None if judged.tip.is_some() => ", a good choice".into(),
        None if shot.order.is_some() => ". A weapon's aim is not judged".into(),
        None => String::new(),
    };
    let about = if judged.is_estimate { "about " } else { "" };
    format!("{outcome} Its chance of a hit was {about}{chance}%{choice}.")
}
