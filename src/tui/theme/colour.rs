//! One colour of a theme, at each depth that a terminal may have.

use anstyle_lossy::palette::VGA;
use anstyle_lossy::{rgb_to_ansi, rgb_to_xterm, xterm_to_rgb};
use ratatui::style::Color;
use serde::Deserialize;
use toml::Value;

use crate::text::{quoted, slug};
use crate::tui::terminal::ColourDepth;

type Rgb = [u8; 3];

/// The basic colours in the terminal's order: the dark eight, and then their bright forms.
const BASIC: [(&str, Color); 16] = [
    ("black", Color::Black),
    ("red", Color::Red),
    ("green", Color::Green),
    ("yellow", Color::Yellow),
    ("blue", Color::Blue),
    ("magenta", Color::Magenta),
    ("cyan", Color::Cyan),
    ("white", Color::Gray),
    ("bright-black", Color::DarkGray),
    ("bright-red", Color::LightRed),
    ("bright-green", Color::LightGreen),
    ("bright-yellow", Color::LightYellow),
    ("bright-blue", Color::LightBlue),
    ("bright-magenta", Color::LightMagenta),
    ("bright-cyan", Color::LightCyan),
    ("bright-white", Color::White),
];

/// One colour of a theme file. It is written as `"#rrggbb"`, or as a list that adds a 256-colour number, a basic
/// colour's name, or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Colour {
    rgb: Rgb,
    indexed: Option<u8>,
    basic: Option<Color>,
}

/// A value in a theme file that is not a colour, as it was written.
#[derive(Debug, thiserror::Error)]
#[error("{0} is not a colour; write \"#rrggbb\", or a list like [\"#0a1420\", 233, \"black\"]")]
pub(super) struct BadColour(String);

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
            let basic = BASIC.iter().find(|(name, _)| wanted.as_deref() == Some(name));
            match (index, basic) {
                (Some(index), _) => colour.indexed = Some(index),
                (_, Some((_, basic))) => colour.basic = Some(*basic),
                _ => return Err(bad(form)),
            }
        }
        Ok(colour)
    }
}

impl Colour {
    /// This colour, made just light enough in RGB to be told from the original.
    pub(super) fn lightened(self) -> Self {
        Self { rgb: self.rgb.map(|channel| channel.saturating_add(4)), ..self }
    }

    /// The terminal colour for `depth`: the one that the theme gives, or else the nearest that the terminal has.
    pub(super) fn at(self, depth: ColourDepth) -> Color {
        let [red, green, blue] = self.rgb;
        let rgb = (red, green, blue).into();
        match depth {
            ColourDepth::Rgb => Color::Rgb(red, green, blue),
            ColourDepth::Indexed => Color::Indexed(self.indexed.unwrap_or_else(|| rgb_to_xterm(rgb).index())),
            ColourDepth::Basic => self.basic.unwrap_or_else(|| BASIC[rgb_to_ansi(rgb, VGA) as usize].1),
            ColourDepth::None => Color::Reset,
        }
    }
}

/// Mixes `percent` of `tint` into `main`, as nearly as their depth allows. The basic colours do not mix.
pub(super) fn mix(main: Color, tint: Color, percent: u8) -> Color {
    let blend = |main: u8, tint: u8| {
        (i32::from(main) + (i32::from(tint) - i32::from(main)) * i32::from(percent) / 100) as u8
    };
    match (main, tint) {
        (Color::Rgb(red, green, blue), Color::Rgb(r, g, b)) => {
            Color::Rgb(blend(red, r), blend(green, g), blend(blue, b))
        }
        (Color::Indexed(main), Color::Indexed(tint)) => {
            let [main, tint] = [main, tint].map(|index| xterm_to_rgb(index.into(), VGA));
            let rgb = (blend(main.r(), tint.r()), blend(main.g(), tint.g()), blend(main.b(), tint.b()));
            Color::Indexed(rgb_to_xterm(rgb.into()).index())
        }
        _ => main,
    }
}

/// The dark form of a basic colour.
pub(super) fn darkened(colour: Color) -> Color {
    BASIC.iter().position(|&(_, basic)| basic == colour).map_or(colour, |index| BASIC[index % 8].1)
}

/// Parses `#rrggbb`.
fn parse_hex(text: &str) -> Option<Rgb> {
    let digits = text.trim().strip_prefix('#')?;
    // `from_str_radix` would accept a sign.
    if digits.len() != 6 || digits.starts_with('+') {
        return None;
    }
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}
