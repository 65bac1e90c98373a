//! The state of the whole program: the open screen, those it returns to, and at most one popup.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use super::Opening;
use super::canvas::{Canvas, Hotspot, Phrase, centred, split_top};
use super::context::Context;
use super::inbox::Message;
use super::keys::{Command, Keymap};
use super::popup::{Popup, Response};
use super::screens::{self, Attention, Next, Screen};
use super::terminal::{Input, Key};
use super::theme::Role;
use super::widgets::bars;
use crate::session::Moment;

const SMALLEST: Size = Size::new(60, 20);

pub(super) struct App {
    context: Context,
    screen: Box<dyn Screen>,
    /// The screens that going back returns to, the nearest last.
    beneath: Vec<Box<dyn Screen>>,
    popup: Option<Popup>,
    shown: Shown,
    quitting: bool,
}

/// What is known of the last frame.
#[derive(Default)]
struct Shown {
    is_current: bool,
    too_small: bool,
    hotspots: Vec<Hotspot>,
    hovered: Option<Command>,
}

impl App {
    pub(super) fn new(mut context: Context, opening: Opening) -> Self {
        let screen = screens::opening(opening, &mut context);
        let mut app = Self {
            context,
            screen,
            beneath: Vec::new(),
            popup: None,
            shown: Shown::default(),
            quitting: false,
        };
        app.advance();
        app
    }

    pub(super) fn is_quitting(&self) -> bool {
        self.quitting
    }

    pub(super) fn needs_frame(&self) -> bool {
        !self.shown.is_current
    }

    pub(super) fn wants_mouse(&self) -> bool {
        self.context.settings.mouse
    }

    /// The running time at which the screen next changes by itself.
    pub(super) fn deadline(&self) -> Option<Duration> {
        self.screen.deadline(&self.context)
    }

    pub(super) fn wake(&mut self, now: Moment) {
        self.context.now = now;
        self.advance();
    }

    pub(super) fn receive(&mut self, message: Message, now: Moment) {
        self.context.now = now;
        match message {
            Message::Input(input) => {
                let had_effect = self.handle(input);
                if !had_effect {
                    return;
                }
            }
            Message::Saving(fault) => {
                let warning = fault.map(|fault| format!("Cannot save; the game goes on. {fault}"));
                self.context.cannot_save = warning.is_some();
                self.context.notice = warning.or(self.context.notice.take());
            }
            _ => {}
        }
        self.advance();
    }

    #[cfg(unix)]
    pub(super) fn save(&mut self, now: Moment) {
        self.context.now = now;
        self.beneath.iter_mut().chain([&mut self.screen]).for_each(|screen| screen.save(&self.context));
    }

    /// Closes every screen, and gives what the player should still be told.
    pub(super) fn close(mut self, now: Moment) -> Option<String> {
        self.context.now = now;
        self.context.notice = None;
        self.close_screens();
        self.context.notice
    }

    /// Whether the input did anything.
    fn handle(&mut self, input: Input) -> bool {
        let command = match input {
            Input::Interrupt => Some(Command::QuitNow),
            Input::Repaint | Input::Suspend => return true,
            // Nothing may happen to a game that cannot be seen.
            Input::Key(Key::Char('q' | 'Q')) if self.shown.too_small && self.loss().is_none() => {
                Some(Command::QuitNow)
            }
            _ if self.shown.too_small => None,
            Input::Key(key) => self.keymap().command_for(key).or_else(|| self.command_past_popup(key)),
            Input::Wheel(direction) => self.keymap().command_for(Key::Arrow(direction)),
            Input::Click(at) => self.hotspot_at(at).map(|spot| spot.click),
            Input::Release(_) | Input::RightClick(_) => None,
            Input::Hover(at) | Input::Drag(at) => {
                let hovered = self.hotspot_at(at).and_then(|spot| spot.hover);
                let changed = std::mem::replace(&mut self.shown.hovered, hovered) != hovered;
                return hovered.filter(|_| changed).map(|command| self.run(command)).is_some();
            }
            Input::Paste(text) if self.popup.is_none() => return self.screen.paste(&text),
            Input::Paste(_) => None,
        };
        let dismissed = command.is_some() && self.context.notice.take().is_some();
        command.map(|command| self.run(command)).is_some() || dismissed
    }

    fn command_past_popup(&self, key: Key) -> Option<Command> {
        let popup = self.popup.as_ref()?;
        self.screen_keymap().command_for(key).filter(|&command| popup.gives_way_to(command))
    }

    fn hotspot_at(&self, at: Position) -> Option<Hotspot> {
        self.shown.hotspots.iter().rev().find(|spot| spot.area.contains(at)).copied()
    }

    fn keymap(&self) -> Keymap {
        self.popup.as_ref().map_or_else(
            || self.screen_keymap(),
            |popup| popup.keymap().with_hjkl(self.context.settings.hjkl),
        )
    }

