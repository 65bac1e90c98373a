//! How a round ended, in words.

use super::report::unranked;
use crate::engine::{Phase, Play, Round, RoundEnd, Side};
use crate::fair_play::{Fairness, MessageLog, Void};
use crate::narration::campaign::{closing_line, stars_earned};
use crate::narration::game::{accuracy_line, title_of};
use crate::narration::weapons::play_noun;
use crate::session::{Moment, Peer, Seat, Seats, Session, campaign, minutes};
use crate::text::counted;

/// How a round ended: a headline, and a sentence that explains it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub headline: String,
    pub sentence: String,
    pub mood: Mood,
    /// `None` until the whole game is over.
    pub summary: Option<FinalDetails>,
}

impl Verdict {
    /// Rewords it for the moments in which a friend's fleet is still on its way, and its absence means nothing.
    pub(crate) fn mark_as_checking(&mut self, session: &Session) {
        if session.results().is_empty() {
            self.headline = "Game over".into();
        }
        if let Some(FinalDetails { fairness: Some((_, sentence)), .. }) = &mut self.summary {
            *sentence = "Checking the fleet...".into();
        }
    }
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

/// What a [`Verdict`] adds once the whole game is over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FinalDetails {
    pub accuracy: String,
    /// `None` where no seed repeats the game.
    pub seed: Option<u64>,
    pub is_seed_chosen: bool,
    /// Whether a friend on another machine played fair, and the sentence that says so.
    pub fairness: Option<(Fairness, String)>,
    /// A mission's stars, and the sentence that explains them.
    pub stars: Option<(usize, String)>,
    /// Why the game sets no personal best.
    pub unranked: Option<String>,
}

/// How the last round ended, while the game is over or between rounds.
pub(crate) fn verdict(session: &Session) -> Option<Verdict> {
    if !matches!(session.game().phase(), Phase::Over(_) | Phase::BetweenRounds) {
        return None;
    }
    let summary = session.game().is_over().then(|| final_details(session));
    let results = session.results();
    let Some(round) = results.last() else {
        return Some(Verdict {
            headline: "No result".into(),
            sentence: why_no_result(session),
            mood: Mood::Neutral,
            summary,
        });
    };
    Some(match round.winner {
        Some(winner) => Verdict {
            headline: headline(session, round, winner),
            sentence: closing_line(session).map_or_else(|| sentence(session, round, winner), Into::into),
            mood: mood(session, round, winner),
            summary,
        },
        None => Verdict {
            headline: "A draw".into(),
            sentence: "The missiles ran out with the hits level.".into(),
            mood: Mood::Neutral,
            summary,
        },
    })
}

fn final_details(session: &Session) -> FinalDetails {
    let fairness = session.message_log().map(|log| log.fairness().clone());
    FinalDetails {
        accuracy: accuracy_line(session, |side| title_of(session, side)),
        seed: repeatable_seed(session),
        is_seed_chosen: session.meta().seed_chosen,
        fairness: fairness.zip(fairness_line(session)),
        stars: stars_earned(session).map(|sentence| (campaign::stars(session), sentence)),
        unranked: unranked(session),
    }
}

/// The game's seed, unless no seed repeats it: with a friend on another machine, or in the daily challenge.
pub(super) fn repeatable_seed(session: &Session) -> Option<u64> {
    (session.peer().is_none() && session.daily().is_none()).then(|| session.seed())
}

fn headline(session: &Session, round: &Round, winner: Side) -> String {
    // Nobody fires back in a hunt.
    if session.rules().play() == Play::Hunt && round.ending == RoundEnd::Resigned {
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
            format!("{owner} fleet sank in {}.", plays(play_noun(session.rules())))
        }
        (Play::Duel, RoundEnd::OutOfMissiles) => "Out of missiles: more hits win.".into(),
    }
}

/// How long a finished game took, as in `1.5 minutes`.
pub(super) fn final_time(session: &Session) -> String {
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

/// Rates a win by its stars, or else by its level's place in the rules, which list the easiest first.
fn difficulty(session: &Session, round: &Round) -> WinDifficulty {
    if session.is_assisted() || matches!(round.ending, RoundEnd::Resigned | RoundEnd::Forfeit) {
        return WinDifficulty::Easy;
    }
    let rank = match session.mission() {
        Some(_) => Some(campaign::stars(session).saturating_sub(1)),
        None => session.rules().levels().iter().position(|level| Some(level) == session.level()),
    };
    match rank {
        Some(0) => WinDifficulty::Easy,
        Some(1) | None => WinDifficulty::Fair,
        Some(_) => WinDifficulty::Hard,
    }
}

/// Whether the friend played fair, once the game is over. It starts `Verified`, `Unverified` or `Cheating`.
pub(crate) fn fairness_line(session: &Session) -> Option<String> {
    let Peer { name, message_log } = session.peer().filter(|_| session.game().is_over())?;
    Some(match (message_log.fairness(), message_log.void()) {
        (Fairness::Verified, _) => format!("Verified: {name} played fair."),
        (Fairness::Cheating(offence), _) => format!("Cheating: {name} {offence}."),
        (_, Some(Void::ByFriend)) => format!("Unverified: {name}'s program voided the game."),
        (_, Some(Void::RecordsDiffer)) => format!("Unverified: your record of the game and {name}'s differ."),
        (_, Some(Void::Closed)) => "Unverified: you closed the game.".into(),
        (_, _) => format!("Unverified: {name}'s fleet has not been shown."),
    })
}
