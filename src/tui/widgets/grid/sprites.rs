//! What is drawn on a cell, as pixels: hulls with a bow and a stern, shots, and the gun sight.

use ratatui::buffer::Buffer;

use super::HEAT;
use super::scale::{Scale, Window};
use crate::engine::{Cell, CellSet};
use crate::tui::theme::Role;
use crate::tui::widgets::pixels::{Pixels, cells_of, halves};

/// The first and last pixel of a cell's body, each way. The rest of the cell is water between ships.
#[derive(Clone, Copy)]
struct Body {
    scale: Scale,
    left: i32,
    right: i32,
    top: i32,
    bottom: i32,
}

impl Body {
    fn of(scale: Scale) -> Self {
        let (side, _) = scale.pixels();
        let (top, bottom) = match side {
            // A flat hull is one column wide, until `widen` has been at it.
            ..4 => return Self { scale, left: scale.middle(), right: scale.middle(), top: 0, bottom: 1 },
            4 => (1, 3),
            _ => ((side + 2) / 6, side - 1 - (side + 2) / 6),
        };
        Self { scale, left: side / 10, right: side - 2 - side / 10, top, bottom }
    }

    /// Whether a pixel is in a hull that goes on into the cells for which `joins` holds.
    fn covers(self, x: i32, y: i32, joins: impl Fn(i32, i32) -> bool) -> bool {
        let Self { scale, left, right, top, bottom } = self;
        let (side, _) = scale.pixels();
        let beyond = |at: i32, first: i32, last: i32| i32::from(at > last) - i32::from(at < first);
        let (down, across) = (beyond(y, top, bottom), beyond(x, left, right));
        let is_plated =
            [(down, 0), (0, across), (down, across)].into_iter().all(|(down, across)| joins(down, across));
        // Ships that lie across are seen from the side, and those that lie up the board from above.
        match [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(down, across)| joins(down, across)) {
            _ if scale.is_flat() => is_plated,
            [false, false, true, false] => down == 0 && x + y - top < side,
            [false, false, false, true] => is_plated && x - left > y - bottom + side / 8,
            [false, true, false, false] => across == 0 && (2 * x - left - right).abs() <= 2 * y,
            [true, false, false, false] => is_plated && (side == 4 || y < bottom || (x > left && x < right)),
            [false, false, false, false] if side > 4 => {
                is_plated && (x - left).min(right - x) > y - bottom + side / 8
            }
            _ => is_plated,
        }
    }
}

/// Paints the hull over `cells`, each in the colour that `role` gives it.
pub(super) fn hull(pixels: &mut Pixels, window: &Window, cells: &CellSet, role: impl Fn(Cell) -> Role) {
    let (body, (side, _)) = (Body::of(window.scale), window.scale.pixels());
    for cell in cells.iter().filter(|&cell| window.shows(cell)) {
        let joins = |down: i32, right: i32| {
            cell.offset(down as isize, right as isize).is_some_and(|next| cells.contains(next))
        };
        let (role, (left, top)) = (role(cell), window.origin(cell));
        let has_keel = role == Role::Hull && !window.scale.is_flat() && !joins(1, 0);
        for (x, y) in pixels_of(window.scale).filter(|&(x, y)| body.covers(x, y, joins)) {
            let in_shadow = has_keel && y >= body.bottom - side / 10;
            pixels.set(left + x, top + y, if in_shadow { Role::Muted } else { role });
        }
    }
}

/// Paints a rounded spot on one cell: a shot, or a target.
pub(super) fn spot(pixels: &mut Pixels, window: &Window, cell: Cell, role: Role) {
    let (Body { left, right, top, .. }, (side, height)) = (Body::of(window.scale), window.scale.pixels());
    // A hit should weigh more than a miss, where there are too few pixels to round either.
    let top = if side == 4 && role.is_solid() { 0 } else { top };
    let (origin_x, origin_y) = window.origin(cell);
    for (x, y) in pixels_of(window.scale) {
        let (across, down) = ((x - left).min(right - x), (y - top).min(height - 1 - top - y));
        if across >= 0 && down >= 0 && across + down >= (side - 1) / 4 {
            pixels.set(origin_x + x, origin_y + y, role);
        }
    }
}

/// Marks the corners of a cell that is so large that the cursor's brackets would be lost in it.
pub(super) fn sight(pixels: &mut Pixels, window: &Window, cell: Cell) {
    let ((side, _), (left, top)) = (window.scale.pixels(), window.origin(cell));
    for (x, y) in pixels_of(window.scale).filter(|_| side >= 8) {
        let (across, down) = (x.min(side - 1 - x), y.min(side - 1 - y));
        if across.min(down) == 0 && across.max(down) < side / 4 {
            pixels.set(left + x, top + y, Role::Highlight);
        }
    }
}

/// Spreads each flat hull and shot half a column into the water on each side.
pub(super) fn widen(pixels: &Pixels, window: &Window, buf: &mut Buffer) {
    let is_body = |role: Role| (role.is_solid() || role == Role::Foam) && !HEAT.contains(&role);
    for (row, (roles, _)) in window.water.rows().zip(pixels.rows()) {
        let cells = cells_of(row, buf);
        for (x, &body) in roles.iter().enumerate().filter(|&(_, &role)| is_body(role)) {
            // The column between two bodies stays water.
            let is_free = |x: usize| roles.get(x).is_none_or(|&role| !is_body(role));
            if x > 0 && is_free(x - 1) && (x == 1 || is_free(x - 2)) {
                let (block, style) = halves([roles[x - 1], body], ["▌", "▐"]);
                cells[x - 1].set_symbol(block).set_style(style);
            }
            if x + 1 < roles.len() && is_free(x + 1) && is_free(x + 2) {
                let (block, style) = halves([body, roles[x + 1]], ["▌", "▐"]);
                cells[x + 1].set_symbol(block).set_style(style);
            }
        }
    }
}

fn pixels_of(scale: Scale) -> impl Iterator<Item = (i32, i32)> {
    let (width, height) = scale.pixels();
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}
