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
use crate::tui::widgets::list::{Caption, Picker};

/// The text that asks for a relay.
pub(super) fn question() -> Text<'static> {
    Text::from(vec![
        Line::from(
            "You both dial the same relay, so neither router needs setting up. Give its HOST:PORT, or wormhole for the public one.",
        ),
        Line::default(),
        Line::styled(narration::friend::PUBLIC_RELAY, Role::Muted),
    ])
}

/// A field that holds `relay`, as it would be typed.
pub(super) fn field(relay: &Relay) -> Field {
    Field::new(relay.for_shell(), MAX_ADDRESS)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Host,
    Join,
    Relay,
}

pub(in crate::tui::screens) struct RelayScreen {
    rows: Picker<Row>,
    relay: Field,
    trouble: Option<String>,
}

impl RelayScreen {
    pub(in crate::tui::screens) fn new(context: &Context) -> Self {
        let relay = context.settings.relay.clone().unwrap_or_else(Relay::public);
        Self {
            rows: Picker::grouped([vec![Row::Host, Row::Join], vec![Row::Relay]]),
            relay: field(&relay),
            trouble: None,
        }
    }

    fn is_on_relay(&self) -> bool {
        self.rows.selected() == Some(&Row::Relay)
    }

    /// Remembers the relay, and goes on to host or join through it.
    fn pick(&mut self, row: Row, context: &mut Context) -> Effects {
        let relay: Relay = match self.relay.text().parse() {
            Ok(relay) => relay,
            Err(cause) => {
                self.trouble = Some(format!("{cause}."));
                self.rows.select(|row| *row == Row::Relay);
                return Effects::none();
            }
        };
        let warning =
            context.change_settings(Settings { relay: Some(relay.clone()), ..context.settings.clone() });
        self.rows.select(|other| *other == if row == Row::Join { row } else { Row::Host });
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
            Row::Relay => Caption::of_field("Relay", &self.relay, self.is_on_relay()),
        }
    }
}

impl Screen for RelayScreen {
    fn keymap(&self) -> Keymap {
        if self.is_on_relay() {
            Keymap::new([bind::BROWSE, bind::SUBMIT, bind::ERASE, bind::CARET, bind::BACK, bind::HELP])
                .typing(Typed::Everything)
        } else {
            Keymap::new([bind::BROWSE, bind::SELECT, bind::BACK, bind::HELP, bind::QUIT])
        }
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Effects {
        self.trouble = None;
        if command == Command::Back {
            return Effect::Back.into();
        }
        if self.is_on_relay() && Field::takes(command) {
            self.trouble = self.relay.run(command).err().map(|too_long| too_long.to_string());
            return Effects::none();
        }
        self.rows.run(command).copied().map(|row| self.pick(row, context)).unwrap_or_default()
    }

    /// The whole command that the host is shown may be pasted.
    fn paste(&mut self, text: &str, _: &mut Context) -> Effects {
        self.rows.select(|row| *row == Row::Relay);
        let relay = text.split_whitespace().next_back().unwrap_or_default();
        self.trouble = self.relay.insert(relay).err().map(|too_long| too_long.to_string());
        Effects::none()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let page = LobbyPage {
            title: "Over the internet",
            text: question(),
            form_height: self.rows.height(),
            trouble: self.trouble.as_deref(),
        };
        self.rows.list(|&row| self.caption(row)).render(page.render(area, buf, context), buf, hotspots);
    }

    fn help_text(&self) -> HelpText {
        help_text()
    }
}
