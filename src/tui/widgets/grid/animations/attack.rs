//! When each part of a weapon's attack happens. Nothing before a cell is struck depends on that cell's answer.

use std::time::Duration;

use super::weapons::WeaponPart;
use super::{Animation, AnimationKind, Animations};
use crate::engine::{BoardView, Cell, CellSet, Chart, Heading, Order, Pattern, Shot, Side};

/// How many cells beyond the board a plane starts and ends.
const PLANE_MARGIN: usize = 2;
/// The steps that a bomb or a shell takes to fall.
const FALL: f32 = 3.0;
/// The steps from one shell to the next, unless they would take more than [`LONGEST_BARRAGE`] in all.
const SHELL_GAP: f32 = 1.5;
const LONGEST_BARRAGE: f32 = 20.0;
/// The steps for which a wake lasts.
const WAKE: f32 = 6.0;

/// The answers of a weapon that is under way. They come on view one by one, ahead of the rest of the screen.
#[derive(Clone, Debug)]
pub(super) struct Attack {
    owner: Side,
    /// The chart with the cells that have been struck so far.
    chart: Chart,
    struck: CellSet,
    /// The shots to come and their times, with the next one last.
    coming: Vec<(Duration, Shot)>,
}

impl Attack {
    pub(super) fn next_strike(&self) -> Option<Duration> {
        self.coming.last().map(|&(time, _)| time)
    }
}

/// A part of a weapon's effect at a cell, with its start and its length in steps.
type Cue = (WeaponPart, Cell, f32, f32);

impl Animations {
    /// Adds the effect of `order`, which makes `shots` at the board of `owner`, whose chart was `chart`. `step` is
    /// the time in which a plane or a torpedo crosses a cell. Returns the time until the last shot strikes.
    pub(in crate::tui) fn launch_weapon(
        &mut self,
        owner: Side,
        order: Order,
        shots: &[Shot],
        chart: &Chart,
        now: Duration,
        step: Duration,
    ) -> Duration {
        let path = order.path(chart);
        let targets = order.targets(chart).unwrap_or_default();
        let cues = match (&chart.rules().weapon(order.weapon).pattern, straight_heading(&path)) {
            (Pattern::Run, _) => torpedo(&path, order.heading, shots),
            (Pattern::Shape(_), Some(heading)) => plane(&targets, heading, chart),
            (Pattern::Shape(_), None) => shells(&targets),
        };
        let mut coming = Vec::new();
        for (part, cell, start, length) in cues {
            let kind = AnimationKind::Weapon(part);
            let end = now + step.mul_f32(start + length);
            let start = now + step.mul_f32(start);
            self.running.push(Animation { owner, cell, kind, start, length: end - start });
            let shot = shots.iter().find(|shot| part.strikes() && shot.cell == cell);
            coming.extend(shot.map(|&shot| (end, shot)));
        }
        coming.reverse();
        let last_strike = coming.first().map_or(now, |&(time, _)| time);
        self.attack = Some(Attack { owner, chart: chart.clone(), struck: CellSet::EMPTY, coming });
        last_strike - now
    }

    /// Reveals each cell that a weapon has struck by `now`, and starts its impact.
    pub(in crate::tui) fn strike(&mut self, now: Duration) {
        let Some(mut attack) = self.attack.take() else { return };
        while let Some((time, shot)) = attack.coming.pop_if(|(time, _)| *time <= now) {
            let accepted = attack.chart.record(shot.cell, shot.answer);
            debug_assert!(accepted.is_ok(), "the game has accepted the same shots");
            attack.struck.insert(shot.cell);
            self.add_impact(attack.owner, shot, time);
        }
        self.attack = Some(attack);
    }

    /// Stops revealing a weapon's answers, for when all are on view. Returns the cells that have had their impacts.
    pub(in crate::tui) fn end_attack(&mut self) -> CellSet {
        self.attack.take().map_or(CellSet::EMPTY, |attack| attack.struck)
    }

    /// `board`, which is that of `owner`, with the cells that a weapon under way has struck.
    pub(in crate::tui) fn revealed<'a>(&'a self, owner: Side, board: BoardView<'a>) -> BoardView<'a> {
        let attack = self.attack.as_ref().filter(|attack| attack.owner == owner);
        attack.map_or(board, |attack| board.with_chart(&attack.chart))
    }
}

/// The way that `cells` lie, if they are several in one line. It follows reading order, as their answers do.
fn straight_heading(cells: &[Cell]) -> Option<Heading> {
    match cells {
        [] | [_] => None,
        [first, ..] if cells.iter().all(|cell| cell.row() == first.row()) => Some(Heading::Right),
        [first, ..] if cells.iter().all(|cell| cell.column() == first.column()) => Some(Heading::Down),
        _ => None,
    }
}

/// A torpedo is a separate animation for each cell that it enters, so none knows how far it will run.
fn torpedo(path: &[Cell], heading: Heading, shots: &[Shot]) -> Vec<Cue> {
    let mut cues = Vec::new();
    for (index, &cell) in path.iter().enumerate() {
        let start = 1.5 * index as f32;
        cues.push((WeaponPart::Torpedo(heading), cell, start, 1.5));
        cues.push((WeaponPart::Wake(heading), cell, start + 1.5, WAKE));
        if shots.iter().any(|shot| shot.cell == cell && shot.answer.is_hit()) {
            break;
        }
    }
    cues
}

fn plane(targets: &[Cell], heading: Heading, chart: &Chart) -> Vec<Cue> {
    let along = |cell: Cell| PLANE_MARGIN + if heading.is_along_row() { cell.column() } else { cell.row() };
    let across = if heading.is_along_row() { chart.size().columns() } else { chart.size().rows() };
    let distance = (across + 2 * PLANE_MARGIN) as f32;
    let bomb = |&cell: &Cell| (WeaponPart::Bomb(heading), cell, along(cell) as f32 - 1.0, FALL);
    let plane = |&cell: &Cell| {
        (WeaponPart::Plane { heading, run_up: along(cell) as f32, distance }, cell, 0.0, distance)
    };
    targets.iter().map(bomb).chain(targets.first().map(plane)).collect()
}

fn shells(targets: &[Cell]) -> Vec<Cue> {
    let gap = SHELL_GAP.min(LONGEST_BARRAGE / targets.len() as f32);
    let shell = |(index, &cell): (usize, &Cell)| (WeaponPart::Shell, cell, gap * index as f32, FALL + 1.0);
    targets.iter().enumerate().map(shell).collect()
}
