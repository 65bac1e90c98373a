use super::*;
use crate::engine::testing::{rules, ship_cells};
use crate::engine::{Action, Play};
use crate::narration;
use crate::narration::Verdict;
use crate::session::testing::{EDGE_FLEET, at, choices, finish, next_action, resigned_with, won_against};
use crate::session::{Aid, Choices, Seed, Session, next_game};

#[test]
fn a_hunt_that_was_wiped_sets_no_best_and_one_that_was_played_on_beats_an_earlier_one() {
    let text = "sizes=['3x3']\nplay='hunt'\nmissiles=2\nrematch='same-board'\nfleet=[{name='Tug',length=1}]";
    let rules = Rules::from_toml(text).unwrap();
    for (choice, best) in [(Action::StartOver, None), (Action::PlayOn, Some("New best: 3 plays!"))] {
        let mut session = Choices { rules: rules.clone(), ..choices("java", 1) }.start(at(0));
        let ship = ship_cells(session.game(), Side::Opponent);
        for water in (session.game().chart(Side::Player).targets() - ship).iter().take(2) {
            session.act(Action::Fire(vec![water]), at(1)).unwrap();
        }
        session.act(choice, at(2)).unwrap();
        session.act(Action::Fire(ship.iter().collect()), at(3)).unwrap();
        let summary = GameSummary::of(&session, at(3));
        assert_eq!(Achievements::of(&summary, Vec::new).new_best, None, "a first result beats nothing");
        let mut earlier = GameSummary { may_set_best: true, ..summary.clone() };
        earlier.identity = GameIdentity::Daily(NaiveDate::MIN);
        earlier.rounds.iter_mut().for_each(|round| round.plays[Side::Player] = 9);
        let achievements = Achievements::of(&summary, || vec![earlier]);
        assert_eq!(achievements.new_best.map(narration::ending::new_best).as_deref(), best);
        assert_eq!(tally([&summary])[0].best_time.is_some(), best.is_some());
    }
}

#[test]
fn each_matlab_level_has_its_own_score_and_their_sum_is_given_once() {
    let games = ["easy-as-pie", "watery-death", "watery-death"].map(|name| {
        let matlab = choices("matlab", 1);
        let level = matlab.rules.level(name).ok().cloned();
        GameSummary::of(&finish(Choices { level, ..matlab }.start(at(0)), at(1)), at(1))
    });
    let records = tally(&games);
    let [easy, hard] = &records[..] else { panic!("two records") };
    let score = |label, wins: usize, losses| (label, format!("You {wins}, Computer {losses}"));
    assert_eq!(narration::records::figures(easy, &records)[5..], [score("Lifetime score", easy.wins, 1)]);
    assert_eq!(
        narration::records::figures(hard, &records)[5..],
        [score("Lifetime score", hard.wins, 2), score("All levels", easy.wins + hard.wins, 3)]
    );
}

fn win(level: &str, second: u64) -> GameSummary {
    GameSummary::of(&won_against(level, second, 0), at(second))
}

fn offer(game: &GameSummary, others: &[GameSummary]) -> Option<(usize, String)> {
    Achievements::of(game, || others.to_vec())
        .promotion
        .map(|promotion| (promotion.wins, promotion.level.title))
}

#[test]
fn the_next_level_is_offered_from_the_third_unaided_win_in_a_row_at_one_level() {
    let [first, second, third, fourth] = [1, 3, 5, 7].map(|second| win("cadet", second));
    let loss = GameSummary::of(&resigned_with(EDGE_FLEET, at(2)), at(2));
    let run = [first.clone(), second.clone()];
    assert_eq!(offer(&second, &run[..1]), None);
    assert_eq!(offer(&third, &run), Some((3, "Captain".into())));
    assert_eq!(offer(&fourth, &[first.clone(), second.clone(), third.clone()]), Some((4, "Captain".into())));
    assert_eq!(offer(&third, &[first, loss.clone(), second]), None);
    assert_eq!(offer(&loss, &run), None);
    assert_eq!(offer(&win("captain", 9), &run), None);

    let run_of = |category: Category| {
        let game = GameSummary { category, ..third.clone() };
        offer(&game, &[game.clone(), game.clone()])
    };
    let category = || Category::clone(&third.category);
    assert_eq!(run_of(Category { assisted: true, ..category() }), None);
    assert_eq!(run_of(Category { opponent: Seat::Person, ..category() }), None);
    assert_eq!(run_of(Category { level: category().rules.levels().last().cloned(), ..category() }), None);
}

#[test]
fn a_rematch_at_the_next_level_starts_the_score_afresh() {
    let won = won_against("cadet", 1, 0);
    let captain = won.rules().level("captain").unwrap().clone();
    let next = next_game::rematch_at(&won, captain.clone(), Seed { value: 5, chosen: false }, at(2));
    assert_eq!((next.level(), next.seed(), next.score()), (Some(&captain), 5, Default::default()));
}

