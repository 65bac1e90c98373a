//! A question that is answered yes or no, such as `Fire at B7?`.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::text::{Line, Text};
use ratatui::widgets::StatefulWidget;

use super::Response;
use crate::engine::{Cell, Game, Order};
use crate::narration;
use crate::text::counted;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Binding, Command, Keymap, bind};
use crate::tui::terminal::Direction;
use crate::tui::theme::Role;
use crate::tui::widgets::board::popup_place;
use crate::tui::widgets::dialog::{Button, Dialog};
use crate::tui::widgets::panel::{CHROME_WIDTH, add_shadow};
use crate::tui::widgets::text::width;

const MAX_WIDTH: u16 = 54;
/// The least width of the question before a shot, which puts its buttons on two rows.
const FIRE_MIN_WIDTH: u16 = 19;
const FIRE_MAX_WIDTH: u16 = 36;

/// The index of the Yes button.
const YES: usize = 0;
/// The index of the No button.
const NO: usize = 1;

/// The popup for a question, with its buttons.
pub(in crate::tui) struct Confirm {
    text: String,
    detail: String,
    on_yes: Command,
    buttons: Vec<Button>,
    /// The index of the button that Enter presses.
    focus: usize,
    /// The keys beside those for yes and no.
    more_keys: Vec<Binding>,
    /// The area of the screen that it was last drawn on, and its place there. The place is kept, so that the
    /// animations under it cannot move it.
    placed: std::cell::Cell<Option<(Rect, Rect)>>,
}

/// The keys that every question before firing takes, beside yes and no.
fn keys_before_firing(game: &Game) -> Vec<Binding> {
    let mut keys = vec![bind::HELP];
    if game.size().last_row_letter() < 'Q' {
        keys.push(bind::QUIT);
    }
    if game.rules().has_turn_menu() {
        keys.push(bind::MENU_YES);
    }
    keys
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
    pub(super) fn fire_at(cells: &[Cell], game: &Game) -> Self {
        let is_row = |letter: char| letter <= game.size().last_row_letter();
        let key = if is_row('S') { '!' } else { 'S' };
        let stop_asking = if is_row('S') { bind::STOP_ASKING_ON_TALL_BOARD } else { bind::STOP_ASKING };
        let mut confirm = Self::new(narration::shots::question(cells), "", Command::Fire);
        confirm.buttons.push(Button { key, label: "Stop asking", command: Command::FireAndStopAsking });
        confirm.more_keys = vec![stop_asking];
        confirm.more_keys.extend(keys_before_firing(game));
        confirm
    }

    /// The question before a weapon. It is always asked, so it does not offer to stop asking.
    pub(super) fn launch(order: Order, game: &Game) -> Self {
        let text = narration::weapons::question(game.rules(), order);
        let cost = format!("It costs {}.", counted(game.rules().weapon(order.weapon).cost, "charge"));
        Self { more_keys: keys_before_firing(game), ..Self::new(text, &cost, Command::Launch(order)) }
    }

    pub(super) fn keymap(&self) -> Keymap {
        let buttons = [bind::YES, bind::NO, bind::SELECT.unlisted(), bind::BROWSE.unlisted()];
        Keymap::new(buttons.into_iter().chain(self.more_keys.iter().copied()))
    }

    /// Whether this is the question before a shot or a weapon.
    pub(super) fn is_fire_question(&self) -> bool {
        matches!(self.on_yes, Command::Fire | Command::Launch(_))
    }

    /// Its place beside the cursor. If that would hide the status figures, it goes below them.
    fn place_beside(&self, hotspots: &Hotspots, size: Size, screen: Rect, frame: &Buffer) -> Rect {
        if let Some((drawn_on, place)) = self.placed.get()
            && drawn_on == screen
        {
            return place;
        }
        let size_with_shadow = Size::new(size.width + 1, size.height + 1);
        let place_within = |room| popup_place(frame, hotspots.board_cursor, size_with_shadow, room);
        let below_figures = Rect { y: hotspots.figures.bottom(), ..screen }.intersection(screen);
        let mut place = place_within(screen);
        if place.intersects(hotspots.figures) && below_figures.height > size.height {
            place = place_within(below_figures);
        }
        let place = Rect::from((place.as_position(), size)).clamp(screen);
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
        let place = if self.is_fire_question() {
            // A second click on the target fires.
            hotspots.on_click(hotspots.board_cursor, Command::Yes);
            let width = (width(&self.text).max(width(&self.detail)) + CHROME_WIDTH)
                .clamp(FIRE_MIN_WIDTH, FIRE_MAX_WIDTH);
            self.place_beside(hotspots, Size::new(width, dialog.height(width)), area, buf)
        } else {
            let width = dialog.natural_width().min(MAX_WIDTH).min(area.width);
            area.centered(Constraint::Length(width), Constraint::Length(dialog.height(width)))
        };
        dialog.render(place, buf, hotspots);
        add_shadow(place, buf);
    }
}
