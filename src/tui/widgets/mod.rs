//! The pieces that screens are drawn from. Each is a cheap value that draws by reference.

pub(super) mod arena;
pub(super) mod art;
pub(super) mod bars;
pub(super) mod effects;
pub(super) mod grid;
pub(super) mod list;
pub(super) mod panel;
mod pixels;
pub(super) mod scale;
mod sprites;
pub(super) mod table;

use unicode_width::UnicodeWidthChar;

use super::canvas::width;

/// `text` as lines of at most `columns`, broken between words. A word that is too long is broken anywhere.
pub(super) fn wrap(text: &str, columns: u16) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if width(line).saturating_add(width(word)) < columns => line.extend([" ", word]),
            _ => {
                let mut used = usize::MAX;
                for c in word.chars() {
                    let wide = c.width().unwrap_or(0);
                    if used.saturating_add(wide) > columns.into() {
                        lines.push(String::new());
                        used = 0;
                    }
                    lines.last_mut().into_iter().for_each(|line| line.push(c));
                    used += wide;
                }
            }
        }
    }
    lines
}
