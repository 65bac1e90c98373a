//! What the player is doing at one moment of a game, which settles the keys, the message and the picture.

use std::time::Duration;

use ratatui::text::{Line, Span};

use super::state::PlayState;
use crate::session::{Step, Waiting};
use crate::tui::context::Context;
use crate::tui::effect::Effects;
use crate::tui::keys::{Binding, Command, Typed, bind};
use crate::tui::scene::Scene;
use crate::tui::screen::Attention;
use crate::tui::theme::Role;
use crate::tui::widgets::battle::{BattleView, turns};

/// The name of a [`Mode`], without its data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ModeKind {
    /// Neither fleet is on the screen, while the keyboard changes hands.
    HandOver,
    /// One of two people has fired, and reads the answer.
    TurnOver,
    /// The player places a fleet.
    Placing,
    /// The computer alone fires.
    Watching,
    /// The player's turn; or the opponent's, during which the player can already aim.
    Aiming,
    /// A round has ended, and the player chooses whether to play on.
    BetweenRounds,
    Over,
}

impl ModeKind {
    /// The mode that the game on view calls for.
    pub(super) fn of(state: &PlayState) -> Self {
        match state.session().waiting_on() {
            Waiting::Nobody => Self::Over,
            Waiting::Person(Step::ChooseNextRound) => Self::BetweenRounds,
            _ if state.controls.at_keyboard.is_none() => Self::HandOver,
            Waiting::Person(Step::Place) => Self::Placing,
            _ if state.session().is_defence() => Self::Watching,
            _ if state.secrecy().is_some() && state.side_on_turn() != state.controls.at_keyboard => {
                Self::TurnOver
            }
            _ => Self::Aiming,
        }
    }

    /// Whether automatic moves, such as the computer's, are made in this mode.
    pub(super) fn auto_plays(self) -> bool {
        matches!(self, Self::Watching | Self::Aiming)
    }
}

/// One mode's data and behaviour. It is made afresh each time that the mode is entered.
pub(super) trait Mode {
    fn kind(&self) -> ModeKind;

    /// The keys that are this mode's own.
    fn bindings(&self, state: &PlayState) -> Vec<Binding>;

    /// The keys that pause and quit.
    fn exit_bindings(&self, _: &PlayState) -> [Binding; 2] {
        [bind::PAUSE, bind::QUIT]
    }

    /// Which characters are taken as text. By default all unbound ones are, and then ignored, as the player may still
    /// be typing for the step before.
    fn typed(&self, _: &PlayState) -> Typed {
        Typed::Unbound
    }

    /// Whether the player's next move has to wait for something other than the playback, such as a tip.
    fn is_busy(&self, _: &PlayState) -> bool {
        false
    }

    /// Carries out a command, as `Screen::run` does.
    fn run(&mut self, command: Command, state: &mut PlayState, context: &mut Context) -> Effects;

    /// Carries out a command that cannot be taken back, now that the player is known to mean it.
    fn run_irreversible(&mut self, _: Command, _: &mut PlayState, _: &mut Context) -> Effects {
        Effects::none()
    }

    /// Notes that a move has come on view.
    fn on_move_shown(&mut self) {}

    /// Catches up with the time and with finished tasks.
    fn advance(&mut self, _: &mut PlayState, _: &mut Context, _: Attention) -> Effects {
        Effects::none()
    }

    /// The running time at which the mode next changes by itself.
    fn deadline(&self, _: &PlayState, _now: Duration) -> Option<Duration> {
        None
    }

    /// What leaving now would lose.
    fn loss(&self) -> Option<&'static str> {
        None
    }

    /// Changes the scene before anything is drawn from it.
    fn edit_scene(&self, _: &mut Scene<'_>, _: &PlayState, _now: Duration) {}

    /// The line under the boards: what has just happened, and what to do next.
    fn message(&self, _: &PlayState, scene: &Scene<'_>, _: &Context) -> Vec<Line<'static>> {
        turns::latest_turns(scene)
    }

    /// Adds what is this mode's own to the picture, such as a cursor.
    fn decorate<'a>(&'a self, _: &mut BattleView<'a>, _: &'a PlayState) {}
}

/// The latest turns, and then a `hint` at what to do next.
pub(super) fn turns_and_hint(scene: &Scene<'_>, hint: Option<String>) -> Vec<Line<'static>> {
    let mut parts = turns::latest_turns(scene);
    let role = if parts.is_empty() { Role::Text } else { Role::Highlight };
    parts.extend(hint.map(|hint| Span::styled(hint, role).into()));
    parts
}
