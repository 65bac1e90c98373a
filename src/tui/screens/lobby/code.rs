//! Asking a guest for the code that the host is shown.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Text;
use ratatui::widgets::StatefulWidget;

use super::name;
use super::page::{LobbyPage, help_text};
use crate::live::{JoinAt, Lobby, LobbyEvent};
use crate::net::Code;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, Typed, bind};
use crate::tui::popup::HelpText;
use crate::tui::route::Route;
use crate::tui::screen::{Attention, Screen};
use crate::tui::widgets::field::Field;
use crate::tui::widgets::form::{Form, sentence};
use crate::tui::widgets::list::Caption;

const MAX_CODE: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Code,
    Name,
}

/// The screen that asks for the code and a name, and then waits for the host.
pub(in crate::tui::screens) struct CodeScreen {
    /// What is being joined, in words.
    target: String,
    at: JoinAt,
    form: Form<Row>,
    /// The attempt to join, while the host is being called.
    lobby: Option<Lobby>,
}

impl CodeScreen {
    pub(in crate::tui::screens) fn new(
        target: String,
        at: JoinAt,
        name: Option<String>,
        context: &Context,
    ) -> Self {
        let fields = [(Row::Code, Field::new("", MAX_CODE)), (Row::Name, name::field(name, context))];
        Self { target, at, form: Form::of_fields(fields), lobby: None }
    }

    /// Checks the name and the code, and starts calling the host.
    fn join(&mut self, context: &mut Context) -> anyhow::Result<Lobby> {
        let name = name::accept(&self.form[Row::Name], context)?;
        self.form.focus(Row::Code);
        let code: Code = self.form[Row::Code].text().parse().map_err(sentence)?;
        Lobby::join(context.dependencies.clone(), name.as_deref(), self.at.clone(), code).map_err(sentence)
    }

    fn caption(&self, row: Row) -> Caption {
        let label = if row == Row::Code { "Code" } else { "Your name" };
        let caption = self.form.caption(label, row);
        if self.lobby.is_some() { Caption { caret: None, ..caption } } else { caption }
    }
}

impl Screen for CodeScreen {
    fn keymap(&self) -> Keymap {
        if self.lobby.is_some() {
            return Keymap::new([bind::BACK.worded("cancel", "Stop calling"), bind::HELP, bind::QUIT]);
        }
        let join = bind::SUBMIT.worded("join", "Join the game");
        Keymap::new([join, bind::BROWSE, bind::NEXT_ROW, bind::ERASE, bind::CARET, bind::BACK, bind::HELP])
            .typing(Typed::Everything)
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Effects {
        match command {
            Command::Back if self.lobby.is_some() => self.lobby = None,
            Command::Back => return Effect::Back.into(),
            _ if self.lobby.is_some() => {}
            Command::Accept => {
                let result = self.join(context);
                self.lobby = self.form.report(result);
            }
            _ => {
                if !self.form.edit(command) {
                    self.form.rows.run(command);
                }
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
        match self.lobby.as_ref().and_then(Lobby::next_event) {
            Some(LobbyEvent::Began(game)) => {
                return Effect::Replace(Route::Friend { game, shows_rules: true }).into();
            }
            Some(LobbyEvent::Failed(failure)) => {
                self.lobby = None;
                self.form.set_error(sentence(failure));
                // Typing now begins the code afresh, and Enter tries it again.
                self.form[Row::Code].mark_as_suggestion();
            }
            _ => {}
        }
        Effects::none()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let task = if self.lobby.is_some() { "Calling..." } else { "Type the code that the host is shown." };
        let text = Text::from_iter([self.target.as_str(), task]);
        let page = LobbyPage { title: "Join a game", text, form_height: 2, error: self.form.error_line() };
        let form_area = page.render(area, buf, context);
        self.form.rows.list(|&row| self.caption(row)).render(form_area, buf, hotspots);
    }

    #[cfg(test)]
    fn wait(&self) {
        self.lobby.iter().for_each(Lobby::wait);
    }

    fn help_text(&self) -> HelpText {
        help_text()
    }
}
