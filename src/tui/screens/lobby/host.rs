//! Waiting for a friend, with the code and the addresses to tell them.

use std::net::SocketAddr;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::StatefulWidget;

use super::page::{LobbyPage, help_text};
use super::{name, relay};
use crate::engine::Setup;
use crate::live::{HostAt, Lobby, LobbyError, LobbyEvent};
use crate::narration::friend;
use crate::net::{Code, MAX_ADDRESS, Relay};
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
use crate::tui::widgets::form::{Form, sentence};
use crate::tui::widgets::text::{cells, width};

/// The rows that the page needs for all but the addresses.
const OTHER_ROWS: u16 = 15;

/// The questions that may come before hosting. Only the one that has the focus is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Name,
    /// Asked in place of the name, once the relay has failed.
    Relay,
}

/// The screen that hosts a game. It first asks for a name, unless one is known.
pub(in crate::tui::screens) struct HostScreen {
    setup: Setup,
    at: HostAt,
    form: Form<Row>,
    /// `None` while a question is asked: before hosting, and again if hosting fails.
    lobby: Option<Lobby>,
    code: Option<Code>,
    addresses: Vec<SocketAddr>,
}

impl HostScreen {
    pub(in crate::tui::screens) fn new(setup: Setup, plan: HostPlan, context: &mut Context) -> Self {
        let name = name::field(plan.name, context);
        let form = Form::of_fields([(Row::Name, name), (Row::Relay, Field::new("", MAX_ADDRESS))]);
        let mut screen = Self { setup, at: plan.at, form, lobby: None, code: None, addresses: vec![] };
        if !screen.form[Row::Name].text().is_empty() {
            screen.submit(context);
        }
        screen
    }

    /// Starts hosting, or shows why it cannot.
    fn submit(&mut self, context: &mut Context) {
        let result = self.host(context);
        self.form.report(result);
    }

    fn host(&mut self, context: &mut Context) -> anyhow::Result<()> {
        let name = name::accept(&self.form[Row::Name], context)?;
        if self.form.has_focus(Row::Relay) {
            let field = &self.form[Row::Relay];
            let relay: Relay = field.text().parse().map_err(sentence)?;
            if field.is_edited() {
                // If it cannot be saved, it is only not offered the next time.
                let _ = context
                    .change_settings(Settings { relay: Some(relay.clone()), ..context.settings.clone() });
            }
            self.at = HostAt::Relay(relay);
        }
        let hosted =
            Lobby::host(context.dependencies.clone(), name.as_deref(), self.setup.clone(), self.at.clone());
        self.lobby = Some(hosted.map_err(sentence)?);
        Ok(())
    }

    /// Stops hosting, and goes back to the question whose answer may mend the `failure`.
    fn ask_again(&mut self, failure: &LobbyError) {
        self.lobby = None;
        self.code = None;
        self.form.set_error(sentence(failure));
        if let (HostAt::Relay(relay), LobbyError::Link(_)) = (&self.at, failure) {
            self.form[Row::Relay] = relay::field(relay);
            self.form.focus(Row::Relay);
        }
    }

    /// Returns the commands with which a friend can join, the likeliest first.
    fn join_commands(&self) -> Vec<String> {
        match &self.at {
            HostAt::Relay(relay) => vec![friend::join_command_for_relay(relay)],
            HostAt::Port(_) => self.addresses.iter().copied().map(friend::join_command).collect(),
        }
    }

    /// Returns what to tell the friend: the code, and as many commands as fit on a screen of `rows`.
    fn invitation(&self, rows: u16) -> Text<'static> {
        let Some(code) = self.code else { return Text::from("Calling the relay...") };
        let how_to_join = match self.at {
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
            Line::styled(how_to_join, Role::Muted),
        ]);
        for command in self.join_commands().into_iter().take(rows.saturating_sub(OTHER_ROWS).into()) {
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
            Command::Copy => {
                let Some(command) = self.join_commands().into_iter().next() else { return Effects::none() };
                return Effects::from(Effect::Copy(command)).and(Effects::notify(
                    "The command is sent to the clipboard, if this terminal allows that.",
                ));
            }
            Command::Accept => self.submit(context),
            _ => {
                self.form.edit(command);
            }
        }
        Effects::none()
    }

    fn paste(&mut self, text: &str, _: &mut Context) -> Effects {
        if self.lobby.is_none() {
            self.form.paste(text);
        }
        Effects::none()
    }

    fn advance(&mut self, _: &mut Context, _: Attention) -> Effects {
        while let Some(news) = self.lobby.as_ref().and_then(Lobby::next_event) {
            match news {
                LobbyEvent::Began(game) => {
                    return Effects::from(Effect::Ring)
                        .and(Effect::Replace(Route::Friend { game, shows_rules: false }));
                }
                LobbyEvent::Code(code) => self.code = Some(code),
                LobbyEvent::NewCode(code) => {
                    self.code = Some(code);
                    self.form.set_error(friend::NEW_CODE);
                }
                LobbyEvent::Listening(addresses) => self.addresses = addresses,
                LobbyEvent::JoinAttempt(visit) => self.form.set_error(friend::join_attempt(&visit)),
                LobbyEvent::Failed(failure) => self.ask_again(&failure),
            }
        }
        Effects::none()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let title = format!("Host {}", self.setup.rules.title());
        let page =
            |text, form_height| LobbyPage { title: &title, text, form_height, error: self.form.error_line() };
        if self.lobby.is_some() {
            page(self.invitation(area.height), 0).render(area, buf, context);
        } else if self.form.has_focus(Row::Relay) {
            let form_area = page(relay::question(), 1).render(area, buf, context);
            let label = "Relay: ";
            let columns = form_area.width.saturating_sub(width(label));
            self.form.input_box(Row::Relay, columns).prefixed(label).render(form_area, buf, hotspots);
        } else {
            let question = Text::from(match self.at {
                HostAt::Port(_) => "What name will your friend see? Others on your network can see it too.",
                HostAt::Relay(_) => "What name will your friend see?",
            });
            let form_area = page(question, 1).render(area, buf, context);
            let columns = cells(MAX_NAME + 3).min(form_area.width);
            self.form.input_box(Row::Name, columns).render(form_area, buf, hotspots);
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
