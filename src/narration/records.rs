//! Records, and the stored games in a list.

use super::{campaign, daily};
use crate::analysis::{Category, Discard, GameSummary, Record};
use crate::engine::{Action, Rematch, Rules, Side};
use crate::session::daily::Attempt;
use crate::session::{Seat, minutes};
use crate::text::counted;

pub(crate) const DOES_NOT_COUNT: &str = "No shot has been fired, so this game does not count.";
/// Stands for a figure that a record does not have.
pub(crate) const NO_FIGURE: &str = "-";

/// A category's name, as in `Classic, Admiral, with key or tips`.
pub(crate) fn label(category: &Category) -> String {
    let house_rules = category.is_house_rules();
    let mut parts = vec![category.rules.title().to_owned()];
    if house_rules && Rules::built_in(category.rules.name()).is_some() {
        parts.push("house rules".into());
    }
    if house_rules || category.rules.sizes().len() > 1 {
        parts.push(category.size.to_string());
    }
    if let Some(level) = &category.level {
        parts.push(level.title.clone());
    }
    if category.is_two_players() {
        parts.push("two players".into());
    }
    if category.opponent == Seat::Peer {
        parts.push("over the network".into());
    }
    if category.daily == Some(Attempt::Late) {
        parts.push("practice".into());
    }
    if category.assisted {
        parts.push("with key or tips".into());
    }
    parts.join(", ")
}

/// A stored game's line in a list: its category, or its date or its players if it has them.
pub(crate) fn title(game: &GameSummary) -> String {
    let GameSummary { category, names, .. } = game;
    if let Some(number) = category.mission {
        return campaign::heading(&category.rules, number);
    }
    let rules = category.rules.title();
    let winner = game.rounds.last().and_then(|round| round.winner).filter(|_| game.finished);
    match (category.opponent, winner) {
        (Seat::Computer, _) => game.daily.map_or_else(|| label(category), daily::heading),
        (Seat::Peer, _) => {
            let level = category.level.as_ref().map(|level| format!(", {}", level.title));
            format!("{rules}{}, against {}", level.unwrap_or_default(), names[Side::Opponent])
        }
        (_, Some(winner)) => format!("{rules}, {} won", names[winner]),
        (_, None) => format!("{rules}, {} and {}", names[Side::Player], names[Side::Opponent]),
    }
}

/// How a finished game came out. Where there may be several rounds each counts, as it does in the records.
pub(crate) fn result(game: &GameSummary) -> String {
    let rounds_won = |side| game.rounds.iter().filter(|round| round.winner == Some(side)).count();
    let Some(last_round) = game.rounds.last().filter(|_| game.finished) else { return String::new() };
    match last_round.winner {
        // The title names the winner.
        Some(_) if game.category.opponent.names_both_sides() => String::new(),
        _ if game.category.rules.rematch() == Rematch::SameBoard => {
            format!("won {}, lost {}", rounds_won(Side::Player), rounds_won(Side::Opponent))
        }
        _ if game.stars > 0 => counted(game.stars, "star"),
        None => "drawn".into(),
        Some(Side::Player) => "won".into(),
        Some(Side::Opponent) => "lost".into(),
    }
}

/// The best plays, the mean plays and the best time, each with a dash if there is none.
pub(crate) fn best_mean_and_time(record: &Record) -> [String; 3] {
    let texts = [
        record.best_plays.map(|plays| plays.to_string()),
        record.mean_plays().map(|mean| format!("{mean:.1}")),
        record.best_time.map(|time| format!("{} min", minutes(time))),
    ];
    texts.map(|text| text.unwrap_or_else(|| NO_FIGURE.into()))
}

/// Each figure with its label, as both front ends show them. `all` holds this record among the others.
pub(crate) fn figures(record: &Record, all: &[Record]) -> Vec<(&'static str, String)> {
    let [best, mean, time] = best_mean_and_time(record);
    let mut figures = vec![(if record.is_defence() { "Rounds" } else { "Games" }, record.games.to_string())];
    if record.category.is_two_players() {
        figures.extend([
            ("Player 1 wins", record.wins.to_string()),
            ("Player 2 wins", record.losses.to_string()),
        ]);
    } else {
        figures.push(("Wins", record.wins.to_string()));
        if record.category.has_streak() {
            figures.push(("Streak", format!("{} (best {})", record.streak, record.best_streak)));
        }
    }
    if record.is_defence() {
        figures.extend([("Most moves", best), ("Mean moves", mean), ("Lifetime score", score(&[record]))]);
        if let Some(total) = score_of_all_levels(record, all) {
            figures.push(("All levels", total));
        }
    } else {
        figures.extend([("Best plays", best), ("Mean plays", mean), ("Best time", time)]);
    }
    figures
}

/// The total score of several records under the same rules. Only the last of them gives it.
fn score_of_all_levels(record: &Record, all: &[Record]) -> Option<String> {
    let levels: Vec<&Record> =
        all.iter().filter(|other| other.category.has_rules(&record.category.rules)).collect();
    match levels[..] {
        [_, .., last] if last.category == record.category => Some(score(&levels)),
        _ => None,
    }
}

fn score(records: &[&Record]) -> String {
    let wins: usize = records.iter().map(|record| record.wins).sum();
    let losses: usize = records.iter().map(|record| record.losses).sum();
    format!("You {wins}, Computer {losses}")
}

/// What discarding `game` will cost, for the question that asks whether to.
pub(crate) fn cost_of_discarding(game: &GameSummary) -> String {
    match game.discard {
        Discard::Delete => DOES_NOT_COUNT.into(),
        Discard::Concede(Action::Resign(loser)) if game.category.is_two_players() => {
            format!("This game counts as a loss for {}.", game.names[loser])
        }
        Discard::Concede(Action::Resign(_)) => "This game counts as a loss.".into(),
        Discard::Concede(_) => "The rounds so far are kept, and the game ends.".into(),
        Discard::GiveUpDaily(_) => "It counts as given up, and there is no second attempt.".into(),
        Discard::FileDecided => "Its result is kept, and your friend can no longer rejoin it.".into(),
        Discard::CloseUndecided => "It ends with no result, and your friend can no longer rejoin it.".into(),
    }
}
