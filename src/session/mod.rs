//! A game being played: who plays each side, the clock, the aids and the score.
//!
//! A front end asks a [`Session`] whom it waits on, shows that, and passes input back, so neither holds a
//! rule. Time comes in as a [`Moment`].

pub(crate) mod aids;
pub(crate) mod campaign;
mod choices;
mod clock;
pub(crate) mod daily;
pub(crate) mod nemesis;
pub(crate) mod next_game;
pub(crate) mod peer;
pub(crate) mod retry;
mod seats;
mod waiting;

use std::time::Duration;

pub(crate) use self::aids::Aid;
use self::campaign::MissionTerms;
pub(crate) use self::choices::{Choices, Seed, SetupQuestion};
pub(crate) use self::clock::{Clock, Moment, minutes};
use self::daily::Daily;
use self::nemesis::{Plan, Preparation};
pub(crate) use self::peer::{Peer, PeerStep};
use self::retry::Origin;
pub(crate) use self::seats::{Names, Seat, Seats, Secrecy};
pub(crate) use self::waiting::{Aim, AutomaticMove, Step, Waiting};
use crate::computer::nemesis::Dossier;
use crate::engine::{
    Action, BySide, Draft, Game, Level, Move, Phase, Play, Refusal, Round, Rules, Setup, Side, Skill,
};
use crate::fair_play::{Line, MessageLog, SyncState, Void};

/// What is stored with a game besides its setup, moves and clock.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct GameMeta {
    pub seats: Seats,
    /// Whether someone picked the seed, and so may know the fleets.
    pub seed_chosen: bool,
    pub daily: Option<Daily>,
    pub mission: Option<MissionTerms>,
    /// Whether the heat map or a tip was used. The game itself records the key.
    pub used_advice: bool,
    /// What Nemesis knows of the player. It is kept only from the battle's start to its end.
    pub dossier: Option<Dossier>,
    /// Rounds won in the games that this one is a rematch of.
    pub earlier_score: BySide<u32>,
    pub started_unix_ms: u64,
    pub ended_unix_ms: Option<u64>,
}

/// Why a front end stops playing a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExitReason {
    /// The player quit, or went to the menu.
    Chosen,
    /// Ctrl-C, a signal or an error.
    Interrupted,
    /// A script ran out of lines.
    EndOfInput,
}

/// An engine [`Game`] with all that surrounds it: who plays each side, the clock, the aids used and the score.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Session {
    game: Game,
    meta: GameMeta,
    clock: Clock,
    origin: Origin,
    /// The dossier that Nemesis played by, once the game is over. It is not stored.
    used_dossier: Option<Dossier>,
}

impl Session {
    /// Starts a new session. Its clock runs from `chosen_at`, when the game was chosen, so it includes set-up.
    fn start(setup: Setup, seats: Seats, seed_chosen: bool, chosen_at: Moment) -> Self {
        let meta = GameMeta { seats, seed_chosen, started_unix_ms: chosen_at.unix_ms, ..GameMeta::default() };
        let mut session = Self::restore(Game::new(setup), meta, Duration::ZERO);
        session.run_clock(chosen_at);
        session
    }

    /// Builds a session from its stored parts, with its clock stopped.
    pub(crate) fn restore(game: Game, meta: GameMeta, elapsed: Duration) -> Self {
        let mut session = Self {
            game,
            meta,
            clock: Clock::stopped_at(elapsed),
            origin: Origin::NewGame,
            used_dossier: None,
        };
        session.place_computers_fleet_if_due();
        session
    }

    /// The action by which `side` gives up the game in order to start again, so that restarting cannot wipe out a
    /// loss. `None` if there is nothing to give up, as before the first shot.
    pub(crate) fn concession(&self, side: Side) -> Option<Action> {
        match self.game.phase() {
            Phase::BetweenRounds => Some(Action::Leave),
            Phase::Firing(_) if !self.game.log().is_empty() => Some(Action::Resign(side)),
            _ => None,
        }
    }

