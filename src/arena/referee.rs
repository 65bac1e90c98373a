//! The referee, which plays one game between two contestants.

use super::protocol::{self, GameResult, Instruction};
use super::{Bot, Computer, StartError};
use crate::engine::{Action, BySide, Event, Game, Phase, Refusal, Setup, Side, Skill};
use crate::session::nemesis::{self, Shooting};

/// One side of a match.
pub(crate) enum Contestant {
    Computer(Box<Computer>),
    Bot(Box<Bot>),
}

/// A game's loss by an error, such as an illegal move or a late answer.
pub(crate) struct Forfeit {
    pub side: Side,
    /// The message that says which line was wrong, and why. It is printable.
    pub cause: String,
}

impl Forfeit {
    fn new(side: Side, error: &anyhow::Error) -> Self {
        Self { side, cause: format!("{error:#}") }
    }
}

/// A game that was played to its end, or up to a forfeit.
pub(crate) struct PlayedGame {
    pub game: Game,
    pub forfeit: Option<Forfeit>,
}

impl PlayedGame {
    /// The winner, or `None` for a draw.
    pub(crate) fn winner(&self) -> Option<Side> {
        match (&self.forfeit, self.game.phase()) {
            (Some(forfeit), _) => Some(forfeit.side.other()),
            (None, Phase::Over(winner)) => winner,
            (None, _) => None,
        }
    }

    /// Returns the game, finished: a forfeit becomes a resignation, after any missing fleet is placed at random.
    pub(crate) fn into_finished(self) -> Result<Game, Refusal> {
        let Self { mut game, forfeit } = self;
        if let Some(Forfeit { side, .. }) = forfeit {
            while let Phase::Placing(_) = game.phase() {
                game.apply(Action::Scatter)?;
                game.apply(Action::Ready)?;
            }
            game.apply(Action::Resign(side))?;
        }
        Ok(game)
    }
}

impl Contestant {
    pub(crate) fn computer(skill: Skill) -> Self {
        Self::Computer(Box::new(Computer::new(skill)))
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Self::Computer(computer) => computer.name().into(),
            Self::Bot(bot) => bot.name(),
        }
    }

    fn begin_game(&mut self, setup: &Setup, side: Side) -> anyhow::Result<()> {
        match self {
            Self::Computer(computer) => computer.begin_game(setup, side),
            Self::Bot(bot) => bot.begin_game(setup.rules.land())?,
        }
        Ok(())
    }

    fn place(&mut self, game: &mut Game) -> anyhow::Result<()> {
        match self {
            Self::Computer(computer) => Ok(computer.place(game)?),
            Self::Bot(bot) => bot.place(game),
        }
    }

    fn fire(&mut self, game: &mut Game, side: Side) -> anyhow::Result<Vec<Event>> {
        match self {
            Self::Computer(computer) => {
                let action = match computer.order(game.chart(side), &game.loadout(side)) {
                    Some(order) => Action::Launch(order),
                    None => Action::Fire(computer.aim(game.chart(side), game.shots_due())),
                };
                apply(game, action)
            }
            Self::Bot(bot) => bot.fire(game, side),
        }
    }

    /// Queues `message` for a bot. Our own computer reads the game instead.
    fn queue(&mut self, message: &Instruction) {
        if let Self::Bot(bot) = self {
            bot.queue(message);
        }
    }
}

/// Plays one game to its end, or to a forfeit.
pub(crate) fn play(setup: Setup, contestants: &mut BySide<Contestant>) -> Result<PlayedGame, StartError> {
    for contestant in &mut contestants.0 {
        if let Contestant::Bot(bot) = contestant {
            bot.start()?;
        }
    }
    let mut game = Game::new(setup);
    let forfeit = begin(&game, contestants).and_then(|()| play_out(&mut game, contestants)).err();
    let played = PlayedGame { game, forfeit };
    for side in Side::BOTH {
        end_game(&played, side, &mut contestants[side]);
    }
    Ok(played)
}

/// Tells both sides of the game, even if one forfeits it at once. If both do, the first to move loses.
fn begin(game: &Game, contestants: &mut BySide<Contestant>) -> Result<(), Forfeit> {
    let setup = game.setup();
    let mut begin_side =
        |side| contestants[side].begin_game(setup, side).map_err(|error| Forfeit::new(side, &error));
    let first = begin_side(setup.first);
    let second = begin_side(setup.first.other());
    first.and(second)
}

/// Plays moves until the game is over, and tells both sides of each shot.
fn play_out(game: &mut Game, contestants: &mut BySide<Contestant>) -> Result<(), Forfeit> {
    loop {
        let (side, result) = match game.phase() {
            Phase::Over(_) => return Ok(()),
            Phase::Placing(side) if game.next_ship().is_some() => {
                (side, contestants[side].place(game).map(|()| Vec::new()))
            }
            Phase::Placing(side) => (side, apply(game, Action::Ready)),
            Phase::Firing(side) if game.is_certain_hit_due() => (side, apply(game, Action::CertainHit)),
            Phase::Firing(side) => (side, contestants[side].fire(game, side)),
            Phase::BetweenRounds => (Side::Opponent, apply(game, Action::PlayOn)),
        };
        let events = result.map_err(|error| Forfeit::new(side, &error))?;
        for event in events {
            if let Event::Fired(shooter, shot) = event {
                let answer = protocol::write_answer(game.rules(), shot);
                contestants[shooter].queue(&Instruction::Answer(shot.cell, answer.clone()));
                contestants[shooter.other()].queue(&Instruction::Incoming(shot.cell, answer));
            }
        }
    }
}

/// Ends the game for one side: our computer learns from it, and a bot is told the other fleet and the result.
fn end_game(played: &PlayedGame, side: Side, contestant: &mut Contestant) {
    if let Contestant::Computer(computer) = contestant {
        computer.learn(|memory| nemesis::learn(memory, &played.game, side, Shooting::Unaided));
        return;
    }
    let fleet = played.game.fleet_of(side.other());
    if !fleet.is_empty() {
        contestant.queue(&Instruction::Reveal(protocol::write_fleet(&fleet)));
    }
    let result = match played.winner() {
        Some(winner) if winner == side => GameResult::Won,
        Some(_) => GameResult::Lost,
        None => GameResult::Drawn,
    };
    contestant.queue(&Instruction::End(result));
}

fn apply(game: &mut Game, action: Action) -> anyhow::Result<Vec<Event>> {
    Ok(game.apply(action)?)
}
