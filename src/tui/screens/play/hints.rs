//! The hint under the boards, which tells a player who is aiming what to do next.

use super::state::PlayState;
use super::weapons;
use crate::engine::Order;
use crate::narration;
use crate::session::Waiting;
use crate::tui::context::Context;
use crate::tui::scene::{Scene, ShipVisibility};
use crate::tui::widgets::battle::turns;

pub(super) const KEY_NOTICE: &str = "Key shown: this game sets no personal best.";

/// A sentence that says what a friend on another machine has yet to do, if the game waits for them.
pub(super) fn waiting_message(state: &PlayState) -> Option<String> {
    let Waiting::Peer(step) = state.session().waiting_on() else { return None };
    Some(narration::friend::waiting(state.session(), step))
}

/// A hint at what to do next, unless that is obvious. `order` is that of the weapon in hand, and `marked` counts a
/// salvo's targets.
pub(super) fn while_aiming(
    order: Option<Order>,
    marked: usize,
    state: &PlayState,
    scene: &Scene<'_>,
    context: &Context,
) -> Option<String> {
    let waiting = waiting_message(state);
    let Some(shooter) = scene.shooter else { return waiting };
    if state.session().unanswered().is_some() {
        return waiting;
    }
    if let Some(order) = order {
        return Some(weapons::hint_in_hand(order, state));
    }
    let is_own_turn = shooter == scene.viewer;
    if turns::has_earned_a_shot(scene) && waiting.is_none() {
        let text = if is_own_turn { "A hit earns another shot." } else { "It fires again." };
        Some(text.into())
    } else if is_own_turn {
        on_own_turn(marked, state, scene, context)
    } else if scene.shots.is_empty() {
        Some(format!("{} won the toss, and fires first.", scene.sides[shooter].name))
    } else {
        waiting
    }
}

fn on_own_turn(marked: usize, state: &PlayState, scene: &Scene<'_>, context: &Context) -> Option<String> {
    let shows_key = state.controls.visibility == ShipVisibility::Key;
    if context.has_popup {
        return shows_key.then(|| KEY_NOTICE.into());
    }
    let due = state.session().game().shots_due();
    let is_first_play = scene.sides[scene.viewer].plays == 0;
    let hint = if due > 1 && marked == 0 {
        format!("Mark {due} targets.")
    } else if due > 1 && marked < due {
        format!("{marked} of {due} marked.")
    } else if due > 1 {
        "All marked. Enter on a mark takes it off; anywhere else it fires.".into()
    } else if shows_key {
        KEY_NOTICE.into()
    } else if let Some(daily) = state.session().daily()
        && scene.shots.is_empty()
    {
        narration::daily::terms(daily).into()
    } else if is_first_play && state.is_at_turn_menu() {
        "Press 1 to give a row and a column, or aim with the arrows.".into()
    } else if is_first_play {
        "Aim with the arrows, or type a cell like B3. Enter fires.".into()
    } else {
        return weapons::hint(state);
    };
    Some(hint)
}
