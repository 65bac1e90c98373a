//! Watching the computer fire at the player's fleet.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::StatefulWidget;

use super::mode::{Mode, turns_and_hint};
use super::table::Table;
use crate::session::Aid;
use crate::tui::context::Context;
use crate::tui::effect::Effects;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Binding, Command, Typed, bind};
use crate::tui::scene::Scene;
use crate::tui::screen::Attention;
use crate::tui::widgets::battle::Battle;

const CHANCE: Binding = bind::HEAT_MAP.worded("chance", "The chance that this round sinks you");

pub(super) struct Watching;

impl Mode for Watching {
    fn bindings(&self, table: &Table) -> Vec<Binding> {
        table.pacer.bindings().into_iter().chain([table.key_binding(), CHANCE, bind::RESIGN]).collect()
    }

    fn typed(&self, _: &Table) -> Typed {
        Typed::Nothing
    }

    /// Only a step needs the missile that is in the air to have landed, but skipping may end the round.
    fn defers(&self, command: Option<Command>, table: &Table) -> bool {
        table.feed.is_behind() && (command == Some(Command::Step) || table.is_skipping())
    }

    fn run(&mut self, command: Command, table: &mut Table, context: &mut Context) -> Effects {
        match command {
            Command::Aid(Aid::HeatMap) => table.shows_chance = !table.shows_chance,
            Command::Aid(aid) => _ = table.use_aid(aid, context.now),
            _ => table.pacer.run(command),
        }
        Effects::none()
    }

    fn advance(&mut self, table: &mut Table, context: &mut Context, attention: Attention) -> Effects {
        table.pace(context.now, attention);
        Effects::none()
    }

    fn message(&self, _: &Table, scene: &Scene<'_>, _: &Context) -> Vec<Line<'static>> {
        turns_and_hint(scene, scene.shots.is_empty().then(|| "The computer takes aim.".into()))
    }

    fn render<'a>(
        &'a self,
        mut battle: Battle<'a>,
        table: &'a Table,
        area: Rect,
        buf: &mut Buffer,
        hotspots: &mut Hotspots,
    ) {
        battle.figures.insert(0, table.pacer.figure());
        battle.render(area, buf, hotspots);
    }
}
