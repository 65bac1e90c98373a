//! A grid in its frame, and the layout of a screen that has one board and a column beside it.

use ratatui::buffer::Buffer;
use ratatui::layout::{self, Constraint, Flex, Layout, Rect};
use ratatui::widgets::{Block, StatefulWidget};

use super::grid::{Grid, Scale};
use super::panel::{CHROME_HEIGHT, CHROME_WIDTH, framed};
use crate::engine::Size;
use crate::tui::hotspots::Hotspots;

/// The side column's least width, its greatest, and the height that it fills if it can.
const NARROWEST_SIDE: u16 = 30;
const WIDEST_SIDE: u16 = 46;
const SIDE_HEIGHT: u16 = 22;

pub(in crate::tui) struct FramedGrid<'a> {
    pub grid: Grid<'a>,
    pub frame: Block<'a>,
}

/// The most room that a framed board of `size` can use within `room`.
pub(in crate::tui) fn framed_extent(size: Size, room: layout::Size) -> layout::Size {
    let inside = inside(room);
    let grid = Scale::fitting(size, inside).extent(size);
    layout::Size::new(room.width.min(grid.width + CHROME_WIDTH), room.height.min(grid.height + CHROME_HEIGHT))
}

fn inside(frame: layout::Size) -> layout::Size {
    layout::Size::new(frame.width.saturating_sub(CHROME_WIDTH), frame.height.saturating_sub(CHROME_HEIGHT))
}

fn has_room_for_frame(size: Size, room: layout::Size) -> bool {
    let (needed, inside) = (Scale::fitting(size, room).extent(size), inside(room));
    needed.width <= inside.width && needed.height <= inside.height
}

impl StatefulWidget for FramedGrid<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let size = self.grid.size();
        let inside = framed(self.frame, area, buf);
        let extent = Scale::fitting(size, inside.as_size()).extent(size);
        self.grid.render(inside.centered_horizontally(Constraint::Length(extent.width)), buf, hotspots);
    }
}

/// Where one board, some rows under it, and a side column go. The board has no frame if one would shrink it.
#[derive(Clone, Copy, Debug)]
pub(in crate::tui) struct BoardLayout {
    board: Rect,
    is_framed: bool,
    pub under: Rect,
    pub side: Rect,
}

impl BoardLayout {
    pub(in crate::tui) fn new(area: Rect, size: Size, rows_under: u16) -> Self {
        let room = layout::Size::new(
            area.width.saturating_sub(NARROWEST_SIDE + 1),
            area.height.saturating_sub(rows_under),
        );
        let is_framed = has_room_for_frame(size, room);
        let board = if is_framed {
            framed_extent(size, room)
        } else {
            let grid = Scale::fitting(size, room).extent(size);
            layout::Size::new(grid.width.min(room.width), grid.height.min(room.height))
        };
        let beside = area.width - board.width;
        let is_roomy = beside > if is_framed { WIDEST_SIDE } else { NARROWEST_SIDE + 1 };
        let gap = if is_roomy { 2 } else { 1 };
        let height = (board.height + rows_under).max(SIDE_HEIGHT);
        let [left, side] = Layout::horizontal([board.width, beside.saturating_sub(gap).min(WIDEST_SIDE)])
            .spacing(gap)
            .flex(Flex::Center)
            .areas(area.centered_vertically(Constraint::Length(height)));
        let [board, under] = Layout::vertical([board.height, rows_under]).areas(left);
        Self { board, is_framed, under, side }
    }

    pub(in crate::tui) fn board(&self) -> Rect {
        self.board
    }

    pub(in crate::tui) fn render_board(
        &self,
        board: FramedGrid<'_>,
        buf: &mut Buffer,
        hotspots: &mut Hotspots,
    ) {
        if self.is_framed {
            board.render(self.board, buf, hotspots);
        } else {
            board.grid.render(self.board, buf, hotspots);
        }
    }
}
