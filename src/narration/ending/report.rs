//! The parts of a [`GameReport`](crate::live::GameReport) in words: par, records, and what Nemesis used.

use crate::analysis::review::Par;
use crate::analysis::{NewBest, Promotion, UnrankedReason};
use crate::computer::nemesis::HabitSummary;
use crate::session::Session;
use crate::text::counted;

/// Par as it is shared, and as scripts read it: `Par 44, you -3`, or par alone if the fleet was not sunk.
pub(crate) fn par(Par { shots, margin }: Par) -> String {
    match margin {
        None => format!("Par {shots}"),
        Some(0) => format!("Par {shots}, you level"),
        Some(margin) => format!("Par {shots}, you {margin:+}"),
    }
}

/// Par as a sentence that explains it.
pub(crate) fn par_in_words(Par { shots, margin }: Par) -> String {
    match margin {
        None => format!("Par {shots}: the Admiral's average on this fleet."),
        Some(0) => format!("Par {shots}: you matched the Admiral's average."),
        Some(margin) => {
            let gap = counted(margin.unsigned_abs(), "shot");
            let way = if margin < 0 { "under" } else { "over" };
            format!("Par {shots}: you were {gap} {way} the Admiral's average.")
        }
    }
}

/// The announcement of a personal best.
pub(crate) fn new_best(best: NewBest) -> String {
    match best {
        // The fleet sank, so this is no time to cheer.
        NewBest::Lasted(moves) => format!("Your longest stand: {}.", counted(moves, "move")),
        NewBest::Plays(plays) => format!("New best: {}!", counted(plays, "play")),
        NewBest::Time => "New best time!".into(),
    }
}

/// The offer of the next level. A front end adds how to take it up.
pub(crate) fn promotion(Promotion { wins, level }: &Promotion) -> String {
    format!("{wins} wins in a row. The next level is {}", level.title)
}

/// Why a game sets no personal best.
pub(crate) fn unranked(session: &Session) -> Option<String> {
    let cause = match UnrankedReason::of(session)? {
        // A mission sets none anyway, and its stars tell what it has cost.
        _ if session.mission().is_some() => return None,
        UnrankedReason::Retry => return Some("Practice: not saved or counted".into()),
        UnrankedReason::Assisted if session.game().is_key_granted() => "Used the key",
        UnrankedReason::Assisted => "Used the heat map or a tip",
        UnrankedReason::ChosenSeed => "Chosen seed",
        UnrankedReason::PastDate => "Past date",
        UnrankedReason::MarksCleared => "Marks cleared",
    };
    Some(format!("{cause}: no personal bests"))
}

/// What Nemesis used of the player's habits in this game.
pub(crate) fn habit_summary(habit_summary: HabitSummary) -> String {
    match habit_summary {
        HabitSummary::SameFleet { games_ago } => {
            let when = match games_ago {
                1 => "last game".into(),
                2 => "two games ago".into(),
                _ => format!("{games_ago} games ago"),
            };
            format!("You hid here {when}, and Nemesis remembered.")
        }
        HabitSummary::TurnedFleet => "Nemesis expected your last fleet, flipped or turned.".into(),
        HabitSummary::SimilarFleet { shared_cells } => {
            format!("Nemesis knew {shared_cells} of these cells from your last fleet.")
        }
        HabitSummary::Habits { games: 1 } => "Nemesis went by how you played your last game.".into(),
        HabitSummary::Habits { games } => format!("Nemesis went by your habits over {games} games."),
    }
}
