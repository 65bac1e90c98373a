//! One record in detail: its figures, and once it has enough games a trend and a histogram.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::symbols::bar;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Bar, BarChart, Block, Widget};

use crate::analysis::{Record, RoundResult, bins};
use crate::engine::Side;
use crate::narration;
use crate::text::counted;
use crate::tui::theme::Role;
use crate::tui::widgets::panel::framed;
use crate::tui::widgets::text::{cells, flowed, inline, width};

const HISTOGRAM_WIDTH: u16 = 26;
/// The histogram is left out if the trend would get less.
const LEAST_TREND_WIDTH: u16 = 36;
const GAP: u16 = 3;
/// From this height there is a blank row under the figures.
const AIRY_HEIGHT: u16 = 12;
/// Fewer games than these have no shape to show.
const LEAST_FOR_TREND: usize = 5;
const LEAST_FOR_HISTOGRAM: usize = 10;

/// Whether `record` has enough games for a chart.
pub(super) fn has_charts(record: &Record) -> bool {
    record.trend.latest(LEAST_FOR_TREND).len() == LEAST_FOR_TREND
}

/// The widget for one record.
pub(super) struct Details<'a> {
    pub record: &'a Record,
    /// Every record, this one among them.
    pub all: &'a [Record],
}

impl Details<'_> {
    fn render_trend(&self, area: Rect, buf: &mut Buffer) {
        let most = self.record.trend.latest(usize::MAX).iter().map(|outcome| outcome.plays).max();
        let bar_width = width(&most.unwrap_or(0).to_string()).max(2);
        let outcomes = self.record.trend.latest(((area.width + 1) / (bar_width + 1)).into());
        let chart = under_heading(self.trend_heading(&outcomes), area, buf);
        let bars: Vec<Bar<'_>> = outcomes.iter().map(|&outcome| self.bar(outcome, bar_width)).collect();
        // The Linux console has no eighths of a block.
        BarChart::vertical(bars).bar_width(bar_width).bar_set(bar::THREE_LEVELS).render(chart, buf);
    }

    fn trend_heading(&self, outcomes: &[RoundResult]) -> Line<'static> {
        let (plays, noun) = if self.record.is_defence() { ("Moves", "round") } else { ("Plays", "game") };
        let span = counted(outcomes.len(), noun);
        let mut heading = Line::from(Span::styled(format!("{plays} in the last {span}"), Role::Accent));
        if !self.record.category.is_two_players() {
            let wins = outcomes.iter().filter(|outcome| outcome.winner == Some(Side::Player)).count();
            heading.push_span(Span::styled(format!("  {wins} won"), Role::Muted));
        }
        heading
    }

    fn bar(&self, RoundResult { winner, plays }: RoundResult, bar_width: u16) -> Bar<'static> {
        let (letter, role) = match (winner, self.record.category.is_two_players()) {
            (None, _) => ("D", Role::Hull),
            (Some(Side::Player), false) => ("W", Role::Good),
            (Some(Side::Opponent), false) => ("L", Role::Bad),
            (Some(Side::Player), true) => ("1", Role::Accent),
            (Some(Side::Opponent), true) => ("2", Role::Highlight),
        };
        Bar::with_label(Line::styled(letter, role.bold()), plays as u64)
            .text_value(format!("{plays:>0$}", bar_width.into()))
            .style(role)
            .value_style(role.fill())
    }

    fn render_histogram(&self, area: Rect, buf: &mut Buffer) {
        let subject = if self.record.is_defence() { "Moves to sink your fleet" } else { "Plays to win" };
        let chart = under_heading(Line::styled(subject, Role::Accent), area, buf);
        let bar = |(label, count): (String, usize)| Bar::with_label(format!("{label:>7}"), count as u64);
        let bars: Vec<Bar<'_>> =
            bins(&self.record.histogram, chart.height.into()).into_iter().map(bar).collect();
        BarChart::horizontal(bars)
            .bar_gap(0)
            .bar_style(Role::Accent)
            .value_style(Role::Accent.fill())
            .label_style(Role::Muted)
            .render(chart, buf);
    }
}

fn under_heading(heading: Line<'_>, area: Rect, buf: &mut Buffer) -> Rect {
    framed(Block::new().title(heading), area, buf)
}

impl Widget for Details<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let figures = narration::records::figures(self.record, self.all)
            .into_iter()
            .filter(|(_, value)| value != narration::records::NO_FIGURE)
            .map(|(label, value)| inline(label, value));
        let figures = Text::from(flowed(figures.collect(), area.width, GAP.into()));
        let [top, charts] =
            Layout::vertical([Constraint::Length(cells(figures.height())), Constraint::Fill(1)])
                .spacing(u16::from(area.height >= AIRY_HEIGHT))
                .areas(area);
        figures.render(top, buf);
        if !has_charts(self.record) {
            return;
        }
        let counted_games: usize = self.record.histogram.values().sum();
        if counted_games < LEAST_FOR_HISTOGRAM || area.width < LEAST_TREND_WIDTH + GAP + HISTOGRAM_WIDTH {
            return self.render_trend(charts, buf);
        }
        let [trend, histogram] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(HISTOGRAM_WIDTH)])
                .spacing(GAP)
                .areas(charts);
        self.render_trend(trend, buf);
        self.render_histogram(histogram, buf);
    }
}
