//! The layout of a game: the main board on the left; the status panel, the other board and the log on the right.

use ratatui::layout::{self, Rect};

use super::art::Art;
use super::grid::Grid;
use super::scale::Scale;
use super::{bars, panel};
use crate::engine::Size;
use crate::session::Session;
use crate::tui::canvas::{Canvas, Phrase, cells, centred, row, split_left, split_top};
use crate::tui::keys::Command;
use crate::tui::theme::Role;

const PANEL_WIDTH: u16 = 36;
const ROOMY_PANEL_WIDTH: u16 = 44;
/// The log beside the second board, with the column that parts them.
const NARROW_LOG: u16 = 13;
/// Above the second board: the figures, the fleet and the board's heading.
const ABOVE_INSET: u16 = 11;
const SHORTEST_PANEL: u16 = 22;

/// Where everything goes.
#[derive(Clone, Copy, Debug)]
pub(in crate::tui) struct Arena {
    caption: Rect,
    board: Rect,
    scale: Scale,
    turn_menu: Rect,
    /// For the panel's lines.
    pub panel: Rect,
    /// For the second board, under its heading.
    inset: Rect,
    inset_scale: Scale,
}

impl Arena {
    /// The last row of `area` is left for a message.
    pub(in crate::tui) fn new(area: Rect, size: Size, has_inset: bool, has_turn_menu: bool) -> Self {
        let (area, _) = split_top(area, area.height.saturating_sub(1));
        let menu_rows = if has_turn_menu { 2 } else { 0 };
        let room = layout::Size::new(
            area.width.saturating_sub(PANEL_WIDTH + 1),
            area.height.saturating_sub(menu_rows),
        );
        let scale = Scale::fitting(size, room);
        let extent = scale.extent(size);
        let (board_width, board_height) = (extent.width.min(room.width), extent.height.min(room.height));

        let beside = area.width.saturating_sub(board_width + 1);
        let inset_room =
            layout::Size::new(beside.saturating_sub(NARROW_LOG), area.height.saturating_sub(ABOVE_INSET));
        let inset_scale = Scale::fitting(size, inset_room).min(scale);
        let inset = if has_inset { inset_scale.extent(size) } else { layout::Size::ZERO };
        let least_width = (inset.width + NARROW_LOG).max(PANEL_WIDTH);
        let spare = beside.saturating_sub(least_width);
        let gap = 1 + (spare / 3).min(3);
        let panel_width = (least_width + 1).max(ROOMY_PANEL_WIDTH).min(least_width + spare / 3);

        let caption_rows = if area.height > board_height + menu_rows + 1 { 2 } else { 0 };
        let left_height = caption_rows + board_height + menu_rows;
        let height =
            left_height.max(SHORTEST_PANEL).max(if has_inset { ABOVE_INSET + inset.height + 3 } else { 0 });
        let whole = centred(area, board_width + gap + panel_width, height);
        let whole =
            Rect { x: whole.x + u16::from(whole.right() < area.right() && whole.x == area.x), ..whole };
        let (left, right) = split_left(whole, board_width);
        let (caption, rest) = split_top(left, caption_rows);
        let (board, turn_menu) = split_top(rest, board_height);
        let (_, right) = split_left(right, gap);
        let inset_rows = if has_inset {
            (inset.height + 1).min((right.height + 1).saturating_sub(ABOVE_INSET))
        } else {
            0
        };
        let (panel, inset) = split_top(right, right.height - inset_rows);
        Self { caption, board, scale, turn_menu: row(turn_menu, 1), panel, inset, inset_scale }
    }

    pub(in crate::tui) fn draw_board(&self, canvas: &mut Canvas<'_>, caption: &str, grid: &Grid<'_>) {
        canvas.write(self.caption, &bars::heading(caption, self.caption.width));
        grid.draw(canvas, self.board, self.scale);
    }

    /// A picture across the middle of the main board.
    pub(in crate::tui) fn draw_banner(&self, canvas: &mut Canvas<'_>, art: Art) {
        let place = centred(self.board, self.board.width, art.height() + 2);
        if Art::is_drawable(canvas) && place.width >= art.width() {
            canvas.clear(place, Role::Text.text());
            art.draw(canvas, place);
        }
    }

    pub(in crate::tui) fn draw_turn_menu(&self, canvas: &mut Canvas<'_>) {
        let (fire, rest) = split_left(centred(self.turn_menu, 25, 1), 14);
        let buttons = [
            (fire, " 1. Fire Shot ", Role::Accent, Command::Accept),
            (split_left(rest, 2).1, " 2. Quit ", Role::Foam, Command::AskToQuit),
        ];
        for (place, text, role, command) in buttons {
            canvas.write(place, &Phrase::new(text, role.fill().bold()));
            canvas.hotspot(place, None, command);
        }
    }

    /// Writes `sections` down the panel, with a blank row between them if there is room.
    /// Gives the panel from the start of each section, and then what is left.
    pub(in crate::tui) fn draw_sections(
        &self,
        canvas: &mut Canvas<'_>,
        sections: &[Vec<Phrase>],
    ) -> Vec<Rect> {
        let rows = |lines: &[Phrase], gap: bool| cells(lines.len()) + u16::from(gap && !lines.is_empty());
        let spaced = sections.iter().map(|lines| rows(lines, true)).sum::<u16>() <= self.panel.height + 1;
        let mut places = vec![self.panel];
        for (index, lines) in sections.iter().enumerate() {
            canvas.write_lines(places[index], lines);
            places.push(split_top(places[index], rows(lines, spaced)).1);
        }
        places
    }

    /// The second board, with the log beside it.
    pub(in crate::tui) fn draw_inset(
        &self,
        canvas: &mut Canvas<'_>,
        caption: &str,
        grid: &Grid<'_>,
        session: &Session,
    ) {
        let board_width = self.inset_scale.extent(session.game().size()).width;
        let (left, right) =
            split_left(self.inset, board_width.min(self.inset.width.saturating_sub(NARROW_LOG)));
        canvas.write(left, &bars::heading(caption, left.width));
        grid.draw(canvas, split_top(left, 1).1, self.inset_scale);
        draw_log(canvas, split_left(right, if right.width > NARROW_LOG + 1 { 2 } else { 1 }).1, session);
    }
}

pub(in crate::tui) fn draw_log(canvas: &mut Canvas<'_>, area: Rect, session: &Session) {
    if area.height > 1 {
        canvas.write_lines(area, &panel::log(session, area.width, area.height.into()));
    }
}
