//! The ways into a new game that more than one screen offers.

use crate::analysis::Assistant;
use crate::engine::{Chart, Rules, Size, Skill};
use crate::session::Choices;
use crate::tui::context::Context;
use crate::tui::effect::Effect;
use crate::tui::route::{Goal, Route};

/// Goes to the game that `choices` describe. If there are questions first, Esc comes back from them.
pub(super) fn play(choices: Choices) -> Effect {
    let has_question = choices.next_question().is_some();
    let route = Route::Setup(Box::new(choices), Goal::Play);
    if has_question { Effect::Open(route) } else { Effect::Replace(route) }
}

/// Goes to a game at a real table.
pub(super) fn assist(rules: &Rules, size: Size, context: &Context) -> Effect {
    let assistant = Assistant::new(Chart::blank(rules, size), Skill::Admiral, context.next_seed().value);
    Effect::Replace(Route::Assist(Box::new(assistant)))
}
