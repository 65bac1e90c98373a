//! Watching a stored game.

use std::time::Duration;

use ratatui::layout::Rect;

use super::review::Review;
use super::{Attention, Next, Screen, page, rules_briefing};
use crate::engine::{Play, Side};
use crate::session::Replay;
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::keys::{Command, Keymap, bind};
use crate::tui::pacer::Pacer;
use crate::tui::popup::Briefing;
use crate::tui::theme::Role;
use crate::tui::widgets::arena::Arena;
use crate::tui::widgets::panel;
use crate::tui::widgets::table::{Boards, Table};

pub(super) struct ReplayScreen {
    replay: Replay,
    pacer: Pacer,
    boards: Boards,
}

impl ReplayScreen {
    pub(super) fn new(replay: Replay, context: &Context) -> Self {
        Self { replay, pacer: Pacer::new(context.settings.auto_fire_speed), boards: Boards::default() }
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
    }
}

impl Screen for ReplayScreen {
    fn keymap(&self) -> Keymap {
        let [hold, ..] = self.pacer.bindings();
        let review = self.is_finished().then_some(bind::REVIEW);
        let mut bindings = vec![hold, bind::STEP_EITHER_WAY];
        // The footer has no room for every key, and the review matters most once the game has been seen.
        bindings.extend(review.filter(|_| self.is_at_end()));
        bindings.extend([bind::SPEED, bind::TO_EITHER_END]);
        let owns_ships = self.replay.whole().rules().play() == Play::Defend;
        bindings.extend((self.replay.has_key() || owns_ships).then_some(bind::KEY));
        bindings.extend(review.filter(|_| !self.is_at_end()));
        bindings.extend([bind::BACK, bind::HELP, bind::QUIT]);
        Keymap::new(bindings)
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Next {
        match command {
            Command::Back => return Next::Back,
            Command::Review => {
                return Next::Open(Box::new(Review::new(self.replay.whole(), Side::Player, context)));
            }
            Command::ToggleKey => self.boards.key_toggled ^= true,
            Command::StepBack => self.jump(self.replay.position().saturating_sub(1), true),
            Command::ToStart => self.jump(0, true),
            Command::ToEnd => self.jump(usize::MAX, true),
            Command::Hold if self.is_at_end() => self.jump(0, false),
            _ => self.pacer.run(command),
        }
        Next::Stay
    }

    fn advance(&mut self, context: &mut Context, attention: Attention) -> Next {
        let now = context.now.running;
        self.boards.effects.expire(now);
        if attention != Attention::Full {
            self.pacer.rest();
        }
        while attention == Attention::Full && !self.is_at_end() && self.pacer.is_due(now, self.pacer.gap()) {
            self.pacer.count_move();
            let earlier = self.replay.shown().game().log().len();
            self.replay.go_to(self.replay.position() + 1);
            for &(shooter, shot) in
                self.replay.shown().game().log()[earlier..].iter().filter(|_| context.settings.motion)
            {
                self.boards.effects.shot(shooter.other(), shot, now);
            }
        }
        if self.is_at_end() {
            self.jump(usize::MAX, true);
        }
        Next::Stay
    }

    fn deadline(&self, context: &Context) -> Option<Duration> {
        let now = context.now.running;
        self.pacer
            .remaining(now)
            .map(|left| now + left)
            .into_iter()
            .chain(self.boards.effects.next_frame(now))
            .min()
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        let session = self.replay.shown();
        let table = Table { session, boards: &self.boards, viewer: Side::Player, now: context.now.running };
        let arena = Arena::new(area, session.game().size(), session.rules().play() == Play::Duel, false);
        let owner = table.main_owner();
        arena.draw_board(canvas, &table.caption(owner), &table.grid(owner));
        let mut status = panel::status(session, Side::Player, self.replay.duration(), arena.panel.width);
        let verdict = panel::verdict(session, None, arena.panel.width);
        status.extend(verdict.is_empty().then(|| panel::labelled("Speed", self.pacer.status())));
        table.draw_panel(canvas, &arena, status, verdict);
        let (position, last) = (self.replay.position(), self.replay.last_position());
        let told = session.narration().unwrap_or_default();
        page::hint(canvas, area, &format!("Replay, move {position} of {last}. {told}"), Role::Text);
    }

    fn briefing(&self) -> Briefing {
        rules_briefing(self.replay.whole())
    }
}
