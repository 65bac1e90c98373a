//! Waiting for a friend, with the code and the addresses to tell them.

use std::net::SocketAddr;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::{Notice, accept_name, briefing};
use crate::engine::Setup;
use crate::net::{Address, Code, ListenAt};
use crate::remote::{News, Remote};
use crate::text::MAX_NAME;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, Typed, bind};
use crate::tui::popup::Briefing;
use crate::tui::route::{FriendGame, HostPlan, Route};
use crate::tui::screen::{Attention, Screen};
use crate::tui::theme::Role;
use crate::tui::widgets::field::Field;
use crate::tui::widgets::text::cells;

/// What the page needs for all but the addresses.
const OTHER_ROWS: u16 = 15;

pub(in crate::tui::screens) struct HostScreen {
    setup: Setup,
    listen_at: ListenAt,
    name: Field,
    /// `None` while the name is being asked for, which it is again if hosting fails.
    remote: Option<Remote>,
    code: Option<Code>,
    addresses: Vec<SocketAddr>,
    trouble: Option<String>,
}

impl HostScreen {
    pub(in crate::tui::screens) fn new(setup: Setup, plan: HostPlan, context: &mut Context) -> Self {
        let name = Field::new(plan.name.clone().unwrap_or_else(|| context.suggested_name()), MAX_NAME);
        let mut screen = Self {
            setup,
            listen_at: plan.listen_at,
            name,
            remote: None,
            code: None,
            addresses: vec![],
            trouble: None,
        };
        if plan.name.is_some() {
            screen.trouble = screen.open(context).err();
        }
        screen
    }

    fn open(&mut self, context: &mut Context) -> Result<(), String> {
        let name = accept_name(&self.name, context)?;
        let hosted = Remote::host(context.dependencies(), &name, self.setup.clone(), self.listen_at);
        self.remote = Some(hosted.map_err(|failure| format!("{failure}."))?);
        Ok(())
    }

    fn invitation(&self, rows: u16) -> Text<'static> {
        let Some(code) = self.code else { return Text::default() };
        let mut text = Text::from(vec![
            Line::from("Waiting for a friend. Tell them these three words:"),
            Line::default(),
            Line::from(vec!["Code: ".into(), Span::styled(code.to_string(), Role::Highlight.bold())])
                .centered(),
            Line::default(),
        ]);
        if self.addresses.iter().any(|address| !address.ip().is_loopback()) {
            text.push_line(Line::styled("On your network, they pick Join a game. Or else:", Role::Muted));
        }
        for &address in self.addresses.iter().take(rows.saturating_sub(OTHER_ROWS).into()) {
            let command = Span::styled(Address::Numeric(address).join_command(), Role::Text.bold());
            text.push_line(vec![Span::styled("Join with: ", Role::Muted), command]);
        }
        text
    }
}

impl Screen for HostScreen {
    fn keymap(&self) -> Keymap {
        match self.remote {
            Some(_) => Keymap::new([bind::BACK.worded("cancel", "Stop hosting"), bind::HELP, bind::QUIT]),
            None => Keymap::new([bind::SUBMIT, bind::ERASE, bind::CARET, bind::BACK, bind::HELP])
                .typing(Typed::Everything),
        }
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Effects {
        match command {
            Command::Back => return Effect::Back.into(),
            _ if Field::takes(command) => {
                self.trouble = self.name.run(command).err().map(|too_long| too_long.to_string())
            }
            Command::Accept => self.trouble = self.open(context).err(),
            _ => {}
        }
        Effects::none()
    }

    fn paste(&mut self, text: &str, _: &mut Context) -> Effects {
        if self.remote.is_none() {
            self.trouble = self.name.insert(text).err().map(|too_long| too_long.to_string());
        }
        Effects::none()
    }

    fn advance(&mut self, _: &mut Context, _: Attention) -> Effects {
        while let Some(remote) = self.remote.take() {
            let news = remote.next_news();
            if let Some(News::Began(session, file_name)) = news {
                let game = FriendGame { session: *session, remote, file_name, shows_rules: false };
                return Effects::from(Effect::Ring).and(Effect::Replace(Route::Friend(Box::new(game))));
            }
            self.remote = Some(remote);
            match news {
                None => break,
                Some(News::Code(code)) => {
                    if self.code.replace(code).is_some() {
                        self.trouble =
                            Some("Five wrong tries used the last code up. This one is new.".into());
                    }
                }
                Some(News::Listening(addresses)) => self.addresses = addresses,
                Some(News::TurnedAway(cause)) => self.trouble = Some(format!("{cause}.")),
                Some(News::Failed(failure)) => {
                    (self.remote, self.code, self.trouble) = (None, None, Some(format!("{failure}.")));
                }
                Some(_) => {}
            }
        }
        Effects::none()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, _: &mut Hotspots, context: &Context) {
        let (title, trouble) = (format!("Host {}", self.setup.rules.title()), self.trouble.as_deref());
        if self.remote.is_some() {
            Notice { title: &title, text: self.invitation(area.height), form_height: 0, trouble }
                .render(area, buf, context);
        } else {
            let text = Text::from("What name will your friend see?");
            let form = Notice { title: &title, text, form_height: 1, trouble }.render(area, buf, context);
            Line::from(self.name.spans(cells(MAX_NAME + 3).min(form.width), true)).render(form, buf);
        }
    }

    fn briefing(&self) -> Briefing {
        briefing()
    }
}
