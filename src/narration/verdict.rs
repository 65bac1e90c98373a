//! How a round ended, in words.

use super::{accuracy_line, records, title_of};
use crate::analysis::review::Par;
use crate::engine::{Phase, Play, Round, RoundEnd, Side};
use crate::fair_play::{Fairness, MessageLog, Void};
use crate::session::{Moment, Peer, Seat, Seats, Session, minutes};
use crate::text::counted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub headline: String,
    pub sentence: String,
    pub mood: Mood,
    /// Once the whole game is over.
    pub summary: Option<Summary>,
}

/// What the round means to those at the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mood {
    Won(WinDifficulty),
    Lost,
    Neutral,
}

/// How hard a win was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum WinDifficulty {
    Easy,
    Fair,
    Hard,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Summary {
    pub accuracy: String,
    /// `None` where no seed repeats the game: with a friend on another machine, or in the daily challenge.
    pub seed: Option<u64>,
    pub is_seed_chosen: bool,
    /// Whether that friend played fair, and the sentence that says so.
    pub fairness: Option<(Fairness, String)>,
    /// Why the game sets no personal best.
    pub unranked: Option<String>,
}

/// How the last round ended, while the game is over or between rounds.
pub(crate) fn verdict(session: &Session) -> Option<Verdict> {
    if !matches!(session.game().phase(), Phase::Over(_) | Phase::BetweenRounds) {
        return None;
    }
    let (headline, sentence, mood) = match session.results().last().map(|round| (round, round.winner)) {
        Some((round, Some(winner))) => {
            (headline(session, round, winner), sentence(session, round, winner), mood(session, round, winner))
        }
        Some((_, None)) => {
            ("A draw".into(), "The missiles ran out with the hits level.".into(), Mood::Neutral)
        }
        None => ("No result".into(), why_no_result(session), Mood::Neutral),
    };
    let summary = session.game().is_over().then(|| Summary {
        accuracy: accuracy_line(session, |side| title_of(session, side)),
        seed: (session.peer().is_none() && session.daily().is_none()).then(|| session.seed()),
        is_seed_chosen: session.meta().seed_chosen,
        fairness: session
            .message_log()
            .map(|message_log| message_log.fairness().clone())
            .zip(fairness_line(session)),
        unranked: records::unranked(session),
    });
    Some(Verdict { headline, sentence, mood, summary })
}

/// The result in one line, for a player who has left before it could be shown.
pub(crate) fn result_line(session: &Session) -> Option<String> {
    let Verdict { headline, sentence, .. } = verdict(session)?;
    let stop = if headline.ends_with('!') { "" } else { "." };
    Some(format!("{headline}{stop} {sentence}"))
}

fn headline(session: &Session, round: &Round, winner: Side) -> String {
    // Nobody fires back in a hunt.
    if (session.rules().play(), round.ending) == (Play::Hunt, RoundEnd::Resigned) {
        return "You gave up".into();
    }
    match (session.seats(), winner) {
        (Seats::Solo | Seats::Remote(_), Side::Player) => "You Won!".into(),
        (Seats::Remote(_), Side::Opponent) => "You lost".into(),
        (Seats::Solo, Side::Opponent) => match title_of(session, winner) {
            title if title == session.name_of(winner) => "The computer wins".into(),
            rank => format!("{rank} wins"),
        },
        _ => format!("{} Won!", session.name_of(winner)),
    }
}

