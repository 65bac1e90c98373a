//! A game being played: who sits where, the clock, the score and what it adds to the records.
//!
//! Both front ends drive a [`Session`], so neither holds a rule. Time comes in as a [`Moment`].

mod briefing;
mod choices;
mod clock;
pub(crate) mod practice;
mod records;
mod replay;
pub(crate) mod reports;
pub(crate) mod review;
mod wording;

use std::time::Duration;

pub(crate) use self::briefing::{briefing, level_blurb};
pub(crate) use self::choices::{Choices, Question, Seed};
pub(crate) use self::clock::{Clock, Moment, minutes};
pub(crate) use self::records::{Digest, Record, new_bests, tally};
pub(crate) use self::replay::Replay;
pub(crate) use self::wording::report;
use crate::engine::{
    Action, BySide, Cell, Chance, Chart, Event, Game, Level, Phase, Play, Refusal, Rules, Setup, Side, Skill,
    Stream,
};
use crate::{computer, odds};

/// The facts of a session that lie outside its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Circumstances {
    pub two_players: bool,
    /// Whether someone picked the seed, and so may know the fleets.
    pub seed_chosen: bool,
    /// Whether a tip or the heat map was used during play.
    pub used_tip: bool,
    /// Rounds won in the games that this one is a rematch of.
    pub earlier_score: BySide<u32>,
    pub started_unix_ms: u64,
    pub ended_unix_ms: Option<u64>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Session {
    game: Game,
    circumstances: Circumstances,
    clock: Clock,
}

impl Session {
    /// `chosen_at` is when the game was chosen: the clock includes set-up.
    fn start(setup: Setup, two_players: bool, seed_chosen: bool, chosen_at: Moment) -> Self {
        let circumstances = Circumstances {
            two_players,
            seed_chosen,
            used_tip: false,
            earlier_score: BySide::default(),
            started_unix_ms: chosen_at.unix_ms,
            ended_unix_ms: None,
        };
        let mut session = Self::restore(Game::new(setup), circumstances, Duration::ZERO);
        session.run_clock(chosen_at);
        session
    }

    /// A session with its clock stopped.
    pub(crate) fn restore(game: Game, circumstances: Circumstances, elapsed: Duration) -> Self {
        let mut session = Self { game, circumstances, clock: Clock::stopped_at(elapsed) };
        session.hide_computers_fleet();
        session
    }

    /// A new game with the same choices, which carries the score on.
    pub(crate) fn rematch(&self, now: Moment) -> Self {
        let Circumstances { two_players, seed_chosen, .. } = self.circumstances;
        let setup = self.game.setup().clone().with_seed(Seed::following(self.seed()));
        let mut next = Self::start(setup, two_players, seed_chosen, now);
        next.circumstances.earlier_score = self.score();
        next
    }

    pub(crate) fn act(&mut self, action: Action, now: Moment) -> Result<Vec<Event>, Refusal> {
        let events = self.game.apply(action)?;
        self.hide_computers_fleet();
        if self.game.is_over() {
            self.clock.stop(now);
            self.circumstances.ended_unix_ms = Some(now.unix_ms);
        }
        Ok(events)
    }

    fn hide_computers_fleet(&mut self) {
        if self.game.phase() == Phase::Placing(Side::Opponent) && !self.is_two_players() {
            // Scatter is refused only if a stored game already holds the whole fleet, and then Ready follows.
            let _ = self.game.apply(Action::Scatter);
            let _ = self.game.apply(Action::Ready);
        }
    }

    /// The next move, if the computer or the referee makes it.
    pub(crate) fn automatic_move(&self) -> Option<AutomaticMove> {
        let Phase::Firing(shooter) = self.game.phase() else { return None };
        let skill = self.game.setup().level.as_ref().map_or(Skill::Cadet, |level| level.skill);
        if self.game.is_certain_hit_due() {
            Some(AutomaticMove(None))
        } else {
            self.is_computer(shooter).then(|| AutomaticMove(Some(self.aim(shooter, skill))))
        }
    }

    pub(crate) fn is_automatic_turn(&self) -> bool {
        self.game.is_certain_hit_due()
            || matches!(self.game.phase(), Phase::Firing(side) if self.is_computer(side))
    }

    fn aim(&self, shooter: Side, skill: Skill) -> Aim {
        Aim {
            skill,
            chart: self.game.chart(shooter).clone(),
            shots: self.game.shots_due().max(1),
            chance: Chance::new(self.seed(), Stream::Shooter(shooter), self.game.shot_number(shooter)),
        }
    }

