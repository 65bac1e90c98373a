//! Colours and text attributes, as escape codes.

use std::io::{self, Write};

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

/// Each attribute, with the codes that turn it on and off.
const ATTRIBUTES: [(Modifier, u8, u8); 6] = [
    (Modifier::BOLD, 1, 22),
    (Modifier::DIM, 2, 22),
    (Modifier::ITALIC, 3, 23),
    (Modifier::UNDERLINED, 4, 24),
    (Modifier::REVERSED, 7, 27),
    (Modifier::CROSSED_OUT, 9, 29),
];
const INTENSITY: Modifier = Modifier::BOLD.union(Modifier::DIM);
/// Added to a text colour's code, it gives the background's.
const BACKGROUND: u8 = 10;

/// The style that the terminal gives to what is written next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pen {
    pub fore: Color,
    pub back: Color,
    pub attributes: Modifier,
}

impl Pen {
    pub(super) fn of(cell: &Cell) -> Self {
        Self { fore: cell.fg, back: cell.bg, attributes: cell.modifier }
    }

    /// Writes one sequence that holds only what differs.
    pub(super) fn change_to(&mut self, next: Self, output: &mut Vec<u8>) -> io::Result<()> {
        if *self == next {
            return Ok(());
        }
        if next == Self::default() {
            *self = next;
            return output.write_all(b"\x1b[m");
        }
        let mut codes = Vec::with_capacity(16);
        let mut kept = self.attributes;
        for (attribute, _, off) in ATTRIBUTES {
            if kept.contains(attribute) && !next.attributes.contains(attribute) {
                codes.push(off);
                // Bold and dim go off together.
                kept.remove(if INTENSITY.contains(attribute) { INTENSITY } else { attribute });
            }
        }
        for (attribute, on, _) in ATTRIBUTES {
            if next.attributes.contains(attribute) && !kept.contains(attribute) {
                codes.push(on);
            }
        }
        if self.fore != next.fore {
            push_colour(&mut codes, next.fore, 0);
        }
        if self.back != next.back {
            push_colour(&mut codes, next.back, BACKGROUND);
        }
        *self = next;
        write_codes(output, &codes)
    }
}

/// The digits are written by hand: `write!` took a fifth of the work for a board's first frame.
fn write_codes(output: &mut Vec<u8>, codes: &[u8]) -> io::Result<()> {
    if codes.is_empty() {
        return Ok(());
    }
    for (index, &code) in codes.iter().enumerate() {
        output.extend_from_slice(if index == 0 { b"\x1b[" } else { b";" });
        if code >= 100 {
            output.push(b'0' + code / 100);
        }
        if code >= 10 {
            output.push(b'0' + code / 10 % 10);
        }
        output.push(b'0' + code % 10);
    }
    output.write_all(b"m")
}

fn push_colour(codes: &mut Vec<u8>, colour: Color, layer: u8) {
    let basic = match colour {
        Color::Rgb(red, green, blue) => return codes.extend([38 + layer, 2, red, green, blue]),
        Color::Indexed(index) => return codes.extend([38 + layer, 5, index]),
        Color::Black => 30,
        Color::Red => 31,
        Color::Green => 32,
        Color::Yellow => 33,
        Color::Blue => 34,
        Color::Magenta => 35,
        Color::Cyan => 36,
        Color::Gray => 37,
        Color::Reset => 39,
        Color::DarkGray => 90,
        Color::LightRed => 91,
        Color::LightGreen => 92,
        Color::LightYellow => 93,
        Color::LightBlue => 94,
        Color::LightMagenta => 95,
        Color::LightCyan => 96,
        Color::White => 97,
    };
    codes.push(basic + layer);
}