    /// Applies `action` for the side on turn. Against a friend it goes through the message log.
    pub(crate) fn act(&mut self, action: Action, now: Moment) -> Result<(), Refusal> {
        match &mut self.meta.seats {
            Seats::Remote(peer) => peer.message_log.act(&mut self.game, action)?,
            _ => {
                self.game.apply(action)?;
            }
        }
        self.place_computers_fleet_if_due();
        self.record_end_if_over(now);
        Ok(())
    }

    /// If the game is over, stops the clock, notes the time, and takes the dossier out of what is stored.
    fn record_end_if_over(&mut self, now: Moment) {
        if self.game.is_over() {
            self.clock.stop(now);
            self.meta.ended_unix_ms.get_or_insert(now.unix_ms);
            if let Some(dossier) = self.meta.dossier.take() {
                self.used_dossier = Some(dossier);
            }
        }
    }

    /// Makes the fleet that is being placed match `draft`.
    pub(crate) fn arrange(&mut self, draft: &Draft) -> Result<(), Refusal> {
        self.game.arrange(draft)
    }

    /// Records the use of an aid. In a defence the key shows only the player's own ships, and is no help.
    pub(crate) fn use_aid(&mut self, aid: Aid) -> Result<(), Refusal> {
        aids::check(self, aid)?;
        match aid {
            Aid::Key if self.is_defence() => {}
            Aid::Key => self.game.grant_key(),
            Aid::HeatMap | Aid::Tip => self.meta.used_advice = true,
        }
        Ok(())
    }

    /// Plays the result of [`AutomaticMove::decide`]. Should the rules refuse it, the first legal move is made in
    /// its place: nobody is there to try again, and the game must not stall.
    pub(crate) fn play_automatic(&mut self, decided: Action, now: Moment) {
        let Waiting::Thinking(due) = self.waiting_on() else { return };
        let first_legal = match due {
            AutomaticMove::Computer(aim) => Action::Fire(aim.first_legal()),
            AutomaticMove::Referee => Action::CertainHit,
        };
        if self.act(decided, now).is_err() {
            let _ = self.act(first_legal, now);
        }
    }

    /// Applies Nemesis's plan, if one is due: stores its dossier with the game, and places its fleet.
    pub(crate) fn adopt(&mut self, plan: Plan) {
        if Preparation::due_in(self).is_none() {
            return;
        }
        self.meta.dossier = Some(plan.dossier);
        if let Some(fleet) = plan.fleet {
            // Refused only if a stored game already holds its ships.
            let _ = self.game.apply_move(Move::Place(fleet));
        }
        self.place_computers_fleet_if_due();
    }

    /// Handles a line from the friend. An error changes nothing, and is a reason to disconnect.
    pub(crate) fn receive_line(
        &mut self,
        sync_state: &mut SyncState,
        line: Line,
        now: Moment,
    ) -> anyhow::Result<()> {
        if let Seats::Remote(peer) = &mut self.meta.seats {
            sync_state.receive(&mut peer.message_log, &mut self.game, line)?;
        }
        self.record_end_if_over(now);
        Ok(())
    }

    /// Ends a game against a friend where it stands, without waiting for them any longer.
    pub(crate) fn abandon(&mut self, now: Moment) {
        if let Seats::Remote(peer) = &mut self.meta.seats {
            peer.message_log.declare_void(&mut self.game, Void::Closed);
        }
        self.record_end_if_over(now);
    }

    /// Offers a friend a rematch if the game is verified, and says whether that is a new offer.
    pub(crate) fn offer_rematch(&mut self) -> bool {
        let Seats::Remote(peer) = &mut self.meta.seats else { return false };
        peer.message_log.offer_rematch(&mut self.game)
    }

    /// Places the computer's ships at random if it is its turn to place, unless Nemesis has yet to be prepared.
    fn place_computers_fleet_if_due(&mut self) {
        let is_due =
            matches!(self.game.phase(), Phase::Placing(side) if self.seats().at(side) == Seat::Computer);
        if is_due && Preparation::due_in(self).is_none() {
            // Scatter is refused only if the whole fleet is laid already, and then Ready follows.
            let _ = self.game.apply(Action::Scatter);
            let _ = self.game.apply(Action::Ready);
        }
    }

