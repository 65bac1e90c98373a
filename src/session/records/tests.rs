use super::*;
use crate::engine::Action;
use crate::engine::testing::ship_cells;
use crate::session::Choices;
use crate::session::testing::{at, choices, finish};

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
        assert_eq!(new_bests(&digest, []).as_deref(), best);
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
