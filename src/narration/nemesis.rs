//! What Nemesis knows of the player, and what it used in a game.

use crate::analysis::profile::{Habit, Profile};
use crate::computer::nemesis::Recollection;

/// The board in thirds, by row and then by column.
const REGIONS: [[&str; 3]; 3] = [
    ["at the top left", "at the top", "at the top right"],
    ["on the left", "in the middle", "on the right"],
    ["at the bottom left", "at the bottom", "at the bottom right"],
];

pub(crate) fn recollection(recollection: Recollection) -> String {
    match recollection {
        Recollection::SameFleet { games_ago } => {
            let when = match games_ago {
                1 => "last game".into(),
                2 => "two games ago".into(),
                _ => format!("{games_ago} games ago"),
            };
            format!("You hid here {when}, and Nemesis remembered.")
        }
        Recollection::TurnedFleet => "Nemesis expected your last fleet, flipped or turned.".into(),
        Recollection::SimilarFleet { shared_cells } => {
            format!("Nemesis knew {shared_cells} of these cells from your last fleet.")
        }
        Recollection::Habits { games: 1 } => "Nemesis went by how you played your last game.".into(),
        Recollection::Habits { games } => format!("Nemesis went by your habits over {games} games."),
    }
}

/// `You hide most at the top left, and fire soonest in the middle.`
pub(crate) fn portrait(profile: &Profile) -> String {
    match [Habit::Hiding, Habit::FiringEarly].map(|habit| hottest_region(profile, habit)) {
        [Some(hiding), Some(firing)] => format!("You hide most {hiding}, and fire soonest {firing}."),
        [Some(hiding), None] => format!("You hide most {hiding}."),
        [None, Some(firing)] => format!("You fire soonest {firing}."),
        [None, None] => "Nemesis has seen no habit of yours yet.".into(),
    }
}

/// The region with the highest mean heat. `None` if the whole map is cold.
fn hottest_region(profile: &Profile, habit: Habit) -> Option<&'static str> {
    let size = profile.size;
    // A cell goes by its centre, so that opposite thirds are alike.
    let third = |place: usize, length: usize| 3 * (2 * place + 1) / (2 * length);
    let mean_heat = |region: &str| {
        let heats: Vec<f64> = (size.cells())
            .filter(|cell| {
                REGIONS[third(cell.row(), size.rows())][third(cell.column(), size.columns())] == region
            })
            .map(|cell| profile.heat(habit, cell))
            .collect();
        heats.iter().sum::<f64>() / heats.len().max(1) as f64
    };
    let regions = REGIONS.into_iter().flatten().map(|region| (region, mean_heat(region)));
    regions.filter(|&(_, heat)| heat > 0.0).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(region, _)| region)
}
