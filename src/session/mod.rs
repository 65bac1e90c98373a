//! A game being played: who sits where, the clock, the score and what it adds to the records.
//!
//! A front end asks a [`Session`] whom it waits on, shows that, and passes input back, so neither holds a
//! rule. Time comes in as a [`Moment`].

mod aids;
mod assist;
mod briefing;
mod choices;
mod clock;
pub(crate) mod daily;
pub(crate) mod nemesis;
mod peer;
mod records;
mod replay;
pub(crate) mod reports;
mod retry;
pub(crate) mod review;
mod scene;
mod seats;
pub(crate) mod trial;
mod verdict;
mod waiting;
mod wording;

use std::collections::BTreeSet;
use std::time::Duration;

pub(crate) use self::aids::Aid;
pub(crate) use self::assist::{Assistant, Reply};
pub(crate) use self::briefing::{briefing, level_blurb, outline};
pub(crate) use self::choices::{Choices, Question, Seed};
pub(crate) use self::clock::{Clock, Moment, minutes};
use self::daily::Daily;
pub(crate) use self::peer::{Peer, PeerStep};
pub(crate) use self::records::histogram::bins;
pub(crate) use self::records::{Category, Digest, Honours, Outcome, Promotion, Record, tally};
pub(crate) use self::replay::Replay;
use self::retry::Origin;
pub(crate) use self::scene::{Guarantee, Missiles, Scene, Sight};
pub(crate) use self::seats::{Names, Seat, Seats, Secrecy};
pub(crate) use self::verdict::{Feat, Mood, Summary, Verdict};
pub(crate) use self::waiting::{Aim, AutomaticMove, Step, Waiting};
pub(crate) use self::wording::report;
use crate::computer::nemesis::Dossier;
use crate::engine::{Action, BySide, Draft, Event, Game, Level, Phase, Play, Refusal, Rules, Setup, Side};

/// The facts of a session that lie outside its game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Facts {
    pub seats: Seats,
    /// Whether someone picked the seed, and so may know the fleets.
    pub seed_chosen: bool,
    pub daily: Option<Daily>,
    /// The aids used during play, apart from the key, which the game itself records.
    pub advice: BTreeSet<Aid>,
    /// What Nemesis knows of the player: from the battle's start to its end, when nothing needs it any more.
    pub dossier: Option<Dossier>,
    /// Rounds won in the games that this one is a rematch of.
    pub earlier_score: BySide<u32>,
    pub started_unix_ms: u64,
    pub ended_unix_ms: Option<u64>,
}

/// Why a front end lets go of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parting {
    /// The player quit, or went to the menu.
    Chosen,
    /// Ctrl-C, a signal or a fault.
    Interrupted,
    /// A script ran out of lines.
    EndOfInput,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Session {
    game: Game,
    facts: Facts,
    clock: Clock,
    origin: Origin,
}

impl Session {
    /// `chosen_at` is when the game was chosen: the clock includes set-up.
    fn start(setup: Setup, seats: Seats, seed_chosen: bool, chosen_at: Moment) -> Self {
        let facts = Facts { seats, seed_chosen, started_unix_ms: chosen_at.unix_ms, ..Facts::default() };
        let mut session = Self::restore(Game::new(setup), facts, Duration::ZERO);
        session.run_clock(chosen_at);
        session
    }

    /// A session with its clock stopped.
    pub(crate) fn restore(game: Game, facts: Facts, elapsed: Duration) -> Self {
        let mut session = Self { game, facts, clock: Clock::stopped_at(elapsed), origin: Origin::NewGame };
        session.hide_computers_fleet();
        session
    }

    /// A new game with the same choices, which carries the score on.
    ///
    /// A chosen seed leads to the same series everywhere. Any other gives way to `fresh`: it has just been
    /// shown, so a seed that followed from it could be looked up.
    pub(crate) fn rematch(&self, fresh: Seed, now: Moment) -> Self {
        let seed = if self.facts.seed_chosen { Seed::following(self.seed()) } else { fresh.value };
        self.successor(seed, now)
    }

    /// The game that takes this one's place when the player starts again. A chosen seed repeats.
    pub(crate) fn restart(&self, fresh: Seed, now: Moment) -> Self {
        let seed = if self.facts.seed_chosen { self.seed() } else { fresh.value };
        self.successor(seed, now)
    }

