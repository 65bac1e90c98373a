//! The ending of a game, in words.
//!
//! - [`verdict`](mod@verdict) words who won and how, from the session alone.
//! - [`report`] words the parts of a [`GameReport`]. A daily challenge's result is in [`daily`].
//! - This file puts both in order as lines, for plain mode. The full screen lays the same parts out on a card.

mod report;
mod verdict;

pub(crate) use self::report::{habit_summary, new_best, par, par_in_words, promotion, unranked};
pub(crate) use self::verdict::{Mood, Verdict, WinDifficulty, fairness_line, verdict};
use super::game::accuracy_line;
use super::{campaign, daily, score_line};
use crate::engine::{Play, Side};
use crate::live::GameReport;
use crate::session::Session;

/// The result in one line, for a player who has left before it could be shown.
pub(crate) fn result_line(session: &Session) -> Option<String> {
    let Verdict { headline, sentence, .. } = verdict(session)?;
    let stop = if headline.ends_with('!') { "" } else { "." };
    Some(format!("{headline}{stop} {}", campaign::stars_earned(session).unwrap_or(sentence)))
}

/// How the last round ended, and the score, a line each.
pub(crate) fn verdict_text(session: &Session) -> String {
    let mut lines = Vec::new();
    if let Some(Verdict { headline, sentence, .. }) = verdict(session) {
        lines.push(headline);
        lines.extend(fairness_line(session));
        lines.push(sentence);
        lines.extend(campaign::stars_earned(session));
    }
    if session.rules().play() != Play::Hunt {
        lines.push(format!("Score: {}", score_line(session, |side| session.name_of(side))));
    }
    lines.join("\n")
}

/// The verdict of a finished game, and its figures, a line each.
pub(crate) fn result_text(session: &Session) -> String {
    let mut lines = vec![
        verdict_text(session),
        format!("Plays: {}", session.game().plays(session.counted_shooter(Side::Player))),
        format!("Time: {}", verdict::final_time(session)),
        format!("Accuracy: {}", accuracy_line(session, |side| session.name_of(side))),
    ];
    lines.extend(verdict::repeatable_seed(session).map(|seed| format!("Seed: {seed}")));
    lines.join("\n")
}

/// The lines that follow [`result_text`]: all that the report has to say, which may be nothing.
pub(crate) fn report_lines(session: &Session, report: &GameReport) -> Vec<String> {
    let mut lines = Vec::new();
    lines.extend(report.par.map(par));
    lines.extend(report.habit_summary.map(habit_summary));
    match unranked(session) {
        Some(reason) if report.is_compared => lines.push(format!("{reason}.")),
        _ => lines.extend(report.achievements.new_best.map(new_best)),
    }
    if let Some(offer) = &report.achievements.promotion {
        lines.push(format!("{}: --level {}", promotion(offer), offer.level.name()));
    }
    if let Some(result) = &report.daily {
        lines.extend(daily::comparison(result));
        lines.extend(report.next_daily.map(|wait| format!("{}.", daily::next_in(wait))));
        lines.push("To share:\n".into());
        lines.extend(daily::lines_to_share(result));
    }
    lines
}
