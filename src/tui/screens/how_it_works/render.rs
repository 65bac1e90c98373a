//! The hidden matrix, the program and the visible board, side by side over a lesson's words.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{StatefulWidget, Widget};

use super::lessons::LESSONS;
use super::run::{FIRE, MAIN_LOOP, Run, RunResult};
use crate::engine::{Cell, Game, Side, Tile};
use crate::text::padded;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::Command;
use crate::tui::screens::typing::Typing;
use crate::tui::theme::{Role, Theme};
use crate::tui::widgets::board::framed_extent;
use crate::tui::widgets::grid::{Animations, Ghost, Grid, Overlay, Scale};
use crate::tui::widgets::panel::{framed, panel};
use crate::tui::widgets::text::{cells, wrapped};

/// The program's panel at its smallest.
const PROGRAM: Size = Size::new(24, 13);
const WIDEST_PROGRAM: u16 = 30;
const TALLEST_BOARD: u16 = 28;
const LESSON_TEXT: Size = Size::new(76, 5);

/// All that is needed to draw the screen at one moment.
pub(super) struct LessonPage<'a> {
    pub step: usize,
    /// The game as far as the run has got.
    pub game: &'a Game,
    pub run: Option<&'a Run>,
    /// Where the player aims, in the step that lets them.
    pub cursor: Option<Cell>,
    pub typing: &'a Typing,
    pub animations: &'a Animations,
    pub theme: &'a Theme,
    pub now: Duration,
}

