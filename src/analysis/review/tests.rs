use std::time::Duration;

use super::admiral::admiral_mean;
use super::*;
use crate::engine::testing::{battle, battle_with, cell, rules};
use crate::engine::{Action, Cell, Game, Rules, Setup};
use crate::narration;
use crate::odds::Odds;
use crate::session::daily::Daily;
use crate::session::daily::testing::date;
use crate::session::testing::{at, choices, finish, next_action};
use crate::session::{Aim, Choices, GameMeta, Step, Waiting, aids, next_game, retry};

/// A small hunt that is quick to count, with `more` lines of rules.
fn pond(more: &str) -> Rules {
    let fleet = "[[fleet]]\nname = 'Brig'\nlength = 3\n[[fleet]]\nname = 'Cog'\nlength = 2";
    Rules::from_toml(&format!("play = 'hunt'\nsizes = ['6x6']\n{more}\n{fleet}")).unwrap()
}

fn session_of(game: Game) -> Session {
    Session::restore(game, GameMeta::default(), Duration::ZERO)
}

/// A whole game on random fleets, in which `volley` picks the person's shots.
fn played(setup: Setup, volley: impl Fn(&mut Session) -> Vec<Cell>) -> Session {
    let mut session = session_of(battle(setup));
    loop {
        let action = match session.waiting_on() {
            Waiting::Person(Step::Fire) => Action::Fire(volley(&mut session)),
            Waiting::Nobody => return session,
            _ => next_action(&session).unwrap(),
        };
        session.act(action, at(1)).unwrap();
    }
}

fn played_as(skill: Skill, rules: &Rules, seed: u64) -> Session {
    played(Setup::new(rules, seed), |session| Aim::new(session, Side::Player, skill).decide())
}

fn played_by_tips(rules: &Rules, seed: u64) -> Session {
    played(Setup::new(rules, seed), |session| aids::tip(session, Side::Player).decide())
}

/// Java mode's square lies on A1, A2, B1 and B2.
fn java_after(shots: &str) -> Session {
    let mut session = session_of(battle_with(Setup::new(&rules("java"), 1), &["A1 A2 B1 B2"]));
    for shot in shots.split_whitespace() {
        session.act(Action::Fire(vec![cell(shot)]), at(1)).unwrap();
    }
    session
}

fn review(finished: &Session) -> Review {
    Review::new(finished, finished.counted_shooter(Side::Player)).unwrap()
}

fn go_on(_games: f64) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

fn score(finished: &Session) -> Score {
    Score::of(&review(finished).judge_all())
}

#[test]
fn a_small_game_has_the_figures_worked_out_by_hand() {
    let finished = java_after("A1 A2 B1 B2");
    let (review, score) = (review(&finished), score(&finished));
    // The corner holds 1 of the 16 squares, and a middle cell 4. After that hit, the rest are certain.
    let chances: Vec<_> = review.judge_all().iter().map(|shot| shot.chance.unwrap()).collect();
    assert_eq!(chances, [1.0 / 16.0, 1.0, 1.0, 1.0]);
    assert_eq!(score.luck(), 15.0 / 16.0);
    let edge = (0.25 - 4.0 / 25.0) + (1.0 - 3.0 / 24.0) + (1.0 - 2.0 / 23.0) + (1.0 - 1.0 / 22.0);
    assert!((score.skill.unwrap() - (1.0 - (3.0 / 16.0) / edge)).abs() < 1e-12, "{score:?}");
    assert_eq!(narration::review::verdict(&review, &score), "It was both: sharp aim, and good luck on top.");
}

#[test]
fn passing_over_a_sure_hit_is_the_costliest_choice() {
    let finished = java_after("A1 E5 A2 B1 B2");
    let costly = costly_choices(&review(&finished).judge_all());
    let costs: Vec<_> = costly.iter().map(|shot| (shot.number, shot.cost())).collect();
    assert_eq!(costs, [(2, 1.0), (1, 3.0 / 16.0)]);
}

#[test]
fn following_the_tips_scores_100_percent_in_every_kind_of_turn() {
    let hit_again = pond("turn = 'hit-again'\ntouching = false");
    for rules in [rules("classic"), rules("salvo"), hit_again] {
        let shots = review(&played_by_tips(&rules, 5)).judge_all();
        assert_eq!(Score::of(&shots).skill, Some(1.0), "{}", rules.name());
        assert!(shots.iter().all(|judged| judged.tip.unwrap().cell == judged.shot.cell));
    }
}

