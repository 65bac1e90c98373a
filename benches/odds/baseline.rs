//! The method to beat, after Broadside: loop over three ships of the classic fleet, and count the last two
//! with bitboard popcounts as all pairs minus overlapping pairs.

use multiversion::multiversion;

/// A cell is bit `row * STRIDE + column`.
pub const STRIDE: usize = 11;
const BITS: usize = 10 * STRIDE;

/// The layouts of the classic fleet in some water.
pub struct Count {
    pub layouts: u64,
    /// Those with a ship on each bit.
    pub by_cell: [u64; BITS],
}

pub fn count(water: u128) -> Count {
    let mut count = Count { layouts: 0, by_cell: [0; BITS] };
    // A pass gives the odds of the ships that it loops over, so two are needed.
    pass::<3, 3>(water, [5, 4, 2], &mut count);
    pass::<4, 2>(water, [5, 3, 3], &mut count);
    count
}

#[multiversion(targets("x86_64+avx512f+bmi1+bmi2+popcnt", "x86_64+avx2+bmi1+bmi2+popcnt"))]
fn pass<const X: usize, const Y: usize>(water: u128, lengths: [usize; 3], count: &mut Count) {
    let ships = lengths.map(|length| placements(water, length));
    let [mut by_first, mut by_second, mut by_third] = ships.each_ref().map(|ship| vec![0; ship.len()]);
    let twins = lengths[1] == lengths[2];
    for (first, by_first) in ships[0].iter().zip(&mut by_first) {
        for (index, (second, by_second)) in ships[1].iter().zip(&mut by_second).enumerate() {
            if first & second != 0 {
                continue;
            }
            let rest = water & !(first | second);
            let from = if twins { index + 1 } else { 0 };
            let mut sum = 0;
            for (third, by_third) in ships[2][from..].iter().zip(&mut by_third[from..]) {
                if third & !rest == 0 {
                    let layouts = u64::from(pairs::<X, Y>(rest ^ third)) << u32::from(twins);
                    *by_third += layouts;
                    sum += layouts;
                }
            }
            *by_second += sum;
            *by_first += sum;
        }
    }
    count.layouts = by_first.iter().sum();
    // Both passes loop over the carrier, which must be added only once.
    for (ship, layouts) in ships.iter().zip([by_first, by_second, by_third]).skip(twins.into()) {
        for (cells, layouts) in ship.iter().zip(layouts) {
            for (bit, sum) in count.by_cell.iter_mut().enumerate() {
                *sum += (cells >> bit & 1) as u64 * layouts;
            }
        }
    }
}

fn placements(water: u128, length: usize) -> Vec<u128> {
    let along = |step| {
        let (ship, starts) =
            ((0..length).map(|cell| 1_u128 << (cell * step)).sum::<u128>(), starts(water, length, step));
        (0..BITS).filter(move |bit| starts >> bit & 1 == 1).map(move |bit| ship << bit)
    };
    [1, STRIDE].into_iter().flat_map(along).collect()
}

#[inline(always)]
fn starts(water: u128, length: usize, step: usize) -> u128 {
    (1..length).fold(water, |starts, cell| starts & water >> (cell * step))
}

#[inline(always)]
fn pairs<const X: usize, const Y: usize>(water: u128) -> u32 {
    let (x_across, x_down) = (starts(water, X, 1), starts(water, X, STRIDE));
    let (y_across, y_down) = (starts(water, Y, 1), starts(water, Y, STRIDE));
    let all = (x_across.count_ones() + x_down.count_ones()) * (y_across.count_ones() + y_down.count_ones());
    let crossing = overlaps::<X, 1, Y, STRIDE>(x_across, y_down);
    let crossing_back = if X == Y { crossing } else { overlaps::<X, STRIDE, Y, 1>(x_down, y_across) };
    let in_line =
        overlaps::<X, 1, Y, 1>(x_across, y_across) + overlaps::<X, STRIDE, Y, STRIDE>(x_down, y_down);
    all - crossing - crossing_back - in_line
}

#[inline(always)]
fn overlaps<const X: usize, const X_STEP: usize, const Y: usize, const Y_STEP: usize>(
    x: u128,
    y: u128,
) -> u32 {
    let mut overlaps = 0;
    for i in 0..X {
        for j in 0..Y {
            // Ships in line are counted at the first cell that they share.
            if X_STEP != Y_STEP || i == 0 || j == 0 {
                let (ahead, behind) = (i * X_STEP, j * Y_STEP);
                let moved = if ahead < behind { y << (behind - ahead) } else { y >> (ahead - behind) };
                overlaps += (x & moved).count_ones();
            }
        }
    }
    overlaps
}
