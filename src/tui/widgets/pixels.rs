//! Square pixels, two to a character, drawn with half blocks.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::Widget;

use crate::tui::theme::Role;

/// What is painted outside them is dropped.
pub(super) struct Pixels {
    width: i32,
    height: i32,
    roles: Vec<Role>,
}

impl Pixels {
    /// As many as cover `area`.
    pub(super) fn new(area: Rect) -> Self {
        let roles = vec![Role::Background; area.area() as usize * 2];
        Self { width: area.width.into(), height: 2 * i32::from(area.height), roles }
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        ((0..self.width).contains(&x) && (0..self.height).contains(&y)).then(|| (y * self.width + x) as usize)
    }

    pub(super) fn get(&self, x: i32, y: i32) -> Role {
        self.index(x, y).map_or(Role::Background, |index| self.roles[index])
    }

    /// The upper and the lower pixels of each row of text.
    pub(super) fn rows(&self) -> impl Iterator<Item = (&[Role], &[Role])> {
        let width = self.width.max(1) as usize;
        self.roles.chunks_exact(2 * width).map(move |pair| pair.split_at(width))
    }

    pub(super) fn set(&mut self, x: i32, y: i32, role: Role) {
        if let Some(index) = self.index(x, y) {
            self.roles[index] = role;
        }
    }

    pub(super) fn fill(&mut self, (left, top): (i32, i32), (width, height): (i32, i32), role: Role) {
        for y in top..top + height {
            for x in left..left + width {
                self.set(x, y, role);
            }
        }
    }
}

impl Widget for &Pixels {
    fn render(self, area: Rect, buf: &mut Buffer) {
        for (row, (upper, lower)) in area.rows().zip(self.rows()) {
            for ((cell, &upper), &lower) in cells_of(row, buf).iter_mut().zip(upper).zip(lower) {
                if upper == lower {
                    cell.set_bg(upper.into());
                } else {
                    let (block, style) = halves([upper, lower], ["▀", "▄"]);
                    cell.set_symbol(block).set_style(style);
                }
            }
        }
    }
}

/// The buffer's cells on one row. Looking each up by its position would take most of a board's drawing time.
pub(super) fn cells_of(row: Rect, buf: &mut Buffer) -> &mut [Cell] {
    let row = row.intersection(buf.area);
    if row.is_empty() {
        return &mut [];
    }
    let start = buf.index_of(row.x, row.y);
    &mut buf.content[start..start + usize::from(row.width)]
}

/// The character that shows two colours side by side. `blocks` fill the first half and the second.
pub(super) fn halves([first, second]: [Role; 2], blocks: [&'static str; 2]) -> (&'static str, Style) {
    // The stronger colour is the block, so that the gaps which some fonts leave show the weaker.
    if second.is_solid() && !first.is_solid() || first == Role::Background {
        (blocks[1], Style::from(second).bg(first.into()))
    } else {
        (blocks[0], Style::from(first).bg(second.into()))
    }
}
