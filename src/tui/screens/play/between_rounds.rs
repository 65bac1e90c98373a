//! The choice after a round that ran out of missiles.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Span, Text};
use ratatui::widgets::StatefulWidget;

use super::mode::Mode;
use super::table::Table;
use crate::engine::Action;
use crate::live::Intent;
use crate::narration::rounds;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Binding, Command, bind};
use crate::tui::theme::Role;
use crate::tui::widgets::battle::Battle;
use crate::tui::widgets::dialog::{Button, Dialog};

const BUTTONS: [Button; 3] = [
    Button { key: 'Y', label: "Play on", command: Command::Accept },
    Button { key: 'N', label: "Leave", command: Command::Leave },
    Button { key: 'W', label: "Clear the marks", command: Command::StartOver },
];

pub(super) struct BetweenRounds;

impl Mode for BetweenRounds {
    fn bindings(&self, table: &Table) -> Vec<Binding> {
        vec![bind::PLAY_ON, bind::START_OVER, bind::LEAVE, table.key_binding()]
    }

    fn ways_out(&self, _: &Table) -> [Binding; 2] {
        [bind::PAUSE, bind::QUIT.worded("leave and quit", "Finish the game, and quit")]
    }

    fn run(&mut self, command: Command, table: &mut Table, context: &mut Context) -> Effects {
        match table.hear_between_steps(command) {
            Some(Command::Aid(aid)) => _ = table.use_aid(aid, context.now),
            Some(Command::Accept | Command::StartOver | Command::Leave) => {
                return Effect::Commit(command).into();
            }
            _ => {}
        }
        Effects::none()
    }

    fn commit(&mut self, command: Command, table: &mut Table, context: &mut Context) -> Effects {
        let action = match command {
            Command::StartOver => Action::StartOver,
            Command::Leave => Action::Leave,
            Command::Accept => Action::PlayOn,
            _ => return Effects::none(),
        };
        table.send(Intent::Act(action), context.now);
        Effects::none()
    }

    fn render<'a>(
        &'a self,
        battle: Battle<'a>,
        table: &'a Table,
        area: Rect,
        buf: &mut Buffer,
        hotspots: &mut Hotspots,
    ) {
        let question = Span::styled(rounds::question(table.session()), Role::Highlight.bold());
        let text = Text::from(vec![rounds::shortfall(table.session()).into(), question.into()]);
        let question = Some(Dialog { text, buttons: &BUTTONS, focus: 0 });
        Battle { question, ..battle }.render(area, buf, hotspots);
    }
}
