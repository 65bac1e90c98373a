//! Ships as pixels: cells joined into one hull, with a pointed bow and a rounded stern.

use super::pixels::Pixels;
use super::scale::{Scale, Window};
use crate::engine::{Cell, CellSet};
use crate::tui::theme::Role;

/// Paints the hull over `cells`, each in the colour that `role` gives it. One cell alone is a rounded blob.
pub(super) fn paint(pixels: &mut Pixels, window: &Window, cells: &CellSet, role: impl Fn(Cell) -> Role) {
    let side = window.scale.side();
    // The first and last pixel of a lone cell's body, across and down.
    let (across, down) = match side {
        2 => ((0, 0), (0, 1)),
        4 => ((0, 2), (1, 3)),
        _ => ((side / 8, side - 2 - side / 8), ((side + 2) / 6, side - 1 - (side + 2) / 6)),
    };
    let beam = (across.1 - across.0).min(down.1 - down.0) + 1;
    for cell in cells.iter().filter(|&cell| window.shows(cell)) {
        let joins = |down, right| cell.offset(down, right).is_some_and(|next| cells.contains(next));
        let (north, south, west, east) = (joins(-1, 0), joins(1, 0), joins(0, -1), joins(0, 1));
        let is_bow =
            matches!((north, south, west, east), (false, true, false, false) | (false, false, true, false));
        // Every corner is rounded, and those of the bow are cut far enough back to meet in a point.
        let (cut, taper) = if is_bow { ((beam - 1) / 2, 2) } else { ((beam + 1) / 4, 1) };
        let (left, top) = window.origin(cell);
        for (x, y) in (0..side * side).map(|n| (n % side, n / side)) {
            // How far inside the nearer free edge the pixel is, each way.
            let depth = |at: i32, (first, last): (i32, i32), (before, after): (bool, bool)| {
                (if before { side } else { at - first }).min(if after { side } else { last - at })
            };
            let (dx, dy) = (depth(x, across, (west, east)), depth(y, down, (north, south)));
            let (lengthwise, crosswise) = if north || south { (dy, dx) } else { (dx, dy) };
            let corner = (
                i32::from(y > down.1) - i32::from(y < down.0),
                i32::from(x > across.1) - i32::from(x < across.0),
            );
            let in_notch = corner.0 != 0 && corner.1 != 0 && !joins(corner.0 as isize, corner.1 as isize);
            let rounded_off = window.scale != Scale::COMPACT && lengthwise / taper + crosswise < cut;
            if dx >= 0 && dy >= 0 && !in_notch && !rounded_off {
                pixels.set(left + x, top + y, role(cell));
            }
        }
    }
}
