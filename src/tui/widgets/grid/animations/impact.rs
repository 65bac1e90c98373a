//! The animations after a shot is answered: splashes, blasts, sinkings and fireworks.

use std::f32::consts::TAU;

use super::{Canvas, Point, eased};
use crate::engine::{BoardView, Cell, CellSet};
use crate::tui::theme::Role;
use crate::tui::widgets::grid::noise;

/// The share of a sinking that each of its blasts takes.
const BLAST_SHARE: f32 = 0.5;

/// Paints a column of spray, and a ring that spreads from it.
pub(super) fn splash(canvas: &mut Canvas<'_>, cell: Cell, progress: f32) {
    let centre = canvas.centre(cell);
    let unit = canvas.unit();
    let radius = unit * (0.35 + 0.85 * eased(progress));
    let thickness = (unit / 7.0).max(0.8);
    canvas.disc(centre, radius + thickness, |distance, _| {
        let on_ring = 1.2 - (distance - radius).abs() / thickness;
        (Role::Spray, on_ring.min(1.0) * 0.9 * (1.0 - progress))
    });
    canvas.disc(centre, unit * (0.5 - 1.4 * progress), |_, _| (Role::Spray, 1.0));
}

/// Paints a ball of fire that swells, cools from the outside and clears, and the sparks that it throws.
pub(super) fn blast(canvas: &mut Canvas<'_>, cell: Cell, progress: f32) {
    if !(0.0..1.0).contains(&progress) {
        return;
    }
    let centre = canvas.centre(cell);
    let unit = canvas.unit();
    let radius = unit * (0.55 + 0.65 * eased(progress));
    canvas.disc(centre, radius, |distance, (x, y)| {
        let grain = noise((x * 131 + y * 17).unsigned_abs() as usize);
        let depth = distance / radius;
        match 0.6 * depth + 0.95 * progress + 0.25 * grain {
            _ if depth > 0.75 + 0.35 * grain || depth < 2.0 * progress - 0.9 => (Role::Steel, 0.0),
            ..0.5 => (Role::Spray, 1.0),
            ..0.8 => (Role::Flame, 1.0),
            ..1.1 => (Role::Hit, 1.0),
            ..1.25 => (Role::Hit, 0.6),
            _ => (Role::Steel, 2.0 * (1.0 - progress)),
        }
    });
    for spark in 0..7 {
        let jitter = noise(spark + 7 * cell.column() + 200 * cell.row());
        let reach = unit * (1.3 + jitter) * eased(progress);
        canvas.dot(around(centre, (spark as f32 + jitter) / 7.0, reach), Role::Flame, 1.6 * (1.0 - progress));
    }
}

/// Each known cell of the ship that sank at `struck`, with the progress of its blast. They go off in turn.
pub(super) fn sinking_blasts(
    struck: Cell,
    view: BoardView<'_>,
    progress: f32,
) -> impl Iterator<Item = (Cell, f32)> {
    let hull = view.hulls().into_iter().map(|(_, cells)| cells).find(|cells| cells.contains(struck));
    let hull = hull.unwrap_or(CellSet::from_iter([struck]));
    let steps = move |cell: Cell| cell.row().abs_diff(struck.row()) + cell.column().abs_diff(struck.column());
    let most = hull.iter().map(steps).max().unwrap_or(0).max(1);
    hull.iter().map(move |cell| {
        let delay = (1.0 - BLAST_SHARE) * steps(cell) as f32 / most as f32;
        (cell, (progress - delay) / BLAST_SHARE)
    })
}

/// Paints a rocket that climbs to `cell`, and bursts into stars that droop and fade.
pub(super) fn firework(canvas: &mut Canvas<'_>, cell: Cell, role: Role, progress: f32) {
    const CLIMB: f32 = 0.2;
    let (x, y) = canvas.centre(cell);
    let size = canvas.pixels.height() as f32 / 4.0;
    if progress < CLIMB {
        let head = y + 1.5 * size * (1.0 - progress / CLIMB);
        for tail in 0..4 {
            canvas.dot((x, head + tail as f32), Role::Flame, 1.0 - 0.25 * tail as f32);
        }
        return;
    }
    let age = (progress - CLIMB) / (1.0 - CLIMB);
    let centre = (x, y + 0.4 * size * age * age);
    let fade = (2.2 * (1.0 - age)).min(1.0);
    let stars = 2 * (size as usize / 2).clamp(4, 9);
    for star in 0..stars {
        let turn = star as f32 / stars as f32;
        let reach = size * eased(age) * [1.0, 0.8][star % 2];
        for tail in (1..=(size / 4.0) as usize).rev().map(|tail| tail as f32) {
            canvas.dot(around(centre, turn, (reach - tail).max(0.0)), role, fade * (1.0 - 2.0 * tail / size));
        }
        canvas.dot(around(centre, turn, reach), if age < 0.35 { Role::Spray } else { role }, fade);
    }
}

/// The point `reach` from a centre, `turn` of the way round it.
fn around((x, y): Point, turn: f32, reach: f32) -> Point {
    (x + reach * (TAU * turn).cos(), y + reach * (TAU * turn).sin())
}