/// A tiny board under each kind of play, turn and limit.
fn variants() -> Vec<Rules> {
    let terms = [
        "play = 'hunt'\nturn = 'salvo'\nmissiles = 5\nrematch = 'same-board'",
        "play = 'hunt'\nhits_name_ship = true\n[[levels]]\nname = 'Sure'\ncertain_hit_every = 3",
        "play = 'duel'\nturn = 'salvo'",
        "play = 'duel'\nturn = 'hit-again'\ntouching = false",
        "play = 'duel'\nmissiles = 4",
    ];
    let fleet = "[[fleet]]\nname = 'Ark'\nshape = ['##', '##']\n[[fleet]]\nname = 'Brig'\nlength = 3";
    terms.map(|terms| Rules::from_toml(&format!("sizes = ['4x5']\n{terms}\n{fleet}")).unwrap()).into()
}

#[test]
fn a_tip_never_costs_anything() {
    for (rules, seed) in variants().iter().zip(1..) {
        let shots = review(&played_by_tips(rules, seed)).judge_all();
        assert!(shots.iter().all(|judged| judged.cost() == 0.0), "{shots:?}");
        assert_eq!(Score::of(&shots).skill, Some(1.0));
    }
}

#[test]
fn every_shot_of_each_side_is_judged_once() {
    for (rules, seed) in variants().iter().zip(1..) {
        let finished = played_as(Skill::Cadet, rules, seed);
        for review in Side::BOTH.map(|side| Review::new(&finished, side).unwrap()) {
            let shots = review.judge_all();
            assert!(shots.iter().map(|judged| &judged.shot).eq(review.chart().shots()));
            let score = Score::of(&shots);
            assert!(score.skill.is_none_or(|skill| (0.0..=1.0).contains(&skill)), "{score:?}");
        }
    }
}

#[test]
fn the_order_within_a_salvo_makes_no_difference() {
    let rules = pond("turn = 'salvo'");
    let backwards = played(Setup::new(&rules, 2), |session| {
        aids::tip(session, Side::Player).decide().into_iter().rev().collect()
    });
    assert_eq!(score(&backwards).skill, Some(1.0));
}

#[test]
fn cadet_captain_and_admiral_come_out_in_that_order() {
    for (rules, seed) in [(rules("classic"), 1), (rules("salvo"), 2), (rules("python"), 3)] {
        let skills = [Skill::Cadet, Skill::Captain, Skill::Admiral]
            .map(|skill| score(&played_as(skill, &rules, seed)).skill.unwrap());
        assert!(skills[0] < 0.25 && (0.5..1.0).contains(&skills[1]) && skills[2] == 1.0, "{skills:?}");
    }
}

#[test]
fn luck_averages_zero_over_random_fleets() {
    const GAMES: u64 = 200;
    let referee = "missiles = 12\n[[levels]]\nname = 'Sure'\ncertain_hit_every = 4";
    for more in ["", "turn = 'salvo'", "turn = 'hit-again'\ntouching = false", referee] {
        let rules = pond(more);
        let luck = |seed| {
            let review = review(&played_as(Skill::Captain, &rules, seed));
            let shots = review.volleys().into_iter().flat_map(|volley| {
                let odds = Odds::of(&review.chart().after(volley.start)).ok();
                judge::shots_with_chances(review.chart(), volley, odds.as_ref())
            });
            Score::of(&shots.collect::<Vec<_>>()).luck()
        };
        let lucks: Vec<f64> = (0..GAMES).map(luck).collect();
        let mean = lucks.iter().sum::<f64>() / GAMES as f64;
        let variance = lucks.iter().map(|luck| (luck - mean).powi(2)).sum::<f64>() / (GAMES - 1) as f64;
        let standard_error = (variance / GAMES as f64).sqrt();
        assert!((0.03..0.12).contains(&standard_error), "{more}: {standard_error}");
        assert!(mean.abs() < 3.0 * standard_error, "{more}: {mean} ± {standard_error}");
    }
}

#[test]
fn matlab_modes_random_shooter_gets_luck_alone_and_none_for_guaranteed_hits() {
    let review = review(&finish(choices("matlab", 4).start(at(0)), at(1)));
    let score = Score::of(&review.judge_all());
    assert_eq!((score.skill, review.admiral_mean(go_on)), (None, None));
    let guaranteed = review.chart().shots().iter().filter(|shot| shot.certain).count();
    assert!(guaranteed > 0);
    assert_eq!(score.hits, 10 - guaranteed);
    assert!(narration::review::verdict(&review, &score).starts_with("It was all luck"));
}

