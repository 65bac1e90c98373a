//! Which keys work in each mode of play.

use super::{Mode, Play};
use crate::engine::{self, Placing};
use crate::tui::keys::{Binding, Keymap, Typed, bind};

/// The letters up to J start a cell on any board, so that a wrong row gets its message.
const LAST_SURE_ROW: char = 'j';

impl Play {
    pub(super) fn bindings(&self) -> Keymap {
        if self.typing.text().is_some() {
            let finish = bind::SUBMIT
                .worded(if self.mode() == Mode::Placing { "place" } else { "fire" }, "Use the typed cell");
            let bindings = [
                finish,
                bind::ERASE,
                bind::BACK.worded("cancel", "Stop typing"),
                bind::AIM,
                bind::KEY.unlisted(),
                bind::HELP,
            ];
            return Keymap::new(bindings).typing(Typed::Everything);
        }
        let last_row = self.session.game().size().last_row_letter().to_ascii_lowercase().max(LAST_SURE_ROW);
        let ships = bind::KEY.worded("ships", "Hide or show your ships");
        let defends = self.session.rules().play() == engine::Play::Defend;
        let mut bindings = match self.mode() {
            Mode::HandOver => vec![bind::SELECT.worded("I am ready", "Show my boards")],
            Mode::TurnOver => vec![bind::SELECT.worded("end turn", "End the turn, and hide the boards")],
            Mode::Placing => self.placing_bindings().into_iter().chain(defends.then_some(ships)).collect(),
            Mode::LastLook => {
                let scatter = bind::SCATTER.worded("scatter again", "Scatter the last placing again");
                vec![bind::SELECT.worded("start", "Accept this fleet"), scatter, bind::UNDO]
            }
            Mode::Countdown => {
                let start = bind::SUBMIT.worded("start", "Start at once");
                [start, bind::UNDO].into_iter().chain(self.pacer.bindings()).chain([ships]).collect()
            }
            Mode::Watching => self.pacer.bindings().into_iter().chain([ships]).collect(),
            Mode::Aiming => self.aiming_bindings(),
            Mode::BetweenRounds => {
                vec![bind::PLAY_ON, bind::START_OVER, bind::LEAVE, if defends { ships } else { bind::KEY }]
            }
            Mode::Over => vec![bind::AGAIN, bind::REVIEW, bind::REPLAY],
        };
        let quit = match self.mode() {
            Mode::BetweenRounds => bind::QUIT.worded("leave and quit", "Finish the game, and quit"),
            _ => bind::QUIT,
        };
        bindings.extend([bind::HELP, bind::PAUSE, quit]);
        let can_type = matches!(self.mode(), Mode::Placing | Mode::Aiming);
        Keymap::new(bindings).typing(if can_type { Typed::RowsTo(last_row) } else { Typed::Nothing })
    }

    fn placing_bindings(&self) -> Vec<Binding> {
        let (game, rules) = (self.session.game(), self.session.rules());
        let mut bindings = vec![
            bind::AIM.worded("move", "Move; so does the mouse"),
            bind::FIRE.worded("place", "Place the ship; so does a click"),
            bind::TYPE,
        ];
        let can_turn = game.next_ship().is_some_and(|kind| rules.ship(kind).shape.headings().len() > 1);
        bindings.extend((can_turn && rules.placing() == Placing::CellAndDirection).then_some(bind::ROTATE));
        let has_placed = !game.view(self.viewer(), self.viewer()).hulls().is_empty();
        bindings.extend([bind::SCATTER, if has_placed { bind::UNDO } else { bind::UNDO.unlisted() }]);
        bindings
    }

    fn aiming_bindings(&self) -> Vec<Binding> {
        let is_salvo = self.session.rules().turn() == engine::Turn::Salvo;
        let fire = if is_salvo {
            bind::FIRE.worded("mark", "Mark or unmark a target; the last fires the salvo")
        } else {
            bind::FIRE
        };
        let mut bindings = vec![bind::AIM, fire, bind::TYPE];
        if self.session.rules().has_turn_menu() {
            bindings.extend([bind::MENU_FIRE, bind::MENU_QUIT]);
        }
        let aids = [bind::KEY, bind::HEAT_MAP, bind::TIP];
        bindings.extend(if (self.session.seats().opponent() == crate::session::Seat::Person) {
            aids.map(Binding::unlisted)
        } else {
            aids
        });
        bindings
    }
}
