//! The status panel: plays, elapsed minutes, missiles left, and what else the rules call for.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::session::minutes;
use crate::text::percent;
use crate::tui::scene::{Guarantee, Missiles, Scene};
use crate::tui::theme::Role;
use crate::tui::widgets::panel::{CHROME_HEIGHT, CHROME_WIDTH, framed, gauge, panel};
use crate::tui::widgets::text::{self, cells, figure, inline, labelled, pips, shortened};

/// The most pips in the count to a guaranteed hit. A longer count is given in words alone.
const MOST_PIPS: usize = 6;

enum StatusRow<'a> {
    Text(Line<'a>),
    Missiles(Missiles),
}

/// The panel of a game's figures, beside a single board.
pub(super) struct StatusPanel<'a> {
    title: String,
    rows: Vec<StatusRow<'a>>,
}

impl<'a> StatusPanel<'a> {
    /// Lays the panel out for `width` columns. The screen's own figures, `more`, come last.
    pub(super) fn new(scene: &'a Scene<'a>, shows_chance: bool, more: &[Line<'a>], width: u16) -> Self {
        let shooter = &scene.sides[scene.counted];
        let columns = width.saturating_sub(CHROME_WIDTH);
        let mut rows = vec![StatusRow::Text(figure("Plays", shooter.plays.to_string()))];
        rows.extend(elapsed(scene).map(|time| StatusRow::Text(figure("Elapsed", time))));
        match shooter.missiles {
            Some(missiles) => rows.push(StatusRow::Missiles(missiles)),
            None if scene.is_duel() => {}
            None => rows.push(StatusRow::Text(figure("Missiles left", "unlimited"))),
        }
        let mut lines = Vec::new();
        if let Some(score) = scene.score.as_deref().filter(|_| !scene.is_duel()) {
            lines.push(fitted_figure("Score", score.into(), columns));
        }
        if scene.verdict.is_none() {
            if let Some(guarantee) = scene.guarantee {
                lines.push(countdown(guarantee, columns));
            }
            if let Some(chance) = scene.computers_chance.filter(|_| shows_chance) {
                lines.push(figure("Chance to sink", percent(chance)));
                lines.push(Line::styled("all your ships this round", Role::Muted));
            }
        }
        rows.extend(lines.into_iter().chain(more.iter().cloned()).map(StatusRow::Text));
        let with_round =
            scene.round.filter(|&round| round > 1).map(|round| format!("{}, round {round}", scene.heading));
        let title = match with_round {
            Some(title) if text::width(&title) <= columns => title,
            _ if text::width(&scene.heading) <= columns => scene.heading.clone(),
            _ => {
                // The heading is too long for the frame, so all but the rules' title moves to the first row.
                let rest = scene
                    .heading
                    .strip_prefix(scene.rules.title())
                    .unwrap_or_default()
                    .trim_start_matches(", ");
                rows.insert(0, StatusRow::Text(Line::styled(shortened(rest, columns), Role::Accent)));
                shortened(scene.rules.title(), columns).into_owned()
            }
        };
        Self { title, rows }
    }

    pub(super) fn height(&self) -> u16 {
        cells(self.rows.len()) + CHROME_HEIGHT
    }
}

/// The time played, as `3 min`, if it is known.
pub(super) fn elapsed(scene: &Scene<'_>) -> Option<String> {
    scene.elapsed.map(|time| format!("{} min", minutes(time)))
}

/// A figure whose value moves up to its label if the two would not fit otherwise.
fn fitted_figure(label: &str, value: String, columns: u16) -> Line<'static> {
    let aligned = figure(label, value.clone());
    if aligned.width() <= columns.into() { aligned } else { inline(label, value) }
}

/// The line that counts down to the next guaranteed hit.
fn countdown(Guarantee { every, due_in }: Guarantee, columns: u16) -> Line<'static> {
    let Some(wait) = due_in else {
        return labelled("Guaranteed hit", [Span::styled("none left", Role::Muted)]);
    };
    let words = if wait == 1 { "next shot  ".into() } else { format!("in {wait} shots ") };
    let mut line = labelled("Guaranteed hit", [Span::styled(words, Role::Highlight.bold())]);
    if every - 1 <= MOST_PIPS && line.width() + every - 1 <= columns.into() {
        line.extend(pips(every - wait, every - 1, Role::Highlight));
    }
    line
}

impl Widget for StatusPanel<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let inside = framed(panel(&self.title), area, buf);
        for (place, row) in inside.rows().zip(self.rows) {
            match row {
                StatusRow::Text(line) => line.render(place, buf),
                StatusRow::Missiles(Missiles { left, loaded }) => {
                    let role = if left * 4 <= loaded { Role::Bad } else { Role::Accent };
                    gauge(figure("Missiles left", format!("{left:<3}")), left, loaded, role)
                        .render(place, buf);
                }
            }
        }
    }
}
