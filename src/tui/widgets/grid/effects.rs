//! Splashes, blasts, sinkings and fireworks. They only paint: no input waits for one, and none runs when idle.

use std::time::Duration;

use super::scale::Window;
use crate::engine::{Answer, Cell, Shot, Side, Size};
use crate::narration::Feat;
use crate::tui::theme::Role;
use crate::tui::widgets::pixels::Pixels;

const FRAME: Duration = Duration::from_millis(40);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Splash,
    Blast,
    Sinking,
    Firework(Role),
}

impl Kind {
    fn length(self) -> Duration {
        Duration::from_millis(match self {
            Self::Splash => 280,
            Self::Blast => 320,
            Self::Sinking => 560,
            Self::Firework(_) => 640,
        })
    }
}

#[derive(Clone, Copy, Debug)]
struct Effect {
    owner: Side,
    cell: Cell,
    kind: Kind,
    start: Duration,
}

/// The effects that are running, on either board.
#[derive(Clone, Debug, Default)]
pub(in crate::tui) struct Effects(Vec<Effect>);

impl Effects {
    pub(in crate::tui) fn shot(&mut self, owner: Side, shot: Shot, now: Duration) {
        let kind = match shot.answer {
            Answer::Miss => Kind::Splash,
            Answer::Hit(_) => Kind::Blast,
            Answer::Sunk(_) => Kind::Sinking,
        };
        self.0.push(Effect { owner, cell: shot.cell, kind, start: now });
    }

    /// Fireworks over the boards of `owners`: the harder the win, the more and the faster.
    pub(in crate::tui) fn celebrate(&mut self, feat: Feat, owners: &[Side], size: Size, now: Duration) {
        let (count, gap_ms) = match feat {
            Feat::Easy => (4, 250),
            Feat::Fair => (8, 180),
            Feat::Hard => (36, 80),
        };
        for (number, &owner) in (0..count).zip(owners.iter().cycle()) {
            // Strides that scatter the bursts over the board, in twelfths of it.
            let cell = Cell::at(
                (1 + number * 3 % 11) * size.rows() / 12,
                (1 + number * number % 11) * size.columns() / 12,
            );
            let kind = Kind::Firework([Role::Highlight, Role::Good, Role::Accent, Role::Bad][number / 2 % 4]);
            let start = now + Duration::from_millis(gap_ms * (number as u64 + 1));
            self.0.push(Effect { owner, cell, kind, start });
        }
    }

    pub(in crate::tui) fn is_celebrating(&self) -> bool {
        self.0.iter().any(|effect| matches!(effect.kind, Kind::Firework(_)))
    }

    pub(in crate::tui) fn expire(&mut self, now: Duration) {
        self.0.retain(|effect| now < effect.start + effect.kind.length());
    }

    pub(in crate::tui) fn next_frame(&self, now: Duration) -> Option<Duration> {
        (!self.0.is_empty()).then(|| now + FRAME)
    }

    /// What to paint now on the board of `owner`.
    pub(in crate::tui) fn on(&self, owner: Side, now: Duration) -> Vec<Burst> {
        let begun = self.0.iter().filter(|effect| effect.owner == owner && effect.start <= now);
        let burst = |effect: &Effect| Burst {
            cell: effect.cell,
            kind: effect.kind,
            progress: (now - effect.start).div_duration_f32(effect.kind.length()).min(1.0),
        };
        begun.map(burst).collect()
    }
}

/// One effect at one instant.
#[derive(Clone, Copy, Debug)]
pub(in crate::tui) struct Burst {
    cell: Cell,
    kind: Kind,
    progress: f32,
}

impl Burst {
    /// The cell of a ship that is going down, in the instants when its hull flares.
    pub(super) fn flaring_cell(&self) -> Option<Cell> {
        (self.kind == Kind::Sinking && ((self.progress * 4.0) as u8).is_multiple_of(2)).then_some(self.cell)
    }

    pub(super) fn paint(&self, pixels: &mut Pixels, window: &Window) {
        let (side, height) = window.scale.pixels();
        let (left, top) = window.origin(self.cell);
        let cells_reached = match self.kind {
            Kind::Splash | Kind::Blast => 0.9,
            Kind::Sinking | Kind::Firework(_) => 1.8,
        };
        let radius = side as f32 * (0.3 + cells_reached * self.progress);
        let reach = radius as i32 + 1;
        for (x, y) in (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x, y))) {
            let (px, py) = (left + window.scale.middle() + x, top + height / 2 + y);
            let inside = radius - (x as f32).hypot(y as f32 + 0.5);
            // Thins an effect out as it fades, in a pattern that does not flicker.
            let grain = (x * 7 + y * 13 + x * y * 5).rem_euclid(8) as f32 / 8.0;
            if let Some(role) = self.colour(inside / (side as f32 / 4.0).max(1.0), grain)
                && pixels.get(px, py) != Role::Background
            {
                pixels.set(px, py, role);
            }
        }
    }

    /// The colour at `depth` inside the rim, in quarters of a cell.
    fn colour(&self, depth: f32, grain: f32) -> Option<Role> {
        let solid = depth >= 0.0 && grain >= self.progress * self.progress;
        match self.kind {
            Kind::Splash if solid && depth < 1.0 => {
                Some(if self.progress < 0.6 { Role::Ripple } else { Role::Foam })
            }
            Kind::Blast | Kind::Sinking if solid && depth < 1.0 => Some(Role::Hit),
            Kind::Blast | Kind::Sinking if solid && depth < 2.5 - 2.0 * self.progress => {
                Some(Role::Highlight)
            }
            Kind::Firework(role) if solid && depth < 1.2 && grain >= 0.3 => Some(role),
            _ => None,
        }
    }
}
