//! Four ships that overlap in a ring, as the sides of a rectangle.
//!
//! The rest of the formula takes away one too many for each such arrangement, so they are added back.

use super::lanes::Lanes;
use super::planes::{Plane, Planes};
use super::{AXES, MAX_SHIPS};

/// Adds to the layouts of each placement the rectangles that it is a side of.
#[inline(always)]
pub(super) fn add_all(planes: &mut Planes, lengths: &[usize; MAX_SHIPS]) {
    for (ship, length) in lengths.iter().copied().enumerate() {
        for axis in AXES {
            solve_spans(planes, ship, axis, length);
        }
    }
    for (ship, length) in lengths.iter().copied().enumerate() {
        for axis in AXES {
            for width in 1..length {
                add_rectangles(planes, ship, axis, width, lengths);
            }
        }
    }
}

/// Fills in the [`Plane::Spans`] of `ship` along `axis`, for every reach.
#[inline(always)]
fn solve_spans(planes: &mut Planes, ship: usize, axis: usize, length: usize) {
    let starts = planes.at(Plane::Weight { ship, axis, others: 0 });
    let step = planes.steps[axis];
    for reach in 1..length {
        let slack = length - 1 - reach;
        for block in planes.blocks() {
            let spans = planes.strided_sum(starts + block - slack * step, step, slack + 1);
            planes.store(planes.at(Plane::Spans { ship, axis, reach }) + block, spans);
        }
    }
}

/// Adds to each placement of `ship` the rectangles in which it forms the side of this `width`.
#[inline(always)]
fn add_rectangles(planes: &mut Planes, ship: usize, axis: usize, width: usize, lengths: &[usize; MAX_SHIPS]) {
    let along = planes.steps[axis];
    let across = planes.steps[1 - axis];
    let rectangles = planes.at(Plane::Rectangles);
    for block in planes.blocks() {
        let mut sum = Lanes::ZERO;
        // Exclusive or with 1, 2 and 3 numbers the other ships, and each takes a turn on the facing side.
        for [facing, one, other] in [[1, 2, 3], [2, 3, 1], [3, 1, 2]] {
            let [facing, one, other] = [ship ^ facing, ship ^ one, ship ^ other];
            if width >= lengths[facing] {
                continue;
            }
            let facing = planes.at(Plane::Spans { ship: facing, axis, reach: width }) + block;
            for reach in 1..lengths[one].min(lengths[other]) {
                let one = planes.at(Plane::Spans { ship: one, axis: 1 - axis, reach }) + block;
                let other = planes.at(Plane::Spans { ship: other, axis: 1 - axis, reach }) + block;
                let height = reach * across;
                let width = width * along;
                sum = sum + planes.load(facing + height) * side_pairs(planes, one, other, width);
                sum = sum
                    + planes.load(facing - height) * side_pairs(planes, one - height, other - height, width);
            }
        }
        planes.store(rectangles + block, sum);
    }
    let starts = planes.at(Plane::Weight { ship, axis, others: 0 });
    let layouts = planes.at(Plane::Layouts { ship, axis });
    for block in planes.blocks() {
        let sides = planes.strided_sum(rectangles + block, along, lengths[ship] - width);
        planes.store(layouts + block, planes.load(layouts + block) + sides * planes.load(starts + block));
    }
}

/// The ways for two ships to span two lines that are `apart`, either way round.
#[inline(always)]
fn side_pairs(planes: &Planes, one: usize, other: usize, apart: usize) -> Lanes {
    planes.load(one) * planes.load(other + apart) + planes.load(other) * planes.load(one + apart)
}
