//! Giving a host its code.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Text;
use ratatui::widgets::StatefulWidget;

use super::{Notice, accept_name, briefing};
use crate::net::{Address, Code};
use crate::remote::{News, Remote};
use crate::text::MAX_NAME;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, Typed, bind};
use crate::tui::popup::Briefing;
use crate::tui::route::{FriendGame, Route};
use crate::tui::screen::{Attention, Screen};
use crate::tui::widgets::field::Field;
use crate::tui::widgets::list::{Caption, Picker};

const LONGEST_CODE: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Code,
    Name,
}

/// The question for the code, and the wait for the host.
pub(in crate::tui::screens) struct CodeScreen {
    /// What is being joined, in words.
    target: String,
    addresses: Vec<Address>,
    rows: Picker<Row>,
    code: Field,
    name: Field,
    /// While the host is being called.
    remote: Option<Remote>,
    trouble: Option<String>,
}

impl CodeScreen {
    pub(in crate::tui::screens) fn new(target: String, addresses: Vec<Address>, name: &str) -> Self {
        Self {
            target,
            addresses,
            rows: Picker::new([Row::Code, Row::Name]),
            code: Field::new("", LONGEST_CODE),
            name: Field::new(name, MAX_NAME),
            remote: None,
            trouble: None,
        }
    }

    fn focused(&mut self) -> &mut Field {
        if self.rows.selected() == Some(&Row::Name) { &mut self.name } else { &mut self.code }
    }

    fn call(&mut self, context: &mut Context) -> Result<(), String> {
        let name = accept_name(&self.name, context)?;
        self.rows.select(|row| *row == Row::Code);
        let code: Code = self.code.text().parse().map_err(|cause| format!("{cause}."))?;
        let called = Remote::join(context.dependencies(), &name, self.addresses.clone(), code);
        self.remote = Some(called.map_err(|failure| format!("{failure}."))?);
        Ok(())
    }

    fn caption(&self, row: Row) -> Caption {
        let (label, field) = if row == Row::Code { ("Code", &self.code) } else { ("Your name", &self.name) };
        Caption::of_field(label, field, self.remote.is_none() && self.rows.selected() == Some(&row))
    }
}

impl Screen for CodeScreen {
    fn keymap(&self) -> Keymap {
        if self.remote.is_some() {
            return Keymap::new([bind::BACK.worded("cancel", "Stop calling"), bind::HELP, bind::QUIT]);
        }
        let join = bind::SUBMIT.worded("join", "Join the game");
        Keymap::new([join, bind::BROWSE, bind::NEXT_ROW, bind::ERASE, bind::CARET, bind::BACK, bind::HELP])
            .typing(Typed::Everything)
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Effects {
        match command {
            Command::Back if self.remote.is_some() => self.remote = None,
            Command::Back => return Effect::Back.into(),
            _ if self.remote.is_some() => {}
            _ if Field::takes(command) => {
                self.trouble = self.focused().run(command).err().map(|too_long| too_long.to_string())
            }
            Command::Accept => self.trouble = self.call(context).err(),
            _ => drop(self.rows.run(command)),
        }
        Effects::none()
    }

    fn paste(&mut self, text: &str, _: &mut Context) -> Effects {
        if self.remote.is_none() {
            self.trouble = self.focused().insert(text).err().map(|too_long| too_long.to_string());
        }
        Effects::none()
    }

    fn advance(&mut self, _: &mut Context, _: Attention) -> Effects {
        let Some(remote) = self.remote.take() else { return Effects::none() };
        match remote.next_news() {
            Some(News::Began(session, file_name)) => {
                let game = FriendGame { session: *session, remote, file_name, shows_rules: true };
                return Effect::Replace(Route::Friend(Box::new(game))).into();
            }
            Some(News::Failed(failure)) => {
                self.trouble = Some(format!("{failure}."));
                // Typing now begins the code afresh, and Enter tries it again.
                self.code = Field::new(self.code.text(), LONGEST_CODE);
            }
            _ => self.remote = Some(remote),
        }
        Effects::none()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let task =
            if self.remote.is_some() { "Calling..." } else { "Type the three words that the host is shown." };
        let text = Text::from_iter([self.target.as_str(), task]);
        let notice = Notice { title: "Join a game", text, form_height: 2, trouble: self.trouble.as_deref() };
        let form = notice.render(area, buf, context);
        self.rows.list(|&row| self.caption(row)).render(form, buf, hotspots);
    }

    fn briefing(&self) -> Briefing {
        briefing()
    }
}
