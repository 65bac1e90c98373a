//! The daily challenge: its terms, how it stands, and its result.

use std::time::Duration;

use chrono::NaiveDate;

use crate::analysis::review::Par;
use crate::engine::{Answer, Side};
use crate::session::Session;
use crate::session::daily::{Attempt, Daily, DailyResult};
use crate::text::counted;

/// The letters in a line of a shared result. It is not the board's width, so that nobody takes them for a map.
const SHOTS_IN_A_LINE: usize = 25;
/// The squares in a line of a shared result. They are twice as wide as letters, and must fit a telephone's screen.
pub(crate) const SQUARES_IN_A_LINE: usize = 12;

pub(crate) fn heading(daily: Daily) -> String {
    match daily.attempt {
        Attempt::Counted => format!("Daily {}", daily.date),
        Attempt::Late => format!("Daily {}, practice", daily.date),
    }
}

/// The sentence that says how a daily challenge differs from any other hunt.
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

/// The result against the Admiral's mean, once that is known.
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

/// The result in plain ASCII, which reads the same wherever it is pasted.
pub(crate) fn lines_to_share(result: &DailyResult) -> Vec<String> {
    let mean = shown_mean(result).map(|mean| format!(" (Admiral {mean:.1})"));
    let mut lines = vec![title(result), score(result) + &mean.unwrap_or_default()];
    for answers in result.answers.chunks(SHOTS_IN_A_LINE) {
        let letters: String = answers.iter().map(|&answer| letter(answer)).collect();
        match lines.last_mut() {
            // Alone on a line, it is an empty heading wherever Markdown is read.
            Some(line) if letters == "#" => line.push('#'),
            _ => lines.push(letters),
        }
    }
    lines.push(streak(result));
    lines
}

/// The result as coloured squares.
pub(crate) fn squares_to_share(result: &DailyResult, par: Option<Par>) -> Vec<String> {
    let par = par.map(|par| format!(". {}", super::ending::par(par)));
    let mut lines = vec![title(result), score(result) + &par.unwrap_or_default()];
    let squares = |answers: &[Answer]| answers.iter().map(|&answer| square(answer)).collect::<String>();
    lines.extend(result.answers.chunks(SQUARES_IN_A_LINE).map(squares));
    lines.push(streak(result));
    lines
}

pub(crate) fn title(result: &DailyResult) -> String {
    format!("Battleship daily {}", result.daily.date)
}

pub(crate) fn score(result: &DailyResult) -> String {
    if result.is_won { counted(result.answers.len(), "shot") } else { "Gave up".into() }
}

pub(crate) fn streak(result: &DailyResult) -> String {
    match result.daily.attempt {
        Attempt::Counted => format!("Streak: {}", counted(result.streak(), "day")),
        Attempt::Late => "Practice".into(),
    }
}

/// The wait for the next challenge, as in `Next daily in 13 h 5 min`. A minute that has begun counts.
pub(crate) fn next_in(wait: Duration) -> String {
    match wait.as_millis().div_ceil(60_000) {
        minutes @ ..60 => format!("Next daily in {minutes} min"),
        minutes => format!("Next daily in {} h {} min", minutes / 60, minutes % 60),
    }
}

/// The Admiral's mean to one decimal. It is rounded before any sum, so that the figures on view agree.
fn shown_mean(result: &DailyResult) -> Option<f64> {
    result.admiral_mean.map(|mean| (mean * 10.0).round() / 10.0)
}

fn square(answer: Answer) -> char {
    match answer {
        Answer::Miss => '🟦',
        Answer::Hit(_) => '🟨',
        Answer::Sunk(_) => '🟥',
    }
}

/// The character that stands for an answer in a shared result.
pub(crate) fn letter(answer: Answer) -> char {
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
