//! The choice after a round that ran out of missiles.

use ratatui::text::{Span, Text};

use super::mode::{Mode, ModeKind};
use super::state::PlayState;
use crate::engine::Action;
use crate::live::Intent;
use crate::narration::rounds;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::keys::{Binding, Command, bind};
use crate::tui::theme::Role;
use crate::tui::widgets::battle::BattleView;
use crate::tui::widgets::dialog::{Button, Dialog};

const BUTTONS: [Button; 3] = [
    Button { key: 'Y', label: "Play on", command: Command::Accept },
    Button { key: 'N', label: "Leave", command: Command::Leave },
    Button { key: 'W', label: "Clear the marks", command: Command::StartOver },
];

/// The mode that asks whether to play on, clear the marks or leave.
pub(super) struct BetweenRounds;

impl Mode for BetweenRounds {
    fn kind(&self) -> ModeKind {
        ModeKind::BetweenRounds
    }

    fn bindings(&self, state: &PlayState) -> Vec<Binding> {
        vec![bind::PLAY_ON, bind::START_OVER, bind::LEAVE, state.key_binding()]
    }

    fn exit_bindings(&self, _: &PlayState) -> [Binding; 2] {
        [bind::PAUSE, bind::QUIT.worded("leave and quit", "Finish the game, and quit")]
    }

    fn run(&mut self, command: Command, state: &mut PlayState, context: &mut Context) -> Effects {
        match state.handle_between_steps(command) {
            Some(Command::Aid(aid)) => {
                state.use_aid(aid, context.now);
            }
            Some(Command::Accept | Command::StartOver | Command::Leave) => {
                return Effect::Irreversible(command).into();
            }
            _ => {}
        }
        Effects::none()
    }

    fn run_irreversible(
        &mut self,
        command: Command,
        state: &mut PlayState,
        context: &mut Context,
    ) -> Effects {
        let action = match command {
            Command::StartOver => Action::StartOver,
            Command::Leave => Action::Leave,
            Command::Accept => Action::PlayOn,
            _ => return Effects::none(),
        };
        state.send(Intent::Act(action), context.now);
        Effects::none()
    }

    fn decorate<'a>(&'a self, battle: &mut BattleView<'a>, state: &'a PlayState) {
        let question = Span::styled(rounds::question(state.session()), Role::Highlight.bold());
        let text = Text::from(vec![rounds::shortfall(state.session()).into(), question.into()]);
        battle.question = Some(Dialog { text, buttons: &BUTTONS, focus: 0 });
    }
}
