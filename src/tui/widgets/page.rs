//! The frame that the screens outside a game share.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::panel::{CHROME_HEIGHT, CHROME_WIDTH, framed, panel};
use super::text::{rows, shortened, wrapped};
use super::title::Title;
use crate::tui::theme::{Role, Theme};

/// The text that is shown in place of a page while the stored games are read.
pub(in crate::tui) const LOADING: &str = "Reading your games...";

/// A titled frame under the logo, if there is room for that, and a hint below.
pub(in crate::tui) struct Page<'a> {
    pub title: &'a str,
    /// The size that the content would like.
    pub size: Size,
    pub hint: Line<'a>,
    pub theme: &'a Theme,
}

impl Page<'_> {
    /// Draws the page, and returns the area for its content.
    pub(in crate::tui) fn render(self, area: Rect, buf: &mut Buffer) -> Rect {
        let body = hint(self.hint, area, buf);
        // A blank row above and below the content, where the terminal allows.
        let padding = u16::from(body.height >= self.size.height.saturating_add(CHROME_HEIGHT + 2));
        let height = self.size.height.saturating_add(CHROME_HEIGHT + 2 * padding);
        let width = self.size.width.saturating_add(CHROME_WIDTH);
        let place =
            under_title(body, buf, height, self.theme).centered_horizontally(Constraint::Length(width));
        let title = shortened(self.title, place.width.saturating_sub(CHROME_WIDTH));
        framed(panel(&title), place, buf).inner(Margin::new(0, padding))
    }
}

/// Writes a hint at the foot of `area`, on as many rows as it needs, and returns the area above it.
pub(in crate::tui) fn hint(text: Line<'_>, area: Rect, buf: &mut Buffer) -> Rect {
    let hint = wrapped(text).centered();
    let height = rows(&hint, area.width).max(1);
    let [body, foot] = Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]).areas(area);
    hint.render(foot, buf);
    body
}

/// Draws the largest title picture that leaves `height` rows below it, if any does, and returns those rows.
pub(in crate::tui) fn under_title(area: Rect, buf: &mut Buffer, height: u16, theme: &Theme) -> Rect {
    let spare = area.height.saturating_sub(height);
    let Some(title) = Title::fitting(Size::new(area.width, spare), theme) else {
        return area.centered_vertically(Constraint::Length(height));
    };
    let gap = (spare - title.height()).div_ceil(2).min(title.height().div_ceil(8));
    let [picture, rest] =
        Layout::vertical([title.height(), height]).spacing(gap).flex(Flex::Center).areas(area);
    title.render(picture, buf);
    rest
}

/// Writes one muted line in the middle of an empty area.
pub(in crate::tui) fn placeholder(text: &str, area: Rect, buf: &mut Buffer) {
    Line::styled(text, Role::Muted).centered().render(area.centered_vertically(Constraint::Length(1)), buf);
}
