//! One colour of a theme, at each depth that a terminal may have.

use std::fmt;

use ratatui::style::Color;
use serde::Deserialize;
use toml::Value;

use crate::text::{quoted, slug};
use crate::tui::terminal::Depth;

type Rgb = [u8; 3];

/// The sixteen basic colours, with the values that xterm gives them.
const BASIC: [(&str, Color, Rgb); 16] = [
    ("black", Color::Black, [0, 0, 0]),
    ("red", Color::Red, [205, 0, 0]),
    ("green", Color::Green, [0, 205, 0]),
    ("yellow", Color::Yellow, [205, 205, 0]),
    ("blue", Color::Blue, [0, 0, 238]),
    ("magenta", Color::Magenta, [205, 0, 205]),
    ("cyan", Color::Cyan, [0, 205, 205]),
    ("white", Color::Gray, [229, 229, 229]),
    ("bright-black", Color::DarkGray, [127, 127, 127]),
    ("bright-red", Color::LightRed, [255, 0, 0]),
    ("bright-green", Color::LightGreen, [0, 255, 0]),
    ("bright-yellow", Color::LightYellow, [255, 255, 0]),
    ("bright-blue", Color::LightBlue, [92, 92, 255]),
    ("bright-magenta", Color::LightMagenta, [255, 0, 255]),
    ("bright-cyan", Color::LightCyan, [0, 255, 255]),
    ("bright-white", Color::White, [255, 255, 255]),
];

/// Written as `"#rrggbb"`, or as a list that adds a 256-colour number, a basic colour's name, or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Colour {
    rgb: Rgb,
    indexed: Option<u8>,
    basic: Option<Color>,
}

#[derive(Debug)]
pub(super) struct BadColour(String);

impl fmt::Display for BadColour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} is not a colour; write \"#rrggbb\", or a list like [\"#0a1420\", 233, \"black\"]",
            self.0
        )
    }
}

impl TryFrom<Value> for Colour {
    type Error = BadColour;

    fn try_from(written: Value) -> Result<Self, BadColour> {
        let bad = |value: &Value| BadColour(value.as_str().map_or_else(|| value.to_string(), quoted));
        let forms = written.as_array().map_or(std::slice::from_ref(&written), Vec::as_slice);
        let (first, rest) = forms.split_first().ok_or_else(|| bad(&written))?;
        let rgb = first.as_str().and_then(parse_hex).ok_or_else(|| bad(first))?;
        let mut colour = Self { rgb, indexed: None, basic: None };
        for form in rest {
            let index = form.as_integer().and_then(|number| u8::try_from(number).ok());
            let wanted = form.as_str().map(slug);
            let basic = BASIC.iter().find(|(name, ..)| wanted.as_deref() == Some(name));
            match (index, basic) {
                (Some(index), _) => colour.indexed = Some(index),
                (_, Some((_, basic, _))) => colour.basic = Some(*basic),
                _ => return Err(bad(form)),
            }
        }
        Ok(colour)
    }
}

impl Colour {
    /// The form for `depth`: the theme's own, or else the nearest that the terminal has.
    pub(super) fn at(self, depth: Depth) -> Color {
        let distance =
            |other: Rgb| -> u32 { (0..3).map(|i| u32::from(self.rgb[i].abs_diff(other[i])).pow(2)).sum() };
        let nearest_index = || (16..=255).min_by_key(|&index| distance(indexed_rgb(index)));
        let nearest_basic =
            || BASIC.iter().min_by_key(|(.., rgb)| distance(*rgb)).map(|(_, basic, _)| *basic);
        match depth {
            Depth::Rgb => Some(Color::Rgb(self.rgb[0], self.rgb[1], self.rgb[2])),
            Depth::Indexed => self.indexed.or_else(nearest_index).map(Color::Indexed),
            Depth::Basic => self.basic.or_else(nearest_basic),
            Depth::None => None,
        }
        .unwrap_or(Color::Reset)
    }
}

fn parse_hex(text: &str) -> Option<Rgb> {
    let digits =
        text.trim().strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'))?;
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}

/// Numbers from 16 are a 6x6x6 cube, and from 232 a ramp of greys.
fn indexed_rgb(index: u8) -> Rgb {
    match index.checked_sub(232) {
        Some(grey) => [8 + 10 * grey; 3],
        None => [36, 6, 1].map(|stride| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / stride % 6)]),
    }
}
