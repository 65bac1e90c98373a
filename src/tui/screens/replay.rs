//! Watching a stored game.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::StatefulWidget;

use super::rules_help::rules_help;
use crate::analysis::Replay;
use crate::engine::Side;
use crate::session::{Aid, Session};
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, bind};
use crate::tui::playback::{Playback, Recording};
use crate::tui::popup::HelpText;
use crate::tui::route::Route;
use crate::tui::scene::{Scene, ShipVisibility};
use crate::tui::screen::{Attention, Screen};
use crate::tui::theme::Role;
use crate::tui::widgets::battle::{BattleView, turns};

/// A stored game, played back move by move.
pub(super) struct ReplayScreen {
    playback: Playback<Recording>,
    visibility: ShipVisibility,
}

impl ReplayScreen {
    pub(super) fn new(replay: Replay, context: &Context) -> Self {
        Self { playback: Playback::stored(replay, context), visibility: ShipVisibility::Own }
    }

    /// The stored game with all its moves, whichever move is on view.
    fn whole(&self) -> &Session {
        self.playback.replay().whole()
    }

    fn is_at_end(&self) -> bool {
        !self.playback.has_automatic_move()
    }
}

impl Screen for ReplayScreen {
    fn keymap(&self) -> Keymap {
        let [toggle_play, ..] = self.playback.pacer.bindings();
        let mut bindings = vec![toggle_play, bind::STEP_EITHER_WAY, bind::SPEED, bind::TO_EITHER_END];
        // `KEY` is the answer key, the aid that shows or hides the ships.
        if self.playback.replay().shows_ships() || self.whole().is_defence() {
            bindings.push(bind::KEY);
        }
        if self.whole().game().is_over() {
            // The footer has no room for every key, and the review matters most once the game has been seen.
            bindings.insert(if self.is_at_end() { 2 } else { bindings.len() }, bind::REVIEW);
        }
        bindings.extend([bind::BACK, bind::HELP, bind::QUIT]);
        Keymap::new(bindings)
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Effects {
        match command {
            Command::Back => return Effect::Back.into(),
            Command::Review => {
                return Route::review(self.whole(), Side::Player).map(Effect::Open).into();
            }
            Command::Aid(Aid::Key) => self.visibility = self.visibility.toggled(self.whole()),
            Command::Step => self.playback.step(context.now),
            Command::StepBack => self.playback.jump(self.playback.position().saturating_sub(1)),
            Command::ToStart => self.playback.jump(0),
            Command::ToEnd => self.playback.jump(usize::MAX),
            Command::TogglePlay if self.is_at_end() => {
                self.playback.jump(0);
                self.playback.pacer.run(command);
            }
            _ => self.playback.pacer.run(command),
        }
        Effects::none()
    }

    fn advance(&mut self, context: &mut Context, attention: Attention) -> Effects {
        while self.playback.advance(context, attention, true).is_some() {}
        self.playback.pacer.paused |= self.is_at_end();
        Effects::none()
    }

    fn deadline(&self, context: &Context) -> Option<Duration> {
        self.playback.deadline(context.now.running)
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        // The replay grants its own copy of the game the answer key, so that it can show the ships. The end is drawn
        // from the stored game instead, so that the summary does not count that aid as used.
        let session = if self.is_at_end() { self.whole() } else { &self.playback.shown().session };
        let mut scene = Scene::new(session, Side::Player, self.visibility, context.now);
        scene.elapsed = scene.elapsed.filter(|_| self.is_at_end());
        let mut battle = BattleView::new(&scene, &self.playback.boards, &context.theme, context.now.running);
        let position = self.playback.position();
        let last = self.playback.replay().last_position();
        battle
            .message
            .push(Line::from(Span::styled(format!("Replay, move {position} of {last}."), Role::Muted)));
        battle.message.extend(turns::latest_turns(&scene));
        if scene.verdict.is_none() {
            battle.figures.push(self.playback.pacer.figure());
        }
        battle.render(area, buf, hotspots);
    }

    fn help_text(&self) -> HelpText {
        rules_help(self.whole())
    }
}