impl LessonPage<'_> {
    pub(super) fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let room = Size::new(
            area.width.saturating_sub(PROGRAM.width) / 2,
            area.height.saturating_sub(LESSON_TEXT.height + 3).min(TALLEST_BOARD),
        );
        let board = framed_extent(self.game.size(), room);
        let height = board.height.max(PROGRAM.height);
        let gap = u16::from(area.height >= height + LESSON_TEXT.height + 3);
        let [steps, panels, words] =
            Layout::vertical([1, height, LESSON_TEXT.height]).spacing(gap).flex(Flex::Center).areas(area);
        let between = area.width.saturating_sub(2 * board.width);
        let gap = (between.saturating_sub(PROGRAM.width) / 2).min(2);
        let [hidden, program, visible] =
            Layout::horizontal([board.width, (between - 2 * gap).min(WIDEST_PROGRAM), board.width])
                .spacing(gap)
                .flex(Flex::Center)
                .areas(panels);
        self.render_steps(steps.intersection(Rect { y: steps.y, ..hidden.union(visible) }), buf, hotspots);
        self.render_hidden(self.frame("Hidden matrix", hidden, buf), buf);
        self.render_program(framed(panel("The program"), program, buf), buf);
        self.render_visible(self.frame("Visible board", visible, buf), buf, hotspots);
        self.render_lesson_text(
            words.centered_horizontally(Constraint::Length(LESSON_TEXT.width)),
            buf,
            hotspots,
        );
    }

    /// Draws a board's frame, and gives the place of its grid.
    fn frame(&self, title: &str, area: Rect, buf: &mut Buffer) -> Rect {
        let inside = framed(panel(title), area, buf);
        let size = self.game.size();
        let extent = Scale::fitting(size, inside.as_size()).extent(size);
        inside.centered(Constraint::Length(extent.width), Constraint::Length(extent.height))
    }

    fn render_steps(&self, row: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        Line::styled(" How it works", Role::Accent.bold()).render(row, buf);
        let places = Layout::horizontal([3; LESSONS.len()]).flex(Flex::End).split(row);
        for (step, &place) in places.iter().enumerate() {
            let style = match step {
                _ if step == self.step => Role::Accent.fill().bold(),
                _ if step < self.step => Role::Accent.into(),
                _ => Role::Muted.into(),
            };
            Line::styled(format!(" {} ", step + 1), style).render(place, buf);
            hotspots.on_click(place, Command::Choose(step));
        }
    }

    fn is_running(&self) -> bool {
        self.run.is_some_and(|run| self.now < run.end())
    }

    /// The game before its first shot.
    fn before_first_shot(&self) -> Game {
        self.game.after(self.game.moves().len() - self.game.log().len())
    }

    /// Draws the fleet as it was placed, with each cell's number written on it. Shots never change it.
    fn render_hidden(&self, area: Rect, buf: &mut Buffer) {
        let fleet = self.before_first_shot();
        let view = fleet.view(Side::Player, Side::Player);
        let mut overlay = Overlay { cursor: self.cursor, takes_mouse: true, ..Overlay::default() };
        let mut in_hand = None;
        match self.run.map(|run| &run.result) {
            Some(RunResult::Ship { kind, cells, refusal }) if self.is_running() || refusal.is_some() => {
                overlay.ghosts.push(Ghost { cells: *cells, mark: ' ', fits: self.is_running() });
                in_hand = Some(*kind);
            }
            Some(RunResult::Shot(shot)) => overlay.cursor = self.cursor.or(Some(shot.cell)),
            _ => {}
        }
        // The grid tells where its cells are through their hotspots.
        let mut places = Hotspots::default();
        Grid::new(view, self.theme).overlay(&overlay).in_hand(in_hand).render(area, buf, &mut places);
        for cell in self.game.size().cells() {
            let Some(place) = places.area_of(Command::ClickCell(cell)) else { continue };
            let figure = &mut buf[(place.x + (place.width - 1) / 2, place.y + place.height / 2)];
            let number = self.number_at(cell);
            figure.set_symbol(&number.to_string());
            if number > 0 && overlay.cursor != Some(cell) {
                figure.set_style(Role::Hull.fill().bold());
            }
        }
    }

    /// What the hidden matrix holds: 0 for water, or the ship's number.
    fn number_at(&self, cell: Cell) -> usize {
        if let Tile::Ship(kind) = self.before_first_shot().view(Side::Player, Side::Player).tile(cell) {
            kind.index() + 1
        } else {
            0
        }
    }

    fn render_visible(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let overlay =
            Overlay { cursor: self.cursor, takes_mouse: self.cursor.is_some(), ..Overlay::default() };
        let latest = self.game.log().last().filter(|_| !self.is_running()).map(|(_, shot)| shot.cell);
        Grid::new(self.game.view(Side::Player, Side::Opponent), self.theme)
            .overlay(&overlay)
            .latest(latest.into_iter().collect())
            .animations(self.animations.frames(Side::Player, self.now))
            .render(area, buf, hotspots);
    }

    fn render_program(&self, area: Rect, buf: &mut Buffer) {
        let idle = if self.cursor.is_some() { FIRE } else { MAIN_LOOP };
        let program = self.run.map_or(idle, |run| run.program().0);
        let lines_run = self.run.map(|run| run.lines_run(self.now));
        let line = |(number, text): (usize, &&str)| {
            let style: Style = match lines_run {
                None => Role::Text.into(),
                Some(run) if run.last() == Some(&number) => Role::Highlight.fill().bold(),
                Some(run) if run.contains(&number) => Role::Text.bold(),
                Some(_) => Role::Muted.into(),
            };
            Line::styled(padded(text, area.width.into()), style)
        };
        let trace = self.trace();
        let parts = [cells(MAIN_LOOP.len()), 2];
        let [code, result] = Layout::vertical(parts).flex(Flex::Center).spacing(1).areas(area);
        Text::from_iter(program.iter().enumerate().map(line)).render(code, buf);
        Text::from(trace).render(result, buf);
    }

    /// What the run has read from the one matrix, and written to the other.
    fn trace(&self) -> Vec<Line<'static>> {
        let index = |cell: Cell| format!("[{}][{}]", cell.row_letter(), cell.column() + 1);
        let read = |cell: Cell| {
            let number = Span::styled(self.number_at(cell).to_string(), Role::Highlight.bold());
            Line::from(vec![Span::styled(format!("hidden{} is ", index(cell)), Role::Accent), number])
        };
        match self.run.map(|run| &run.result) {
            None => Vec::new(),
            Some(RunResult::Shot(shot)) if self.is_running() => vec![read(shot.cell)],
            Some(RunResult::Shot(shot)) => {
                let view = self.game.view(Side::Player, Side::Opponent);
                let figure =
                    |tile, role: Role| Span::styled(format!(" {} ", view.mark(tile)), role.fill().bold());
                let role = if shot.answer.is_hit() { Role::Hit } else { Role::Foam };
                let written = Line::from(vec![
                    Span::styled(format!("board{} ", index(shot.cell)), Role::Accent),
                    figure(Tile::Unplayed, Role::Water),
                    "►".into(),
                    figure(view.tile(shot.cell), role),
                ]);
                vec![read(shot.cell), written]
            }
            Some(RunResult::Ship { .. }) if self.is_running() => Vec::new(),
            Some(RunResult::Ship { cells, refusal, .. }) => {
                let taken = cells.iter().find(|&cell| self.number_at(cell) > 0).map(read);
                let verdict = match refusal {
                    None => Line::styled("Placed.", Role::Good.bold()),
                    Some(_) => Line::styled("Refused.", Role::Bad.bold()),
                };
                taken.into_iter().chain([verdict]).collect()
            }
        }
    }

    fn render_lesson_text(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let lesson = &LESSONS[self.step];
        let mut text = Text::from(Line::styled(lesson.title, Role::Highlight.bold()));
        text.push_line(lesson.text);
        match self.typing.line(self.game.size(), area.width) {
            Some(prompt) => {
                let caret = prompt.append_to(&mut text.lines);
                let draw = |lines, buf: &mut Buffer| wrapped(lines).render(area, buf);
                hotspots.record_caret(caret.and_then(|caret| caret.position(&text.lines, area, draw)));
            }
            None => text.extend(self.remark()),
        }
        wrapped(text).render(area, buf);
    }

    /// What the engine has to add: why it refused a ship, or that the fleet is sunk.
    fn remark(&self) -> Option<Line<'static>> {
        match &self.run.filter(|_| !self.is_running())?.result {
            RunResult::Ship { refusal, .. } => {
                Some(Line::styled(format!("{}.", refusal.as_ref()?), Role::Bad))
            }
            RunResult::Shot(_) => self.game.is_over().then(|| {
                let shots = self.game.log().len();
                Line::styled(format!("All sunk in {shots} shots. Now write your own!"), Role::Good.bold())
            }),
        }
    }
}
