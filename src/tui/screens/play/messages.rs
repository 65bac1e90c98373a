//! The line under the boards: what has just happened, and what to do next.

use ratatui::text::{Line, Span};

use super::automatic::COUNTDOWN_BEAT;
use super::editor::Editor;
use super::{Mode, PlayScreen};
use crate::analysis::Promotion;
use crate::engine::{Cell, Placing};
use crate::narration;
use crate::odds::Odds;
use crate::text::{alternatives, counted, percent};
use crate::tui::context::Context;
use crate::tui::scene::{Scene, Sight};
use crate::tui::screens::odds_legend::{certainty, heat_scale};
use crate::tui::theme::Role;
use crate::tui::widgets::battle::turns;

fn say(text: impl Into<String>, role: Role) -> Line<'static> {
    Span::styled(text.into(), role).into()
}

impl PlayScreen {
    pub(super) fn message(
        &self,
        mode: Mode,
        scene: &Scene<'_>,
        columns: u16,
        context: &Context,
    ) -> Vec<Line<'static>> {
        let mut parts = Vec::new();
        if let Some((remark, role)) = &self.remark {
            parts.push(Span::styled(remark.clone(), role.bold()).into());
        }
        if let Some(prompt) = self.typing.line(scene.size, columns) {
            parts.push(prompt);
        }
        if !parts.is_empty() {
            return parts;
        }
        if let Some(editor) = self.editor.as_ref().filter(|_| mode == Mode::Placing) {
            return vec![placing_hint(editor, scene)];
        }
        let shows_map = mode == Mode::Aiming && self.advice.is_map_shown();
        if !shows_map || scene.is_duel() {
            parts = turns::latest_turns(scene);
        }
        if shows_map {
            parts.push(legend(self.advice.current_odds(), self.cursor()));
            if self.session.is_against_nemesis() {
                parts.push(say("(assumes a uniformly random fleet)", Role::Muted));
            }
        } else if let Some(hint) = self.hint(mode, scene, context) {
            parts.push(say(hint, if parts.is_empty() { Role::Text } else { Role::Highlight }));
        }
        parts
    }

    /// What to do next, unless that is plain.
    fn hint(&self, mode: Mode, scene: &Scene<'_>, context: &Context) -> Option<String> {
        Some(match mode {
            Mode::Countdown => match self.pacer.remaining(context.now.running) {
                Some(left) => {
                    let beats = left.div_duration_f32(COUNTDOWN_BEAT).ceil();
                    format!("The computer opens fire in {beats}... Up stops it, to move a ship.")
                }
                None => "The countdown waits.".into(),
            },
            Mode::Watching if scene.shots.is_empty() => "The computer takes aim.".into(),
            Mode::TurnOver => "Press Enter to end your turn.".into(),
            Mode::Over if self.friend().is_some() => return self.friend()?.rematch_hint(&self.session),
            Mode::Over if self.session.daily().is_some() => "Press C to copy your result.".into(),
            Mode::Over => match &self.honours.promotion {
                Some(Promotion { wins, level }) => {
                    format!("{wins} wins in a row! Press N for the next level, {}.", level.title)
                }
                // The footer says so too, and the last shot may need the whole row.
                None if self.session.is_defence() => return None,
                None => "Press Enter to play again.".into(),
            },
            Mode::Aiming => return self.aiming_hint(scene),
            Mode::HandOver | Mode::Placing | Mode::Watching | Mode::BetweenRounds => return None,
        })
    }

    fn aiming_hint(&self, scene: &Scene<'_>) -> Option<String> {
        let (marked, due) = (self.targets.len(), self.session.game().shots_due());
        let wait = self.wait_for_friend().map(|wait| format!("{wait}."));
        let Some(shooter) = scene.shooter.filter(|_| self.session.unanswered().is_none()) else {
            return wait;
        };
        let is_own_turn = shooter == scene.viewer;
        Some(if turns::has_earned_a_shot(scene) && wait.is_none() {
            if is_own_turn { "A hit earns another shot." } else { "It fires again." }.into()
        } else if !is_own_turn && scene.shots.is_empty() {
            format!("{} won the toss, and fires first.", scene.sides[shooter].name)
        } else if !is_own_turn {
            return wait;
        } else if due > 1 && marked == 0 {
            format!("Mark {due} targets.")
        } else if due > 1 && marked < due {
            format!("{marked} of {due} marked.")
        } else if due > 1 {
            "All marked. Enter on a mark takes it off; anywhere else it fires.".into()
        } else if self.sight == Sight::Key {
            "Key shown: this game sets no personal best.".into()
        } else if let Some(daily) = self.session.daily().filter(|_| scene.shots.is_empty()) {
            narration::daily::terms(daily).into()
        } else if scene.sides[shooter].plays == 0 && self.is_at_turn_menu() {
            "Press 1 to give a row and a column, or aim with the arrows.".into()
        } else if scene.sides[shooter].plays == 0 {
            "Aim with the arrows, or type a cell like B3. Enter fires.".into()
        } else {
            return None;
        })
    }
}

fn placing_hint(editor: &Editor, scene: &Scene<'_>) -> Line<'static> {
    let rules = editor.draft().rules();
    if let Some(kind) = editor.within_reach() {
        return say(format!("Enter or a click picks up your {}.", rules.ship(kind).name), Role::Text);
    }
    let (Some(kind), Some(start)) = (editor.in_hand(), editor.start()) else {
        let next = if scene.you.is_some() { "start the battle" } else { "hide your fleet" };
        return say(format!("Press Enter to {next}, or pick a ship up to move it."), Role::Text);
    };
    if let (_, Some(refusal)) = editor.ghosts() {
        return say(format!("{refusal}."), Role::Bad);
    }
    let ship = rules.ship(kind);
    let name = format!("your {} ({})", ship.name, counted(ship.shape.len(), "cell"));
    let text = match rules.placing() {
        Placing::CellAndDirection => format!("Move {name} into place, and press Enter."),
        Placing::StartCell if ship.shape.headings().len() == 1 => format!("Pick the cell for {name}."),
        Placing::StartCell => {
            let fits = editor.draft().placements_from(kind, start).unwrap_or_default();
            format!(
                "Starting cell for {name}? It will run {}.",
                alternatives(fits.iter().map(|(heading, _)| heading))
            )
        }
    };
    say(text, Role::Text)
}

/// The heat map's scale, the odds under the cursor and the best on the board. Its width does not vary, so
/// that aiming redraws little of it.
fn legend(odds: Option<&Odds>, cursor: Cell) -> Line<'static> {
    let mut line = heat_scale();
    line.push_span("  ");
    let Some(odds) = odds else {
        line.push_span(Span::styled(format!("{:.<40}", "working"), Role::Muted));
        return line;
    };
    let chance = |cell: Cell| format!("{cell:<3} {:<6}", percent(odds.at(cell)));
    line.extend([
        Span::styled(chance(cursor), Role::Highlight.bold()),
        Span::styled(" best ", Role::Muted),
        Span::raw(odds.best().map(chance).unwrap_or_default()),
        Span::styled(certainty(odds), Role::Muted),
    ]);
    line
}
