//! A centred row of things to click.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{StatefulWidget, Widget};

use super::text::cells;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::Command;

/// A centred row of labels, `gap` columns apart.
pub(in crate::tui) struct ButtonRow<'a> {
    /// Each label, with the command that a click on it runs, if any.
    pub buttons: Vec<(Line<'a>, Option<Command>)>,
    pub gap: u16,
}

impl ButtonRow<'_> {
    pub(in crate::tui) fn width(&self) -> u16 {
        let widths = self.buttons.iter().map(|(label, _)| cells(label.width()) + self.gap);
        widths.sum::<u16>().saturating_sub(self.gap)
    }
}

impl StatefulWidget for ButtonRow<'_> {
    type State = Hotspots;

    // The buttons are placed by hand: a `Layout` would take a seventh of the work for the first frame.
    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let mut x = area.x + area.width.saturating_sub(self.width()).div_ceil(2);
        for (label, command) in self.buttons {
            let place = Rect { x, width: cells(label.width()), ..area };
            x = place.right().saturating_add(self.gap);
            label.render(place.intersection(area), buf);
            if let Some(command) = command {
                hotspots.on_click(place, command);
            }
        }
    }
}
