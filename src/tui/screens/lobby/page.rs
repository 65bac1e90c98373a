//! The page and the help that the lobby's screens share.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use crate::tui::context::Context;
use crate::tui::popup::HelpText;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::panel::CHROME_WIDTH;
use crate::tui::widgets::text::{rows, wrapped};

const WIDTH: u16 = 72;

/// A page with some text, room for a form under it, and the form's error at its foot.
pub(super) struct LobbyPage<'a> {
    pub title: &'a str,
    pub text: Text<'a>,
    pub form_height: u16,
    pub error: Line<'a>,
}

impl LobbyPage<'_> {
    /// Draws the page, and returns the area for the form.
    pub(super) fn render(self, area: Rect, buf: &mut Buffer, context: &Context) -> Rect {
        let text = wrapped(self.text);
        let text_height = rows(&text, WIDTH.min(area.width.saturating_sub(CHROME_WIDTH)));
        let gap = self.form_height.min(1);
        let page = Page {
            title: self.title,
            size: Size::new(WIDTH, text_height + gap + self.form_height),
            hint: self.error,
            theme: &context.theme,
        };
        let parts = [Constraint::Length(text_height), Constraint::Fill(1)];
        let [top, form] = Layout::vertical(parts).spacing(gap).areas(page.render(area, buf));
        text.render(top, buf);
        form
    }
}

pub(super) fn help_text() -> HelpText {
    HelpText::new(
        "Playing a friend on another machine",
        &[
            "One of you hosts, and reads out a code. The other joins, and types it. Neither machine learns the \
             other's fleet until the end, when each is checked.",
            "On one network, the game lists itself. Otherwise the guest types an address that the host is shown.",
            "Between two homes, you both pick Over the internet, and the same relay.",
            "Either of you can quit at any time. To go on, you both pick Continue.",
        ],
    )
}
