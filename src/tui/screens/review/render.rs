//! The review's page: the verdict above, the board at the chosen shot, and the race beside it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Borders, Padding, StatefulWidget, Widget};

use super::ReviewScreen;
use super::race::Race;
use crate::analysis::review::{JudgedShot, JudgedVolley, costly_choices};
use crate::engine::{BoardView, Chart};
use crate::narration;
use crate::text::whole_percent;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::Command;
use crate::tui::theme::{Role, Theme};
use crate::tui::widgets::board::{FramedGrid, framed_extent};
use crate::tui::widgets::grid::{Grid, Heat, Overlay};
use crate::tui::widgets::list::Caption;
use crate::tui::widgets::page::hint;
use crate::tui::widgets::panel::{CHROME_HEIGHT, CHROME_WIDTH, framed, panel};
use crate::tui::widgets::text::{cells, flowed};

/// The page grows no larger than this, so that its parts stay within one glance.
const LARGEST_PAGE: Size = Size::new(140, 46);
const NARROWEST_BOARD: u16 = 27;
const NARROWEST_RACE: u16 = 30;
/// The list of shots appears only where it leaves the race this many rows.
const ROOMY_RACE: u16 = 16;
const SHORTEST_LIST: u16 = 8;
/// On fewer rows the verdict has only a line above it, which leaves room for a board of ten rows.
const ROOMY_PAGE: u16 = 23;

impl ReviewScreen {
    pub(super) fn render_review(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, theme: &Theme) {
        let page = area.centered(Constraint::Max(LARGEST_PAGE.width), Constraint::Max(LARGEST_PAGE.height));
        let rest = hint(self.comment(), self.render_verdict(page, buf), buf);
        let board = board_extent(self.shown.review().chart(), rest);
        let [left, right] =
            Layout::horizontal([Constraint::Length(board.width), Constraint::Fill(1)]).spacing(1).areas(rest);
        let [board, under] =
            Layout::vertical([Constraint::Length(board.height), Constraint::Fill(1)]).areas(left);
        self.render_board(board, buf, hotspots, theme);
        self.render_costliest(under, buf, hotspots);

        let list = if right.height < ROOMY_RACE + SHORTEST_LIST {
            0
        } else {
            SHORTEST_LIST.max(right.height * 2 / 5)
        };
        let [race, list] = Layout::vertical([Constraint::Fill(1), Constraint::Length(list)]).areas(right);
        let chosen = self.shots.selected().map(|judged| judged.number);
        Race { work: &self.shown, chosen, theme }
            .render(framed(panel("The race: hits so far"), race, buf), buf);
        if !list.is_empty() {
            let inside = framed(panel("Each shot's chance").padding(Padding::ZERO), list, buf);
            self.shots.list(caption).render(inside, buf, hotspots);
        }
    }

    /// Draws the verdict and its figures at the top of `page`, and gives the rest.
    fn render_verdict(&self, page: Rect, buf: &mut Buffer) -> Rect {
        let (review, score) = (self.shown.review(), self.shown.score());
        let mut text = Text::from(match &score {
            Some(score) => Line::styled(narration::review::verdict(review, score), Role::Highlight.bold()),
            None => {
                let (next, all) = (self.shown.shots().len() + 1, review.chart().shots().len());
                Line::styled(format!("Judging shot {next} of {all}..."), Role::Muted)
            }
        });
        for finding in narration::review::findings(review, score.as_ref(), self.shown.admiral()) {
            text.push_line(vec![
                Span::styled(format!("{:<5}", finding.label), Role::Text),
                Span::styled(format!("{:>5}  ", finding.value), Role::Text.bold()),
                Span::styled(finding.meaning, Role::Muted),
            ]);
        }
        if let Some(share) = self.shown.admirals_progress() {
            text.push_span(Span::styled(format!("; the Admiral is {:.0}% done", 100.0 * share), Role::Muted));
        } else if self.shown.admiral().is_none() && review.admiral_games() > 0 {
            let words = narration::review::NO_ADMIRAL_MEAN
                .split(' ')
                .map(|word| Span::styled(word, Role::Muted).into());
            text.extend(flowed(words.collect(), page.width.saturating_sub(CHROME_WIDTH), 1));
        }
        let frame = panel(&format!("Review: {}", narration::review::title(review)));
        let (frame, chrome) =
            if page.height < ROOMY_PAGE { (frame.borders(Borders::TOP), 1) } else { (frame, CHROME_HEIGHT) };
        let height = Constraint::Length(cells(text.height()) + chrome);
        let [top, rest] = Layout::vertical([height, Constraint::Fill(1)]).areas(page);
        text.render(framed(frame, top, buf), buf);
        rest
    }

