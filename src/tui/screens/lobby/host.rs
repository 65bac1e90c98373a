//! Waiting for a friend, with the code and the addresses to tell them.

use std::net::SocketAddr;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::{HostPlan, Notice, accept_name, briefing};
use crate::engine::Setup;
use crate::net::{Address, Code, ListenAt};
use crate::remote::{News, Remote};
use crate::text::MAX_NAME;
use crate::tui::context::Context;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, Typed, bind};
use crate::tui::popup::Briefing;
use crate::tui::screens::play::PlayScreen;
use crate::tui::screens::{Attention, Next, Screen};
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
            None => {
                Keymap::new([bind::SUBMIT, bind::ERASE, bind::BACK, bind::HELP]).typing(Typed::Everything)
            }
        }
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Next {
        match command {
            Command::Back => return Next::Back,
            Command::Type(typed) => self.paste(&typed.to_string(), context),
            Command::Erase => self.name.erase(),
            Command::Accept => self.trouble = self.open(context).err(),
            _ => {}
        }
        Next::Stay
    }

    fn paste(&mut self, text: &str, _: &mut Context) {
        if self.remote.is_none() {
            self.trouble = self.name.insert(text).err().map(|too_long| too_long.to_string());
        }
    }

    fn advance(&mut self, context: &mut Context, _: Attention) -> Next {
        while let Some(remote) = self.remote.take() {
            let news = remote.next_news();
            if let Some(News::Began(session, file_name)) = news {
                context.bell |= context.settings.bell;
                return Next::Become(Box::new(PlayScreen::with_friend(*session, remote, file_name, context)));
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
        Next::Stay
    }

    fn render(&self, area: Rect, buf: &mut Buffer, _: &mut Hotspots, context: &Context) {
        let (title, trouble) = (format!("Host {}", self.setup.rules.title()), self.trouble.as_deref());
        if self.remote.is_some() {
            Notice { title: &title, text: self.invitation(area.height), form_height: 0, trouble }
                .render(area, buf, context);
        } else {
            let text = Text::from("What name will your friend see?");
            let form = Notice { title: &title, text, form_height: 1, trouble }.render(area, buf, context);
            self.name.span(cells(MAX_NAME + 3).min(form.width), true).render(form, buf);
        }
    }

    fn briefing(&self) -> Briefing {
        briefing()
    }
}
