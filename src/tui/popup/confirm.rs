//! A question that is answered yes or no, such as `Fire at B7?`.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::text::{Line, Text};
use ratatui::widgets::StatefulWidget;

use super::Response;
use crate::engine::{Cell, Game};
use crate::narration;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Binding, Command, Keymap, bind};
use crate::tui::terminal::Direction;
use crate::tui::theme::Role;
use crate::tui::widgets::board::popup_place;
use crate::tui::widgets::dialog::{Button, Dialog};
use crate::tui::widgets::panel::{CHROME_WIDTH, lift};
use crate::tui::widgets::text::width;

const WIDEST: u16 = 54;
/// The widths of the question before a move. The least puts its buttons on two rows.
const MOVE_WIDTHS: (u16, u16) = (19, 36);

const YES: usize = 0;
const NO: usize = 1;

pub(in crate::tui) struct Confirm {
    text: String,
    detail: String,
    on_yes: Command,
    buttons: Vec<Button>,
    focus: usize,
    /// The keys beside those for yes and no.
    more_keys: Vec<Binding>,
    /// The screen that it was last drawn on, and its place there, which the animations under it must not change.
    placed: std::cell::Cell<Option<(Rect, Rect)>>,
}

impl Confirm {
    pub(super) fn new(text: String, detail: &str, on_yes: Command) -> Self {
        let buttons = vec![
            Button { key: 'Y', label: "Yes", command: Command::Yes },
            Button { key: 'N', label: "No", command: Command::Back },
        ];
        Self {
            text,
            detail: detail.into(),
            on_yes,
            buttons,
            focus: YES,
            more_keys: vec![bind::HELP.unlisted(), bind::QUIT.unlisted()],
            placed: None.into(),
        }
    }

    pub(super) fn suggesting_no(self) -> Self {
        Self { focus: NO, ..self }
    }

    /// The question before a shot. Apart from yes and no, it takes no key that could start another cell.
    pub(super) fn of_move(cells: &[Cell], game: &Game) -> Self {
        let is_row = |letter: char| letter <= game.size().last_row_letter();
        let (key, stop_asking) =
            if is_row('S') { ('!', bind::STOP_ASKING_ON_TALL_BOARD) } else { ('S', bind::STOP_ASKING) };
        let mut confirm = Self::new(narration::shots::question(cells), "", Command::Fire);
        confirm.buttons.push(Button { key, label: "Stop asking", command: Command::FireAndStopAsking });
        confirm.more_keys = vec![stop_asking, bind::HELP];
        if !is_row('Q') {
            confirm.more_keys.push(bind::QUIT);
        }
        if game.rules().has_turn_menu() {
            confirm.more_keys.push(bind::MENU_YES);
        }
        confirm
    }

    pub(super) fn keymap(&self) -> Keymap {
        let buttons = [bind::YES, bind::NO, bind::SELECT.unlisted(), bind::BROWSE.unlisted()];
        Keymap::new(buttons.into_iter().chain(self.more_keys.iter().copied()))
    }

    pub(super) fn is_about_a_move(&self) -> bool {
        self.on_yes == Command::Fire
    }

    /// Its place beside the cursor. If that would hide the figures, it goes below them.
    fn place_beside(&self, hotspots: &Hotspots, size: Size, screen: Rect, frame: &Buffer) -> Rect {
        let kept = self.placed.get().filter(|(drawn_on, _)| *drawn_on == screen).map(|(_, place)| place);
        let place = kept.unwrap_or_else(|| {
            let within =
                |room| popup_place(frame, hotspots.cursor, Size::new(size.width + 1, size.height + 1), room);
            let (best, figures) = (within(screen), hotspots.figures);
            let below = Rect { y: figures.bottom(), ..screen }.intersection(screen);
            let with_shadow =
                if best.intersects(figures) && below.height > size.height { within(below) } else { best };
            Rect::from((with_shadow.as_position(), size)).clamp(screen)
        });
        self.placed.set(Some((screen, place)));
        place
    }

    pub(super) fn respond(&mut self, command: Command) -> Response {
        let count = self.buttons.len();
        let pressed = match command {
            Command::Move(direction) => {
                let step = if matches!(direction, Direction::Left | Direction::Up) { count - 1 } else { 1 };
                self.focus = (self.focus + step) % count;
                None
            }
            Command::Accept => self.buttons.get(self.focus),
            _ => self.buttons.iter().find(|button| button.command == command),
        };
        match pressed.map(|button| button.command) {
            None => Response::Stay,
            Some(Command::Back) => Response::Close,
            Some(Command::Yes) => Response::Irreversible(self.on_yes),
            Some(chosen) => Response::Irreversible(chosen),
        }
    }
}

impl StatefulWidget for &Confirm {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let mut text = Text::from(Line::styled(self.text.as_str(), Role::Text.bold()));
        if !self.detail.is_empty() {
            text.push_line(Line::styled(self.detail.as_str(), Role::Muted));
        }
        let dialog = Dialog { text, buttons: &self.buttons, focus: self.focus };
        let place = if self.is_about_a_move() {
            // A second click on the target fires.
            hotspots.on_click(hotspots.cursor, Command::Yes);
            let width = (width(&self.text) + CHROME_WIDTH).clamp(MOVE_WIDTHS.0, MOVE_WIDTHS.1);
            self.place_beside(hotspots, Size::new(width, dialog.height(width)), area, buf)
        } else {
            let width = dialog.natural_width().min(WIDEST).min(area.width);
            area.centered(Constraint::Length(width), Constraint::Length(dialog.height(width)))
        };
        dialog.render(place, buf, hotspots);
        lift(place, buf);
    }
}
