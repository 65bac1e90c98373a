//! Watching the computer fire at the player's fleet.

use ratatui::text::Line;

use super::mode::{Mode, ModeKind, turns_and_hint};
use super::state::PlayState;
use crate::session::Aid;
use crate::tui::context::Context;
use crate::tui::effect::Effects;
use crate::tui::keys::{Binding, Command, Typed, bind};
use crate::tui::scene::Scene;
use crate::tui::widgets::battle::BattleView;

const CHANCE: Binding = bind::HEAT_MAP.worded("chance", "The chance that this round sinks you");

/// The mode in which the computer alone fires, and the player sets the pace.
pub(super) struct Watching;

impl Mode for Watching {
    fn kind(&self) -> ModeKind {
        ModeKind::Watching
    }

    fn bindings(&self, state: &PlayState) -> Vec<Binding> {
        let mut bindings = state.playback.pacer.bindings().to_vec();
        bindings.extend([state.key_binding(), CHANCE, bind::RESIGN]);
        bindings
    }

    fn typed(&self, _: &PlayState) -> Typed {
        Typed::Nothing
    }

    fn run(&mut self, command: Command, state: &mut PlayState, context: &mut Context) -> Effects {
        match command {
            Command::Aid(Aid::HeatMap) => state.shows_chance = !state.shows_chance,
            Command::Aid(aid) => {
                state.use_aid(aid, context.now);
            }
            _ => state.playback.pacer.run(command),
        }
        Effects::none()
    }

    fn message(&self, _: &PlayState, scene: &Scene<'_>, _: &Context) -> Vec<Line<'static>> {
        turns_and_hint(scene, scene.shots.is_empty().then(|| "The computer takes aim.".into()))
    }

    fn decorate<'a>(&'a self, battle: &mut BattleView<'a>, state: &'a PlayState) {
        battle.figures.insert(0, state.playback.pacer.figure());
    }
}
