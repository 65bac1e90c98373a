//! The ASCII replacements for the other characters that widgets draw.

/// Whether a character shows two colours side by side.
pub(super) fn is_half_block(symbol: &str) -> bool {
    matches!(symbol, "▀" | "▄" | "▌" | "▐")
}

/// Whether a character is a patch of colour, which has to match the backgrounds beside it.
pub(super) fn is_block(symbol: &str) -> bool {
    is_half_block(symbol) || symbol == "█"
}

/// The ASCII character that is drawn in place of `symbol`.
pub(super) fn ascii_stand_in(symbol: &str) -> char {
    match symbol {
        _ if is_half_block(symbol) => ' ',
        "─" | "░" => '-',
        "━" | "═" => '=',
        "│" | "║" => '|',
        "╭" | "╮" | "╰" | "╯" | "╔" | "╗" | "╚" | "╝" | "└" => '+',
        "■" | "▪" | "█" | "┃" | "▒" => '#',
        "▏" | "▎" | "▍" | "▋" | "▊" | "▉" => '|',
        "·" | "•" => '.',
        "★" => '*',
        "☆" => '-',
        "▲" => '^',
        "▼" => 'v',
        "◄" => '<',
        "►" => '>',
        _ => '?',
    }
}