fn sentence(session: &Session, round: &Round, winner: Side) -> String {
    let plays = |noun: &str| counted(round.plays[winner], noun);
    match (session.rules().play(), round.ending) {
        (_, RoundEnd::Forfeit) => "You win by forfeit.".into(),
        (_, RoundEnd::Resigned) if session.seats().opponent() == Seat::Bot => {
            format!("{} forfeited.", session.name_of(winner.other()))
        }
        (Play::Hunt, RoundEnd::Resigned) => {
            let hits = session.game().chart(Side::Player).hits().len();
            format!(
                "You hit {hits} of {} in {}.",
                counted(session.rules().fleet_area(), "cell"),
                counted(round.plays[Side::Player], "play")
            )
        }
        (_, RoundEnd::Resigned) => format!("{} resigned.", session.name_of(winner.other())),
        (Play::Hunt, RoundEnd::FleetSunk) => {
            let ships = if session.rules().ship_count() == 1 { "the ship" } else { "every ship" };
            format!("You sank {ships} in {} and {}.", plays("play"), final_time(session))
        }
        (Play::Hunt, RoundEnd::OutOfMissiles) => "You are out of missiles.".into(),
        (Play::Defend, RoundEnd::FleetSunk) => {
            format!("Congratulations, computer! It solved the board in {}.", plays("move"))
        }
        (Play::Defend, RoundEnd::OutOfMissiles) => {
            "The computer is out of missiles, and your fleet survives.".into()
        }
        (Play::Duel, RoundEnd::FleetSunk) => {
            let owner = match (session.seats(), winner) {
                (Seats::Solo, Side::Player) => "The enemy".into(),
                (Seats::Solo | Seats::Remote(_), Side::Opponent) => "Your".into(),
                _ => format!("{}'s", session.name_of(winner.other())),
            };
            format!("{owner} fleet sank in {}.", plays("shot"))
        }
        (Play::Duel, RoundEnd::OutOfMissiles) => "Out of missiles: more hits win.".into(),
    }
}

/// How long a finished game took, as in `1.5 minutes`.
pub(crate) fn final_time(session: &Session) -> String {
    // The clock stopped with the game, so any moment will do.
    format!("{} minutes", minutes(session.clock().elapsed(Moment::default())))
}

fn why_no_result(session: &Session) -> String {
    let name = session.name_of(Side::Opponent);
    match session.message_log().and_then(MessageLog::void) {
        Some(Void::RecordsDiffer) => {
            "One of you went back to a backup, or a program changed the game.".into()
        }
        Some(_) => "The game is void.".into(),
        None => format!("It counts only once {name}'s fleet is shown and verified."),
    }
}

fn mood(session: &Session, round: &Round, winner: Side) -> Mood {
    let is_person = |side: Side| session.seats().at(side) == Seat::Person;
    if is_person(winner) {
        Mood::Won(difficulty(session, round))
    } else if is_person(winner.other()) {
        Mood::Lost
    } else {
        Mood::Neutral
    }
}

/// Levels are listed from the easiest.
fn difficulty(session: &Session, round: &Round) -> WinDifficulty {
    if session.is_assisted() || matches!(round.ending, RoundEnd::Resigned | RoundEnd::Forfeit) {
        return WinDifficulty::Easy;
    }
    match session.rules().levels().iter().position(|level| Some(level) == session.level()) {
        Some(0) => WinDifficulty::Easy,
        Some(1) | None => WinDifficulty::Fair,
        Some(_) => WinDifficulty::Hard,
    }
}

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

/// Whether the friend played fair, once the game is over. It starts `Verified`, `Unverified` or `Cheating`.
pub(crate) fn fairness_line(session: &Session) -> Option<String> {
    let Peer { name, message_log } = session.peer().filter(|_| session.game().is_over())?;
    Some(match (message_log.fairness(), message_log.void()) {
        (Fairness::Verified, _) => format!("Verified: {name} played fair."),
        (Fairness::Cheating(deed), _) => format!("Cheating: {name} {deed}."),
        (_, Some(Void::ByFriend)) => format!("Unverified: {name}'s program voided the game."),
        (_, Some(Void::RecordsDiffer)) => format!("Unverified: your record of the game and {name}'s differ."),
        (_, Some(Void::Closed)) => "Unverified: you closed the game.".into(),
        (_, _) => format!("Unverified: {name}'s fleet has not been shown."),
    })
}
