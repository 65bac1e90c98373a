//! The animations before a shot is answered: the sight and the missile.

use std::f32::consts::{PI, TAU};

use super::{Canvas, Point, between, eased, pixel_at};
use crate::engine::{Cell, Side};
use crate::tui::theme::Role;
use crate::tui::widgets::grid::cursor::sight_corners;

/// The share of a sight's time in which it glides. In the rest it closes on the cell.
const GLIDE: f32 = 0.7;
/// The share of its path that a missile's trail covers.
const TRAIL: f32 = 0.55;

/// Paints a sight that glides from one cell to another, and then closes on it.
pub(super) fn sight(
    canvas: &mut Canvas<'_>,
    from: Option<Cell>,
    to: Cell,
    is_guaranteed: bool,
    progress: f32,
) {
    let viewport = canvas.viewport;
    let role = if is_guaranteed { Role::Good } else { Role::Bad };
    let end = canvas.centre(to);
    let glide = eased(progress / GLIDE);
    let centre = between(from.map_or(end, |from| canvas.centre(from)), end, glide);
    let right = (centre.0 - end.0).round() as i32;
    let down = (centre.1 - end.1).round() as i32;
    let openness = ((1.0 - progress) / (1.0 - GLIDE)).min(1.0);
    let spread = (openness * canvas.unit() / 4.0).round() as i32;
    if viewport.scale.is_flat() || canvas.theme.ascii {
        let (x, y) = viewport.middle(to);
        let [open, close] = if is_guaranteed { ['►', '◄'] } else { ['>', '<'] };
        canvas.pixels.write((x + right - 1 - spread, y + down), open, role.fill().bold());
        canvas.pixels.write((x + right + 1 + spread, y + down), close, role.fill().bold());
        return;
    }
    let (left, top) = viewport.origin(to);
    for at in sight_corners(viewport.scale, (left + right, top + down), spread + 1) {
        canvas.pixels.set(at, role);
    }
    if is_guaranteed && progress >= GLIDE {
        // Cross hairs, right across the board.
        let width = canvas.pixels.width();
        let height = canvas.pixels.height();
        let (x, y) = pixel_at((centre.0, centre.1 - 0.5));
        let is_clear = |at: i32, middle: i32| (at - middle).abs() > viewport.scale.side() * 3 / 4;
        let across = (0..width).filter(|&at| is_clear(at, x)).map(|at| (at, y - 1));
        let upright = (0..height).filter(|&at| is_clear(at, y)).map(|at| (x, at));
        for at in across.chain(upright) {
            canvas.pixels.tint(at, role, 0.2);
        }
    }
}

/// A missile's way from beyond the edge of the board to its target.
pub(super) struct Path {
    start: Point,
    end: Point,
    /// How far it rises over the straight line.
    height: f32,
    /// How far a guided missile sways to each side.
    sway: f32,
    is_guaranteed: bool,
}

impl Path {
    /// The path of missile `number` of a salvo at the board of `owner`. It starts on the side that is further from
    /// the target: high up on the player's board, and low down on the opponent's.
    pub(super) fn new(
        canvas: &Canvas<'_>,
        owner: Side,
        target: Cell,
        number: usize,
        is_guaranteed: bool,
    ) -> Self {
        let width = canvas.pixels.width() as f32;
        let height = canvas.pixels.height() as f32;
        let end = canvas.centre(target);
        let x = if end.0 < width / 2.0 { width } else { -1.0 };
        let fan = (number % 5) as f32 * 0.08;
        let y = height * if owner == Side::Player { 0.2 + fan } else { 0.95 - fan };
        // The arc stays on the board.
        let rise = (0.3 * height).min(0.6 * y.min(end.1) + 0.2 * (y - end.1).abs());
        let sway = if is_guaranteed { canvas.unit() * 0.9 } else { 0.0 };
        Self { start: (x, y), end, height: rise, sway, is_guaranteed }
    }

    /// The point that is `share` of the way along the path.
    fn at(&self, share: f32) -> Point {
        let (x, y) = between(self.start, self.end, share);
        let swing = self.sway * (PI * share).sin();
        let turn = 2.5 * TAU * share;
        (x + swing * turn.cos(), y - 4.0 * self.height * share * (1.0 - share) + swing * turn.sin())
    }
}

/// Paints a missile, its shadow and its trail.
pub(super) fn missile(canvas: &mut Canvas<'_>, path: &Path, progress: f32) {
    // It gathers speed, and has already come into sight in the first frame.
    let head = 0.08 + 0.92 * progress * (0.7 + 0.3 * progress);
    let [flame, glow, smoke] = if path.is_guaranteed {
        [Role::Good, Role::Good, Role::Accent]
    } else {
        [Role::Flame, Role::Hit, Role::Hull]
    };
    let radius = canvas.unit() / 8.0;
    canvas.disc(between(path.start, path.end, head), radius.max(0.7), |_, _| (Role::Shadow, 0.4));

    let steps = 3 * canvas.pixels.width();
    let mut last = None;
    for age in (0..=steps).rev().map(|step| step as f32 / steps as f32) {
        let share = head - age * TRAIL;
        let at = path.at(share);
        if share < 0.0 || last == Some(pixel_at(at)) {
            continue;
        }
        last = Some(pixel_at(at));
        let (role, strength) = match age {
            ..0.12 => (flame, 1.0),
            ..0.26 => (glow, 1.0),
            _ => (smoke, 0.85 * (1.0 - age)),
        };
        canvas.dot(at, role, strength);
        if radius >= 1.0 && age < 0.26 {
            canvas.disc(at, radius * (1.0 - 2.0 * age), |_, _| (role, strength));
        }
    }
    canvas.dot(path.at(head), Role::Spray, 1.0);
    canvas.disc(path.at(head), (1.1 * radius).max(0.8), |_, _| (Role::Spray, 1.0));
}
