//! The log: the latest shots, newest first.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{List, Widget};

use super::turns::answer_style;
use crate::engine::{Chart, Order, Rules, Shot, Side};
use crate::text::padded;
use crate::tui::scene::Scene;
use crate::tui::theme::Role;
use crate::tui::widgets::panel::{framed, panel};
use crate::tui::widgets::text::{shortened, width};

/// The columns for a cell and an answer, with the space before each.
const SHOT_WIDTH: u16 = 9;

/// The panel that lists a game's shots.
pub(super) struct Log<'a>(pub &'a Scene<'a>);

/// The log of one board that is no part of a game.
pub(in crate::tui) struct ChartLog<'a>(pub &'a Chart);

/// One row of the log. `who` is the shooter's name, or the number of the shot.
fn line(rules: &Rules, who: Span<'static>, shot: Shot, columns: u16) -> Line<'static> {
    let mut line =
        Line::from(vec![who, Span::styled(format!(" {:<3} {}", shot.cell, shot.answer), answer_style(shot))]);
    let ship = match shot.answer.ship() {
        Some(kind) if rules.ship_types().len() > 1 => rules.ship(kind).name.as_str(),
        _ => "",
    };
    let notes = [
        Span::styled(ship, answer_style(shot)),
        Span::styled(if shot.certain { "(guaranteed)" } else { "" }, Role::Highlight),
    ];
    for note in notes {
        if note.width() > 0 && line.width() + note.width() < columns.into() {
            line.push_span(Span::styled(format!(" {}", note.content), note.style));
        }
    }
    line
}

/// The rows for a weapon: one that names it, and under that its hits.
fn weapon_lines(
    rules: &Rules,
    who: Span<'static>,
    order: Order,
    shots: &[(Side, Shot)],
    columns: u16,
) -> Vec<Line<'static>> {
    let indent = Span::raw(" ".repeat(who.width()));
    let text = rules.order_text(order);
    let fits = who.width() + usize::from(width(&text)) < columns.into();
    let name = if fits { &text } else { &rules.weapon(order.weapon).name };
    let mut lines = vec![Line::from(vec![who, Span::styled(format!(" {name}"), Role::Accent)])];
    let hits = shots.iter().filter(|(_, shot)| shot.answer.is_hit());
    lines.extend(hits.map(|&(_, shot)| line(rules, indent.clone(), shot, columns)));
    if lines.len() == 1 {
        lines.push(Line::from(vec![indent, Span::styled(" no hits", Role::Muted)]));
    }
    lines
}

fn numbered(number: usize) -> Span<'static> {
    Span::styled(format!("{number:>3}"), Role::Muted)
}

impl Widget for Log<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let scene = self.0;
        let inside = framed(panel("Shots"), area, buf);
        let widest = Side::BOTH.map(|side| width(scene.sides[side].name)).into_iter().max().unwrap_or(0);
        let name_width = widest.min(inside.width.saturating_sub(SHOT_WIDTH));
        // A weapon's shots are one play, but each shot of a salvo is its own.
        let plays = scene.volleys.iter().flat_map(|volley| {
            let is_weapon = volley.iter().any(|(_, shot)| shot.order.is_some());
            volley.rchunks(if is_weapon { volley.len() } else { 1 })
        });
        let lines = plays.take(inside.height.into()).enumerate().flat_map(|(age, play)| {
            let (shooter, shot) = play[0];
            let who = if scene.is_duel() {
                let role = if shooter == scene.viewer { Role::Text } else { Role::Muted };
                Span::styled(
                    padded(&shortened(scene.sides[shooter].name, name_width), name_width.into()),
                    role,
                )
            } else {
                numbered(scene.sides[shooter].plays - age)
            };
            match shot.order {
                Some(order) => weapon_lines(scene.rules, who, order, play, inside.width),
                None => vec![line(scene.rules, who, shot, inside.width)],
            }
        });
        List::new(lines).render(inside, buf);
    }
}

impl Widget for ChartLog<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let chart = self.0;
        let inside = framed(panel("Shots"), area, buf);
        let latest = chart.shots().iter().enumerate().rev().take(inside.height.into());
        let lines = latest.map(|(index, &shot)| line(chart.rules(), numbered(index + 1), shot, inside.width));
        List::new(lines).render(inside, buf);
    }
}
