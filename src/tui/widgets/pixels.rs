//! Square pixels, two to a character, drawn with half blocks.

use ratatui::buffer::Buffer;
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
        for at in area.intersection(buf.area).positions() {
            let (x, y) = (i32::from(at.x - area.x), 2 * i32::from(at.y - area.y));
            match [self.get(x, y), self.get(x, y + 1)] {
                [upper, lower] if upper == lower => buf[at].set_bg(upper.into()),
                roles => {
                    let (block, style) = halves(roles, ["▀", "▄"]);
                    buf[at].set_symbol(block).set_style(style)
                }
            };
        }
    }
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
