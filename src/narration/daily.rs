//! The daily challenge: its terms, how it stands, and its result.

use chrono::NaiveDate;

use crate::engine::{Answer, Side};
use crate::session::Session;
use crate::session::daily::{Attempt, Daily, DailyResult};
use crate::text::counted;

/// Not the board's width, so that nobody takes the strip for a map.
const SHOTS_IN_A_LINE: usize = 25;

pub(crate) fn heading(daily: Daily) -> String {
    match daily.attempt {
        Attempt::Counted => format!("Daily {}", daily.date),
        Attempt::Late => format!("Daily {}, practice", daily.date),
    }
}

/// What sets it apart from any other hunt.
pub(crate) fn terms(daily: Daily) -> &'static str {
    match daily.attempt {
        Attempt::Counted => "Everyone hunts this fleet today: one attempt, no aids.",
        Attempt::Late => "A past date is practice: no aids, and no streak.",
    }
}

/// How today's challenge stands, given the attempt at it so far.
pub(crate) fn progress(attempt: Option<&Session>) -> String {
    let Some(session) = attempt else { return "Today's fleet, the same for everyone".into() };
    let shots = counted(session.game().plays(Side::Player), "shot");
    if session.has_player_won() {
        format!("Done for today, in {shots}")
    } else if session.game().is_over() {
        "Given up for today".into()
    } else {
        format!("Under way: {shots} so far")
    }
}

pub(crate) fn comparison(result: &DailyResult) -> Option<String> {
    let mean = shown_mean(result)?;
    let margin = mean - result.answers.len() as f64;
    Some(if !result.is_won {
        format!("The Admiral's mean on this fleet is {mean:.1} shots.")
    } else if margin > 0.0 {
        format!("{margin:.1} shots fewer than the Admiral's mean on this fleet.")
    } else if margin < 0.0 {
        format!("{:.1} shots more than the Admiral's mean on this fleet.", -margin)
    } else {
        "Level with the Admiral's mean on this fleet.".into()
    })
}

/// Plain ASCII, which reads the same wherever it is pasted.
pub(crate) fn lines_to_share(result: &DailyResult) -> Vec<String> {
    let shots = counted(result.answers.len(), "shot");
    let mut score = if result.is_won { shots } else { "Gave up".into() };
    if let Some(mean) = shown_mean(result) {
        score += &format!(" (Admiral {mean:.1})");
    }
    let mut lines = vec![format!("Battleship daily {}", result.daily.date), score];
    for answers in result.answers.chunks(SHOTS_IN_A_LINE) {
        lines.push(answers.iter().map(|&answer| mark(answer)).collect());
    }
    lines.push(match result.daily.attempt {
        Attempt::Counted => format!("Streak: {}", counted(result.streak(), "day")),
        Attempt::Late => "Practice".into(),
    });
    lines
}

/// Rounded before any sum, so that the figures on view agree.
fn shown_mean(result: &DailyResult) -> Option<f64> {
    result.admiral_mean.map(|mean| (mean * 10.0).round() / 10.0)
}

fn mark(answer: Answer) -> char {
    match answer {
        Answer::Miss => '.',
        Answer::Hit(_) => 'x',
        Answer::Sunk(_) => '#',
    }
}

/// The reminder of an attempt that was begun on an earlier `date`, and never finished.
pub(crate) fn left_open(date: NaiveDate) -> String {
    format!(
        "Your daily of {date} is still open, and your streak depends on it. Finish it from Continue, or with \
         `battleship daily --date {date}`."
    )
}
