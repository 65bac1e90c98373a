//! Passing the keyboard between two people: the end of one's turn, and the blank screen before the other's.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Padding, Widget};

use super::mode::{Mode, ModeKind, turns_and_hint};
use super::state::PlayState;
use crate::engine::Phase;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::keys::{Binding, Command, bind};
use crate::tui::scene::Scene;
use crate::tui::theme::Role;
use crate::tui::widgets::battle::{BattleView, turns};
use crate::tui::widgets::panel::{CHROME_HEIGHT, CHROME_WIDTH, framed, panel};
use crate::tui::widgets::text::{rows, wrapped};

const WIDTH: u16 = 60;

/// Asks to go on if `command` is Enter, which is irreversible here, and ignores any other.
fn continue_on_accept(command: Command, state: &mut PlayState) -> Effects {
    match state.handle_between_steps(command) {
        Some(Command::Accept) => Effect::Irreversible(command).into(),
        _ => Effects::none(),
    }
}

/// The mode in which one person has fired, and still has their own fleet on the screen.
pub(super) struct TurnOver;

impl Mode for TurnOver {
    fn kind(&self) -> ModeKind {
        ModeKind::TurnOver
    }

    fn bindings(&self, _: &PlayState) -> Vec<Binding> {
        vec![bind::SELECT.worded("end turn", "End the turn, and hide the boards"), bind::RESIGN]
    }

    fn run(&mut self, command: Command, state: &mut PlayState, _: &mut Context) -> Effects {
        continue_on_accept(command, state)
    }

    fn run_irreversible(&mut self, _: Command, state: &mut PlayState, _: &mut Context) -> Effects {
        state.controls.at_keyboard = None;
        Effect::Ring.into()
    }

    /// Hides whose turn is next, since naming that person would invite them to look at this one's fleet.
    fn edit_scene(&self, scene: &mut Scene<'_>, _: &PlayState, _: Duration) {
        scene.shooter = None;
    }

    fn message(&self, _: &PlayState, scene: &Scene<'_>, context: &Context) -> Vec<Line<'static>> {
        turns_and_hint(scene, (!context.has_popup).then(|| "Press Enter to end your turn.".into()))
    }
}

/// The mode in which the keyboard changes hands, with no board on the screen.
pub(super) struct HandOver;

impl Mode for HandOver {
    fn kind(&self) -> ModeKind {
        ModeKind::HandOver
    }

    fn bindings(&self, _: &PlayState) -> Vec<Binding> {
        vec![bind::SELECT.worded("I am ready", "Show my boards")]
    }

    fn run(&mut self, command: Command, state: &mut PlayState, _: &mut Context) -> Effects {
        continue_on_accept(command, state)
    }

    fn run_irreversible(&mut self, _: Command, state: &mut PlayState, _: &mut Context) -> Effects {
        state.controls.at_keyboard = state.side_on_turn();
        Effects::none()
    }
}

/// Draws the card that takes the place of the boards during a [`HandOver`].
pub(super) fn render(
    battle: &BattleView<'_>,
    state: &PlayState,
    area: Rect,
    buf: &mut Buffer,
    context: &Context,
) {
    let (side, task) = match state.session().game().phase() {
        Phase::Placing(side) => (side, "place your fleet"),
        Phase::Firing(side) => (side, "it is your turn"),
        Phase::BetweenRounds | Phase::Over(_) => return,
    };
    let sides = &battle.scene.sides;
    let mut text = Text::default();
    if let Some(last_turn) = turns::latest_turns(battle.scene).pop() {
        text.extend([last_turn, Line::default()]);
    }
    text.push_line(Line::styled(format!("{}, {task}.", sides[side].name), Role::Highlight.bold()));
    if !context.has_popup {
        let hint = format!("Press Enter once {} is looking away.", sides[side.other()].name);
        text.extend([Line::default(), Line::from(hint)]);
    }
    let text = wrapped(text).centered();
    let width = WIDTH.min(area.width.saturating_sub(CHROME_WIDTH));
    let height = rows(&text, width) + CHROME_HEIGHT + 2;
    let place = area.centered(Constraint::Length(width + CHROME_WIDTH), Constraint::Length(height));
    let inside = framed(panel("Pass the keyboard").padding(Padding::uniform(1)), place, buf);
    text.render(inside, buf);
}
