//! Drawing a whole frame: the screen, a notice, the popup and the footer.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect, Size};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Clear, StatefulWidget, Widget};

use super::App;
use crate::tui::hotspots::Hotspots;
use crate::tui::theme::Role;
use crate::tui::widgets::footer::Footer;
use crate::tui::widgets::text::{rows, wrapped};

const MIN_SIZE: Size = Size::new(60, 20);

impl App {
    /// Draws a frame on an empty buffer, and notes what it shows. Returns the place for the terminal's own
    /// cursor, which a screen reader or a magnifier follows.
    pub(in crate::tui) fn render(&mut self, buf: &mut Buffer) -> Position {
        let too_small = buf.area.width < MIN_SIZE.width || buf.area.height < MIN_SIZE.height;
        if self.last_frame.too_small != too_small {
            self.last_frame.too_small = too_small;
            self.advance();
        }
        self.context.has_popup = self.popup.is_some();
        let mut hotspots = Hotspots::default();
        let cursor = if too_small {
            render_too_small(buf.area, buf);
            buf.area.as_position()
        } else {
            self.render_screen(buf.area.inner(Margin::new(1, 0)), buf, &mut hotspots)
        };
        self.context.theme.apply(buf);
        self.last_frame.hotspots = hotspots;
        self.last_frame.is_current = true;
        cursor
    }

    fn render_screen(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) -> Position {
        let [body, footer] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        self.screen.render(body, buf, hotspots, &self.context);
        let mut cursor = hotspots.terminal_cursor();
        if let Some(notice) = &self.notice {
            let notice = wrapped(notice.as_str()).centered().style(Role::Highlight.fill());
            let height = Constraint::Length(rows(&notice, body.width));
            let [_, place] = Layout::vertical([Constraint::Fill(1), height]).areas(body);
            Clear.render(place, buf);
            notice.render(place, buf);
        }
        if let Some(popup) = &self.popup {
            hotspots.cover();
            popup.render(body, buf, hotspots);
            cursor = hotspots.focus;
        }
        if self.queue.is_explaining_refusal(self.context.now.running) {
            Line::styled("Let go for a moment, and then press again.", Role::Highlight)
                .centered()
                .render(footer, buf);
        } else {
            Footer(&self.keymap()).render(footer, buf, hotspots);
        }
        cursor.unwrap_or(footer.as_position())
    }
}

fn render_too_small(area: Rect, buf: &mut Buffer) {
    let headline = if area.width < 18 { "too small" } else { "Terminal too small" };
    let text = Text::from(vec![
        Line::styled(headline, Role::Highlight.bold()),
        Line::from(format!("Need {}x{}", MIN_SIZE.width, MIN_SIZE.height)),
        Line::styled(format!("Have {}x{}", area.width, area.height), Role::Muted),
    ]);
    text.centered().render(area.centered_vertically(Constraint::Length(3)), buf);
}
