//! The review's page: the verdict above, the board at the chosen shot, and a graph of hits beside it.
//!
//! [`HitsChart`] and the `_CHART` constants are that graph. A review's `chart` is the board as the shooter knew it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Padding, StatefulWidget, Widget};

use super::ReviewScreen;
use super::chart::HitsChart;
use crate::analysis::review::{JudgedVolley, costly_choices};
use crate::engine::BoardView;
use crate::narration;
use crate::tui::hotspots::Hotspots;
use crate::tui::theme::{Role, Theme};
use crate::tui::widgets::board::{FramedGrid, framed_extent};
use crate::tui::widgets::grid::{Grid, Heat, Overlay};
use crate::tui::widgets::panel::{framed, panel};
use crate::tui::widgets::text::{rows, wrapped};

const NARROWEST_BOARD: u16 = 27;
const NARROWEST_CHART: u16 = 22;
const WIDEST_CHART: u16 = 60;
const SHORTEST_CHART: u16 = 15;
/// The height of the comment on a shot. It is fixed, so that the board does not move from one shot to the next.
const COMMENT_ROWS: u16 = 2;

impl ReviewScreen {
    pub(super) fn render_review(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, theme: &Theme) {
        let heading = wrapped(self.heading()).centered();
        let heading_rows = rows(&heading, area.width);
        let room = Size::new(
            area.width.saturating_sub(NARROWEST_CHART).min(area.width * 2 / 3),
            area.height.saturating_sub(heading_rows + COMMENT_ROWS),
        );
        let board = framed_extent(self.shown.review().chart().size(), room);
        let height = board.height.max(SHORTEST_CHART).min(room.height);
        let [top, body, foot] = Layout::vertical([heading_rows, height, COMMENT_ROWS])
            .spacing(u16::from(room.height >= height + 2))
            .flex(Flex::Center)
            .areas(area);
        let widths = [Constraint::Length(board.width.max(NARROWEST_BOARD)), Constraint::Max(WIDEST_CHART)];
        let [left, right] = Layout::horizontal(widths).spacing(1).flex(Flex::Center).areas(body);

        heading.render(top, buf);
        self.render_board(left, buf, hotspots, theme);
        let chosen = self.shots.selected();
        let chart = HitsChart { work: &self.shown, chosen: chosen.map(|judged| judged.play) };
        chart.render(framed(panel("Hits so far"), right, buf), buf);
        if let Some(judged) = chosen {
            wrapped(Line::styled(
                narration::review::comment(self.shown.review().chart().rules(), judged),
                Role::Text,
            ))
            .centered()
            .render(foot, buf);
        }
    }

    fn heading(&self) -> Text<'static> {
        let review = self.shown.review();
        let title =
            Line::styled(format!("Review: {}", narration::review::title(review)), Role::Accent.bold());
        let verdict = match self.shown.score() {
            Some(score) => Line::styled(narration::review::verdict(review, &score), Role::Highlight.bold()),
            None => {
                let next = self.shown.shots().len() + 1;
                Line::styled(
                    format!("Judging shot {next} of {}...", review.chart().shots().len()),
                    Role::Muted,
                )
            }
        };
        Text::from(vec![title, verdict])
    }

    /// Draws the board as it was before the chosen shot. It shows the chance of a hit on every target if
    /// `shows_all_odds`, and otherwise only on the likelier cell that the comment names, if there is one.
    fn render_board(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, theme: &Theme) {
        let Some(judged) = self.shots.selected() else { return };
        let Some(JudgedVolley { chart, odds, .. }) = self.shown.volley_of(judged) else { return };
        let cells = if self.shows_all_odds {
            chart.targets()
        } else {
            narration::review::likelier_tip(judged).map(|tip| tip.cell).into_iter().collect()
        };
        let heat = odds.as_ref().map(|odds| Heat::new(cells, |cell| odds.at(cell)));
        let overlay = Overlay { cursor: Some(judged.shot.cell), heat, ..Overlay::default() };
        let grid = Grid::new(BoardView::of(chart), theme).scroll(&self.scroll).overlay(&overlay);
        let title = match costly_choices(self.shown.shots()).first() {
            Some(costliest) if costliest.number == judged.number => "The biggest mistake".into(),
            _ if chart.rules().has_weapons() => format!("Turn {}, before {}", judged.play, judged.shot.cell),
            _ => format!("Before shot {}", judged.number),
        };
        let spare_rows = area.height - framed_extent(chart.size(), area.as_size()).height;
        let frame = panel(&title).padding(Padding::new(1, 1, spare_rows / 2, 0));
        FramedGrid { grid, frame }.render(area, buf, hotspots);
    }
}