    fn screen_keymap(&self) -> Keymap {
        self.screen.keymap().with_hjkl(self.context.settings.hjkl)
    }

    fn run(&mut self, mut command: Command) {
        if let Some(popup) = &mut self.popup {
            let response = popup.respond(command);
            if response != Response::Stay {
                self.popup = None;
            }
            let Response::Run(chosen) = response else { return };
            command = chosen;
        }
        let next = match command {
            Command::Help => Next::Ask(Popup::help(self.screen.briefing(), &self.screen_keymap())),
            Command::Pause => Next::Ask(Popup::pause(&self.screen_keymap())),
            Command::Settings => Next::Open(screens::settings(&self.context)),
            Command::MainMenu => match self.loss() {
                Some(loss) => Next::Ask(Popup::question("Leave the game?", loss, Command::MainMenuNow)),
                None => {
                    self.screen.leave(&mut self.context);
                    Next::MainMenu
                }
            },
            Command::MainMenuNow => Next::MainMenu,
            Command::Quit | Command::AskToQuit => self.ask_to_quit(command == Command::AskToQuit),
            Command::QuitNow => Next::Quit,
            _ => self.screen.run(command, &mut self.context),
        };
        self.follow(next);
    }

    fn loss(&self) -> Option<&'static str> {
        self.beneath.iter().chain([&self.screen]).find_map(|screen| screen.loss(&self.context))
    }

    fn ask_to_quit(&mut self, always: bool) -> Next {
        match self.loss() {
            Some(loss) => Next::Ask(Popup::question("Quit?", loss, Command::QuitNow)),
            None if always => Next::Ask(Popup::question("Quit?", "Your games are saved.", Command::QuitNow)),
            None => {
                self.screen.leave(&mut self.context);
                Next::Quit
            }
        }
    }

    fn follow(&mut self, next: Next) {
        match next {
            Next::Stay => {}
            Next::Ask(popup) => self.popup = Some(popup),
            Next::Open(screen) => {
                self.screen.advance(&mut self.context, Attention::Away);
                self.beneath.push(std::mem::replace(&mut self.screen, screen));
            }
            Next::Become(screen) => {
                self.close_screens();
                self.screen = screen;
            }
            Next::Back => match self.beneath.pop() {
                Some(screen) => self.screen = screen,
                None => self.follow(Next::MainMenu),
            },
            Next::MainMenu => {
                self.close_screens();
                self.screen = screens::opening(Opening::Menu, &mut self.context);
            }
            Next::Quit => self.quitting = true,
        }
    }

    fn close_screens(&mut self) {
        self.screen.close(&mut self.context);
        self.beneath.drain(..).for_each(|mut screen| screen.close(&mut self.context));
    }

    fn advance(&mut self) {
        let attention = match &self.popup {
            Some(Popup::Pause(_)) => Attention::Away,
            Some(_) => Attention::Covered,
            None if self.shown.too_small => Attention::Covered,
            None => Attention::Full,
        };
        let next = self.screen.advance(&mut self.context, attention);
        if !matches!(next, Next::Stay) {
            self.follow(next);
            self.advance();
        }
        self.shown.is_current = false;
    }

    /// Draws a frame, and notes what it shows.
    pub(super) fn render(&mut self, buffer: &mut Buffer) {
        let too_small = buffer.area.width < SMALLEST.width || buffer.area.height < SMALLEST.height;
        if std::mem::replace(&mut self.shown.too_small, too_small) != too_small {
            self.advance();
        }
        let mut canvas = Canvas::new(buffer, &self.context.look);
        if too_small {
            draw_too_small(&mut canvas)
        } else {
            self.draw(&mut canvas)
        }
        self.shown.hotspots = canvas.finish();
        self.shown.is_current = true;
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let (above_footer, footer) = split_top(canvas.area(), canvas.area().height - 1);
        self.screen.draw(canvas, above_footer, &self.context);
        if let Some(notice) = &self.context.notice {
            bars::message(canvas, above_footer, notice, Role::Highlight.fill());
        }
        if let Some(popup) = &self.popup {
            canvas.hotspots.clear();
            popup.draw(canvas, above_footer);
        }
        bars::footer(canvas, footer, &self.keymap());
    }

    #[cfg(test)]
    pub(super) fn context(&self) -> &Context {
        &self.context
    }
}

fn draw_too_small(canvas: &mut Canvas<'_>) {
    let area = canvas.area();
    let headline = if area.width < 18 { "too small" } else { "Terminal too small" };
    let lines = [
        Phrase::new(headline, Role::Highlight.text().bold()),
        Phrase::new(format!("Need {}x{}", SMALLEST.width, SMALLEST.height), Role::Text),
        Phrase::new(format!("Have {}x{}", area.width, area.height), Role::Muted),
    ];
    let rows: Vec<Rect> = centred(area, area.width, 3).rows().collect();
    rows.into_iter().zip(&lines).for_each(|(row, line)| canvas.write_centred(row, line));
}