    /// Ends the game if the player chose to quit between rounds, and returns whether it did.
    pub(crate) fn leave(&mut self, exit_reason: ExitReason, now: Moment) -> bool {
        exit_reason == ExitReason::Chosen && self.act(Action::Leave, now).is_ok()
    }

    /// Whether to keep a file for this game. A retry is never kept. Nor is a game that has not begun, which would
    /// come before a real one in `resume`, unless a script asked for it and then ran out of lines.
    pub(crate) fn is_worth_saving(&self, exit_reason: ExitReason) -> bool {
        if self.is_retry() {
            return false;
        }
        let has_placed = !self.game.view(Side::Player, Side::Player).hulls().is_empty();
        let has_begun =
            has_placed || !self.game.log().is_empty() || self.is_assisted() || self.game.is_over();
        has_begun || (exit_reason == ExitReason::EndOfInput && self.origin != Origin::Rematch)
    }

    /// A copy of this session with `game`, an earlier state of its own, in place of the present one.
    pub(crate) fn showing(&self, game: Game) -> Self {
        Self { game, meta: self.meta.clone(), used_dossier: self.used_dossier.clone(), ..*self }
    }

    /// Who or what must act next.
    pub(crate) fn waiting_on(&self) -> Waiting {
        waiting::waiting_on(self)
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.game.rules()
    }

    pub(crate) fn meta(&self) -> &GameMeta {
        &self.meta
    }

    pub(crate) fn seats(&self) -> &Seats {
        &self.meta.seats
    }

    pub(crate) fn seed(&self) -> u64 {
        self.game.setup().seed
    }

    pub(crate) fn daily(&self) -> Option<Daily> {
        self.meta.daily
    }

    pub(crate) fn mission(&self) -> Option<MissionTerms> {
        self.meta.mission
    }

    pub(crate) fn peer(&self) -> Option<&Peer> {
        match self.seats() {
            Seats::Remote(peer) => Some(peer),
            _ => None,
        }
    }

    pub(crate) fn message_log(&self) -> Option<&MessageLog> {
        self.peer().map(|peer| &peer.message_log)
    }

    /// The volley or the weapon that was fired, while its answer is on its way.
    pub(crate) fn unanswered(&self) -> Option<&Action> {
        self.message_log()?.unanswered()
    }

    pub(crate) fn is_retry(&self) -> bool {
        matches!(self.origin, Origin::Retry { .. })
    }

    /// How well the computer shoots in this game.
    pub(crate) fn skill(&self) -> Skill {
        self.game.setup().level.as_ref().map_or(Skill::Cadet, |level| level.skill)
    }

    pub(crate) fn has_player_won(&self) -> bool {
        self.game.is_over() && self.score()[Side::Player] > 0
    }

    /// Whether any aid has been used.
    pub(crate) fn is_assisted(&self) -> bool {
        self.meta.used_advice || self.game.is_key_granted()
    }

    pub(crate) fn is_against_nemesis(&self) -> bool {
        nemesis::is_against_a_shooter(self) && self.skill() == Skill::Nemesis
    }

    pub(crate) fn name_of(&self, side: Side) -> &str {
        self.seats().name_of(side)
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

    /// The rounds that count, in the score and the records.
    pub(crate) fn results(&self) -> Vec<Round> {
        match self.message_log() {
            Some(log) => Vec::from_iter(peer::result(&self.game, log.fairness())),
            None => self.game.rounds().to_vec(),
        }
    }

    /// Rounds won, over this game and those that it is a rematch of.
    pub(crate) fn score(&self) -> BySide<u32> {
        let mut score = self.meta.earlier_score;
        for winner in self.results().iter().filter_map(|round| round.winner) {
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

/// Whether a game has a level: against the computer if the rules have any, and between people only if the rule file
/// defines its own.
pub(crate) fn has_level(rules: &Rules, seats: &Seats) -> bool {
    !rules.levels().is_empty() && (seats.opponent() == Seat::Computer || rules.has_own_levels())
}

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
