//! One-line pieces: the footer, messages, gauges and section rules.

use ratatui::layout::Rect;

use super::wrap;
use crate::tui::canvas::{Canvas, Phrase, cells, centred, split_left, split_top, width};
use crate::tui::keys::{Command, Keymap};
use crate::tui::theme::{Ink, Role};

const MOST_MESSAGE_ROWS: usize = 4;

/// The keys that work now. If they do not all fit, the ways to the help and the pause menu stay.
pub(in crate::tui) fn footer(canvas: &mut Canvas<'_>, area: Rect, keymap: &Keymap) {
    const GAP: u16 = 2;
    let mut entries: Vec<(Phrase, Option<Command>)> = Vec::new();
    for (key, binding) in keymap.footer() {
        let entry =
            Phrase::new(key, Role::Accent.text().bold()).and(format!(" {}", binding.label), Role::Muted);
        entries.push((entry, binding.command()));
    }
    let total = |entries: &[(Phrase, _)]| {
        entries.iter().map(|(entry, _)| entry.width() + GAP).sum::<u16>().saturating_sub(GAP)
    };
    let is_optional = |(_, command): &(_, Option<Command>)| {
        !matches!(command, Some(Command::Help | Command::Pause | Command::Back))
    };
    while let Some(last) = entries.iter().rposition(is_optional).filter(|_| total(&entries) > area.width) {
        entries.remove(last);
    }
    let mut rest = centred(area, total(&entries), 1);
    for (entry, command) in entries {
        let place;
        (place, rest) = split_left(rest, entry.width() + GAP);
        canvas.write(place, &entry);
        command.into_iter().for_each(|command| canvas.hotspot(place, None, command));
    }
}

/// Writes on the last row of `area`, and over the rows above if the text needs them.
pub(in crate::tui) fn message(canvas: &mut Canvas<'_>, area: Rect, text: &str, ink: Ink) {
    let mut lines = wrap(text, area.width.saturating_sub(2));
    lines.truncate(MOST_MESSAGE_ROWS);
    let (_, place) = split_top(area, area.height.saturating_sub(cells(lines.len())));
    canvas.clear(place, ink);
    place.rows().zip(lines).for_each(|(row, line)| canvas.write_centred(row, &Phrase::new(line, ink)));
}

/// `part` of `whole` in `length` marks. It is empty only when `part` is 0.
pub(in crate::tui) fn gauge(part: usize, whole: usize, length: usize, role: Role) -> Phrase {
    let filled = (part * length).div_ceil(whole.max(1)).min(length);
    Phrase::new("■".repeat(filled), role).and("·".repeat(length - filled), Role::Muted)
}

/// A heading with a rule that fills `columns`.
pub(in crate::tui) fn heading(title: &str, columns: u16) -> Phrase {
    let rule = "─".repeat(columns.saturating_sub(width(title) + 1).into());
    Phrase::new(format!("{title} "), Role::Accent).and(rule, Role::Border)
}
