//! A mission's stars, as signs and as figures.

use ratatui::text::{Line, Span};

use super::text::figure;
use crate::engine::{Play, Rules};
use crate::narration;
use crate::session::Session;
use crate::session::campaign::{self, MAX_STARS, MissionTerms};
use crate::tui::theme::Role;

/// `count` full stars, and empty ones for the rest.
pub(in crate::tui) fn out_of_three(count: usize) -> String {
    "★".repeat(count) + &"☆".repeat(MAX_STARS - count)
}

/// A number of stars, and what earns them: `★★☆ at most 20 plays`.
pub(in crate::tui) fn target(rules: &Rules, terms: MissionTerms, stars: usize) -> Line<'static> {
    let words = terms
        .target(stars)
        .map_or("any win".into(), |most| format!("at most {}", narration::campaign::cost(rules, most)));
    Line::from(vec![Span::styled(out_of_three(stars) + " ", Role::Highlight), Span::raw(words)])
}

/// The figures of a mission under way: the one that its stars go by, and the best target that is still in reach.
pub(in crate::tui) fn figures(session: &Session) -> Vec<Line<'static>> {
    let stars = campaign::stars(session);
    let Some(terms) = session.mission().filter(|_| stars > 0 && !session.game().is_over()) else {
        return Vec::new();
    };
    // A hunt's plays are on view already.
    let hits = (session.rules().play() != Play::Hunt)
        .then(|| figure("Hits taken", campaign::cost(session).to_string()));
    hits.into_iter().chain([target(session.rules(), terms, stars)]).collect()
}
