//! Weapons and land between two machines.

use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::engine::Answer;
use crate::engine::testing::cases;
use crate::fair_play::hashes::fleet_commitment;

const FORK: &str = "{name = 'Fork', cost = 1, shape = ['#.#', '.@.']}";
const RAM: &str = "{name = 'Ram', cost = 1, ship = 'Brig', runs = true}";
const LAND: &str = "land = ['....', '.#..', '....', '....']";

fn armed() -> Rules {
    small_rules(&format!("{LAND}\nweapons = [{FORK}, {RAM}]"))
}

#[test]
fn a_game_with_weapons_ends_verified_through_restarts() {
    for seed in 0..8 {
        let mut pair = Pair::new(&armed(), seed);
        pair.step_until(|pair| {
            matches!(pair.machines[HOST].message_log.unanswered(), Some(Action::Launch(_)))
        });
        pair.machines = pair.machines.each_ref().map(Machine::restarted);
        pair.cut();
        assert!(pair.finish_honestly()[0].shots.iter().any(|(_, shot)| shot.order.is_some()));
    }
}

#[test]
fn an_order_that_breaks_a_rule_is_refused_and_changes_nothing() {
    let mut pair = Pair::new(&armed(), 1);
    pair.step_until(|pair| {
        let Machine { game, message_log, .. } = &pair.machines[HOST];
        let is_due = game.phase() == Phase::Firing(Side::Opponent) && message_log.unanswered().is_none();
        is_due && game.charges(Side::Opponent) > 0
    });
    let before = pair.machines[HOST].message_log.clone();
    let number = before.messages_of(Side::Opponent).count() + 1;
    for order in ["2 C2 right", "0 A1 right", "0 Z9 down", "1 C2 right", "1 A1 r", "00 C2 right", "999 C2 up"]
    {
        assert!(pair.receive(HOST, &format!("{number} launch {order}")).is_err(), "{order}");
    }
    assert_eq!(pair.machines[HOST].message_log, before);
    pair.receive(HOST, &format!("{number} launch 1 A1 right")).unwrap();
}

#[test]
fn a_commitment_binds_the_land_and_each_weapon() {
    let id = GameId { series: hash("series", [1]), number: 1 };
    let weapons = [
        FORK,
        &FORK.replace("cost = 1", "cost = 2"),
        &FORK.replace("#.#", "###"),
        RAM,
        &RAM.replace("Brig", "Cog"),
    ];
    let armed = weapons.map(|weapon| format!("weapons = [{weapon}]"));
    let commitments: Vec<Bytes32> = [&armed[..], &[String::new(), LAND.into()]]
        .concat()
        .iter()
        .map(|more| fleet_commitment(id, PeerRole::Host, &Setup::new(&small_rules(more), 0), &[], id.series))
        .collect();
    for commitment in &commitments {
        assert_eq!(commitments.iter().filter(|&other| other == commitment).count(), 1);
    }
}

proptest! {
    #![proptest_config(cases(300))]

    /// The lie may also move where a torpedo stopped: the answers after it are cut off, or made up as misses.
    #[test]
    fn a_lie_about_any_cell_of_a_weapon_is_caught(seed: u64, launch: Index, cell: Index, length in 1..=4_usize) {
        let mut honest = Pair::new(&armed(), seed);
        honest.finish_honestly();
        let journal = honest.machines[HOST].message_log.journal();
        let is_answer = |&at: &usize| matches!(journal[at - 1], (Side::Player, Message::Launch(_)));
        let answers: Vec<usize> = (1..journal.len()).filter(is_answer).collect();
        prop_assume!(!answers.is_empty());
        let at = *launch.get(&answers);
        let (_, Message::Answer(truth)) = &journal[at] else { panic!("a weapon is answered next") };
        let mut told = truth.clone();
        let lie = cell.index(told.len());
        told[lie] = if told[lie].is_hit() { Answer::Miss } else { Answer::Hit(None) };
        told.resize(length.max(lie + 1), Answer::Miss);

        let mut pair = Pair::new(&armed(), seed);
        pair.step_until(|pair| pair.machines[HOST].message_log.journal().len() == at);
        let Machine { message_log, game, .. } = &mut pair.machines[HOST];
        match message_log.receive(game, Message::Answer(told)) {
            Err(violation) => prop_assert!(matches!(violation, Violation::Cheat(_)), "{violation}"),
            Ok(()) => {
                if !game.is_over() {
                    message_log.receive(game, Message::Resign).unwrap();
                }
                let reveal = journal.iter().find(|entry| matches!(entry, (Side::Opponent, Message::Reveal(_))));
                message_log.receive(game, reveal.unwrap().1.clone()).unwrap();
                prop_assert!(matches!(message_log.fairness(), Fairness::Cheating(how) if how.starts_with("answered")));
            }
        }
    }
}
