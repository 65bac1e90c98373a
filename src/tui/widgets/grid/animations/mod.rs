//! Sights, missiles, weapons, impacts and fireworks. Each is a function of time and of what its viewer has been told.
//!
//! They only paint: no input waits for one, and none runs when idle.

mod attack;
mod flight;
mod impact;
mod weapons;

use std::time::Duration;

use self::attack::Attack;
use self::weapons::WeaponPart;
use super::scale::Viewport;
use crate::engine::{Answer, BoardView, Cell, ShipKind, Shot, Side, Size};
use crate::narration::WinDifficulty;
use crate::tui::theme::{Role, Theme};
use crate::tui::widgets::pixels::{PixelPosition, Pixels};

const FRAME: Duration = Duration::from_millis(33);
const SPLASH: Duration = Duration::from_millis(400);
const BLAST: Duration = Duration::from_millis(500);
const SINKING: Duration = Duration::from_millis(900);
const FIREWORK: Duration = Duration::from_millis(1000);
/// How long a sunk ship is named, unless the caller says.
const NAMING: Duration = Duration::from_millis(1200);

#[derive(Clone, Copy, Debug, PartialEq)]
enum AnimationKind {
    /// A gun sight, which glides over from a cell if one is given, and then closes on its target.
    Sight {
        from: Option<Cell>,
        is_guaranteed: bool,
    },
    /// A missile in flight. `number` is its place in a salvo.
    Missile {
        number: usize,
        is_guaranteed: bool,
    },
    Weapon(WeaponPart),
    Splash,
    Blast,
    Sinking,
    /// The name of a ship that has sunk. It does not move.
    Name(ShipKind),
    Firework(Role),
}

/// One animation, at a cell on the board of `owner`.
#[derive(Clone, Copy, Debug)]
struct Animation {
    owner: Side,
    cell: Cell,
    kind: AnimationKind,
    start: Duration,
    length: Duration,
}

impl Animation {
    fn end(&self) -> Duration {
        self.start + self.length
    }
}

/// The animations that are running or due, on either board.
#[derive(Clone, Debug, Default)]
pub(in crate::tui) struct Animations {
    running: Vec<Animation>,
    attack: Option<Attack>,
}

impl Animations {
    /// Adds a sight that moves to each of `cells` for `sight_time`, and then their missiles. All land together, at
    /// `start + sight_time + flight_time`.
    #[expect(clippy::too_many_arguments, reason = "each is a separate fact about the shot")]
    pub(in crate::tui) fn launch(
        &mut self,
        owner: Side,
        cells: &[Cell],
        from_last_target: Option<Cell>,
        is_guaranteed: bool,
        start: Duration,
        sight_time: Duration,
        flight_time: Duration,
    ) {
        for (number, &cell) in cells.iter().enumerate() {
            let kind = AnimationKind::Sight { from: from_last_target, is_guaranteed };
            self.running.push(Animation { owner, cell, kind, start, length: sight_time });
            let kind = AnimationKind::Missile { number, is_guaranteed };
            self.running.push(Animation {
                owner,
                cell,
                kind,
                start: start + sight_time,
                length: flight_time,
            });
        }
    }

    /// Adds a splash, a blast or a sinking, which is over within `time_limit`. A sunk ship is named for all of that
    /// time.
    pub(in crate::tui) fn impact(&mut self, owner: Side, shot: Shot, start: Duration, time_limit: Duration) {
        let mut add = |kind, length: Duration| {
            self.running.push(Animation {
                owner,
                cell: shot.cell,
                kind,
                start,
                length: length.min(time_limit),
            });
        };
        match shot.answer {
            Answer::Miss => add(AnimationKind::Splash, SPLASH),
            Answer::Hit(_) => add(AnimationKind::Blast, BLAST),
            Answer::Sunk(kind) => {
                add(AnimationKind::Sinking, SINKING);
                add(AnimationKind::Name(kind), time_limit);
            }
        }
    }

    /// Adds an impact at its natural pace.
    pub(in crate::tui) fn add_impact(&mut self, owner: Side, shot: Shot, now: Duration) {
        self.impact(owner, shot, now, NAMING);
    }

