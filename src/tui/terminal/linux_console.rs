//! What the Linux console needs that other terminals do not.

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
