//! What comes before the answer: the sight, and the missile.

use std::f32::consts::{PI, TAU};

use super::{Point, Stage, between, eased, spot};
use crate::engine::{Cell, Side};
use crate::tui::theme::Role;
use crate::tui::widgets::grid::cursor::sight_corners;

/// The share of a sight's time in which it glides. In the rest it closes on the cell.
const GLIDE: f32 = 0.7;
/// The share of its path that a missile's trail covers.
const TRAIL: f32 = 0.55;

pub(super) fn sight(stage: &mut Stage<'_>, from: Option<Cell>, to: Cell, is_guaranteed: bool, progress: f32) {
    let (window, role) = (stage.window, if is_guaranteed { Role::Good } else { Role::Bad });
    let (end, glide) = (stage.centre(to), eased(progress / GLIDE));
    let centre = between(from.map_or(end, |from| stage.centre(from)), end, glide);
    let (right, down) = ((centre.0 - end.0).round() as i32, (centre.1 - end.1).round() as i32);
    let openness = ((1.0 - progress) / (1.0 - GLIDE)).min(1.0);
    let spread = (openness * stage.unit() / 4.0).round() as i32;
    if window.scale.is_flat() || stage.theme.ascii {
        let (x, y) = window.middle(to);
        let [open, close] = if is_guaranteed { ['►', '◄'] } else { ['>', '<'] };
        stage.pixels.write((x + right - 1 - spread, y + down), open, role.fill().bold());
        stage.pixels.write((x + right + 1 + spread, y + down), close, role.fill().bold());
        return;
    }
    let (left, top) = window.origin(to);
    for at in sight_corners(window.scale, (left + right, top + down), spread + 1) {
        stage.pixels.set(at, role);
    }
    if is_guaranteed && progress >= GLIDE {
        // Cross hairs, right across the board.
        let ((width, height), (x, y)) = (stage.pixels.size(), spot((centre.0, centre.1 - 0.5)));
        let is_clear = |at: i32, middle: i32| (at - middle).abs() > window.scale.pixels().0 * 3 / 4;
        let across = (0..width).filter(|&at| is_clear(at, x)).map(|at| (at, y - 1));
        let upright = (0..height).filter(|&at| is_clear(at, y)).map(|at| (x, at));
        for at in across.chain(upright) {
            stage.pixels.tint(at, role, 0.2);
        }
    }
}

/// A missile's way from beyond the edge of the board to its target.
pub(super) struct Path {
    start: Point,
    end: Point,
    /// How far it rises over the straight line.
    height: f32,
    /// How far a guided missile weaves to each side.
    weave: f32,
    is_guaranteed: bool,
}

impl Path {
    /// It comes from the far side of the board: the player's from low down, and the opponent's from high up.
    pub(super) fn new(
        stage: &Stage<'_>,
        owner: Side,
        target: Cell,
        number: usize,
        is_guaranteed: bool,
    ) -> Self {
        let ((width, height), end) = (stage.pixels.size(), stage.centre(target));
        let (width, height) = (width as f32, height as f32);
        let x = if end.0 < width / 2.0 { width } else { -1.0 };
        let fan = (number % 5) as f32 * 0.08;
        let y = height * if owner == Side::Player { 0.2 + fan } else { 0.95 - fan };
        // The arc stays on the board.
        let rise = (0.3 * height).min(0.6 * y.min(end.1) + 0.2 * (y - end.1).abs());
        let weave = if is_guaranteed { stage.unit() * 0.9 } else { 0.0 };
        Self { start: (x, y), end, height: rise, weave, is_guaranteed }
    }

    fn at(&self, share: f32) -> Point {
        let (x, y) = between(self.start, self.end, share);
        let (swing, turn) = (self.weave * (PI * share).sin(), 2.5 * TAU * share);
        (x + swing * turn.cos(), y - 4.0 * self.height * share * (1.0 - share) + swing * turn.sin())
    }
}

pub(super) fn missile(stage: &mut Stage<'_>, path: &Path, progress: f32) {
    // It gathers speed, and has already come into sight in the first frame.
    let head = 0.08 + 0.92 * progress * (0.7 + 0.3 * progress);
    let [flame, glow, smoke] = if path.is_guaranteed {
        [Role::Good, Role::Good, Role::Accent]
    } else {
        [Role::Flame, Role::Hit, Role::Hull]
    };
    let girth = stage.unit() / 8.0;
    stage.disc(between(path.start, path.end, head), girth.max(0.7), |_, _| (Role::Shadow, 0.4));

    let steps = 3 * stage.pixels.size().0;
    let mut last = None;
    for age in (0..=steps).rev().map(|step| step as f32 / steps as f32) {
        let share = head - age * TRAIL;
        let at = path.at(share);
        if share < 0.0 || last.replace(spot(at)) == Some(spot(at)) {
            continue;
        }
        let (role, strength) = match age {
            ..0.12 => (flame, 1.0),
            ..0.26 => (glow, 1.0),
            _ => (smoke, 0.85 * (1.0 - age)),
        };
        stage.dot(at, role, strength);
        if girth >= 1.0 && age < 0.26 {
            stage.disc(at, girth * (1.0 - 2.0 * age), |_, _| (role, strength));
        }
    }
    stage.dot(path.at(head), Role::Spray, 1.0);
    stage.disc(path.at(head), (1.1 * girth).max(0.8), |_, _| (Role::Spray, 1.0));
}
