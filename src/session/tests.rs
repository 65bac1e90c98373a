use proptest::prelude::*;

use super::testing::*;
use super::*;
use crate::engine::testing::{any_rules, cases, rules, ship_cells};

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
            .map(|number| trial::against_random_fleet(&series, number, super::AutomaticMove::decide).unwrap())
            .collect();
        let count = GAMES as f64;
        let seen_rate = games.iter().filter(|game| game.won_first_round).count() as f64 / count;
        assert!(
            (seen_rate - win_rate).abs() < 4.0 * (win_rate * (1.0 - win_rate) / count).sqrt(),
            "{level}: {seen_rate}"
        );
        let seen_mean = games.iter().map(|game| game.shots as f64).sum::<f64>() / count;
        let variance = games.iter().map(|game| (game.shots as f64 - seen_mean).powi(2)).sum::<f64>() / count;
        assert!((seen_mean - mean).abs() < 4.0 * (variance / count).sqrt(), "{level}: {seen_mean}");
    }
}

#[test]
fn the_clock_counts_set_up_and_stops_for_pauses_and_the_end() {
    let mut session = choices("java", 1).start(at(10));
    session.stop_clock(at(40));
    assert_eq!(session.clock().next_tick(at(50)), None);
    session.run_clock(at(100));
    assert_eq!(session.clock().next_tick(at(101)), Some(at(106).running));
    let mut session = finish(session, at(160));
    session.run_clock(at(200));
    assert_eq!(minutes(session.clock().elapsed(at(900))), "1.5");
    assert_eq!(session.facts().ended_unix_ms, Some(at(160).unix_ms));
}

#[test]
fn a_rematch_has_a_new_fleet_and_carries_the_score() {
    let first = finish(choices("python", 1).start(at(0)), at(1));
    let second = finish(first.rematch(Seed { value: 2, chosen: false }, at(2)), at(3));
    assert_ne!(ship_cells(first.game(), Side::Opponent), ship_cells(second.game(), Side::Opponent));
    assert_eq!(second.score_line(|side| second.name_of(side)), "You 2, Computer 0");
}

#[test]
fn an_empty_rematch_is_not_kept_even_with_no_score_to_show_for_it() {
    let rematch = choices("python", 1).start(at(0)).rematch(Seed { value: 2, chosen: false }, at(2));
    assert_eq!(rematch.score(), BySide::default());
    assert!(!rematch.is_worth_saving(Parting::EndOfInput));
}

#[test]
fn aids_are_recorded_and_are_refused_between_two_people() {
    let mut alone = choices("python", 1).start(at(0));
    assert!(!alone.is_worth_saving(Parting::Chosen) && alone.is_worth_saving(Parting::EndOfInput));
    alone.use_aid(Aid::Key).unwrap();
    assert!(alone.is_assisted() && alone.is_worth_saving(Parting::Chosen));

    let mut together = Choices { seats: Seats::two_people(), ..choices("classic", 1) }.start(at(0));
    for _ in 0..4 {
        together.act(next_action(&together).unwrap(), at(0)).unwrap();
    }
    assert!(together.use_aid(Aid::Key).is_err() && together.tip().is_err() && !together.is_assisted());
}

#[test]
fn a_rematch_follows_only_from_a_chosen_seed() {
    let next_seed = |chosen, fresh| {
        let first = Choices::new(rules("java"), Seed { value: 1, chosen }).start(at(0));
        finish(first, at(1)).rematch(Seed { value: fresh, chosen: false }, at(2)).seed()
    };
    assert_eq!([next_seed(false, 5), next_seed(false, 6)], [5, 6]);
    assert_eq!([next_seed(true, 5), next_seed(true, 6)], [Seed::following(1); 2]);
}

#[test]
fn the_summary_names_the_aids_that_were_used() {
    let reason = |aids: &[Aid]| {
        let mut session = choices("python", 1).start(at(0));
        for &aid in aids {
            session.use_aid(aid).unwrap();
        }
        session.unranked_reason()
    };
    assert_eq!(reason(&[]), None);
    assert_eq!(reason(&[Aid::HeatMap]).unwrap(), "Used the heat map: no personal bests");
    assert_eq!(reason(&[Aid::Tip, Aid::Key, Aid::Tip]).unwrap(), "Used the key and a tip: no personal bests");
}

#[test]
fn the_key_in_a_defence_is_no_aid() {
    let mut session = choices("matlab", 1).start(at(0));
    session.use_aid(Aid::Key).unwrap();
    assert!(session.key().is_some() && !session.is_assisted() && session.tip().is_err());
}

