//! What the Linux console needs that other terminals do not.
//!
//! It has eight colours. Bold is how it brightens text, and it cannot brighten a background.

use ratatui::style::{Color, Modifier};

use super::pen::Pen;

/// Each colour with its bright form, and their relative luminances in the console's palette.
const COLOURS: [[(Color, f32); 2]; 8] = [
    [(Color::Black, 0.0), (Color::DarkGray, 0.091)],
    [(Color::Red, 0.085), (Color::LightRed, 0.284)],
    [(Color::Green, 0.287), (Color::LightGreen, 0.741)],
    [(Color::Yellow, 0.150), (Color::LightYellow, 0.934)],
    [(Color::Blue, 0.029), (Color::LightBlue, 0.156)],
    [(Color::Magenta, 0.114), (Color::LightMagenta, 0.350)],
    [(Color::Cyan, 0.317), (Color::LightCyan, 0.807)],
    [(Color::Gray, 0.402), (Color::White, 1.0)],
];
const READABLE_CONTRAST: f32 = 4.5;

/// The nearest style that the console shows as it is written, and in which `symbol` can be read.
pub(super) fn restyle(wanted: Pen, symbol: &str) -> Pen {
    let back = darkened(wanted.back);
    let fore = match symbol {
        // These are pixels, which must match the backgrounds beside them.
        "▀" | "▄" | "█" => darkened(wanted.fore),
        _ if back != wanted.back => readable(wanted.fore, back),
        _ => wanted.fore,
    };
    // The console would show any other attribute as a change of colour.
    let mut attributes = wanted.attributes & Modifier::REVERSED;
    let is_bold = match fore {
        Color::Reset => wanted.attributes.contains(Modifier::BOLD) && attributes.is_empty(),
        _ => fore != darkened(fore),
    };
    attributes.set(Modifier::BOLD, is_bold);
    Pen { fore: darkened(fore), back, attributes }
}

fn darkened(colour: Color) -> Color {
    COLOURS.iter().find(|[_, (bright, _)]| *bright == colour).map_or(colour, |[(dark, _), _]| *dark)
}

fn readable(fore: Color, back: Color) -> Color {
    let candidates = [fore, Color::Black, Color::White];
    candidates.into_iter().find(|&text| contrast(text, back) >= READABLE_CONTRAST).unwrap_or(fore)
}

fn contrast(one: Color, other: Color) -> f32 {
    let [one, other] = [one, other].map(|colour| luminance(colour) + 0.05);
    one.max(other) / one.min(other)
}

fn luminance(colour: Color) -> f32 {
    COLOURS.as_flattened().iter().find(|(known, _)| *known == colour).map_or(0.0, |(_, luminance)| *luminance)
}

/// A glyph of the console's built-in font, for one that it lacks.
pub(super) fn stand_in(symbol: &str) -> &str {
    match symbol {
        "╭" | "┏" => "┌",
        "╮" | "┓" => "┐",
        "╰" | "┗" => "└",
        "╯" | "┛" => "┘",
        "━" => "═",
        "┃" => "│",
        "▁" | "▂" | "▃" => "_",
        "▅" | "▆" => "▄",
        "▇" | "▉" | "▊" => "█",
        "▋" | "▍" => "▌",
        "▎" | "▏" => "│",
        "●" => "•",
        "◆" => "♦",
        "▶" | "▸" => "►",
        "◀" | "◂" => "◄",
        "×" | "✕" | "✗" => "x",
        "✓" => "√",
        "★" => "*",
        "…" => ".",
        "–" | "—" => "-",
        "‘" | "’" => "'",
        "“" | "”" => "\"",
        _ => symbol,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn restyled(fore: Color, back: Color, attributes: Modifier) -> (Color, Color, Modifier) {
        let pen = restyle(Pen { fore, back, attributes }, "X");
        (pen.fore, pen.back, pen.attributes)
    }

    #[test]
    fn the_colour_alone_decides_the_intensity() {
        let (bold, plain, reversed) = (Modifier::BOLD, Modifier::empty(), Modifier::REVERSED);
        assert_eq!(restyled(Color::LightRed, Color::Blue, plain), (Color::Red, Color::Blue, bold));
        assert_eq!(restyled(Color::Black, Color::Gray, bold), (Color::Black, Color::Gray, plain));
        assert_eq!(restyled(Color::Reset, Color::Reset, bold), (Color::Reset, Color::Reset, bold));
        assert_eq!(
            restyled(Color::Reset, Color::Reset, bold | reversed),
            (Color::Reset, Color::Reset, reversed)
        );
    }

    #[test]
    fn the_cursor_is_bright_white_on_brown() {
        let cursor = restyled(Color::Black, Color::LightYellow, Modifier::BOLD);
        assert_eq!(cursor, (Color::Gray, Color::Yellow, Modifier::BOLD));
    }

    #[test]
    fn any_text_can_be_read_on_any_bright_fill() {
        for [(dark, _), (bright, _)] in COLOURS {
            for &(fore, _) in COLOURS.as_flattened() {
                assert!(contrast(readable(fore, dark), darkened(bright)) >= 4.5, "{fore} on {bright}");
            }
        }
    }
}
