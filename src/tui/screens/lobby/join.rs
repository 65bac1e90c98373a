//! Finding a friend's game.

use std::sync::mpsc::{self, Receiver};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Text;
use ratatui::widgets::StatefulWidget;

use super::code::CodeScreen;
use super::{Notice, briefing, with_caret};
use crate::net::{Address, LocalGame, MAX_ADDRESS, Running};
use crate::tui::context::Context;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, Typed, bind};
use crate::tui::popup::Briefing;
use crate::tui::screens::{Attention, Next, Screen};
use crate::tui::widgets::field::Field;
use crate::tui::widgets::list::{Caption, Picker};

const MOST_LIST_ROWS: u16 = 8;

/// The games on the local network, and a row for an address.
pub(in crate::tui::screens) struct JoinScreen {
    name: String,
    /// `None` is the row for an address, which is the last.
    rows: Picker<Option<LocalGame>>,
    address: Field,
    found: Receiver<Vec<LocalGame>>,
    _browsing: Option<Running>,
    trouble: Option<String>,
}

impl JoinScreen {
    /// With an address it goes straight to the code, and nothing is looked for.
    pub(in crate::tui::screens) fn first_screen(
        address: Option<Address>,
        name: String,
        context: &Context,
    ) -> Box<dyn Screen> {
        if let Some(address) = address {
            return Box::new(CodeScreen::new(address.to_string(), vec![address], &name));
        }
        let ((report, found), wake) = (mpsc::channel(), context.waker());
        let browsing = context.network.browse(Box::new(move |games| {
            if report.send(games).is_ok() {
                wake();
            }
        }));
        let trouble = browsing.as_ref().err().map(|cause| format!("{cause}."));
        let (rows, address) = (Picker::new([None]), Field::new("", MAX_ADDRESS));
        Box::new(Self { name, rows, address, found, _browsing: browsing.ok(), trouble })
    }

    fn pick(&self, row: Option<LocalGame>) -> Result<CodeScreen, String> {
        match row {
            Some(game) => Ok(CodeScreen::new(game.to_string(), game.addresses, &self.name)),
            None if self.address.text().trim().is_empty() => {
                Err("Type the address that the host shows".into())
            }
            None => {
                let address: Address = self.address.text().parse()?;
                Ok(CodeScreen::new(address.to_string(), vec![address], &self.name))
            }
        }
    }

    fn caption(&self, row: &Option<LocalGame>) -> Caption {
        match row {
            Some(game) => Caption::new(&game.advert.host, game.summary()),
            None => Caption::new("Address", with_caret(&self.address, self.rows.selected() == Some(&None))),
        }
    }
}

impl Screen for JoinScreen {
    fn keymap(&self) -> Keymap {
        Keymap::new([bind::BROWSE, bind::SUBMIT, bind::ERASE, bind::BACK, bind::HELP])
            .typing(Typed::Everything)
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Next {
        match command {
            Command::Back => return Next::Back,
            Command::Type(typed) => self.paste(&typed.to_string(), context),
            Command::Erase => self.address.erase(),
            _ => {}
        }
        let Some(row) = self.rows.run(command).cloned() else { return Next::Stay };
        self.trouble = None;
        match self.pick(row) {
            Ok(screen) => return Next::Open(Box::new(screen)),
            Err(cause) => self.trouble = Some(format!("{cause}.")),
        }
        Next::Stay
    }

    /// The whole command that the host is shown may be pasted.
    fn paste(&mut self, text: &str, _: &mut Context) {
        self.rows.select(Option::is_none);
        let address = text.split_whitespace().next_back().unwrap_or_default();
        self.trouble = self.address.insert(address).err().map(|too_long| too_long.to_string());
    }

    fn advance(&mut self, _: &mut Context, _: Attention) -> Next {
        if let Some(games) = self.found.try_iter().last() {
            // The selection stays with its game, or with an address that is being typed.
            let selected =
                self.rows.selected().cloned().filter(|row| row.is_some() || self.address.is_edited());
            self.rows = Picker::new(games.into_iter().map(Some).chain([None]));
            self.rows.select(|row| Some(row) == selected.as_ref());
        }
        Next::Stay
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let text = Text::from(if self.rows.height() > 1 {
            "Pick a game on your network, or type the address that the host shows."
        } else {
            "No game is on your network yet. Wait, or type the address that the host shows."
        });
        let form_height = self.rows.height().min(MOST_LIST_ROWS);
        let notice = Notice { title: "Join a game", text, form_height, trouble: self.trouble.as_deref() };
        let form = notice.render(area, buf, context);
        self.rows.list(|row| self.caption(row)).render(form, buf, hotspots);
    }

    fn briefing(&self) -> Briefing {
        briefing()
    }
}
