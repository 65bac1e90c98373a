//! The bottom line: the keys that work now.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{StatefulWidget, Widget};

use super::text::cells;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap};
use crate::tui::theme::Role;

const GAP: u16 = 2;

/// If the keys do not all fit, the ways to the help and the pause menu stay.
pub(in crate::tui) struct Footer<'a>(pub &'a Keymap);

struct Entry {
    line: Line<'static>,
    width: u16,
    command: Option<Command>,
}

impl StatefulWidget for Footer<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let mut entries = Vec::new();
        for (key, binding) in self.0.footer() {
            let line = Line::from(vec![
                Span::styled(key, Role::Accent.bold()),
                Span::styled(format!(" {}", binding.label), Role::Muted),
            ]);
            entries.push(Entry { width: cells(line.width()), line, command: binding.command() });
        }
        let is_optional =
            |entry: &Entry| !matches!(entry.command, Some(Command::Help | Command::Pause | Command::Back));
        while entries.iter().map(|entry| entry.width + GAP).sum::<u16>() > area.width + GAP
            && let Some(last) = entries.iter().rposition(is_optional)
        {
            entries.remove(last);
        }
        let widths = entries.iter().map(|entry| Constraint::Length(entry.width));
        let places = Layout::horizontal(widths).spacing(GAP).flex(Flex::Center).split(area);
        for (entry, &place) in entries.into_iter().zip(places.iter()) {
            entry.line.render(place, buf);
            if let Some(command) = entry.command {
                hotspots.on_click(place, command);
            }
        }
    }
}
