//! Giving a host its code.

use anyhow::anyhow;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Text;
use ratatui::widgets::StatefulWidget;

use super::name;
use super::page::{LobbyPage, help_text};
use crate::live::{JoinAt, Lobby, LobbyNews};
use crate::net::Code;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, Typed, bind};
use crate::tui::popup::HelpText;
use crate::tui::route::Route;
use crate::tui::screen::{Attention, Screen};
use crate::tui::widgets::field::Field;
use crate::tui::widgets::list::{Caption, Picker};

const LONGEST_CODE: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Code,
    Name,
}

/// The question for the code, and the wait for the host.
pub(in crate::tui::screens) struct CodeScreen {
    /// What is being joined, in words.
    target: String,
    at: JoinAt,
    rows: Picker<Row>,
    code: Field,
    name: Field,
    /// While the host is being called.
    lobby: Option<Lobby>,
    trouble: Option<String>,
}

impl CodeScreen {
    pub(in crate::tui::screens) fn new(
        target: String,
        at: JoinAt,
        name: Option<String>,
        context: &Context,
    ) -> Self {
        Self {
            target,
            at,
            rows: Picker::new([Row::Code, Row::Name]),
            code: Field::new("", LONGEST_CODE),
            name: name::field(name, context),
            lobby: None,
            trouble: None,
        }
    }

    fn focused(&mut self) -> &mut Field {
        if self.rows.selected() == Some(&Row::Name) { &mut self.name } else { &mut self.code }
    }

    fn call(&mut self, context: &mut Context) -> anyhow::Result<()> {
        let name = name::accept(&self.name, context)?;
        self.rows.select(|row| *row == Row::Code);
        let code: Code = self.code.text().parse().map_err(|cause| anyhow!("{cause}."))?;
        let called = Lobby::join(context.dependencies.clone(), name.as_deref(), self.at.clone(), code);
        self.lobby = Some(called.map_err(|failure| anyhow!("{failure}."))?);
        Ok(())
    }

    fn caption(&self, row: Row) -> Caption {
        let (label, field) = if row == Row::Code { ("Code", &self.code) } else { ("Your name", &self.name) };
        Caption::of_field(label, field, self.lobby.is_none() && self.rows.selected() == Some(&row))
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
            _ if Field::takes(command) => {
                self.trouble = self.focused().run(command).err().map(|too_long| too_long.to_string())
            }
            Command::Accept => self.trouble = self.call(context).err().map(|error| error.to_string()),
            _ => drop(self.rows.run(command)),
        }
        Effects::none()
    }

    fn paste(&mut self, text: &str, _: &mut Context) -> Effects {
        if self.lobby.is_none() {
            self.trouble = self.focused().insert(text).err().map(|too_long| too_long.to_string());
        }
        Effects::none()
    }

    fn advance(&mut self, _: &mut Context, _: Attention) -> Effects {
        match self.lobby.as_ref().and_then(Lobby::next_news) {
            Some(LobbyNews::Began(game)) => {
                return Effect::Replace(Route::Friend { game, shows_rules: true }).into();
            }
            Some(LobbyNews::Failed(failure)) => {
                (self.lobby, self.trouble) = (None, Some(format!("{failure}.")));
                // Typing now begins the code afresh, and Enter tries it again.
                self.code = Field::new(self.code.text(), LONGEST_CODE);
            }
            _ => {}
        }
        Effects::none()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let task = if self.lobby.is_some() { "Calling..." } else { "Type the code that the host is shown." };
        let text = Text::from_iter([self.target.as_str(), task]);
        let notice =
            LobbyPage { title: "Join a game", text, form_height: 2, trouble: self.trouble.as_deref() };
        let form = notice.render(area, buf, context);
        self.rows.list(|&row| self.caption(row)).render(form, buf, hotspots);
    }

    #[cfg(test)]
    fn wait(&self) {
        self.lobby.iter().for_each(Lobby::wait);
    }

    fn help_text(&self) -> HelpText {
        help_text()
    }
}