    fn comment(&self) -> Line<'static> {
        let Some(judged) = self.shots.selected() else { return Line::default() };
        Line::styled(narration::review::comment(judged), role_of(judged))
    }

    fn render_board(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, theme: &Theme) {
        let Some(judged) = self.shots.selected() else { return };
        let Some(JudgedVolley { chart, odds, .. }) = self.shown.volley_of(judged) else { return };
        let heat = odds.as_ref().map(|odds| Heat::new(chart.targets(), |cell| odds.at(cell)));
        let overlay = Overlay { cursor: Some(judged.shot.cell), heat, ..Overlay::default() };
        let grid = Grid::new(BoardView::of(chart), theme).scroll(&self.scroll).overlay(&overlay);
        let is_estimate = odds.as_ref().is_some_and(|odds| !odds.is_exact());
        let title = if is_estimate { "Estimated odds" } else { "Odds before the shot" };
        FramedGrid { grid, frame: panel(title) }.render(area, buf, hotspots);
    }

    /// As many as fit in `area`.
    fn render_costliest(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        if area.height <= CHROME_HEIGHT || self.shown.review().is_luck_alone() {
            return;
        }
        let inside = framed(panel("Costliest choices"), area, buf);
        let costly = costly_choices(self.shown.shots());
        if costly.is_empty() && self.shown.score().is_some() {
            Line::styled("None was costly.", Role::Good).render(inside, buf);
        }
        for (judged, row) in costly.iter().zip(inside.rows()) {
            let [own, tip] = [judged.chance, judged.tip.map(|tip| tip.chance)]
                .map(|chance| whole_percent(chance.unwrap_or_default()));
            let shot = Span::styled(format!("Shot {}: ", judged.number), Role::Bad.bold());
            Line::from(vec![shot, Span::styled(format!("{own}%, tip {tip}%"), Role::Muted)]).render(row, buf);
            hotspots.on_click(row, Command::Select(judged.number - 1));
        }
    }
}

/// The board leaves room for the race beside it, and for one costly choice under it unless it would have to scroll.
fn board_extent(chart: &Chart, area: Rect) -> Size {
    let width = area.width.saturating_sub(NARROWEST_RACE).min(area.width * 3 / 5);
    let unscrolled = cells(chart.size().rows() + 1) + CHROME_HEIGHT;
    let height = area.height.saturating_sub(1 + CHROME_HEIGHT).max(unscrolled).min(area.height);
    let board = framed_extent(chart.size(), Size::new(width, height));
    Size::new(board.width.max(NARROWEST_BOARD), board.height)
}

fn caption(judged: &JudgedShot) -> Caption {
    let chance = judged.chance.map_or(String::new(), |chance| format!("{}%", whole_percent(chance)));
    let label = format!("{:>3} {:<3} {:<4} {chance:>4}", judged.number, judged.shot.cell, judged.shot.answer);
    Caption::new(label, narration::review::aside(judged)).in_role(role_of(judged))
}

fn role_of(judged: &JudgedShot) -> Role {
    if judged.is_costly() { Role::Bad } else { Role::Text }
}
