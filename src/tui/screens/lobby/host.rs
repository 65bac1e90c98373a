//! Waiting for a friend, with the code and the addresses to tell them.

use std::net::SocketAddr;

use anyhow::anyhow;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::page::{LobbyPage, help_text};
use super::{name, relay};
use crate::engine::Setup;
use crate::live::{Failure, HostAt, Lobby, LobbyNews};
use crate::narration::friend;
use crate::net::{Code, Relay};
use crate::storage::Settings;
use crate::text::MAX_NAME;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, Typed, bind};
use crate::tui::popup::HelpText;
use crate::tui::route::{HostPlan, Route};
use crate::tui::screen::{Attention, Screen};
use crate::tui::theme::Role;
use crate::tui::widgets::field::Field;
use crate::tui::widgets::text::cells;

/// What the page needs for all but the addresses.
const OTHER_ROWS: u16 = 15;

pub(in crate::tui::screens) struct HostScreen {
    setup: Setup,
    at: HostAt,
    name: Field,
    /// Once the relay has failed, it is asked for in place of the name.
    relay: Option<Field>,
    /// `None` while a question is asked, which it is again if hosting fails.
    lobby: Option<Lobby>,
    code: Option<Code>,
    addresses: Vec<SocketAddr>,
    trouble: Option<String>,
}

impl HostScreen {
    pub(in crate::tui::screens) fn new(setup: Setup, plan: HostPlan, context: &mut Context) -> Self {
        let name = name::field(plan.name, context);
        let mut screen = Self {
            setup,
            at: plan.at,
            name,
            relay: None,
            lobby: None,
            code: None,
            addresses: vec![],
            trouble: None,
        };
        if !screen.name.text().is_empty() {
            screen.trouble = screen.open(context).err().map(|error| error.to_string());
        }
        screen
    }

    fn open(&mut self, context: &mut Context) -> anyhow::Result<()> {
        let name = name::accept(&self.name, context)?;
        if let Some(field) = &self.relay {
            let relay: Relay = field.text().parse().map_err(|cause| anyhow!("{cause}."))?;
            if field.is_edited() {
                // If it cannot be saved, it is only not offered the next time.
                let _ = context
                    .change_settings(Settings { relay: Some(relay.clone()), ..context.settings.clone() });
            }
            self.at = HostAt::Relay(relay);
        }
        let hosted =
            Lobby::host(context.dependencies.clone(), name.as_deref(), self.setup.clone(), self.at.clone());
        self.lobby = Some(hosted.map_err(|failure| anyhow!("{failure}."))?);
        Ok(())
    }

    /// The field of the question that is asked.
    fn field(&mut self) -> &mut Field {
        self.relay.as_mut().unwrap_or(&mut self.name)
    }

    /// Stops hosting, and goes back to the question whose answer may mend the `failure`.
    fn ask_again(&mut self, failure: &Failure) {
        self.lobby = None;
        self.code = None;
        self.trouble = Some(format!("{failure}."));
        if let (HostAt::Relay(relay), Failure::Link(_)) = (&self.at, failure) {
            self.relay = Some(relay::field(relay));
        }
    }

    /// The commands with which a friend can join, the likeliest first.
    fn commands(&self) -> Vec<String> {
        match &self.at {
            HostAt::Relay(relay) => vec![friend::join_command_for_relay(relay)],
            HostAt::Port(_) => self.addresses.iter().copied().map(friend::join_command).collect(),
        }
    }

    fn invitation(&self, rows: u16) -> Text<'static> {
        let Some(code) = self.code else { return Text::from("Calling the relay...") };
        let route = match self.at {
            HostAt::Relay(_) => "They pick Over the internet, with the same relay. Or else:",
            HostAt::Port(_) if self.addresses.iter().all(|address| address.ip().is_loopback()) => {
                friend::ONLY_LOOPBACK
            }
            HostAt::Port(_) => "On your network, they pick Join a game. Or else:",
        };
        let mut text = Text::from(vec![
            Line::from("Waiting for a friend. Tell them this:"),
            Line::default(),
            Line::from(vec!["Code: ".into(), Span::styled(code.to_string(), Role::Highlight.bold())])
                .centered(),
            Line::default(),
            Line::styled(route, Role::Muted),
        ]);
        for command in self.commands().into_iter().take(rows.saturating_sub(OTHER_ROWS).into()) {
            text.push_line(vec![
                Span::styled("Join with: ", Role::Muted),
                Span::styled(command, Role::Text.bold()),
            ]);
        }
        text
    }
}