    /// Adds fireworks over the boards of `owners`: the harder the win, the more and the faster.
    pub(in crate::tui) fn celebrate(
        &mut self,
        difficulty: WinDifficulty,
        owners: &[Side],
        size: Size,
        now: Duration,
    ) {
        let (count, gap_ms) = match difficulty {
            WinDifficulty::Easy => (4, 250),
            WinDifficulty::Fair => (8, 200),
            WinDifficulty::Hard => (18, 140),
        };
        for (number, &owner) in (0..count).zip(owners.iter().cycle()) {
            // Strides that scatter the fireworks over the board, in twelfths of it.
            let row = (2 + number * 3 % 7) * size.rows() / 12;
            let column = (2 + number * 5 % 9) * size.columns() / 12;
            let cell = Cell::at(row, column);
            let roles = [Role::Flame, Role::Good, Role::Accent, Role::Bad];
            let kind = AnimationKind::Firework(roles[number * 3 / 2 % roles.len()]);
            let start = now + Duration::from_millis(gap_ms * (number as u64 + 1));
            self.running.push(Animation { owner, cell, kind, start, length: FIREWORK });
        }
    }

    /// Removes every sight, missile and weapon, for when their answers are shown at once.
    pub(in crate::tui) fn drop_missiles(&mut self) {
        self.attack = None;
        self.running.retain(|animation| {
            !matches!(
                animation.kind,
                AnimationKind::Sight { .. } | AnimationKind::Missile { .. } | AnimationKind::Weapon(_)
            )
        });
    }

    /// Whether any firework is running or due.
    pub(in crate::tui) fn is_celebrating(&self) -> bool {
        self.running.iter().any(|animation| matches!(animation.kind, AnimationKind::Firework(_)))
    }

    /// Removes the animations that have ended.
    pub(in crate::tui) fn expire(&mut self, now: Duration) {
        self.running.retain(|animation| now < animation.end());
    }

    /// When the picture next changes, if it ever does.
    pub(in crate::tui) fn next_frame(&self, now: Duration) -> Option<Duration> {
        let next = |animation: &Animation| match animation.kind {
            _ if now < animation.start => animation.start,
            AnimationKind::Name(_) => animation.end(),
            _ => animation.end().min(now + FRAME),
        };
        let strike = self.attack.as_ref().and_then(Attack::next_strike);
        self.running.iter().filter(|animation| now < animation.end()).map(next).chain(strike).min()
    }

    /// What to paint now on the board of `owner`.
    pub(in crate::tui) fn frames(&self, owner: Side, now: Duration) -> Vec<AnimationFrame> {
        let is_running = |animation: &&Animation| {
            animation.owner == owner && (animation.start..animation.end()).contains(&now)
        };
        let frame = |animation: &Animation| AnimationFrame {
            owner,
            cell: animation.cell,
            kind: animation.kind,
            progress: (now - animation.start).div_duration_f32(animation.length),
        };
        self.running.iter().filter(is_running).map(frame).collect()
    }
}

/// One animation at one instant.
#[derive(Clone, Copy, Debug)]
pub(in crate::tui) struct AnimationFrame {
    owner: Side,
    cell: Cell,
    kind: AnimationKind,
    /// From 0 up to 1.
    progress: f32,
}

impl AnimationFrame {
    /// The cell that a missile is bound for, which a board that scrolls keeps on view.
    pub(super) fn target(&self) -> Option<Cell> {
        match self.kind {
            AnimationKind::Sight { .. } | AnimationKind::Missile { .. } => Some(self.cell),
            AnimationKind::Weapon(part) => part.strikes().then_some(self.cell),
            _ => None,
        }
    }

    /// The kind of ship that is to be named, and the cell where it was struck.
    pub(super) fn sunk_ship(&self) -> Option<(ShipKind, Cell)> {
        if let AnimationKind::Name(kind) = self.kind { Some((kind, self.cell)) } else { None }
    }

    /// Whether this is a sinking whose blasts are still on their way to `cell`.
    pub(super) fn has_yet_to_wreck(&self, cell: Cell, view: BoardView<'_>) -> bool {
        self.kind == AnimationKind::Sinking
            && impact::sinking_blasts(self.cell, view, self.progress)
                .any(|(next, blast)| next == cell && blast < 0.3)
    }

