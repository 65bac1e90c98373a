//! The glyphs that the Linux console's built-in font lacks, such as rounded corners.

use ratatui::buffer::Buffer;

/// Replaces each glyph of `frame` that the console cannot show with the nearest that it can.
pub(super) fn replace_missing_glyphs(frame: &mut Buffer) {
    for cell in &mut frame.content {
        if let Some(glyph) = replacement(cell.symbol()) {
            cell.set_symbol(glyph);
        }
    }
}

fn replacement(symbol: &str) -> Option<&'static str> {
    Some(match symbol {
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
        "●" | "▪" => "•",
        "◆" => "♦",
        "▶" | "▸" => "►",
        "◀" | "◂" => "◄",
        "×" | "✕" | "✗" => "x",
        "✓" => "√",
        "★" => "*",
        "☆" => "-",
        "…" => ".",
        "–" | "—" => "-",
        "‘" | "’" => "'",
        "“" | "”" => "\"",
        _ => return None,
    })
}