#[test]
fn the_admirals_mean_depends_on_the_fleet_alone() {
    let mean = |seed, fleet| {
        let mut game = battle_with(Setup::new(&rules("java"), seed), &[fleet]);
        assert_eq!(admiral_mean(&game, Side::Opponent, go_on), None, "the game is not over");
        game.apply(Action::Resign(Side::Player)).unwrap();
        admiral_mean(&game, Side::Opponent, go_on).unwrap()
    };
    let (central, cornered) = (mean(1, "B2 B3 C2 C3"), mean(1, "A1 A2 B1 B2"));
    assert_eq!(central, mean(2, "B2 B3 C2 C3"));
    assert_eq!((central.games, central.shots_to_hit.len()), (50, 4));
    assert_ne!(central, cornered);
    assert!(central.shots_to_hit.is_sorted() && (4.0..9.0).contains(&central.shots()), "{central:?}");
}

#[test]
fn an_unfinished_game_has_no_review_and_one_without_shots_no_skill() {
    let mut session = java_after("");
    assert!(Review::new(&session, Side::Player).is_none());
    session.act(Action::Resign(Side::Player), at(1)).unwrap();
    assert_eq!((score(&session).skill, score(&session).luck()), (None, 0.0));
}

#[test]
fn a_retry_plays_on_from_its_shot_against_the_same_replies() {
    let level = Some(rules("salvo").level("captain").unwrap().clone());
    let first_try = finish(Choices { level, ..choices("salvo", 3) }.start(at(0)), at(1));
    let third_salvo = review(&first_try).volleys()[2].start;
    let retry = retry::from_shot(&first_try, Side::Player, third_salvo).unwrap();
    assert_eq!(retry.game().chart(Side::Player), &first_try.game().chart(Side::Player).after(third_salvo));
    assert!(matches!(retry.waiting_on(), Waiting::Person(Step::Fire)));

    let second_try = finish(retry.clone(), at(2));
    assert_eq!(second_try.game().log(), first_try.game().log());
    assert_eq!(next_game::rematch(&second_try, choices("salvo", 9).seed, at(3)), retry);
    assert_eq!(retry::from_shot(&first_try, Side::Opponent, 0), None);
}

#[test]
fn only_house_rules_are_on_a_budget() {
    assert!(Rules::all_built_in().all(|rules| budget::is_built_in(&Setup::new(&rules, 1))));
    assert!(budget::is_built_in(Daily::of_today(date("2026-12-25")).start(at(0)).game().setup()));
    assert!(!budget::is_built_in(&Setup::new(&pond(""), 1)));
}

#[test]
fn a_crowded_board_is_reviewed_in_part_and_says_so() {
    let fleet = "[{name='L', count=10, length=6}, {name='T', count=10, shape=['###', '.#.', '.#.']}]";
    let rules = Rules::from_toml(&format!("play = 'hunt'\nsizes = ['26x26']\nfleet = {fleet}")).unwrap();
    let review = review(&played_as(Skill::Cadet, &rules, 1));
    let shots = review.judge_all();
    let score = Score::of(&shots);
    assert_eq!(shots.len(), review.chart().shots().len());
    assert!(score.estimated >= 20 && score.unjudged >= 20, "{score:?}");
    // The judged shots are spread over the whole game.
    assert!(shots.chunks_exact(150).all(|stretch| stretch.iter().any(|judged| judged.tip.is_some())));
    assert!(score.skill.unwrap() < 0.25, "{score:?}");
    let findings = narration::review::findings(&review, &score, None);
    assert!(findings[2].meaning.ends_with(&format!("{} left out to save time", score.unjudged)));
    assert!(narration::review::comment(review.chart().rules(), &shots[0]).contains("was about "));
    assert_eq!(review.admiral_mean(go_on), None);
}

#[test]
fn the_admiral_stops_when_it_is_told_to() {
    let mut heard = Vec::new();
    let mean = review(&java_after("A1 A2 B1 B2")).admiral_mean(|games| {
        heard.push(games);
        if games >= 3.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!(mean.unwrap().games, 3);
    assert_eq!(heard[heard.len() - 2..], [2.75, 3.0], "a game under way counts by its hits");
}

#[test]
fn sharp_aim_is_called_skill_only_in_a_win() {
    let score =
        Score { skill: Some(1.0), hits: 4, expected_hits: 4.0, luck_spread: 1.0, estimated: 0, unjudged: 0 };
    let game = crate::session::testing::won_against("cadet", 1, 0);
    let verdict = |side| narration::review::verdict(&Review::new(&game, side).unwrap(), &score);
    assert_eq!(verdict(Side::Player), "It was skill: sharp aim, with ordinary luck.");
    assert_eq!(verdict(Side::Opponent), "Sharp aim was not enough, with ordinary luck.");
}
