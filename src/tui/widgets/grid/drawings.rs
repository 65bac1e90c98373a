//! The drawings in `assets/board`, whose README gives their format.

use std::sync::LazyLock;

use crate::tui::theme::{Role, Shade};

/// The letter for what is not drawn on.
pub(super) const CLEAR: char = '.';

/// The name of each form for square cells, and their side in pixels.
const SQUARE_FORMS: [(&str, i32); 4] = [("4x4", 4), ("6x6", 6), ("8x8", 8), ("10x10", 10)];

/// The drawings of one thing, each under the name of its form.
pub(super) struct SpriteSheet(Vec<(&'static str, Vec<Vec<char>>)>);

macro_rules! sheets {
    ($($name:ident: $file:literal,)*) => {$(
        pub(super) static $name: LazyLock<SpriteSheet> =
            LazyLock::new(|| SpriteSheet::parse(include_str!(concat!("../../../../assets/board/", $file, ".txt"))));
    )*};
}

sheets! {
    CARRIER: "carrier",
    BATTLESHIP: "battleship",
    CRUISER: "cruiser",
    SUBMARINE: "submarine",
    DESTROYER: "destroyer",
    SHIP: "ship",
    BOAT: "boat",
    MIDGET_SUBMARINE: "midget-submarine",
    CATAMARAN: "catamaran",
    FITTING: "fitting",
    FIRE: "fire",
    RING: "ring",
}

/// A drawing in pixels, for cells of `side` pixels.
#[derive(Clone, Copy)]
pub(super) struct Sprite {
    pub rows: &'static [Vec<char>],
    pub side: i32,
}

impl SpriteSheet {
    fn parse(text: &'static str) -> Self {
        let form = |section: &'static str| {
            let (name, rows) = section.split_once(']')?;
            Some((name, rows.trim().lines().map(|row| row.chars().collect()).collect()))
        };
        Self(text.split('[').skip(1).filter_map(form).collect())
    }

    /// The rows of the drawing under `[name]`.
    pub(super) fn form(&self, name: &str) -> Option<&[Vec<char>]> {
        self.0.iter().find(|(known, _)| *known == name).map(|(_, rows)| rows.as_slice())
    }

    /// The drawing for square cells of `side` pixels. Other sizes enlarge a smaller one.
    pub(super) fn sprite(&'static self, side: i32) -> Sprite {
        let drawn =
            SQUARE_FORMS.iter().filter_map(|&(name, side)| Some(Sprite { rows: self.form(name)?, side }));
        // A drawing is at its best when each pixel is simply doubled.
        let best = drawn
            .filter(|sprite| sprite.side <= side)
            .max_by_key(|sprite| (side % sprite.side == 0 && sprite.side > 6, sprite.side));
        best.unwrap_or(Sprite { rows: &[], side })
    }
}

impl Sprite {
    /// The colour letter at a pixel, or [`CLEAR`] outside the drawing.
    pub(super) fn letter(self, x: i32, y: i32) -> char {
        self.rows.get(y as usize).and_then(|row| row.get(x as usize)).copied().unwrap_or(CLEAR)
    }

    /// The letter at a pixel of a drawing of one cell, when that is enlarged to cells of `side`.
    pub(super) fn enlarged(self, x: i32, y: i32, side: i32) -> char {
        let height = self.rows.len() as i32;
        self.letter(resampled(x, side - 1, self.side - 1), resampled(y, height + side - self.side, height))
    }
}

/// Maps pixel `index` of a line of `shown` pixels to one of the drawing's `drawn` pixels, keeping any symmetry.
pub(super) fn resampled(index: i32, shown: i32, drawn: i32) -> i32 {
    (2 * index + 1) * drawn / (2 * shown)
}

/// The colour that a letter stands for, and how light that part of a wreck is, from 0 to 100.
pub(super) fn letter_colour(letter: char) -> Option<(Shade, u8)> {
    Some(match letter {
        'w' => (Role::Spray.into(), 100),
        'h' => (Role::Hull.into(), 80),
        'm' => (Role::Hull.mixed(Role::Steel, 40), 70),
        'e' => (Role::Steel.mixed(Role::Hull, 15), 55),
        'd' => (Role::Steel.into(), 35),
        'k' => (Role::Shadow.mixed(Role::Steel, 30), 10),
        't' => (Role::Deck.into(), 60),
        'u' => (Role::Deck.mixed(Role::Steel, 35), 75),
        'g' => (Role::Steel.mixed(Role::Submarine, 85), 80),
        'n' => (Role::Steel.mixed(Role::Submarine, 45), 55),
        'b' => (Role::Destroyer.into(), 70),
        'a' => (Role::Destroyer.mixed(Role::Steel, 45), 55),
        'c' => (Role::Destroyer.mixed(Role::Shadow, 35), 20),
        'y' => (Role::Flame.into(), 80),
        'o' => (Role::Hit.into(), 60),
        'r' => (Role::Hit.mixed(Role::Wreck, 45), 40),
        's' => (Role::Water.mixed(Role::Hull, 30), 0),
        'f' => (Role::Foam.into(), 0),
        'p' => (Role::Water.mixed(Role::Foam, 45), 0),
        'q' => (Role::Water.mixed(Role::Foam, 28), 0),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_drawing_is_whole_and_in_known_letters() {
        let ships = [(&CARRIER, 5), (&BATTLESHIP, 4), (&CRUISER, 3), (&SUBMARINE, 3), (&DESTROYER, 3)];
        let others = [(&SHIP, 3), (&CATAMARAN, 2), (&BOAT, 1), (&MIDGET_SUBMARINE, 1)];
        let is_known = |letter: &char| *letter == CLEAR || letter_colour(*letter).is_some();
        for (sheet, length) in ships.into_iter().chain(others).chain([(&FITTING, 1), (&FIRE, 1), (&RING, 1)])
        {
            // The smallest cells have no ring.
            for (_, wanted) in SQUARE_FORMS.into_iter().skip(usize::from(std::ptr::eq(sheet, &RING))) {
                let Sprite { rows, side } = sheet.sprite(wanted);
                assert!(side >= wanted.min(8) && rows.len() as i32 >= side - 1);
                for row in rows {
                    assert!(row.len() == length * side as usize - 1 && row.iter().all(is_known), "{row:?}");
                }
            }
            for (form, width) in [("across", 3 * length), ("upright", 3)] {
                for row in sheet.form(form).unwrap_or_default() {
                    let parts: Vec<_> = row.split(|&letter| letter == ' ').collect();
                    assert_eq!(parts.iter().map(|part| part.len()).collect::<Vec<_>>(), [width; 3]);
                    assert!(parts[1..].concat().iter().all(is_known), "{row:?}");
                }
            }
        }
    }
}