    pub(super) fn paint(&self, pixels: &mut Pixels, viewport: &Viewport, view: BoardView<'_>, theme: &Theme) {
        let mut canvas = Canvas { pixels, viewport, theme };
        let Self { cell, progress, .. } = *self;
        match self.kind {
            AnimationKind::Sight { from, is_guaranteed } => {
                flight::sight(&mut canvas, from, cell, is_guaranteed, progress)
            }
            AnimationKind::Missile { number, is_guaranteed } => {
                flight::sight(&mut canvas, None, cell, is_guaranteed, 1.0);
                let path = flight::Path::new(&canvas, self.owner, cell, number, is_guaranteed);
                flight::missile(&mut canvas, &path, progress);
            }
            AnimationKind::Weapon(part) => part.paint(&mut canvas, cell, progress),
            AnimationKind::Splash => impact::splash(&mut canvas, cell, progress),
            AnimationKind::Blast => impact::blast(&mut canvas, cell, progress),
            AnimationKind::Sinking => {
                for (cell, progress) in impact::sinking_blasts(cell, view, progress) {
                    impact::blast(&mut canvas, cell, progress);
                }
            }
            AnimationKind::Firework(role) => impact::firework(&mut canvas, cell, role, progress),
            AnimationKind::Name(_) => {}
        }
    }
}

/// A position in pixels, which may lie between them.
type Point = (f32, f32);

/// The picture that an animation is painted on.
struct Canvas<'a> {
    pixels: &'a mut Pixels,
    viewport: &'a Viewport,
    theme: &'a Theme,
}

impl Canvas<'_> {
    /// The width of a cell in pixels, which is the measure of every animation.
    fn unit(&self) -> f32 {
        self.viewport.scale.side() as f32
    }

    fn centre(&self, cell: Cell) -> Point {
        let (x, y) = self.viewport.middle(cell);
        (x as f32 + 0.5, y as f32 + 1.0)
    }

    /// Tints the pixels within `radius`, as `colour` says for each one's distance from `centre`.
    fn disc(&mut self, centre: Point, radius: f32, colour: impl Fn(f32, PixelPosition) -> (Role, f32)) {
        let span = |middle: f32| (middle - radius).floor() as i32..=(middle + radius).floor() as i32;
        for (x, y) in span(centre.1).flat_map(|y| span(centre.0).map(move |x| (x, y))) {
            let distance = (x as f32 + 0.5 - centre.0).hypot(y as f32 + 0.5 - centre.1);
            if distance <= radius {
                let (role, strength) = colour(distance, (x, y));
                self.dot((x as f32, y as f32), role, strength);
            }
        }
    }

    /// Tints the pixel at a point.
    fn dot(&mut self, at: Point, role: Role, strength: f32) {
        let at = pixel_at(at);
        self.pixels.tint(at, role, strength);
        // ASCII has no half blocks, so a lone pixel would not show.
        if self.theme.ascii && strength > 0.5 && self.pixels.get(at).main == role {
            self.pixels.set((at.0, at.1 ^ 1), role);
        }
    }
}

fn pixel_at((x, y): Point) -> PixelPosition {
    (x.floor() as i32, y.floor() as i32)
}

/// Interpolates linearly between two points.
fn between(from: Point, to: Point, share: f32) -> Point {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

/// Eases `progress` out: fast at first, and slowing to a stop at 1.
fn eased(progress: f32) -> f32 {
    1.0 - (1.0 - progress.clamp(0.0, 1.0)).powi(3)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_are_asked_for_only_while_something_moves() {
        let mut animations = Animations::default();
        let ms = Duration::from_millis;
        assert_eq!(animations.next_frame(ms(0)), None);
        animations.launch(Side::Player, &[Cell::at(0, 0)], None, false, ms(100), ms(0), ms(150));
        let sunk = Answer::Sunk(crate::engine::Rules::built_in("java").unwrap().fleet().next().unwrap());
        animations.impact(
            Side::Player,
            Shot { cell: Cell::at(0, 0), answer: sunk, certain: false, order: None },
            ms(250),
            ms(2000),
        );
        let after = |now| animations.next_frame(ms(now)).map(|next| next.as_millis());
        let expected = [Some(100), Some(133), Some(250), Some(283), Some(2250), None];
        assert_eq!([0, 100, 240, 250, 1150, 2250].map(after), expected);
    }
}
