//! Watching a stored game.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::StatefulWidget;

use super::rules_briefing::rules_briefing;
use crate::analysis::Replay;
use crate::engine::{Shot, Side};
use crate::session::Aid;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, bind};
use crate::tui::pacer::Pacer;
use crate::tui::popup::Briefing;
use crate::tui::route::Route;
use crate::tui::scene::{Scene, Sight};
use crate::tui::screen::{Attention, Screen};
use crate::tui::tempo::{self, Approach};
use crate::tui::theme::Role;
use crate::tui::widgets::battle::{Battle, Boards, turns};

pub(super) struct ReplayScreen {
    replay: Replay,
    pacer: Pacer,
    boards: Boards,
    sight: Sight,
    /// The running time at which the missiles that are in the air land.
    landing: Option<Duration>,
    /// The pause that the last answer has earned, if motion is on.
    hold: Option<Duration>,
}

impl ReplayScreen {
    pub(super) fn new(replay: Replay, context: &Context) -> Self {
        Self {
            replay,
            pacer: Pacer::new(context.settings.auto_fire_speed),
            boards: Boards::default(),
            sight: Sight::Own,
            landing: None,
            hold: None,
        }
    }

    fn is_at_end(&self) -> bool {
        self.replay.position() == self.replay.last_position()
    }

    fn is_finished(&self) -> bool {
        self.replay.whole().game().is_over()
    }

    fn jump(&mut self, position: usize, paused: bool) {
        self.replay.go_to(position);
        self.pacer.rest();
        self.pacer.paused = paused;
        (self.landing, self.hold) = (None, None);
        self.boards.animations.drop_missiles();
    }

    /// The shots of the next move. One that fires nothing, such as a reload, has none.
    fn next_volley(&self) -> Vec<(Side, Shot)> {
        let shown = self.replay.shown().game();
        self.replay.whole().game().after(shown.moves().len() + 1).log()[shown.log().len()..].to_vec()
    }

    fn launch(&mut self, now: Duration) {
        let (volley, before) = (self.next_volley(), self.replay.shown());
        let flight = volley.first().map_or(Duration::ZERO, |&(shooter, _)| {
            Approach::watched(before, shooter, self.pacer.gap()).launch(
                &volley,
                before,
                &mut self.boards.animations,
                now,
            )
        });
        self.landing = Some(now + flight);
    }

    /// Puts the next move on view.
    fn land(&mut self, context: &Context) {
        (self.landing, self.hold) = (None, None);
        self.boards.animations.drop_missiles();
        for (shooter, shot) in self.next_volley().into_iter().filter(|_| context.settings.motion) {
            self.hold = self.hold.max(Some(tempo::hold(shot, self.pacer.gap())));
            self.boards.animations.shot(shooter.other(), shot, context.now.running);
        }
        self.replay.go_to(self.replay.position() + 1);
        self.pacer.count_move();
    }
}

impl Screen for ReplayScreen {
    fn keymap(&self) -> Keymap {
        let [hold, ..] = self.pacer.bindings();
        let mut bindings = vec![hold, bind::STEP_EITHER_WAY, bind::SPEED, bind::TO_EITHER_END];
        if self.replay.has_key() || self.replay.whole().is_defence() {
            bindings.push(bind::KEY);
        }
        if self.is_finished() {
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
                return Route::review(self.replay.whole(), Side::Player).map(Effect::Open).into();
            }
            Command::Aid(Aid::Key) => self.sight = self.sight.toggled(self.replay.whole()),
            Command::Step => {
                self.pacer.paused = true;
                if !self.is_at_end() {
                    self.land(context);
                }
            }
            Command::StepBack => self.jump(self.replay.position().saturating_sub(1), true),
            Command::ToStart => self.jump(0, true),
            Command::ToEnd => self.jump(usize::MAX, true),
            Command::Hold if self.is_at_end() => self.jump(0, false),
            _ => self.pacer.run(command),
        }
        Effects::none()
    }

    fn advance(&mut self, context: &mut Context, attention: Attention) -> Effects {
        let now = context.now.running;
        self.boards.animations.expire(now);
        if attention != Attention::Full {
            self.pacer.rest();
        }
        if self.landing.is_some_and(|landing| landing <= now) {
            self.land(context);
        }
        while attention == Attention::Full
            && self.landing.is_none()
            && !self.is_at_end()
            && self.pacer.is_due(now, self.hold.unwrap_or(self.pacer.gap()))
        {
            if context.settings.motion {
                self.launch(now);
            }
            if self.landing.is_none_or(|landing| landing <= now) {
                self.land(context);
            }
        }
        if self.is_at_end() {
            self.jump(usize::MAX, true);
        }
        Effects::none()
    }

    fn deadline(&self, context: &Context) -> Option<Duration> {
        let now = context.now.running;
        self.pacer
            .remaining(now)
            .map(|left| now + left)
            .into_iter()
            .chain(self.landing)
            .chain(self.boards.animations.next_frame(now))
            .min()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        // The game on show has been granted the key, which its summary must not count as used.
        let session = if self.is_at_end() { self.replay.whole() } else { self.replay.shown() };
        let scene = Scene::new(session, Side::Player, self.sight, context.now);
        let mut battle = Battle::new(&scene, &self.boards, &context.theme, context.now.running);
        let (position, last) = (self.replay.position(), self.replay.last_position());
        battle
            .message
            .push(Line::from(Span::styled(format!("Replay, move {position} of {last}."), Role::Muted)));
        battle.message.extend(turns::latest_turns(&scene));
        if scene.verdict.is_none() {
            battle.figures.push(self.pacer.figure());
        }
        battle.render(area, buf, hotspots);
    }

    fn briefing(&self) -> Briefing {
        rules_briefing(self.replay.whole())
    }
}