impl Screen for HostScreen {
    fn keymap(&self) -> Keymap {
        match self.lobby {
            Some(_) => Keymap::new([
                bind::COPY.worded("copy the command", "Copy the command that joins"),
                bind::BACK.worded("cancel", "Stop hosting"),
                bind::HELP,
                bind::QUIT,
            ]),
            None => Keymap::new([bind::SUBMIT, bind::ERASE, bind::CARET, bind::BACK, bind::HELP])
                .typing(Typed::Everything),
        }
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Effects {
        match command {
            Command::Back => return Effect::Back.into(),
            _ if Field::takes(command) => {
                self.trouble = self.field().run(command).err().map(|too_long| too_long.to_string())
            }
            Command::Copy => {
                let Some(command) = self.commands().into_iter().next() else { return Effects::none() };
                return Effects::from(Effect::Copy(command)).and(Effects::notify(
                    "The command is sent to the clipboard, if this terminal allows that.",
                ));
            }
            Command::Accept => self.trouble = self.open(context).err().map(|error| error.to_string()),
            _ => {}
        }
        Effects::none()
    }

    fn paste(&mut self, text: &str, _: &mut Context) -> Effects {
        if self.lobby.is_none() {
            self.trouble = self.field().insert(text).err().map(|too_long| too_long.to_string());
        }
        Effects::none()
    }

    fn advance(&mut self, _: &mut Context, _: Attention) -> Effects {
        while let Some(news) = self.lobby.as_ref().and_then(Lobby::next_news) {
            match news {
                LobbyNews::Began(game) => {
                    return Effects::from(Effect::Ring)
                        .and(Effect::Replace(Route::Friend { game, shows_rules: false }));
                }
                LobbyNews::Code(code) => self.code = Some(code),
                LobbyNews::NewCode(code) => {
                    (self.code, self.trouble) = (Some(code), Some(friend::NEW_CODE.into()))
                }
                LobbyNews::Listening(addresses) => self.addresses = addresses,
                LobbyNews::JoinAttempt(visit) => self.trouble = Some(friend::visit(&visit)),
                LobbyNews::Failed(failure) => self.ask_again(&failure),
            }
        }
        Effects::none()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, _: &mut Hotspots, context: &Context) {
        let (title, trouble) = (format!("Host {}", self.setup.rules.title()), self.trouble.as_deref());
        if self.lobby.is_some() {
            LobbyPage { title: &title, text: self.invitation(area.height), form_height: 0, trouble }
                .render(area, buf, context);
        } else if let Some(field) = &self.relay {
            let page = LobbyPage { title: &title, text: relay::question(), form_height: 1, trouble };
            let form = page.render(area, buf, context);
            let label = Span::raw("Relay: ");
            let room = form.width.saturating_sub(cells(label.width()));
            Line::from([vec![label], field.spans(room, true)].concat()).render(form, buf);
        } else {
            let text = Text::from(match self.at {
                HostAt::Port(_) => "What name will your friend see? Others on your network can see it too.",
                HostAt::Relay(_) => "What name will your friend see?",
            });
            let form = LobbyPage { title: &title, text, form_height: 1, trouble }.render(area, buf, context);
            Line::from(self.name.spans(cells(MAX_NAME + 3).min(form.width), true)).render(form, buf);
        }
    }

    #[cfg(test)]
    fn wait(&self) {
        self.lobby.iter().for_each(Lobby::wait);
    }

    fn help_text(&self) -> HelpText {
        help_text()
    }
}
