//! Which keys work in each mode of play.

use super::editor::Editor;
use super::friend::FriendState;
use super::{Mode, PlayScreen};
use crate::engine::Turn;
use crate::session::aids;
use crate::tui::keys::{Binding, Keymap, Typed, bind};

/// The letters up to J start a cell on any board, so that a wrong row gets its message.
const LAST_SURE_ROW: char = 'j';
const OWN_SHIPS: Binding = bind::KEY.worded("ships", "Hide or show your ships");
const SCATTER_AGAIN: Binding = bind::SCATTER.worded("scatter again", "Scatter the whole fleet again");
const LOOK_OVER: Binding = bind::AIM.worded("move a ship", "Stop the countdown, to move a ship").unlisted();
const REMATCH: Binding = bind::AGAIN.worded("rematch", "Ask for a rematch, or agree to one");

impl PlayScreen {
    pub(super) fn bindings(&self) -> Keymap {
        let (mode, friend) = (self.mode(), self.friend());
        if let Some(keymap) = friend.and_then(FriendState::entry_keymap) {
            return keymap;
        }
        // At a prompt a wrong letter must be told so, and not taken for a command.
        if self.typing.text().is_some() || self.typing.prompt().is_some() {
            let bindings =
                [bind::SUBMIT, bind::ERASE, bind::STOP_TYPING, bind::AIM, bind::KEY.unlisted(), bind::HELP];
            return Keymap::new(bindings).typing(Typed::Everything);
        }
        let key = if self.session.is_defence() { OWN_SHIPS } else { bind::KEY };
        let mut bindings = match (mode, &self.editor) {
            (Mode::Placing, Some(editor)) => self.placing_bindings(editor),
            (Mode::Placing | Mode::Countdown, _) => {
                let start = bind::SUBMIT.worded("start", "Start at once");
                let edits = [start, bind::UNDO, SCATTER_AGAIN];
                edits.into_iter().chain(self.pacer.bindings()).chain([key, LOOK_OVER]).collect()
            }
            (Mode::HandOver, _) => vec![bind::SELECT.worded("I am ready", "Show my boards")],
            (Mode::TurnOver, _) => {
                vec![bind::SELECT.worded("end turn", "End the turn, and hide the boards"), bind::RESIGN]
            }
            (Mode::Watching, _) => self.pacer.bindings().into_iter().chain([key, bind::RESIGN]).collect(),
            (Mode::Aiming, _) => self.aiming_bindings(),
            (Mode::BetweenRounds, _) => vec![bind::PLAY_ON, bind::START_OVER, bind::LEAVE, key],
            (Mode::Over, _) if self.session.daily().is_some() => vec![bind::COPY, bind::REVIEW, bind::REPLAY],
            (Mode::Over, _) => match friend {
                None if self.honours.promotion.is_some() => {
                    vec![bind::AGAIN, bind::NEXT_LEVEL, bind::REVIEW, bind::REPLAY]
                }
                None => vec![bind::AGAIN, bind::REVIEW, bind::REPLAY],
                Some(friend) if friend.can_rematch(&self.session) => {
                    vec![REMATCH, bind::REVIEW, bind::REPLAY]
                }
                Some(_) => vec![bind::REVIEW, bind::REPLAY],
            },
        };
        if let Some(friend) = friend {
            bindings.extend(friend.bindings());
        } else if !matches!(mode, Mode::Over | Mode::HandOver) && self.session.daily().is_none() {
            bindings.push(bind::RESTART);
        }
        let quit = match mode {
            Mode::BetweenRounds => bind::QUIT.worded("leave and quit", "Finish the game, and quit"),
            _ => bind::QUIT,
        };
        let last_row = self.session.game().size().last_row_letter().to_ascii_lowercase().max(LAST_SURE_ROW);
        // On a tall board their letters start a cell.
        let hides_editing_keys = mode == Mode::Placing && last_row >= 'r';
        let pause = if hides_editing_keys {
            bind::PAUSE.worded("rotate, scatter and more", bind::PAUSE.help)
        } else {
            bind::PAUSE
        };
        bindings.extend([bind::HELP, pause, quit]);
        Keymap::new(bindings).typing(match mode {
            Mode::Placing | Mode::Aiming => Typed::RowsTo(last_row),
            Mode::Countdown | Mode::Watching => Typed::Nothing,
            // The player may be typing on for the step before.
            Mode::HandOver | Mode::TurnOver | Mode::BetweenRounds | Mode::Over => Typed::Unbound,
        })
    }

    fn placing_bindings(&self, editor: &Editor) -> Vec<Binding> {
        let accept = match (editor.within_reach(), editor.in_hand()) {
            (Some(_), _) => bind::FIRE.worded("pick up", "Pick the ship up; so does a click, or drag it"),
            (None, Some(_)) => bind::FIRE.worded("place", "Place the ship; so does a click"),
            (None, None) => bind::SELECT.worded("start", "Accept this fleet"),
        };
        let mut bindings = vec![bind::AIM.worded("move", "Move; so does the mouse"), accept, bind::TYPE];
        if editor.can_rotate() {
            bindings.push(bind::ROTATE);
        }
        if editor.is_moving() {
            bindings.push(bind::BACK.worded("put back", "Put the ship back"));
        }
        bindings.push(if editor.in_hand().is_some() { bind::SCATTER } else { SCATTER_AGAIN });
        bindings.push(if editor.settled().placed() > 0 { bind::UNDO } else { bind::UNDO.unlisted() });
        bindings.push(bind::LAST_FLEET);
        // Before the next ship, which would otherwise have Tab.
        if self.session.is_defence() {
            bindings.push(OWN_SHIPS);
        }
        bindings.push(bind::NEXT_SHIP);
        bindings
    }

    fn aiming_bindings(&self) -> Vec<Binding> {
        let fire = if self.session.rules().turn() == Turn::Salvo {
            bind::FIRE.worded("mark", "Mark or unmark a target; the last fires the salvo")
        } else {
            bind::FIRE
        };
        let mut bindings = vec![bind::AIM, fire, bind::TYPE];
        if self.is_at_turn_menu() {
            bindings.extend([bind::FIRE_SHOT, bind::MENU_QUIT]);
        }
        let aids = [bind::KEY, bind::HEAT_MAP, bind::TIP];
        bindings.extend(if aids::are_offered(&self.session) { aids } else { aids.map(Binding::unlisted) });
        bindings.push(bind::RESIGN);
        bindings
    }
}
