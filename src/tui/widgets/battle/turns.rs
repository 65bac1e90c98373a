//! The sentences about the latest shots, and their colours.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::engine::{Answer, Shot, Side, Turn};
use crate::narration::shots::Tone;
use crate::tui::scene::Scene;
use crate::tui::theme::Role;

pub(super) fn answer_style(shot: Shot) -> Style {
    match shot.answer {
        Answer::Miss => Role::Muted.into(),
        Answer::Hit(_) => Role::Hit.bold(),
        Answer::Sunk(_) => Role::Bad.bold(),
    }
}

/// A styled line for each side's latest turn in a duel, the earlier first. In other games, one for the latest
/// volley.
pub(in crate::tui) fn latest_turns(scene: &Scene<'_>) -> Vec<Line<'static>> {
    let span = |(tone, words): &(Tone, String)| Span::styled(words.clone(), tone_style(*tone));
    scene.latest_turns.iter().map(|turn| turn.iter().map(span).collect()).collect()
}

fn tone_style(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Name => Role::Text.bold(),
        Tone::Hit => Role::Hit.bold(),
        Tone::Sinking => Role::Good.bold(),
        Tone::Loss => Role::Bad.fill().bold(),
    }
}

/// Whether the last shot has earned its shooter the next.
pub(in crate::tui) fn has_earned_a_shot(scene: &Scene<'_>) -> bool {
    let has_hit = |&(side, shot): &(Side, Shot)| shot.answer.is_hit() && scene.shooter == Some(side);
    scene.is_duel() && scene.rules.turn() == Turn::HitAgain && scene.shots.last().is_some_and(has_hit)
}
