//! The race: hits against shots, for the shooter and for those to compare with.
//!
//! All lines are drawn alike: in half blocks of their own colour, or where colours are few, each in its own glyph.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style};
use ratatui::symbols::Marker;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Axis, Chart as LineChart, Dataset, GraphType, Widget};

use super::work::Work;
use crate::analysis::trial::shots_to_hit;
use crate::engine::Side;
use crate::narration;
use crate::tui::theme::{Role, Theme};
use crate::tui::widgets::text::{cells, flowed};

const YARDSTICK: char = '·';
const RIVAL: char = 'o';
const SHOOTER: char = '#';
const CHOSEN_SHOT: char = '│';

/// One line of the chart.
struct Runner {
    name: String,
    glyph: char,
    role: Role,
    /// Shots, and the hits that they had made.
    points: Vec<(f64, f64)>,
}

pub(super) struct Race<'a> {
    pub work: &'a Work,
    /// The number of the shot that is marked.
    pub chosen: Option<usize>,
    pub theme: &'a Theme,
}

impl Race<'_> {
    /// The shooter first.
    fn runners(&self) -> Vec<Runner> {
        let review = self.work.review();
        let sides = [review.shooter()].into_iter().chain(review.rival());
        let mut runners: Vec<Runner> = sides.map(|side| self.side(side)).collect();
        let yardstick =
            |name: &str, points| Runner { name: name.into(), glyph: YARDSTICK, role: Role::Muted, points };
        if review.is_luck_alone() {
            runners.push(yardstick("Promised", self.promised_hits()));
        } else if let Some(mean) = self.work.admiral() {
            runners.push(yardstick("Admiral's average", climb(mean.shots_to_hit.iter().copied())));
        }
        runners
    }

    /// Each side of a duel keeps its look, whichever is under review.
    fn side(&self, side: Side) -> Runner {
        let is_rival = side == Side::Opponent && self.work.review().rival().is_some();
        let (glyph, role) = if is_rival { (RIVAL, Role::Bad) } else { (SHOOTER, Role::Accent) };
        let session = self.work.review().session();
        let chart = session.game().chart(side);
        let mut points = climb(shots_to_hit(chart).map(|shots| shots as f64));
        if !chart.is_fleet_sunk() {
            points.push((chart.shots().len() as f64, chart.hits().len() as f64));
        }
        Runner { name: narration::title_of(session, side).to_owned(), glyph, role, points }
    }

    fn promised_hits(&self) -> Vec<(f64, f64)> {
        let (mut points, mut promised) = (vec![(0.0, 0.0)], 0.0);
        for judged in self.work.shots() {
            promised += if judged.shot.certain { 1.0 } else { judged.chance.unwrap_or_default() };
            points.push((judged.number as f64, promised));
        }
        points
    }

    fn dataset<'a>(&self, runner: &'a Runner) -> Dataset<'a> {
        let marker = if self.theme.shows_art() { Marker::HalfBlock } else { Marker::Custom(runner.glyph) };
        line(&runner.points, marker, runner.role)
    }
}

impl Widget for Race<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let runners = self.runners();
        let key = |runner: &Runner| {
            let glyph = if self.theme.shows_art() { '■' } else { runner.glyph };
            let glyph = Span::styled(format!("{glyph} "), runner.role);
            Line::from(vec![glyph, Span::styled(runner.name.clone(), Role::Muted)])
        };
        let legend = Text::from(flowed(runners.iter().map(key).collect(), area.width, 2));
        let [plot, foot] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(cells(legend.height()))]).areas(area);
        legend.centered().render(foot, buf);

        let points = || runners.iter().flat_map(|runner| &runner.points);
        let fleet = self.work.review().chart().rules().fleet_area() as f64;
        let most_hits = points().map(|&(_, hits)| hits).fold(fleet, f64::max).ceil();
        let most_shots = points().map(|&(shots, _)| shots).fold(1.0, f64::max).ceil();
        let chosen: Vec<(f64, f64)> = match self.chosen {
            Some(number) => [0.0, most_hits].map(|hits| (most_shots.min(number as f64), hits)).into(),
            None => Vec::new(),
        };
        // What is drawn last is on top.
        let mut datasets = vec![line(&chosen, Marker::Custom(CHOSEN_SHOT), Role::Highlight)];
        datasets.extend(runners.iter().rev().map(|runner| self.dataset(runner)));
        LineChart::new(datasets)
            .x_axis(axis(most_shots, format!("{most_shots} shots")))
            .y_axis(axis(most_hits, most_hits.to_string()))
            .render(plot, buf);
        // A full block comes with its colour behind it too, which without colours would turn it inside out.
        buf.set_style(plot, Style::new().bg(Color::Reset));
    }
}

/// From the origin through the shot of each hit. It is level until each, so that a dry spell shows as one.
fn climb(shots_to_hit: impl Iterator<Item = f64>) -> Vec<(f64, f64)> {
    let steps = shots_to_hit
        .zip((0..).map(f64::from))
        .flat_map(|(shots, hits)| [(shots - 1.0, hits), (shots, hits + 1.0)]);
    std::iter::once((0.0, 0.0)).chain(steps).collect()
}

fn line(points: &[(f64, f64)], marker: Marker, role: Role) -> Dataset<'_> {
    Dataset::default().graph_type(GraphType::Line).marker(marker).style(role).data(points)
}

fn axis(end: f64, end_label: String) -> Axis<'static> {
    let labels = ["0".to_owned(), end_label].map(|label| Span::styled(label, Role::Muted));
    Axis::default().bounds([0.0, end]).labels(labels).style(Role::Border)
}
