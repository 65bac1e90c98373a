//! The popups: a question, the help and the pause menu.

use ratatui::layout::Rect;

use super::canvas::{Canvas, Phrase, cells, centred, row, split_left, width};
use super::keys::{Command, Keymap, bind};
use super::theme::Role;
use super::widgets::list::{Item, List};
use super::widgets::wrap;
use crate::text::padded;

const HELP_WIDTH: u16 = 78;

pub(super) enum Popup {
    Question(Question),
    Help(Help),
    Pause(List<Command>),
}

pub(super) struct Question {
    text: String,
    detail: &'static str,
    on_yes: Command,
}

/// What a screen has to say for itself in the help.
pub(super) struct Briefing {
    pub title: String,
    pub paragraphs: Vec<String>,
}

pub(super) struct Help {
    briefing: Briefing,
    keys: Vec<(String, &'static str)>,
    /// The first line on view. Drawing holds it to what the window allows.
    scroll: std::cell::Cell<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Response {
    Stay,
    Close,
    /// Close, and then do this.
    Run(Command),
}

impl Popup {
    pub(super) fn question(text: impl Into<String>, detail: &'static str, on_yes: Command) -> Self {
        Self::Question(Question { text: text.into(), detail, on_yes })
    }

    pub(super) fn help(briefing: Briefing, keymap: &Keymap) -> Self {
        Self::Help(Help { briefing, keys: keymap.help(), scroll: 0.into() })
    }

    pub(super) fn pause(keymap: &Keymap) -> Self {
        let (closing, actions): (Vec<_>, Vec<_>) =
            keymap.menu().into_iter().partition(|(.., command)| *command == Command::Quit);
        let resume = [("Back to the game", "Esc".to_owned(), Command::Back)];
        let general =
            [("Settings", String::new(), Command::Settings), ("Main menu", String::new(), Command::MainMenu)];
        let items = resume.into_iter().chain(actions).chain(general).chain(closing);
        Self::Pause(List::new(items.map(|(label, key, command)| Item::new(label, key, command)).collect()))
    }

    pub(super) fn keymap(&self) -> Keymap {
        match self {
            Self::Question(question) if question.is_move() => {
                Keymap::new([bind::YES, bind::NO, bind::MENU_FIRE, bind::HELP, bind::QUIT])
            }
            Self::Question(_) => Keymap::new([bind::YES, bind::NO]),
            Self::Help(_) => Keymap::new([bind::BROWSE.worded("scroll", "Scroll"), bind::CLOSE, bind::QUIT]),
            Self::Pause(_) => Keymap::new([bind::BROWSE, bind::SELECT, bind::BACK, bind::HELP, bind::QUIT]),
        }
    }

    /// Naming another cell, or asking for the key, withdraws a move. If such keys were ignored, the Enter or
    /// the Y that follows them would fire it.
    pub(super) fn gives_way_to(&self, command: Command) -> bool {
        matches!(self, Self::Question(question) if question.is_move())
            && matches!(command, Command::Type('a'..='z' | 'A'..='Z') | Command::StartTyping | Command::ToggleKey)
    }

    pub(super) fn respond(&mut self, command: Command) -> Response {
        if self.gives_way_to(command) {
            return Response::Run(command);
        }
        match (self, command) {
            (_, Command::Back) => Response::Close,
            (_, Command::Help | Command::Quit | Command::QuitNow) => Response::Run(command),
            (Self::Question(question), Command::Accept) => Response::Run(question.on_yes),
            (Self::Help(help), Command::Move(direction)) => {
                help.scroll.update(|line| line.saturating_add_signed(direction.step().0));
                Response::Stay
            }
            (Self::Pause(list), _) => match list.run(command) {
                Some(Command::Back) => Response::Close,
                Some(&chosen) => Response::Run(chosen),
                None => Response::Stay,
            },
            _ => Response::Stay,
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        match self {
            Self::Question(question) => question.draw(canvas, area),
            Self::Help(help) => help.draw(canvas, area),
            Self::Pause(list) => {
                let inside =
                    canvas.frame(centred(area, list.width() + 4, list.height() + 2), "Paused", Role::Accent);
                list.draw(canvas, inside);
            }
        }
    }
}

impl Question {
    fn is_move(&self) -> bool {
        self.on_yes == Command::Confirmed
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        const BUTTONS: u16 = 18;
        let is_move = self.is_move();
        let text_width =
            width(&self.text).max(width(self.detail)).clamp(BUTTONS, if is_move { 28 } else { 50 });
        let paragraph =
            |text, ink| wrap(text, text_width).into_iter().map(move |line| Phrase::new(line, ink));
        let mut lines: Vec<Phrase> = paragraph(&self.text, Role::Text.text().bold()).collect();
        lines.extend(paragraph(self.detail, Role::Muted.text()));
        let place = centred(area, text_width + 4, cells(lines.len()) + 3);
        let place = if is_move { beside(canvas.target_area, place, area) } else { place };
        if is_move {
            canvas.hotspot(canvas.target_area, None, Command::Accept);
        }
        let inside = canvas.frame(place, "", Role::Highlight);
        inside.rows().zip(&lines).for_each(|(row, line)| canvas.write_centred(row, line));
        let (yes, no) = split_left(centred(row(inside, cells(lines.len())), BUTTONS, 1), BUTTONS / 2);
        canvas.write_centred(yes, &Phrase::new(" Y Yes ", Role::Highlight.fill().bold()));
        canvas.write_centred(no, &Phrase::new(" N", Role::Highlight.text().bold()).and(" No ", Role::Text));
        canvas.hotspot(yes, None, Command::Accept);
        canvas.hotspot(no, None, Command::Back);
    }
}

/// `popup` moved within `area` to just below `target`, or above it, or else to its right.
fn beside(target: Rect, popup: Rect, area: Rect) -> Rect {
    let x = (target.x + target.width / 2).saturating_sub(popup.width / 2);
    let (x, y) = if target.bottom() + popup.height < area.bottom() {
        (x, target.bottom())
    } else if target.y >= area.y + popup.height {
        (x, target.y - popup.height)
    } else {
        (target.right() + 1, popup.y)
    };
    Rect { x, y, ..popup }.clamp(area)
}

impl Help {
    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let text_width = HELP_WIDTH.min(area.width).saturating_sub(4);
        let paragraphs = self.briefing.paragraphs.iter().flat_map(|paragraph| wrap(paragraph, text_width));
        let mut lines: Vec<Phrase> = paragraphs.map(|line| Phrase::new(line, Role::Text)).collect();
        lines.push(Phrase::default());
        let key_column = self.keys.iter().map(|(keys, _)| keys.len() + 2).max().unwrap_or(0);
        let key_line = |(keys, help): &(String, &str)| {
            Phrase::new(padded(keys, key_column), Role::Highlight.text().bold()).and(*help, Role::Muted)
        };
        lines.extend(self.keys.iter().map(key_line));

        let place = centred(area, HELP_WIDTH, cells(lines.len() + 2));
        let inside = canvas.frame(place, &self.briefing.title, Role::Accent);
        let hidden = lines.len().saturating_sub(inside.height.into());
        self.scroll.update(|line| line.min(hidden));
        canvas.write_lines(inside, &lines[self.scroll.get()..]);
        if self.scroll.get() < hidden {
            canvas.write_centred(
                row(place, place.height.saturating_sub(1)),
                &Phrase::new(" ▼ more ", Role::Accent),
            );
        }
        canvas.hotspot(area, None, Command::Back);
    }
}
