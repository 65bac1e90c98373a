//! The picture of a game being played. All that it shows of the boards comes from a [`Scene`].

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{StatefulWidget, Widget};

use super::{Mode, PlayScreen};
use crate::engine::{Phase, Side};
use crate::narration::{Mood, Summary};
use crate::session::Secrecy;
use crate::tui::context::Context;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::Command;
use crate::tui::scene::{Scene, Sight};
use crate::tui::theme::Role;
use crate::tui::widgets::battle::{Battle, Dock, turns};
use crate::tui::widgets::daily::DailyCard;
use crate::tui::widgets::dialog::{Button, Dialog};
use crate::tui::widgets::grid::{Heat, Overlay};
use crate::tui::widgets::page::Page;
use crate::tui::widgets::panel::CHROME_WIDTH;
use crate::tui::widgets::text::{labelled, rows, wrapped};

const HAND_OVER_WIDTH: u16 = 60;
const NEXT_ROUND: [Button; 3] = [
    Button { key: 'Y', label: "Play on", command: Command::Accept },
    Button { key: 'N', label: "Leave", command: Command::Leave },
    Button { key: 'W', label: "Clear the marks", command: Command::StartOver },
];

impl PlayScreen {
    pub(super) fn render_battle(
        &self,
        mode: Mode,
        area: Rect,
        buf: &mut Buffer,
        hotspots: &mut Hotspots,
        context: &Context,
    ) {
        let mut scene = Scene::new(&self.session, self.viewer(), self.sight, context.now);
        if mode == Mode::TurnOver {
            // Naming the next player would invite them to look while this one's fleet is on the screen.
            scene.shooter = None;
        }
        let checking =
            self.friend().and_then(|friend| friend.checking_until(&self.session, context.now.running));
        let summary = scene.verdict.as_mut().and_then(|verdict| verdict.summary.as_mut());
        if let (Some(_), Some(Summary { fairness: Some((_, sentence)), .. })) = (checking, summary) {
            *sentence = "Checking the fleet...".into();
        }
        let mut battle = Battle::new(&scene, &self.boards, &context.theme, context.now.running);
        battle.message = self.message(mode, &scene, area.width, context);
        battle.new_best = self.honours.new_best;
        if self.secrecy() == Some(Secrecy::OpenTable) {
            battle.left = Side::Player;
        }
        if matches!(mode, Mode::Countdown | Mode::Watching) {
            battle.figures.push(self.pacer.figure());
        }
        if let Some(friend) = self.friend() {
            // Dock has a status panel, and a duel a row of figures.
            battle.figures.push(match mode {
                Mode::Placing => labelled("Link", [friend.link_state()]),
                _ => vec![Span::styled("Link ", Role::Muted), friend.link_state()].into(),
            });
            friend.add_to_message(&mut battle.message, &self.session, area.width);
        }
        if context.cannot_save {
            battle.figures.push(Span::styled("NOT SAVED", Role::Bad.bold()).into());
        }
        if let Some(editor) = &self.editor {
            let own = scene.sides[scene.viewer].board;
            let board = if self.sight == Sight::Answers { own } else { editor.draft().view(own.chart()) };
            battle.placing =
                Some(Dock { board, fleet: editor.draft().view(own.chart()), in_hand: editor.in_hand() });
            battle.overlay = Overlay {
                cursor: editor.cursor(),
                takes_mouse: true,
                ghosts: editor.ghosts().0,
                ..Overlay::default()
            };
        } else {
            let targets = scene.sides[scene.target()].board.chart().targets();
            battle.overlay.heat = self.advice.odds().map(|odds| Heat::new(targets, |cell| odds.at(cell)));
        }
        if mode == Mode::Aiming {
            battle.overlay = Overlay {
                cursor: Some(self.cursor()),
                takes_mouse: true,
                targets: self.session.unanswered().unwrap_or(&self.targets),
                ..battle.overlay
            };
            battle.has_turn_menu = scene.rules.has_turn_menu();
        }
        battle.render(area, buf, hotspots);
        if let (Some(ending), Some(verdict)) = (&self.daily_ending, &scene.verdict) {
            let card =
                DailyCard { result: &ending.result, verdict, new_best: battle.new_best, theme: battle.theme };
            card.render(hotspots.aside, buf, hotspots);
        }
        if mode == Mode::BetweenRounds {
            render_next_round(&scene, area, buf, hotspots);
        }
    }

    pub(super) fn render_hand_over(&self, area: Rect, buf: &mut Buffer, context: &Context) {
        let (side, task) = match self.session.game().phase() {
            Phase::Placing(side) => (side, "place your fleet"),
            Phase::Firing(side) => (side, "it is your turn"),
            Phase::BetweenRounds | Phase::Over(_) => return,
        };
        let scene = Scene::new(&self.session, side, Sight::Answers, context.now);
        let mut text = Text::default();
        if let Some(last_turn) = turns::latest_turns(&scene).pop() {
            text.extend([last_turn, Line::default()]);
        }
        text.extend([
            Line::styled(format!("{}, {task}.", scene.sides[side].name), Role::Highlight.bold()),
            Line::default(),
            Line::from(format!("Press Enter once {} is looking away.", scene.sides[side.other()].name)),
        ]);
        let text = wrapped(text).centered();
        let width = HAND_OVER_WIDTH.min(area.width.saturating_sub(CHROME_WIDTH));
        let size = Size::new(width, rows(&text, width));
        let inside = Page { title: "Pass the keyboard", size, hint: Line::default(), theme: &context.theme }
            .render(area, buf);
        text.render(inside, buf);
    }
}

/// The popup after a round that ran out of missiles.
fn render_next_round(scene: &Scene<'_>, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
    let Some(verdict) = &scene.verdict else { return };
    let role = if verdict.mood == Mood::Lost { Role::Bad } else { Role::Good };
    let (offer, question) = if scene.counted == scene.viewer {
        ("You may reload, and keep the same board.", "Play on?")
    } else {
        ("It chooses to play again.", "Let it play on?")
    };
    let text = Text::from(vec![
        Line::from(Span::styled(
            format!("► Round {}: {} ◄", scene.round.unwrap_or(1), verdict.headline),
            role.fill().bold(),
        )),
        Line::from(verdict.sentence.as_str()),
        Line::from(offer),
        Line::styled(question, Role::Highlight.bold()),
    ]);
    let dialog = Dialog { text, buttons: &NEXT_ROUND, focus: 0 };
    dialog.render(dialog.place(hotspots.aside, area), buf, hotspots);
}
