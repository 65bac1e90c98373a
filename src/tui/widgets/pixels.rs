//! Square pixels, two to a character, drawn with half blocks.

use ratatui::layout::{Position, Rect};

use crate::tui::canvas::Canvas;
use crate::tui::theme::{Ink, Role};

/// Covers an area of the screen. What is painted outside it is dropped.
pub(super) struct Pixels {
    area: Rect,
    roles: Vec<Role>,
}

impl Pixels {
    pub(super) fn new(area: Rect) -> Self {
        Self { area, roles: vec![Role::Background; area.area() as usize * 2] }
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let width = i32::from(self.area.width);
        ((0..width).contains(&x) && (0..2 * i32::from(self.area.height)).contains(&y))
            .then(|| (y * width + x) as usize)
    }

    pub(super) fn get(&self, x: i32, y: i32) -> Role {
        self.index(x, y).map_or(Role::Background, |index| self.roles[index])
    }

    pub(super) fn set(&mut self, x: i32, y: i32, role: Role) {
        if let Some(index) = self.index(x, y) {
            self.roles[index] = role;
        }
    }

    pub(super) fn square(&mut self, x: i32, y: i32, side: i32, role: Role) {
        for row in y..y + side {
            (x..x + side).for_each(|column| self.set(column, row, role));
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>) {
        for Position { x, y } in self.area.positions() {
            let (column, top) = (i32::from(x - self.area.x), 2 * i32::from(y - self.area.y));
            let (glyph, ink) = halves(canvas, [self.get(column, top), self.get(column, top + 1)], ['▀', '▄']);
            canvas.glyph(Position { x, y }, glyph, ink);
        }
    }
}

/// The character that shows two colours side by side. `blocks` fill the first half and the second.
pub(super) fn halves(canvas: &Canvas<'_>, [first, second]: [Role; 2], blocks: [char; 2]) -> (char, Ink) {
    let look = canvas.look;
    let same = if look.has_colour() { first == second } else { first.is_solid() == second.is_solid() };
    // The stronger colour is the block, so that the gaps which some fonts leave show the weaker.
    let (block, fore, back) = if second.is_solid() && !first.is_solid() || first == Role::Background {
        (blocks[1], second, first)
    } else {
        (blocks[0], first, second)
    };
    match (same, look.ascii) {
        (true, _) => (' ', first.fill()),
        (false, true) => (' ', back.fill()),
        (false, false) if look.has_colour() || fore.is_solid() => (block, Ink { fore, back, bold: false }),
        (false, false) => (' ', back.fill()),
    }
}
