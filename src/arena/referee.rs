//! One game between two contestants.

use super::protocol::{self, GameResult, Instruction};
use super::{Bot, CannotStart, Computer};
use crate::engine::{Action, BySide, Event, Game, Phase, Refusal, Setup, Side, Skill};
use crate::session::nemesis::{self, Shooting};

/// One side of a match.
pub(crate) enum Contestant {
    Computer(Box<Computer>),
    Bot(Box<Bot>),
}

/// The fault by which one side lost a game.
pub(crate) struct Forfeit {
    pub side: Side,
    /// Which line, and why. It is printable.
    pub cause: String,
}

/// A game, as far as it went.
pub(crate) struct Played {
    pub game: Game,
    pub forfeit: Option<Forfeit>,
}

impl Played {
    pub(crate) fn winner(&self) -> Option<Side> {
        match (&self.forfeit, self.game.phase()) {
            (Some(forfeit), _) => Some(forfeit.side.other()),
            (None, Phase::Over(winner)) => winner,
            (None, _) => None,
        }
    }

    /// The game with an end: a forfeit becomes a resignation, after any missing fleet is laid at random.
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

    fn place(&mut self, game: &mut Game) -> anyhow::Result<()> {
        match self {
            Self::Computer(computer) => computer.place(game).map_err(anyhow::Error::from),
            Self::Bot(bot) => bot.place(game),
        }
    }

    fn fire(&mut self, game: &mut Game, side: Side) -> anyhow::Result<Vec<Event>> {
        match self {
            Self::Computer(computer) => {
                let volley = computer.aim(game.chart(side), game.shots_due());
                apply(game, Action::Fire(volley))
            }
            Self::Bot(bot) => bot.fire(game),
        }
    }

    fn tell(&mut self, message: &Instruction) {
        if let Self::Bot(bot) = self {
            bot.tell(message);
        }
    }
}

/// Plays one game to its end, or to a forfeit.
pub(crate) fn play(setup: Setup, contestants: &mut BySide<Contestant>) -> Result<Played, CannotStart> {
    for contestant in &mut contestants.0 {
        if let Contestant::Bot(bot) = contestant {
            bot.start()?;
        }
    }
    let mut game = Game::new(setup);
    let forfeit = begin(&game, contestants).and_then(|()| play_out(&mut game, contestants)).err();
    let played = Played { game, forfeit };
    for side in Side::BOTH {
        debrief(&played, side, &mut contestants[side]);
    }
    Ok(played)
}

/// Tells both sides of the game, even if one forfeits it at once. If both do, the first to move loses.
fn begin(game: &Game, contestants: &mut BySide<Contestant>) -> Result<(), Forfeit> {
    let first = game.setup().first;
    let [first, second] = [first, first.other()].map(|side| match &mut contestants[side] {
        Contestant::Computer(computer) => {
            computer.begin_game(game.setup(), side);
            Ok(())
        }
        Contestant::Bot(bot) => {
            bot.begin_game().map_err(|cause| Forfeit { side, cause: format!("{cause:#}") })
        }
    });
    first.and(second)
}

fn play_out(game: &mut Game, contestants: &mut BySide<Contestant>) -> Result<(), Forfeit> {
    loop {
        let (side, outcome) = match game.phase() {
            Phase::Over(_) => return Ok(()),
            Phase::Placing(side) if game.next_ship().is_some() => {
                (side, contestants[side].place(game).map(|()| Vec::new()))
            }
            Phase::Placing(side) => (side, apply(game, Action::Ready)),
            Phase::Firing(side) if game.is_certain_hit_due() => (side, apply(game, Action::CertainHit)),
            Phase::Firing(side) => (side, contestants[side].fire(game, side)),
            Phase::BetweenRounds => (Side::Opponent, apply(game, Action::PlayOn)),
        };
        for event in outcome.map_err(|cause| Forfeit { side, cause: format!("{cause:#}") })? {
            if let Event::Fired(shooter, shot) = event {
                let answer = protocol::write_answer(game.rules(), shot);
                contestants[shooter].tell(&Instruction::Answer(shot.cell, answer.clone()));
                contestants[shooter.other()].tell(&Instruction::Incoming(shot.cell, answer));
            }
        }
    }
}

fn debrief(played: &Played, side: Side, contestant: &mut Contestant) {
    if let Contestant::Computer(computer) = contestant {
        return computer.learn(|memory| nemesis::learn(memory, &played.game, side, Shooting::Unaided));
    }
    let fleet = played.game.fleet_of(side.other());
    if !fleet.is_empty() {
        contestant.tell(&Instruction::Reveal(protocol::write_fleet(&fleet)));
    }
    contestant.tell(&Instruction::End(match played.winner() {
        Some(winner) if winner == side => GameResult::Won,
        Some(_) => GameResult::Lost,
        None => GameResult::Drawn,
    }));
}

fn apply(game: &mut Game, action: Action) -> anyhow::Result<Vec<Event>> {
    game.apply(action).map_err(anyhow::Error::from)
}
