//! Trials: games in which the computer alone fires at a fleet, to measure how well it shoots.

use std::time::Duration;

use crate::computer::nemesis::Memory;
use crate::engine::{Action, CellSet, Chart, Game, Move, Refusal, SeededRng, Setup, Side, Stream};
use crate::session::{AutomaticMove, GameMeta, Moment, Session, Waiting};

/// How well the shooter did in one finished trial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TrialResult {
    /// Shots to sink the fleet, over all rounds. A weapon counts as one.
    pub shots: usize,
    pub won_first_round: bool,
}

impl TrialResult {
    pub(crate) fn of(finished: &Game) -> Self {
        // The rest of a last salvo falls after the fleet has sunk.
        let shots = shots_to_hit(finished.chart(Side::Opponent)).last().unwrap_or(0);
        Self { shots, won_first_round: finished.rounds().len() == 1 }
    }
}

/// The setup for game `number` of a series, with a seed of its own.
pub(crate) fn game_of(series: &Setup, number: u64) -> Setup {
    series.clone().with_seed(SeededRng::new(series.seed, Stream::NextGame, number).bits())
}

/// Plays game `number` of a series against random fleets. `series` must have rules from `Rules::for_trial`.
/// `decide` is [`AutomaticMove::decide`], which the caller may wrap to time it.
pub(crate) fn against_random_fleet(
    series: &Setup,
    number: u64,
    decide: impl FnMut(AutomaticMove) -> Action,
) -> Result<TrialResult, Refusal> {
    let mut game = Game::new(game_of(series, number));
    game.apply(Action::Scatter)?;
    let finished = play_out(game, decide, |_| true)?;
    Ok(TrialResult::of(&finished))
}

/// Plays `setup`'s level against `fleet`, and returns the game once it is over or `may_fire` returns false.
/// `setup` must have rules from `Rules::for_trial`.
pub(crate) fn against_fleet(
    fleet: &[CellSet],
    setup: Setup,
    may_fire: impl FnMut(&Game) -> bool,
) -> Result<Game, Refusal> {
    let mut game = Game::new(setup);
    game.apply_move(Move::Place(fleet.to_vec()))?;
    play_out(game, AutomaticMove::decide, may_fire)
}

/// Plays round after round of a game whose fleet is placed, until it is over or `may_fire` returns false.
fn play_out(
    mut game: Game,
    mut decide: impl FnMut(AutomaticMove) -> Action,
    mut may_fire: impl FnMut(&Game) -> bool,
) -> Result<Game, Refusal> {
    let now = Moment::default();
    game.apply(Action::Ready)?;
    let mut session = Session::restore(game, GameMeta::default(), Duration::ZERO);
    loop {
        let action = match session.waiting_on() {
            Waiting::Thinking(_) if !may_fire(session.game()) => break,
            Waiting::Thinking(next) => decide(next),
            Waiting::Preparing(preparation) => {
                session.adopt(preparation.plan(|_, _| Memory::default()));
                continue;
            }
            Waiting::Person(..) => Action::PlayOn,
            Waiting::Peer(_) | Waiting::Nobody => break,
        };
        session.act(action, now)?;
    }
    Ok(session.game().clone())
}

/// The number, from 1, of each shot that hit. All the shots of one weapon share a number.
pub(crate) fn shots_to_hit(chart: &Chart) -> impl Iterator<Item = usize> {
    chart.numbered_shots().filter(|(_, shot)| shot.answer.is_hit()).map(|(number, _)| number)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::testing::rules;

    #[test]
    fn matlab_wins_and_lengths_match_the_exact_figures() {
        const GAMES: u64 = 12_000;
        let exact = [
            ("easy-as-pie", 0.009_619_84, 47.433),
            ("medium-sauce", 0.267_611_7, 44.521),
            ("watery-death", 0.976_594_53, 38.157),
        ];
        for (level, win_rate, mean) in exact {
            let series = Setup::new(&rules("matlab").for_trial(), 1).with_level(level).unwrap();
            let games: Vec<_> = (0..GAMES)
                .map(|number| against_random_fleet(&series, number, AutomaticMove::decide).unwrap())
                .collect();
            let count = GAMES as f64;
            let seen_rate = games.iter().filter(|game| game.won_first_round).count() as f64 / count;
            assert!(
                (seen_rate - win_rate).abs() < 4.0 * (win_rate * (1.0 - win_rate) / count).sqrt(),
                "{level}: {seen_rate}"
            );
            let seen_mean = games.iter().map(|game| game.shots as f64).sum::<f64>() / count;
            let variance =
                games.iter().map(|game| (game.shots as f64 - seen_mean).powi(2)).sum::<f64>() / count;
            assert!((seen_mean - mean).abs() < 4.0 * (variance / count).sqrt(), "{level}: {seen_mean}");
        }
    }
}
