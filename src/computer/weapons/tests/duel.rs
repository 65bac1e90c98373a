//! Duels between levels, for the tests and the benchmark.

use crate::computer::Shooter;
use crate::computer::nemesis::{Memory, PastGame};
use crate::engine::{
    Action, BySide, Cell, Game, Move, Phase, SeededRng, Setup, Side, Skill, Stream, WeaponKind,
};

/// A level, with the weapons that it is allowed and what it has learnt.
#[derive(Clone)]
pub(super) struct Contestant {
    skill: Skill,
    allowed: Vec<WeaponKind>,
    memory: Memory,
}

impl Contestant {
    pub(super) fn new(skill: Skill, allowed: impl IntoIterator<Item = WeaponKind>) -> Self {
        Self { skill, allowed: allowed.into_iter().collect(), memory: Memory::default() }
    }

    fn place(&self, game: &mut Game, side: Side) {
        let rng = &mut SeededRng::new(game.setup().seed, Stream::Placement(side), 0);
        let fleet = (self.skill == Skill::Nemesis).then(|| self.memory.hide(game.rules(), game.size(), rng));
        match fleet.flatten() {
            Some(fleet) => game.apply_move(Move::Place(fleet)).unwrap(),
            None => drop(game.apply(Action::Scatter).unwrap()),
        }
        game.apply(Action::Ready).unwrap();
    }

    fn turn(&self, shooter: &Shooter, game: &Game, side: Side) -> Action {
        let chart = game.chart(side);
        let number = game.shot_number(side);
        let mut loadout = game.loadout(side);
        loadout.weapons.retain(|kind| self.allowed.contains(kind));
        match shooter.choose_order(chart, &loadout, number) {
            Some(order) => Action::Launch(order),
            None => Action::Fire(shooter.choose(chart, 1, number)),
        }
    }

    fn learn(&mut self, game: &Game, side: Side) {
        let their_shots: Vec<Cell> = game.chart(side.other()).shots().iter().map(|shot| shot.cell).collect();
        self.memory.learn(PastGame {
            chart: game.chart(side),
            their_fleet: &game.fleet_of(side.other()),
            own_fleet: &game.fleet_of(side),
            their_shots: &their_shots,
        });
    }
}

/// Plays a game to its end, and has Nemesis learn from it. The engine refuses any order that breaks a rule.
pub(super) fn play(setup: Setup, contestants: &mut BySide<Contestant>) -> Game {
    let shooters = BySide(Side::BOTH.map(|side| {
        let Contestant { skill, memory, .. } = &contestants[side];
        Shooter::new(*skill, side, setup.seed).with_dossier(memory.dossier())
    }));
    let mut game = Game::new(setup);
    while let Phase::Placing(side) = game.phase() {
        contestants[side].place(&mut game, side);
    }
    while let Phase::Firing(side) = game.phase() {
        game.apply(contestants[side].turn(&shooters[side], &game, side)).unwrap();
    }
    for side in Side::BOTH {
        if contestants[side].skill == Skill::Nemesis {
            contestants[side].learn(&game, side);
        }
    }
    game
}
