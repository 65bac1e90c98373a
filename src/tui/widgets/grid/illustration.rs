//! The board's own drawings, for a picture that is not a board.

use super::drawings::{
    BATTLESHIP, CARRIER, CRUISER, DESTROYER, FIRE, RING, SUBMARINE, Sprite, letter_colour,
};
use crate::tui::widgets::pixels::{PixelPosition, Pixels};

/// One drawing, seen from above. A ship's bow points right.
#[derive(Clone, Copy)]
pub(in crate::tui::widgets) struct Illustration(Sprite);

impl Illustration {
    /// Each class of ship as it is drawn for cells of `side` pixels, the largest first.
    pub(in crate::tui::widgets) fn fleet(side: i32) -> [Self; 5] {
        [&CARRIER, &BATTLESHIP, &CRUISER, &SUBMARINE, &DESTROYER].map(|sheet| Self(sheet.sprite(side)))
    }

    /// The fire of a hit, and the ring of a miss.
    pub(in crate::tui::widgets) fn shots(side: i32) -> [Self; 2] {
        [&FIRE, &RING].map(|sheet| Self(sheet.sprite(side)))
    }

    pub(in crate::tui::widgets) fn width(self) -> i32 {
        self.0.rows.first().map_or(0, Vec::len) as i32
    }

    pub(in crate::tui::widgets) fn paint(self, pixels: &mut Pixels, (left, top): PixelPosition) {
        for (row, y) in self.0.rows.iter().zip(0..) {
            for (&letter, x) in row.iter().zip(0..) {
                if let Some((shade, _)) = letter_colour(letter) {
                    pixels.set((left + x, top + y), shade);
                }
            }
        }
    }
}
