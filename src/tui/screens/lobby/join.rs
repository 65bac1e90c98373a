//! Finding a friend's game.

use std::sync::mpsc::{self, Receiver};

use anyhow::ensure;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Text;
use ratatui::widgets::StatefulWidget;

use super::page::{LobbyPage, help_text};
use crate::live::JoinAt;
use crate::net::{Address, LocalGame, MAX_ADDRESS, TaskGuard};
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, Typed, bind};
use crate::tui::popup::HelpText;
use crate::tui::route::Route;
use crate::tui::screen::{Attention, Screen};
use crate::tui::widgets::field::Field;
use crate::tui::widgets::form::{Form, sentence};
use crate::tui::widgets::list::{Caption, Picker};

const MAX_LIST_ROWS: u16 = 8;

#[derive(Clone, PartialEq)]
enum Row {
    Game(LocalGame),
    Address,
}

/// The screen that lists the games on the local network, with a field for an address under them.
pub(in crate::tui::screens) struct JoinScreen {
    name: Option<String>,
    form: Form<Row>,
    /// Receives the whole list of games each time that it changes.
    found: Receiver<Vec<LocalGame>>,
    /// The search for games, which stops when this is dropped.
    _browsing: Option<TaskGuard>,
}

impl JoinScreen {
    pub(in crate::tui::screens) fn new(name: Option<String>, context: &Context) -> Self {
        let (sender, found) = mpsc::channel();
        let wake = context.dependencies.wake.clone();
        let browsing = context.dependencies.network.browse(Box::new(move |games| {
            if sender.send(games).is_ok() {
                wake();
            }
        }));
        let mut form = Form::of_fields([(Row::Address, Field::new("", MAX_ADDRESS))]);
        let browsing = form.report(browsing.map_err(sentence));
        Self { name, form, found, _browsing: browsing }
    }

    /// Returns the route to the screen that asks for the code of the game in `row`.
    fn route_for(&self, row: Row) -> anyhow::Result<Route> {
        match row {
            Row::Game(game) => Ok(Route::Code {
                target: game.to_string(),
                at: JoinAt::Addresses(game.addresses),
                name: self.name.clone(),
            }),
            Row::Address => {
                let typed = self.form[Row::Address].text();
                ensure!(!typed.trim().is_empty(), "Type the address that the host shows.");
                let address: Address = typed.parse().map_err(sentence)?;
                Ok(Route::code_for(JoinAt::Addresses(vec![address]), self.name.clone()))
            }
        }
    }

    fn caption(&self, row: &Row) -> Caption {
        match row {
            Row::Game(game) => Caption::new(&game.advert.host, game.summary()),
            Row::Address => self.form.caption("Address", Row::Address),
        }
    }
}

impl Screen for JoinScreen {
    fn keymap(&self) -> Keymap {
        Keymap::new([bind::BROWSE, bind::SUBMIT, bind::ERASE, bind::CARET, bind::BACK, bind::HELP])
            .typing(Typed::Everything)
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Effects {
        match command {
            Command::Back => return Effect::Back.into(),
            Command::Type(typed) => return self.paste(&typed.to_string(), context),
            _ => {}
        }
        if self.form.edit(command) {
            return Effects::none();
        }
        let Some(row) = self.form.rows.run(command).cloned() else { return Effects::none() };
        let route = self.route_for(row);
        self.form.report(route).map(Effect::Open).into()
    }

    /// Takes the last word as the address, so that the whole command that the host is shown may be pasted.
    fn paste(&mut self, text: &str, _: &mut Context) -> Effects {
        self.form.focus(Row::Address);
        self.form.paste(text.split_whitespace().next_back().unwrap_or_default());
        Effects::none()
    }

    fn advance(&mut self, _: &mut Context, _: Attention) -> Effects {
        if let Some(games) = self.found.try_iter().last() {
            let selected = self.form.rows.selected().cloned();
            self.form.rows = Picker::new(games.into_iter().map(Row::Game).chain([Row::Address]));
            // The selection stays with its game, or with an address that is being typed.
            if let Some(row) = selected
                && (row != Row::Address || self.form[Row::Address].is_edited())
            {
                self.form.focus(row);
            }
        }
        Effects::none()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let text = Text::from(if self.form.rows.height() > 1 {
            "Pick a game on your network, or type the address that the host shows."
        } else {
            "No game is on your network yet. Wait, or type the address that the host shows."
        });
        let form_height = self.form.rows.height().min(MAX_LIST_ROWS);
        let page = LobbyPage { title: "Join a game", text, form_height, error: self.form.error_line() };
        let form_area = page.render(area, buf, context);
        self.form.rows.list(|row| self.caption(row)).render(form_area, buf, hotspots);
    }

    fn help_text(&self) -> HelpText {
        help_text()
    }
}