#[test]
fn a_refused_automatic_move_does_not_stall_the_game() {
    let mut session = choices("matlab", 1).start(at(0));
    session.act(Action::Scatter, at(0)).and_then(|_| session.act(Action::Ready, at(0))).unwrap();
    assert_eq!(session.play_automatic(Action::Fire(Vec::new()), at(0)).len(), 1);
    assert_eq!(session.game().plays(Side::Opponent), 1);
}

#[test]
fn resigning_is_a_loss_that_shows_the_ships_and_sets_no_best() {
    for name in ["python", "matlab", "classic"] {
        let mut session = choices(name, 1).start(at(0));
        while session.game().log().is_empty() {
            session.act(next_action(&session).unwrap(), at(0)).unwrap();
        }
        session.act(Action::Resign(Side::Player), at(1)).unwrap();
        let Verdict { headline, sentence, .. } = session.verdict().unwrap();
        match session.rules().play() {
            Play::Hunt => assert_eq!(headline, "You gave up"),
            Play::Defend | Play::Duel => assert_eq!(sentence, "You resigned."),
        }
        let owner = session.counted_shooter(Side::Player).other();
        assert_eq!(session.game().view(owner, owner.other()).hulls().len(), session.rules().ship_count());
        let record = &tally([&session.digest(at(1))])[0];
        assert_eq!((record.games, record.losses, record.best_plays, record.mean_plays()), (1, 1, None, None));
    }
}

/// A Java game won in `plays`, which ends after `seconds`.
fn java_win(plays: usize, seconds: u64, prepare: fn(&mut Session)) -> Digest {
    let mut session = choices("java", 1).start(at(0));
    prepare(&mut session);
    let ship = ship_cells(session.game(), Side::Opponent);
    let water = session.game().chart(Side::Player).targets() - ship;
    for cell in water.iter().take(plays - 4).chain(ship.iter()) {
        session.act(Action::Fire(vec![cell]), at(seconds)).unwrap();
    }
    session.digest(at(seconds))
}

#[test]
fn records_keep_aided_games_apart_and_chosen_seeds_out_of_the_bests() {
    let games = [
        java_win(8, 60, |_| {}),
        java_win(6, 90, |_| {}),
        java_win(4, 5, |session| session.facts.seed_chosen = true),
        java_win(4, 5, |session| session.use_aid(Aid::Key).unwrap()),
    ];
    let [plain, aided] = &tally(&games)[..] else { panic!("two records") };
    assert_eq!((plain.games, plain.wins, plain.streak, plain.mean_plays()), (3, 3, 3, Some(6.0)));
    assert_eq!((plain.best_plays, plain.best_time), (Some(6), Some(at(60).running)));
    assert_eq!((aided.category.label().as_str(), aided.best_plays), ("Java mode, with key or tips", None));

    assert_eq!(Honours::of(&java_win(5, 99, |_| {}), &games).new_best.as_deref(), Some("New best: 5 plays!"));
    assert_eq!(Honours::of(&java_win(9, 30, |_| {}), &games).new_best.as_deref(), Some("New best time!"));
    assert_eq!(Honours::of(&java_win(6, 99, |_| {}), &games).new_best, None);
}

#[test]
fn each_matlab_round_is_one_result() {
    let session = finish(choices("matlab", 1).start(at(0)), at(1));
    let rounds = session.game().rounds().len();
    let record = &tally([&session.digest(at(1))])[0];
    assert!(rounds > 1);
    assert_eq!((record.games, record.wins, record.losses), (rounds, rounds - 1, 1));
    assert_eq!((record.streak, record.best_streak), (0, rounds - 1));
}

#[test]
fn a_replay_goes_both_ways() {
    let session = finish(choices("salvo", 1).start(at(0)), at(1));
    let mut replay = Replay::new(session.clone());
    assert!(replay.shown().game().log().is_empty());
    replay.go_to(usize::MAX);
    assert_eq!(replay.shown().game().log(), session.game().log());
    replay.go_to(1);
    assert_eq!((replay.position(), replay.shown().game().log()), (1, &session.game().log()[..5]));
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn any_game_ends_and_no_cell_is_fired_at_twice(rules in any_rules(7), seed: u64) {
        let session = finish(Choices::new(rules, Seed { value: seed, chosen: true }).start(at(0)), at(1));
        for side in Side::BOTH {
            let shots = session.game().chart(side).shots();
            let cells: crate::engine::CellSet = shots.iter().map(|shot| shot.cell).collect();
            prop_assert_eq!(cells.len(), shots.len());
        }
        prop_assert!(session.verdict().is_some());
    }
}
