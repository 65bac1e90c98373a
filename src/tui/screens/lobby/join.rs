//! Finding a friend's game.

use std::sync::mpsc::{self, Receiver};

use anyhow::anyhow;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Text;
use ratatui::widgets::StatefulWidget;

use super::page::{LobbyPage, help_text};
use crate::live::JoinAt;
use crate::net::{Address, LocalGame, MAX_ADDRESS, Running};
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, Typed, bind};
use crate::tui::popup::HelpText;
use crate::tui::route::Route;
use crate::tui::screen::{Attention, Screen};
use crate::tui::widgets::field::Field;
use crate::tui::widgets::list::{Caption, Picker};

const MOST_LIST_ROWS: u16 = 8;

/// The games on the local network, and a row for an address.
pub(in crate::tui::screens) struct JoinScreen {
    name: Option<String>,
    /// `None` is the row for an address, which is the last.
    rows: Picker<Option<LocalGame>>,
    address: Field,
    found: Receiver<Vec<LocalGame>>,
    _browsing: Option<Running>,
    trouble: Option<String>,
}

impl JoinScreen {
    pub(in crate::tui::screens) fn new(name: Option<String>, context: &Context) -> Self {
        let ((report, found), wake) = (mpsc::channel(), context.dependencies.wake.clone());
        let browsing = context.dependencies.network.browse(Box::new(move |games| {
            if report.send(games).is_ok() {
                wake();
            }
        }));
        let trouble = browsing.as_ref().err().map(|cause| format!("{cause}."));
        let (rows, address) = (Picker::new([None]), Field::new("", MAX_ADDRESS));
        Self { name, rows, address, found, _browsing: browsing.ok(), trouble }
    }

    fn pick(&self, row: Option<LocalGame>) -> anyhow::Result<Route> {
        match row {
            Some(game) => Ok(Route::Code {
                target: game.to_string(),
                at: JoinAt::Addresses(game.addresses),
                name: self.name.clone(),
            }),
            None if self.address.text().trim().is_empty() => {
                Err(anyhow!("Type the address that the host shows"))
            }
            None => {
                let address: Address = self.address.text().parse()?;
                Ok(Route::code_for(JoinAt::Addresses(vec![address]), self.name.clone()))
            }
        }
    }

    fn caption(&self, row: &Option<LocalGame>) -> Caption {
        match row {
            Some(game) => Caption::new(&game.advert.host, game.summary()),
            None => Caption::of_field("Address", &self.address, self.rows.selected() == Some(&None)),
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
            _ if Field::takes(command) && self.rows.selected() == Some(&None) => {
                self.trouble = self.address.run(command).err().map(|too_long| too_long.to_string());
                return Effects::none();
            }
            _ => {}
        }
        let Some(row) = self.rows.run(command).cloned() else { return Effects::none() };
        self.trouble = None;
        match self.pick(row) {
            Ok(route) => return Effect::Open(route).into(),
            Err(cause) => self.trouble = Some(format!("{cause}.")),
        }
        Effects::none()
    }

    /// The whole command that the host is shown may be pasted.
    fn paste(&mut self, text: &str, _: &mut Context) -> Effects {
        self.rows.select(Option::is_none);
        let address = text.split_whitespace().next_back().unwrap_or_default();
        self.trouble = self.address.insert(address).err().map(|too_long| too_long.to_string());
        Effects::none()
    }

    fn advance(&mut self, _: &mut Context, _: Attention) -> Effects {
        if let Some(games) = self.found.try_iter().last() {
            // The selection stays with its game, or with an address that is being typed.
            let selected =
                self.rows.selected().cloned().filter(|row| row.is_some() || self.address.is_edited());
            self.rows = Picker::new(games.into_iter().map(Some).chain([None]));
            self.rows.select(|row| Some(row) == selected.as_ref());
        }
        Effects::none()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let text = Text::from(if self.rows.height() > 1 {
            "Pick a game on your network, or type the address that the host shows."
        } else {
            "No game is on your network yet. Wait, or type the address that the host shows."
        });
        let form_height = self.rows.height().min(MOST_LIST_ROWS);
        let notice = LobbyPage { title: "Join a game", text, form_height, trouble: self.trouble.as_deref() };
        let form = notice.render(area, buf, context);
        self.rows.list(|row| self.caption(row)).render(form, buf, hotspots);
    }

    fn help_text(&self) -> HelpText {
        help_text()
    }
}
