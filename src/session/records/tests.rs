use super::*;
use crate::engine::Action;
use crate::engine::testing::ship_cells;
use crate::session::testing::{EDGE_FLEET, at, choices, finish, resigned_with, won_against};
use crate::session::{Choices, Seed};

#[test]
fn a_hunt_that_was_wiped_sets_no_best_and_one_that_was_played_on_does() {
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
        let digest = session.digest(at(3));
        assert_eq!(Honours::of(&digest, []).new_best.as_deref(), best);
        assert_eq!(tally([&digest])[0].best_time.is_some(), best.is_some());
    }
}

#[test]
fn each_matlab_level_has_its_own_score_and_their_sum_is_given_once() {
    let games = ["easy-as-pie", "watery-death", "watery-death"].map(|name| {
        let matlab = choices("matlab", 1);
        let level = matlab.rules.level(name).ok().cloned();
        finish(Choices { level, ..matlab }.start(at(0)), at(1)).digest(at(1))
    });
    let records = tally(&games);
    let [easy, hard] = &records[..] else { panic!("two records") };
    let score = |label, wins: usize, losses| (label, format!("You {wins}, Computer {losses}"));
    assert_eq!(easy.figures(&records)[5..], [score("Lifetime score", easy.wins, 1)]);
    assert_eq!(
        hard.figures(&records)[5..],
        [score("Lifetime score", hard.wins, 2), score("All levels", easy.wins + hard.wins, 3)]
    );
}

fn win(level: &str, second: u64) -> Digest {
    won_against(level, second, 0).digest(at(second))
}

fn offer(game: &Digest, others: &[Digest]) -> Option<(usize, String)> {
    Honours::of(game, others).promotion.map(|promotion| (promotion.wins, promotion.level.title))
}

#[test]
fn the_next_level_is_offered_from_the_third_unaided_win_in_a_row_at_one_level() {
    let [first, second, third, fourth] = [1, 3, 5, 7].map(|second| win("cadet", second));
    let loss = resigned_with(EDGE_FLEET, at(2)).digest(at(2));
    let run = [first.clone(), second.clone()];
    assert_eq!(offer(&second, &run[..1]), None);
    assert_eq!(offer(&third, &run), Some((3, "Captain".into())));
    assert_eq!(offer(&fourth, &[first.clone(), second.clone(), third.clone()]), Some((4, "Captain".into())));
    assert_eq!(offer(&third, &[first, loss.clone(), second]), None);
    assert_eq!(offer(&loss, &run), None);
    assert_eq!(offer(&win("captain", 9), &run), None);

    let run_of = |category: Category| {
        let game = Digest { category: Arc::new(category), ..third.clone() };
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
    let next = won.rematch_at(captain.clone(), Seed { value: 5, chosen: false }, at(2));
    assert_eq!((next.level(), next.seed(), next.score()), (Some(&captain), 5, Default::default()));
}

#[test]
fn the_trend_keeps_the_latest_results_in_the_order_played() {
    let won = win("cadet", 1);
    let mut games: Vec<Digest> = (0..100).map(|_| won.clone()).collect();
    games.insert(0, resigned_with(EDGE_FLEET, at(2)).digest(at(2)));
    let trend = &tally(&games)[0].trend;
    let outcome = |winner, plays| Outcome { winner: Some(winner), plays };
    assert_eq!(trend.latest(2), [outcome(Side::Player, 17), outcome(Side::Opponent, 1)]);
    assert_eq!(trend.latest(100).len(), 40);
}