#[test]
fn the_trend_keeps_the_latest_results_in_the_order_played() {
    let won = win("cadet", 1);
    let mut games: Vec<GameSummary> = (0..100).map(|_| won.clone()).collect();
    games.insert(0, GameSummary::of(&resigned_with(EDGE_FLEET, at(2)), at(2)));
    let trend = &tally(&games)[0].trend;
    let outcome = |winner, plays| RoundResult { winner: Some(winner), plays };
    assert_eq!(trend.latest(2), [outcome(Side::Player, 17), outcome(Side::Opponent, 1)]);
    assert_eq!(trend.latest(100).len(), 40);
}

#[test]
fn the_summary_names_the_aids_that_were_used() {
    let reason = |aids: &[Aid]| {
        let mut session = choices("python", 1).start(at(0));
        for &aid in aids {
            session.use_aid(aid).unwrap();
        }
        narration::ending::unranked(&session)
    };
    assert_eq!(reason(&[]), None);
    assert_eq!(reason(&[Aid::HeatMap]).unwrap(), "Used the heat map or a tip: no personal bests");
    assert_eq!(reason(&[Aid::Tip, Aid::Key, Aid::Tip]).unwrap(), "Used the key: no personal bests");
}

#[test]
fn resigning_is_a_loss_that_shows_the_ships_and_sets_no_best() {
    for name in ["python", "matlab", "classic"] {
        let mut session = choices(name, 1).start(at(0));
        while session.game().log().is_empty() {
            session.act(next_action(&session).unwrap(), at(0)).unwrap();
        }
        session.act(Action::Resign(Side::Player), at(1)).unwrap();
        let Verdict { headline, sentence, .. } = narration::verdict(&session).unwrap();
        match session.rules().play() {
            Play::Hunt => assert_eq!(headline, "You gave up"),
            Play::Defend | Play::Duel => assert_eq!(sentence, "You resigned."),
        }
        let owner = session.counted_shooter(Side::Player).other();
        assert_eq!(session.game().view(owner, owner.other()).hulls().len(), session.rules().ship_count());
        let record = &tally([&GameSummary::of(&session, at(1))])[0];
        assert_eq!((record.games, record.losses, record.best_plays, record.mean_plays()), (1, 1, None, None));
    }
}

/// A Java game won in `plays`, which ends after `seconds`.
fn java_win(plays: usize, seconds: u64, prepare: fn(&mut Session)) -> GameSummary {
    let mut session = choices("java", 1000 * seconds + plays as u64).start(at(0));
    prepare(&mut session);
    let ship = ship_cells(session.game(), Side::Opponent);
    let water = session.game().chart(Side::Player).targets() - ship;
    for cell in water.iter().take(plays - 4).chain(ship.iter()) {
        session.act(Action::Fire(vec![cell]), at(seconds)).unwrap();
    }
    GameSummary::of(&session, at(seconds))
}

#[test]
fn records_keep_aided_games_apart_and_chosen_seeds_out_of_the_bests() {
    let games = [
        java_win(8, 60, |_| {}),
        java_win(6, 90, |_| {}),
        java_win(4, 5, |session| {
            *session = Choices::new(rules("java"), Seed { value: 1, chosen: true }).start(at(0))
        }),
        java_win(4, 5, |session| session.use_aid(Aid::Key).unwrap()),
    ];
    let [plain, aided] = &tally(&games)[..] else { panic!("two records") };
    assert_eq!((plain.games, plain.wins, plain.streak, plain.mean_plays()), (3, 3, 3, Some(6.0)));
    assert_eq!((plain.best_plays, plain.best_time), (Some(6), Some(at(60).running)));
    assert_eq!(
        (narration::records::label(&aided.category).as_str(), aided.best_plays),
        ("Java mode, with key or tips", None)
    );

    assert_eq!(
        Achievements::of(&java_win(5, 99, |_| {}), || games.to_vec()).new_best,
        Some(NewBest::Plays(5))
    );
    assert_eq!(Achievements::of(&java_win(9, 30, |_| {}), || games.to_vec()).new_best, Some(NewBest::Time));
    assert_eq!(Achievements::of(&java_win(6, 99, |_| {}), || games.to_vec()).new_best, None);
}

#[test]
fn each_matlab_round_is_one_result() {
    let session = finish(choices("matlab", 1).start(at(0)), at(1));
    let rounds = session.game().rounds().len();
    let record = &tally([&GameSummary::of(&session, at(1))])[0];
    assert!(rounds > 1);
    assert_eq!((record.games, record.wins, record.losses), (rounds, rounds - 1, 1));
    assert_eq!((record.streak, record.best_streak), (0, rounds - 1));
}
