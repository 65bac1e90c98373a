//! Choosing the relay through which to meet a friend in another home.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Text};
use ratatui::widgets::StatefulWidget;

use super::page::{LobbyPage, help_text};
use crate::live::JoinAt;
use crate::narration;
use crate::net::{MAX_ADDRESS, Relay};
use crate::storage::Settings;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, Typed, bind};
use crate::tui::popup::HelpText;
use crate::tui::route::{Menu, Route};
use crate::tui::screen::Screen;
use crate::tui::theme::Role;
use crate::tui::widgets::field::Field;
use crate::tui::widgets::form::{Form, sentence};
use crate::tui::widgets::list::{Caption, Picker};

/// Returns the text that asks for a relay.
pub(super) fn question() -> Text<'static> {
    Text::from(vec![
        Line::from(
            "You both dial the same relay, so neither router needs setting up. Give its HOST:PORT, or wormhole for the public one.",
        ),
        Line::default(),
        Line::styled(narration::friend::PUBLIC_RELAY, Role::Muted),
    ])
}

/// Makes a field that holds `relay`, as it would be typed.
pub(super) fn field(relay: &Relay) -> Field {
    Field::new(relay.for_shell(), MAX_ADDRESS)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Host,
    Join,
    Relay,
}

/// The screen that asks for a relay, and whether to host or join through it.
pub(in crate::tui::screens) struct RelayScreen {
    form: Form<Row>,
}

impl RelayScreen {
    pub(in crate::tui::screens) fn new(context: &Context) -> Self {
        let relay = context.settings.relay.clone().unwrap_or_else(Relay::public);
        let rows = Picker::grouped([vec![Row::Host, Row::Join], vec![Row::Relay]]);
        Self { form: Form::new(rows, [(Row::Relay, field(&relay))]) }
    }

    /// Saves the relay in the settings, and goes on to host or join through it if `row` says so.
    fn pick(&mut self, row: Row, context: &mut Context) -> Effects {
        let parsed = self.form[Row::Relay].text().parse::<Relay>().map_err(sentence);
        let Some(relay) = self.form.report(parsed) else {
            self.form.focus(Row::Relay);
            return Effects::none();
        };
        let warning =
            context.change_settings(Settings { relay: Some(relay.clone()), ..context.settings.clone() });
        self.form.focus(if row == Row::Join { Row::Join } else { Row::Host });
        let route = match row {
            Row::Host => Some(Route::Menu(Menu::HostAtRelay)),
            Row::Join => Some(Route::code_for(JoinAt::Relay(relay), None)),
            Row::Relay => None,
        };
        Effects::from(route.map(Effect::Open)).and(warning.map(Effect::Notify))
    }

    fn caption(&self, row: Row) -> Caption {
        match row {
            Row::Host => Caption::new("Host a game", "You get a code to tell your friend"),
            Row::Join => Caption::new("Join a game", "Type the code that your friend got"),
            Row::Relay => self.form.caption("Relay", row),
        }
    }
}

impl Screen for RelayScreen {
    fn keymap(&self) -> Keymap {
        if self.form.has_focus(Row::Relay) {
            Keymap::new([bind::BROWSE, bind::SUBMIT, bind::ERASE, bind::CARET, bind::BACK, bind::HELP])
                .typing(Typed::Everything)
        } else {
            Keymap::new([bind::BROWSE, bind::SELECT, bind::BACK, bind::HELP, bind::QUIT])
        }
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Effects {
        self.form.clear_error();
        if command == Command::Back {
            return Effect::Back.into();
        }
        if self.form.edit(command) {
            return Effects::none();
        }
        match self.form.rows.run(command) {
            Some(&row) => self.pick(row, context),
            None => Effects::none(),
        }
    }

    /// Takes the last word as the relay, so that the whole command that the host is shown may be pasted.
    fn paste(&mut self, text: &str, _: &mut Context) -> Effects {
        self.form.focus(Row::Relay);
        self.form.paste(text.split_whitespace().next_back().unwrap_or_default());
        Effects::none()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let page = LobbyPage {
            title: "Over the internet",
            text: question(),
            form_height: self.form.rows.height(),
            error: self.form.error_line(),
        };
        let form_area = page.render(area, buf, context);
        self.form.rows.list(|&row| self.caption(row)).render(form_area, buf, hotspots);
    }

    fn help_text(&self) -> HelpText {
        help_text()
    }
}
