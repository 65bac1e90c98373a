//! The bottom line: the keys that work now.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::StatefulWidget;

use super::buttons::ButtonRow;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap};
use crate::tui::theme::Role;

/// A row of the keymap's keys. If they do not all fit, the last are dropped, but never those for help or leaving.
pub(in crate::tui) struct Footer<'a>(pub &'a Keymap);

impl StatefulWidget for Footer<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let mut row = ButtonRow { buttons: Vec::new(), gap: 2 };
        for (key, binding) in self.0.footer() {
            let label = Span::styled(format!(" {}", binding.label), Role::Muted);
            let line = Line::from(vec![Span::styled(key, Role::Accent.bold()), label]);
            row.buttons.push((line, binding.command()));
        }
        let is_optional = |(_, command): &(_, Option<Command>)| {
            !matches!(command, Some(Command::Help | Command::Pause | Command::Back | Command::MainMenu))
        };
        while row.width() > area.width
            && let Some(last) = row.buttons.iter().rposition(is_optional)
        {
            row.buttons.remove(last);
        }
        row.render(area, buf, hotspots);
    }
}
