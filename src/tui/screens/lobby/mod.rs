//! The screens before a game with a friend on another machine.

mod code;
mod host;
mod join;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

pub(super) use self::code::CodeScreen;
pub(super) use self::host::HostScreen;
pub(super) use self::join::JoinScreen;
use crate::text::check_name;
use crate::tui::context::Context;
use crate::tui::popup::Briefing;
use crate::tui::theme::Role;
use crate::tui::widgets::field::Field;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::panel::CHROME_WIDTH;
use crate::tui::widgets::text::{rows, wrapped};

const WIDTH: u16 = 72;

/// The page that both screens use: some text, room for a form under it, and what went wrong.
struct Notice<'a> {
    title: &'a str,
    text: Text<'a>,
    form_height: u16,
    trouble: Option<&'a str>,
}

impl Notice<'_> {
    /// Gives the place of the form.
    fn render(self, area: Rect, buf: &mut Buffer, context: &Context) -> Rect {
        let text = wrapped(self.text);
        let text_height = rows(&text, WIDTH.min(area.width.saturating_sub(CHROME_WIDTH)));
        let gap = self.form_height.min(1);
        let page = Page {
            title: self.title,
            size: Size::new(WIDTH, text_height + gap + self.form_height),
            hint: Line::styled(self.trouble.unwrap_or_default(), Role::Bad),
            theme: &context.theme,
        };
        let parts = [Constraint::Length(text_height), Constraint::Fill(1)];
        let [top, form] = Layout::vertical(parts).spacing(gap).areas(page.render(area, buf));
        text.render(top, buf);
        form
    }
}

/// The name in `field`, which is then suggested for as long as the program runs.
fn accept_name(field: &Field, context: &mut Context) -> Result<String, String> {
    let name = field.text().trim();
    check_name(name).map_err(|cause| format!("Invalid input: {cause}."))?;
    context.menu.name = Some(name.to_owned());
    Ok(name.to_owned())
}

fn briefing() -> Briefing {
    Briefing::new(
        "Playing a friend on another machine",
        &[
            "One of you hosts, and reads out a code of three words. The other joins, and types them. There is no \
             server, and neither machine learns the other's fleet until the end, when each is checked.",
            "On one network, the game lists itself. Otherwise the guest types an address that the host is shown.",
            "Two homes need a forwarded port, or a tunnel such as ssh or Tailscale.",
            "Either of you can quit at any time. To go on, you both pick Continue.",
        ],
    )
}
