//! The parts of a legend for a heat map.

use ratatui::text::{Line, Span};

use crate::odds::Odds;
use crate::tui::theme::Role;
use crate::tui::widgets::grid::HEAT;

/// A heat map's colours, from low to high.
pub(super) fn heat_scale() -> Line<'static> {
    let mut line = Line::from(Span::styled("low ", Role::Muted));
    line.extend(HEAT.map(|role| Span::styled(" ", role.fill())));
    line.push_span(Span::styled(" high", Role::Muted));
    line
}

/// How far `odds` can be trusted.
pub(super) fn certainty(odds: &Odds) -> String {
    if odds.is_exact() {
        "exact".into()
    } else {
        format!("estimate, +/-{:.0}%", (100.0 * odds.margin()).ceil())
    }
}
