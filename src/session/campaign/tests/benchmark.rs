//! The table in `docs/campaign.md`, by which the missions' missiles and targets are set.

use crate::engine::{CellSet, Play, Skill};
use crate::session::campaign::testing::{attempt, random_fleet};
use crate::session::campaign::{Mission, stars};

const ATTEMPTS: u64 = 1000;
/// The seeds from here on were not used in setting the numbers.
const FIRST_SEED: u64 = 1_000_000;
/// A well hidden fleet is the best of this many random ones, each judged on as many attempts.
const CANDIDATES: u64 = 60;

/// The percentages of attempts that earn at least one, two and three stars.
fn shares(mission: &Mission, skill: Skill, fleet: Option<&[CellSet]>) -> [f64; 3] {
    let seeds = FIRST_SEED..FIRST_SEED + ATTEMPTS;
    let earned: Vec<usize> = seeds.map(|seed| stars(&attempt(mission, seed, skill, fleet))).collect();
    [1, 2, 3]
        .map(|least| 100.0 * earned.iter().filter(|&&stars| stars >= least).count() as f64 / ATTEMPTS as f64)
}

fn well_hidden(mission: &Mission) -> Vec<CellSet> {
    let total_stars = |fleet: &Vec<CellSet>| -> usize {
        (0..CANDIDATES).map(|seed| stars(&attempt(mission, seed, Skill::Cadet, Some(fleet)))).sum()
    };
    (0..CANDIDATES).map(|seed| random_fleet(mission, seed)).max_by_key(total_stars).unwrap()
}

#[test]
#[ignore = "a benchmark, which takes minutes"]
fn the_missions_meet_their_targets() {
    let mut table = Vec::new();
    for mission in Mission::all() {
        let row = if mission.rules.play() == Play::Defend {
            let hidden = shares(mission, Skill::Cadet, Some(&well_hidden(mission)));
            [shares(mission, Skill::Cadet, None), hidden, hidden]
        } else {
            [Skill::Cadet, Skill::Captain, Skill::Admiral].map(|skill| shares(mission, skill, None))
        };
        let cells = row.map(|[one, two, three]| format!("{one:.0} / {two:.0} / {three:.0}"));
        println!("| {}. {} | {} |", mission.number(), mission.rules.title(), cells.join(" | "));
        table.push(row);
    }
    let captain_wins: Vec<f64> = table.iter().map(|[_, captain, _]| captain[0]).collect();
    let chapters: Vec<f64> =
        captain_wins.chunks(4).map(|chapter| chapter.iter().sum::<f64>() / 4.0).collect();
    println!("The Captain wins {chapters:.0?} % by chapter");
    assert!(captain_wins[0] >= 90.0);
    assert!((20.0..30.0).contains(&captain_wins[11]));
    assert!(chapters.is_sorted_by(|earlier, later| earlier > later));
    assert!(table.iter().all(|[.., admiral]| (15.0..=40.0).contains(&admiral[2])));
    for (mission, [random, better, _]) in Mission::all().iter().zip(table) {
        if mission.rules.play() == Play::Defend {
            assert!(random[0] + 10.0 < better[0], "hiding well must pay in mission {}", mission.number());
        } else {
            assert!(mission.number() <= 4 || random[0] < 10.0, "mission {}", mission.number());
        }
    }
}