    /// The exact chance that the computer sinks the fleet in this round, where it alone fires, at random.
    pub(crate) fn computers_chance(&self) -> Option<f64> {
        let (setup, chart) = (self.game.setup(), self.game.chart(Side::Opponent));
        let at_random = setup.level.as_ref()?.skill == Skill::Cadet;
        // Where ships may not touch, the water that a wreck clears depends on where it lies.
        if self.rules().play() != Play::Defend || !at_random || !self.rules().touching() {
            return None;
        }
        let fired = self.game.shots_this_round(Side::Opponent);
        let is_certain =
            |shot: usize| setup.certain_hit_every().is_some_and(|every| shot.is_multiple_of(every));
        let coming = (fired + 1..=setup.missiles()?).map(is_certain);
        Some(odds::chance_to_sink(
            self.rules().fleet_area() - chart.hits().len(),
            chart.targets().len(),
            coming,
        ))
    }

    /// Whether the key, the heat map and tips can be had.
    pub(crate) fn check_aid(&self) -> Result<(), Refusal> {
        Err(Refusal::NotNow(match self.game.phase() {
            _ if self.is_two_players() => "The key, the heat map and tips are refused between two people",
            _ if !self.rules().fires(Side::Player) => {
                "Nothing is hidden from you: the computer does the firing"
            }
            Phase::Placing(_) => "That can be had once the battle begins",
            Phase::Over(_) => "The game is over",
            Phase::Firing(_) | Phase::BetweenRounds => return Ok(()),
        }))
    }

    /// Records the use of the key, after which [`Game::key`] shows the hidden ships.
    pub(crate) fn use_key(&mut self) -> Result<(), Refusal> {
        self.check_aid().map(|()| self.game.grant_key())
    }

    /// Records the use of the heat map or a tip, and gives the work that finds a tip.
    pub(crate) fn use_tip(&mut self) -> Result<Aim, Refusal> {
        self.check_aid()?;
        self.circumstances.used_tip = true;
        Ok(self.aim(Side::Player, Skill::Admiral))
    }

    pub(crate) fn is_assisted(&self) -> bool {
        self.circumstances.used_tip || self.game.is_key_granted()
    }

    /// Whether nothing has happened yet that is worth a file.
    pub(crate) fn is_untouched(&self) -> bool {
        let own_ships = self.game.view(Side::Player, Side::Player).hulls();
        own_ships.is_empty() && self.game.log().is_empty() && !self.is_assisted()
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.game.rules()
    }

    pub(crate) fn circumstances(&self) -> Circumstances {
        self.circumstances
    }

    pub(crate) fn seed(&self) -> u64 {
        self.game.setup().seed
    }

    pub(crate) fn is_two_players(&self) -> bool {
        self.circumstances.two_players
    }

    fn is_computer(&self, side: Side) -> bool {
        side == Side::Opponent && !self.is_two_players()
    }

    /// The level, unless it is only the skill of a computer that does not play.
    pub(crate) fn level(&self) -> Option<&Level> {
        self.game.setup().level.as_ref().filter(|_| !self.is_two_players() || self.rules().has_own_levels())
    }

    /// The side whose shots count as `viewer`'s plays: the computer, where it alone fires.
    pub(crate) fn counted_shooter(&self, viewer: Side) -> Side {
        if self.rules().play() == Play::Defend { Side::Opponent } else { viewer }
    }

    /// Rounds won, over this game and those that it is a rematch of.
    pub(crate) fn score(&self) -> BySide<u32> {
        let mut score = self.circumstances.earlier_score;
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

/// The work of picking a volley. It owns all that it needs, so it can run on another thread.
#[derive(Debug)]
pub(crate) struct Aim {
    skill: Skill,
    chart: Chart,
    shots: usize,
    chance: Chance,
}

impl Aim {
    pub(crate) fn decide(mut self) -> Vec<Cell> {
        computer::choose(self.skill, &self.chart, self.shots, &mut self.chance)
    }
}

/// A move that nobody at the keyboard makes: the computer's aim, or else the referee's certain hit.
#[derive(Debug)]
pub(crate) struct AutomaticMove(Option<Aim>);

impl AutomaticMove {
    pub(crate) fn decide(self) -> Action {
        self.0.map_or(Action::CertainHit, |aim| Action::Fire(aim.decide()))
    }
}

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
