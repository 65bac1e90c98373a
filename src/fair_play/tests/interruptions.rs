//! Honest games, however they are cut, restarted and timed.

use proptest::prelude::*;

use super::*;
use crate::engine::testing::cases;

/// Plays the same two games again for every step and every mishap, with the mishap at that step.
fn for_every_mishap(start: impl Fn() -> Pair, check: impl Fn(Vec<Outcome>)) {
    let mut undisturbed = start();
    let mut steps = 0;
    loop {
        for restarted in [&[][..], &[HOST], &[GUEST], &[HOST, GUEST]] {
            // Whatever was in flight is lost, so only the machines carry over.
            let mut pair = Pair::of(undisturbed.machines.clone(), steps);
            for &machine in restarted {
                pair.machines[machine] = pair.machines[machine].restarted();
            }
            check(pair.finish_honestly());
        }
        if !undisturbed.step() {
            break;
        }
        steps += 1;
    }
    assert!(steps > 20);
}

#[test]
fn a_cut_or_a_restart_at_any_step_ends_in_the_same_games() {
    for (seed, more) in
        [(1, ""), (2, "turn = 'salvo'\nmissiles = 6"), (3, "turn = 'hit-again'\ntouching = false")]
    {
        let start = || {
            let mut pair = Pair::new(&small_rules(more), seed);
            pair.machines.iter_mut().for_each(|machine| machine.games = 2);
            pair
        };
        let expected = start().finish_honestly();
        assert_eq!(expected.len(), 2);
        for_every_mishap(start, |outcomes| assert_eq!(outcomes, expected));
    }
}

#[test]
fn a_resignation_that_crosses_anything_ends_both_sides_alike() {
    for (seed, resigns_after) in [(1, [2, usize::MAX]), (2, [usize::MAX, 3]), (3, [3, 3]), (4, [2, 2])] {
        let start = || {
            let mut pair = Pair::new(&small_rules(""), seed);
            [pair.machines[HOST].resigns_after, pair.machines[GUEST].resigns_after] = resigns_after;
            pair
        };
        for_every_mishap(start, |outcomes| assert!(outcomes[0].shots.len() <= 4));
    }
}

#[test]
fn resigning_before_an_answer_arrives_keeps_that_shot_even_if_it_wins() {
    let rules = small_rules("");
    let whole = Pair::new(&rules, 5).finish_honestly().remove(0);
    for (shots, &(shooter, _)) in whole.shots.iter().enumerate() {
        let mut pair = Pair::new(&rules, 5);
        pair.step_until(|pair| {
            let machine = &pair.machines[shooter.index()];
            machine.game.log().len() == shots && machine.message_log.unanswered().is_some()
        });
        let Machine { message_log, game, .. } = &mut pair.machines[shooter.index()];
        message_log.act(game, Action::Resign(Side::Player)).unwrap();
        let outcome = pair.finish_honestly().remove(0);
        assert_eq!(outcome.shots, whole.shots[..=shots]);
        let has_sunk_fleet = shots + 1 == whole.shots.len();
        assert_eq!(outcome.winner, Some(if has_sunk_fleet { shooter } else { shooter.other() }));
    }
}

#[test]
fn either_side_may_win_the_toss_and_fleets_differ_with_the_salt() {
    let games: Vec<Pair> = (0..40)
        .map(|seed| {
            let mut pair = Pair::new(&rules("classic"), seed);
            pair.step_until(|pair| matches!(pair.machines[HOST].game.phase(), Phase::Firing(_)));
            pair
        })
        .collect();
    let host_starts = games.iter().filter(|pair| pair.machines[HOST].game.setup().first == Side::Player);
    assert!((12..=28).contains(&host_starts.count()));
    let fleets: Vec<&Move> = games.iter().map(|pair| &pair.machines[HOST].game.moves()[0]).collect();
    assert!(fleets.iter().enumerate().all(|(index, fleet)| !fleets[..index].contains(fleet)));
}

#[test]
fn neither_side_holds_the_others_fleet_before_the_end() {
    let mut pair = Pair::new(&rules("classic"), 1);
    pair.step_until(|pair| pair.machines[HOST].game.log().len() == 10);
    let Machine { message_log, game, .. } = &mut pair.machines[HOST];
    assert_eq!(game.moves().iter().filter(|step| matches!(step, Move::Place(_))).count(), 1);
    assert!(game.view(Side::Opponent, Side::Opponent).hulls().is_empty());
    assert!(message_log.act(game, Action::Resign(Side::Opponent)).is_err());
    message_log.offer_rematch(game);
    assert!(!message_log.offers_rematch(Side::Player));
}

#[test]
fn every_built_in_duel_ends_verified() {
    for rules in Rules::all_built_in().filter(|rules| check_playable(rules).is_ok()) {
        let mut pair = Pair::new(&rules, 1);
        pair.machines[GUEST].resigns_after = 60;
        assert_eq!(pair.finish_honestly()[0].winner, Some(Side::Player), "{}", rules.name());
    }
}

/// Duels of every kind, with room to spare so that they are quick to check.
fn any_duel() -> impl Strategy<Value = Rules> {
    let turn = prop::sample::select(vec!["single", "salvo", "hit-again"]);
    let outline = prop::sample::select(vec!["length = 1", "length = 3", "shape = ['##', '#.']"]);
    (turn, outline, 1..40_usize, any::<[bool; 2]>()).prop_map(
        |(turn, outline, missiles, [touching, named])| {
            let text = format!(
                "sizes = ['5x6']\nturn = '{turn}'\nmissiles = {missiles}\ntouching = {touching}\n\
             hits_name_ship = {named}\n[[fleet]]\nname = 'Ark'\n{outline}\n\
             [[fleet]]\nname = 'Cog'\ncount = 2\nlength = 2"
            );
            Rules::from_toml(&text).unwrap()
        },
    )
}

proptest! {
    #![proptest_config(cases(30))]

    #[test]
    fn any_duel_ends_verified_through_cuts_and_restarts(rules in any_duel(), seed: u64) {
        let mut pair = Pair::new(&rules, seed);
        while pair.step() {
            if let machine @ (HOST | GUEST) = pair.scheduler.below(40) {
                pair.machines[machine] = pair.machines[machine].restarted();
                pair.cut();
            }
        }
        pair.finish_honestly();
    }
}
