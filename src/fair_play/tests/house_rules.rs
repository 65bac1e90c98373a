//! Fixed salvos and unannounced sinkings.

use super::*;
use crate::fair_play::hashes::fleet_commitment;

#[test]
fn a_game_of_fixed_salvos_ends_verified_with_no_sinking_on_the_wire() {
    for seed in 0..4 {
        let mut pair = Pair::new(&small_rules("salvo = 3\nannounce_sinkings = false"), seed);
        assert!(pair.finish_honestly()[0].winner.is_some());
        let answers = pair.transcript.iter().filter_map(|(_, line)| line.split_once(" answer "));
        let answers: Vec<Vec<&str>> = answers.map(|(_, words)| words.split(' ').collect()).collect();
        assert!(answers.iter().flatten().all(|word| ["hit", "miss"].contains(word)), "{answers:?}");
        // Only the last of 16 cells makes a smaller salvo.
        assert!(answers.iter().take(10).all(|words| words.len() == 3), "{answers:?}");
    }
}

#[test]
fn a_commitment_binds_both_rules() {
    let id = GameId { series: hash("series", [1]), number: 1 };
    let commitments = ["", "announce_sinkings = false", "turn = 'salvo'", "salvo = 2", "salvo = 3"]
        .map(|more| fleet_commitment(id, PeerRole::Host, &Setup::new(&small_rules(more), 0), &[], id.series));
    for commitment in commitments {
        assert_eq!(commitments.iter().filter(|&&other| other == commitment).count(), 1);
    }
}