    fn successor(&self, seed: u64, now: Moment) -> Self {
        if let Some(retry) = self.retry_afresh() {
            return retry;
        }
        let setup = self.game.setup().clone().with_seed(seed);
        let mut next = Self::start(setup, self.seats().clone(), self.facts.seed_chosen, now);
        next.facts.earlier_score = self.score();
        next.origin = Origin::Rematch;
        next
    }

    /// How `side` would finish the game in order to start again. `None` if no shot has been fired, and so
    /// the game can be dropped: after that, starting again must not wipe out a loss.
    pub(crate) fn concession(&self, side: Side) -> Option<Action> {
        match self.game.phase() {
            Phase::BetweenRounds => Some(Action::Leave),
            Phase::Firing(_) if !self.game.log().is_empty() => Some(Action::Resign(side)),
            _ => None,
        }
    }

    pub(crate) fn act(&mut self, action: Action, now: Moment) -> Result<Vec<Event>, Refusal> {
        let events = match &mut self.facts.seats {
            Seats::Remote(peer) => peer.act(&mut self.game, action)?,
            _ => self.game.apply(action)?,
        };
        self.hide_computers_fleet();
        self.note_any_end(now);
        Ok(events)
    }

    fn note_any_end(&mut self, now: Moment) {
        if self.game.is_over() {
            self.clock.stop(now);
            self.facts.ended_unix_ms.get_or_insert(now.unix_ms);
            self.facts.dossier = None;
        }
    }

    /// Takes up the fleet that the person who is placing has arranged.
    pub(crate) fn arrange(&mut self, draft: &Draft) -> Result<(), Refusal> {
        self.game.arrange(draft)
    }

    fn hide_computers_fleet(&mut self) {
        let is_due =
            matches!(self.game.phase(), Phase::Placing(side) if self.seats().at(side) == Seat::Computer);
        if is_due && self.preparation().is_none() {
            // Scatter is refused only if the whole fleet is laid already, and then Ready follows.
            let _ = self.game.apply(Action::Scatter);
            let _ = self.game.apply(Action::Ready);
        }
    }

    /// Lets go of the game, and says whether that finished it: choosing to go between rounds is leaving.
    pub(crate) fn part(&mut self, parting: Parting, now: Moment) -> bool {
        parting == Parting::Chosen && self.act(Action::Leave, now).is_ok()
    }

    /// An empty game would come before a real one in `resume`. So it is kept only if a script asked for it,
    /// and was then cut short.
    pub(crate) fn is_worth_saving(&self, parting: Parting) -> bool {
        if self.is_retry() {
            return false;
        }
        let has_placed = !self.game.view(Side::Player, Side::Player).hulls().is_empty();
        let has_begun =
            has_placed || !self.game.log().is_empty() || self.is_assisted() || self.game.is_over();
        has_begun || (parting == Parting::EndOfInput && self.origin != Origin::Rematch)
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.game.rules()
    }

    pub(crate) fn facts(&self) -> &Facts {
        &self.facts
    }

    pub(crate) fn seats(&self) -> &Seats {
        &self.facts.seats
    }

    pub(crate) fn seed(&self) -> u64 {
        self.game.setup().seed
    }

    /// Whether the computer alone fires.
    pub(crate) fn is_defence(&self) -> bool {
        self.rules().play() == Play::Defend
    }

    /// The level, unless it is only the skill of a computer that does not play.
    pub(crate) fn level(&self) -> Option<&Level> {
        self.game.setup().level.as_ref().filter(|_| has_level(self.rules(), self.seats()))
    }

    /// The side whose shots count as `viewer`'s plays: the computer, where it alone fires.
    pub(crate) fn counted_shooter(&self, viewer: Side) -> Side {
        if self.is_defence() { Side::Opponent } else { viewer }
    }

    /// Rounds won, over this game and those that it is a rematch of.
    pub(crate) fn score(&self) -> BySide<u32> {
        let mut score = self.facts.earlier_score;
        for winner in self.game.rounds().iter().filter_map(|round| round.winner) {
            score[winner] = score[winner].saturating_add(1);
        }
        score
    }

    pub(crate) fn clock(&self) -> Clock {
        self.clock
    }

    pub(crate) fn run_clock(&mut self, now: Moment) {
        if !self.game.is_over() {
            self.clock.run(now);
        }
    }

    pub(crate) fn stop_clock(&mut self, now: Moment) {
        self.clock.stop(now);
    }
}

/// Whether a level means anything. Between people, only one that the rule file itself gives does.
pub(crate) fn has_level(rules: &Rules, seats: &Seats) -> bool {
    !rules.levels().is_empty() && (seats.opponent() == Seat::Computer || rules.has_own_levels())
}

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
