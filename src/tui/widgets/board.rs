//! A grid in its frame, the layout of a screen with one board, and the place for a popup over a board.

use ratatui::buffer::Buffer;
use ratatui::layout::{self, Constraint, Flex, Layout, Margin, Position, Rect};
use ratatui::widgets::{Block, Borders, Clear, StatefulWidget, Widget};

use super::grid::{Grid, Scale};
use super::panel::{CHROME_HEIGHT, CHROME_WIDTH, framed, panel};
use crate::engine::Size;
use crate::tui::hotspots::Hotspots;
use crate::tui::theme::{Role, Shade};

const NARROWEST_SIDE: u16 = 30;
const WIDEST_SIDE: u16 = 46;
/// The height that the side column fills if it can.
const SIDE_HEIGHT: u16 = 22;

/// A [`Grid`], centred in a frame.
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

/// The room inside a panel of this size.
fn inside(frame: layout::Size) -> layout::Size {
    layout::Size::new(frame.width.saturating_sub(CHROME_WIDTH), frame.height.saturating_sub(CHROME_HEIGHT))
}

/// The size of a board whose column numbers are set in its frame, if that lets it have larger cells.
fn extent_with_numbers_in_frame(size: Size, room: layout::Size) -> Option<layout::Size> {
    let fitting = |rows: u16| Scale::fitting(size, layout::Size::new(inside(room).width, rows));
    let largest = fitting(room.height);
    let scale = if largest.has_spare_row() { largest } else { fitting(room.height.saturating_sub(1)) };
    let grid = scale.extent(size);
    let foot = u16::from(!scale.has_spare_row());
    let has_larger_cells = !scale.is_flat() && scale > fitting(inside(room).height);
    has_larger_cells.then_some(layout::Size::new(grid.width + CHROME_WIDTH, grid.height + foot))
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

/// Where one board, some rows under it, and a side column go.
#[derive(Clone, Copy, Debug)]
pub(in crate::tui) struct BoardLayout {
    board: Rect,
    /// Whether the column numbers are set in the frame, in place of its title.
    has_numbers_in_frame: bool,
    pub under: Rect,
    pub side: Rect,
}

impl BoardLayout {
    pub(in crate::tui) fn new(area: Rect, size: Size, rows_under: u16) -> Self {
        let room = layout::Size::new(
            area.width.saturating_sub(NARROWEST_SIDE + 1),
            area.height.saturating_sub(rows_under),
        );
        let enlarged = extent_with_numbers_in_frame(size, room);
        let board = enlarged.unwrap_or(framed_extent(size, room));
        let beside = area.width - board.width;
        let gap = if beside > WIDEST_SIDE { 2 } else { 1 };
        let height = (board.height + rows_under).max(SIDE_HEIGHT);
        let [left, side] = Layout::horizontal([board.width, beside.saturating_sub(gap).min(WIDEST_SIDE)])
            .spacing(gap)
            .flex(Flex::Center)
            .areas(area.centered_vertically(Constraint::Length(height)));
        let [board, under] = Layout::vertical([board.height, rows_under]).areas(left);
        Self { board, has_numbers_in_frame: enlarged.is_some(), under, side }
    }

    /// The layout, and a row for a message at the foot of `area`. The board takes its part of that row if it then
    /// has larger cells, and the message still has the widest side column.
    pub(in crate::tui) fn with_message(area: Rect, size: Size, rows_under: u16) -> (Self, Rect) {
        let [body, foot] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        let usual = Self::new(body, size, rows_under);
        let tall = Self::new(area, size, rows_under);
        if rows_under == 0 && tall.board.width > usual.board.width && tall.side.width == WIDEST_SIDE {
            (Self { side: tall.side.intersection(body), ..tall }, tall.side.intersection(foot))
        } else {
            (usual, foot)
        }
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
        if !self.has_numbers_in_frame {
            return board.render(self.board, buf, hotspots);
        }
        let inside = framed(panel(""), self.board, buf);
        board.grid.render(Rect { y: self.board.y, height: self.board.height, ..inside }, buf, hotspots);
        let foot = Rect { y: inside.bottom(), height: 1, ..inside };
        Clear.render(foot, buf);
        Block::new().borders(Borders::BOTTOM).border_style(Role::Border).render(foot, buf);
    }
}

/// Chooses where a popup of `size` goes, given the `frame` that has been drawn so far.
///
/// Each place near `target` has a cost for its distance and for what it would cover, and the cheapest wins. The
/// target costs most, then the hits and salvo marks around it, and then other shots and text.
pub(in crate::tui) fn popup_place(frame: &Buffer, target: Rect, size: layout::Size, screen: Rect) -> Rect {
    let around =
        |cells: u16| target.outer(Margin::new(cells * target.width, cells * target.width.div_ceil(2)));
    let kept_clear = target.outer(Margin::new(1, 0));
    let near = around(4);
    let cost_of_covering = |at: Position| -> u32 {
        let Some(cell) = frame.cell(at) else { return 0 };
        match Shade::decode(cell.bg).map_or(Role::Background, |shade| shade.main) {
            _ if kept_clear.contains(at) => 100_000,
            Role::Hit | Role::Flame | Role::Accent if near.contains(at) => 2000,
            Role::Hit | Role::Flame | Role::Accent => 10,
            _ if !cell.symbol().starts_with(char::is_alphanumeric) => 0,
            Role::Background => 1,
            // The mark of a miss or a wreck.
            _ => 12,
        }
    };
    // Doubled, so that it is a whole number.
    let middle = |area: Rect| (2 * area.x + area.width, 2 * area.y + area.height);
    let cost = |place: &Rect| {
        let here = middle(*place);
        let there = middle(target);
        // A row is as tall as two columns are wide.
        let distance = here.0.abs_diff(there.0) / 2 + 3 * here.1.abs_diff(there.1);
        place.positions().map(cost_of_covering).sum::<u32>() + u32::from(distance)
    };
    let corners = around(4).outer(Margin::new(size.width, size.height)).intersection(screen).positions();
    let places = corners.map(|corner| Rect::from((corner, size)).clamp(screen));
    places.min_by_key(cost).unwrap_or(Rect::from((screen.as_position(), size)).clamp(screen))
}
