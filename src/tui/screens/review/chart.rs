//! The review's chart: the shooter's hits as a filled slope, and one dotted line to compare them with.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::symbols::Marker;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Axis, Chart, Dataset, GraphType, Widget};

use super::work::ReviewProgress;
use crate::analysis::trial::shots_to_hit;
use crate::narration;
use crate::text::counted;
use crate::tui::theme::Role;
use crate::tui::widgets::text::{rows, wrapped};

const SLOPE: char = '█';
const DOT: char = '•';
const CHOSEN_SHOT: char = '│';
/// A narrower chart would cut the first digits off a label that has its unit.
const WIDTH_FOR_UNIT: u16 = 24;

/// Shots, and the hits that they had made.
type Point = (f64, f64);

/// Hits against shots.
pub(super) struct HitsChart<'a> {
    pub work: &'a ReviewProgress,
    /// The number of the shot that is marked.
    pub chosen: Option<usize>,
}

impl HitsChart<'_> {
    /// The dotted line, with its words in the legend. It has no points while it is being worked out.
    fn comparison(&self) -> Option<(Vec<Point>, String)> {
        if self.work.review().is_luck_alone() {
            let mut points = vec![(0.0, 0.0)];
            let mut hits = 0.0;
            for judged in self.work.shots() {
                hits += if judged.shot.certain { 1.0 } else { judged.chance.unwrap_or_default() };
                points.push((judged.play as f64, hits));
            }
            return Some((points, format!("With usual luck: {}", counted(hits.round() as usize, "hit"))));
        }
        if let Some(share) = self.work.admirals_progress() {
            return Some((Vec::new(), format!("An expert is playing: {:.0}%", 100.0 * share)));
        }
        let mean = self.work.admiral()?;
        let points = [0.0].iter().chain(&mean.shots_to_hit).copied().zip((0..).map(f64::from)).collect();
        Some((points, self.tally("An expert", mean.shots_to_hit.len(), mean.shots().round() as usize)))
    }

    /// `You: 17 hits in 52 shots`.
    fn tally(&self, name: &str, hits: usize, plays: usize) -> String {
        format!("{name}: {} in {}", counted(hits, "hit"), self.counted_plays(plays))
    }

    fn counted_plays(&self, plays: usize) -> String {
        counted(plays, narration::weapons::play_noun(self.work.review().chart().rules()))
    }
}

impl Widget for HitsChart<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let review = self.work.review();
        let hits: Vec<usize> = shots_to_hit(review.chart()).collect();
        let name = narration::title_of(review.session(), review.shooter());
        let mut legend = Text::from(key(SLOPE, Role::Accent, self.tally(name, hits.len(), review.shots())));
        let mut dots = Vec::new();
        if let Some((points, words)) = self.comparison() {
            legend.push_line(key(DOT, Role::Text, words));
            dots = points;
        }
        let legend = wrapped(legend);
        let [plot, foot] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(rows(&legend, area.width))])
                .areas(area);
        legend.render(foot, buf);

        let shots = review.shots() as f64;
        let last_dot = dots.last().copied().unwrap_or_default();
        let most_shots = shots.max(last_dot.0.round()).max(1.0);
        let most_hits = last_dot.1.ceil().max(review.chart().rules().fleet_area() as f64);
        // A bar for every column, so that the slope has no gaps.
        let slope: Vec<Point> = (1..=plot.width)
            .map(|column| shots * f64::from(column) / f64::from(plot.width))
            .map(|shot| (shot, hits.partition_point(|&hit| hit as f64 <= shot.round()) as f64))
            .filter(|&(_, hits)| hits > 0.0)
            .collect();
        let chosen = Vec::from_iter(self.chosen.map(|number| (shots.min(number as f64), most_hits)));
        for (shot, _) in &mut dots {
            *shot = shot.min(most_shots);
        }
        let datasets = vec![
            dataset(&slope, GraphType::Bar, SLOPE, Role::Accent),
            dataset(&chosen, GraphType::Bar, CHOSEN_SHOT, Role::Highlight),
            dataset(&dots, GraphType::Line, DOT, Role::Text),
        ];
        let end = if plot.width < WIDTH_FOR_UNIT {
            most_shots.to_string()
        } else {
            self.counted_plays(most_shots as usize)
        };
        Chart::new(datasets)
            .x_axis(axis(most_shots, end))
            .y_axis(axis(most_hits, most_hits.to_string()))
            .render(plot, buf);
    }
}

fn key(glyph: char, role: Role, words: String) -> Line<'static> {
    Line::from(vec![Span::styled(format!("{glyph} "), role), Span::styled(words, Role::Text)])
}

fn dataset(points: &[Point], kind: GraphType, glyph: char, role: Role) -> Dataset<'_> {
    Dataset::default().graph_type(kind).marker(Marker::Custom(glyph)).style(role).data(points)
}

fn axis(end: f64, end_label: String) -> Axis<'static> {
    let labels = ["0".to_owned(), end_label].map(|label| Span::styled(label, Role::Muted));
    Axis::default().bounds([0.0, end]).labels(labels).style(Role::Border)
}
