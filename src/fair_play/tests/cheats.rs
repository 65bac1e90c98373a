//! An honest host, and a guest whose every line the test writes.

use super::*;
use crate::engine::CellSet;
use crate::engine::testing::cell;
use crate::fair_play::hashes::{fleet_commitment, toss_commitment};
use crate::fair_play::message::Reveal;

const FLEET: &str = "A1,A2,A3 C1,C2";
const SALT: Bytes32 = Bytes32([5; 32]);

struct Cheat {
    pair: Pair,
    sent: usize,
    /// Chosen so that the host fires first.
    share: Bytes32,
}

fn ships(fleet: &str) -> Vec<CellSet> {
    fleet.split(' ').map(|ship| ship.split(',').map(cell).collect()).collect()
}

impl Cheat {
    /// The host has committed, and is in step with the guest.
    fn new(more_rules: &str) -> Self {
        let mut pair = Pair::new(&small_rules(more_rules), 1);
        while pair.machines[HOST].play() {}
        pair.send(GUEST);
        pair.deliver(GUEST);
        Self { share: pair.machines[HOST].message_log.secrets().toss_share, pair, sent: 0 }
    }

    /// A hit earns another shot, so the host can sink the fleet without the guest firing.
    fn committed_to(fleet: &str) -> Self {
        Self::new("turn = 'hit-again'").commit(fleet).toss()
    }

    fn host(&mut self) -> &mut Machine {
        &mut self.pair.machines[HOST]
    }

    fn try_to_say(&mut self, message: &str) -> anyhow::Result<()> {
        self.pair.receive(HOST, &format!("{} {message}", self.sent + 1))?;
        self.sent += 1;
        Ok(())
    }

    fn say(mut self, message: &str) -> Self {
        self.try_to_say(message).unwrap();
        self
    }

    fn commit(mut self, fleet: &str) -> Self {
        let (id, setup) = (self.host().message_log.id(), self.host().game.setup().clone());
        let fleet = fleet_commitment(id, PeerRole::Guest, &setup, &ships(fleet), SALT);
        let toss = toss_commitment(id, PeerRole::Guest, self.share);
        self.say(&format!("commit {fleet} {toss}"))
    }

    fn toss(self) -> Self {
        let share = self.share;
        self.say(&format!("toss {share}"))
    }

    fn host_acts(mut self, action: Action) -> Self {
        let Machine { message_log, game, .. } = self.host();
        message_log.act(game, action).unwrap();
        self
    }

    fn answer(self, cells: &str, answers: &str) -> Self {
        self.host_acts(Action::Fire(cells.split(' ').map(cell).collect())).say(&format!("answer {answers}"))
    }

    fn sunk_honestly(self) -> Self {
        let brig = self.answer("A1", "hit").answer("A2", "hit").answer("A3", "sunk:0");
        brig.answer("C1", "hit").answer("C2", "sunk:1")
    }

    fn reveal(self, fleet: &str) -> Self {
        self.say(&Message::Reveal(Reveal { salt: SALT, ships: ships(fleet) }).to_string())
    }

    fn resign_and_reveal(self, fleet: &str) -> Self {
        self.say("resign").reveal(fleet)
    }

    fn fairness(mut self) -> Fairness {
        assert!(self.host().game.is_over());
        self.host().message_log.fairness().clone()
    }

    #[track_caller]
    fn assert_caught(self, accusation: &str) {
        assert_eq!(self.fairness(), Fairness::Cheating(accusation.into()));
    }
}

#[test]
fn the_same_script_without_a_cheat_is_verified() {
    assert_eq!(Cheat::committed_to(FLEET).sunk_honestly().reveal(FLEET).fairness(), Fairness::Verified);
    assert_eq!(Cheat::committed_to(FLEET).resign_and_reveal(FLEET).fairness(), Fairness::Verified);
}

#[test]
fn a_moved_ship() {
    let dodged = Cheat::committed_to(FLEET).answer("C1", "miss");
    dodged
        .resign_and_reveal("A1,A2,A3 D1,D2")
        .assert_caught("showed another fleet than the one that they committed to");
}

#[test]
fn an_overlapping_misshapen_missing_or_extra_ship() {
    for (fleet, cause) in [
        ("A1,A2,A3 A1,B1", "The Cog would overlap the Brig"),
        ("A1,A2,B2 C1,C2", "The Brig does not have that shape"),
        ("A1,A2,A3 D4,D5", "The Cog would run off the board"),
        ("A1,A2,A3", "Some ships are not placed yet"),
        ("A1,A2,A3 C1,C2 D1,D2", "Every ship is already placed"),
    ] {
        let accusation = format!("hid a fleet that breaks the rules. {cause}");
        Cheat::committed_to(fleet).resign_and_reveal(fleet).assert_caught(&accusation);
    }
}

#[test]
fn a_false_miss() {
    let lied = Cheat::committed_to(FLEET).answer("A1", "miss");
    lied.resign_and_reveal(FLEET).assert_caught("answered A1 with miss, and their fleet says hit");
}

#[test]
fn a_withheld_sinking() {
    let lied = Cheat::committed_to(FLEET).answer("C1", "hit").answer("C2", "hit");
    lied.resign_and_reveal(FLEET).assert_caught("answered C2 with hit, and their fleet says sunk (Cog)");
}

#[test]
fn a_winner_is_audited_too() {
    let won = Cheat::committed_to(FLEET).answer("A1", "miss").host_acts(Action::Resign(Side::Player));
    won.reveal(FLEET).assert_caught("answered A1 with miss, and their fleet says hit");
}

#[test]
fn an_answer_that_no_fleet_could_give_is_caught_at_once() {
    let start = || Cheat::committed_to(FLEET);
    let scattered = start().answer("A1", "hit").answer("D4", "hit").answer("A4", "hit");
    scattered.assert_caught("gave answers that no fleet could give");
    start()
        .answer("A1", "sunk:0")
        .assert_caught("gave an impossible answer. No Brig fits over A1 and the earlier hits");
    start().answer("A1", "sunk:9").assert_caught("gave an impossible answer. That ship is not in this fleet");
    start()
        .answer("A1", "hit:0")
        .assert_caught("gave an impossible answer. Under these rules no hit names its ship");
}

#[test]
fn a_sinking_may_not_be_told_where_none_is_announced() {
    let start = Cheat::new("announce_sinkings = false").commit(FLEET).toss();
    start
        .answer("A1", "sunk:1")
        .assert_caught("gave an impossible answer. Under these rules only hit or miss is told");
}

#[test]
fn half_a_salvo_is_never_applied() {
    let mut lied = Cheat::new("turn = 'salvo'").commit(FLEET).toss().answer("A1 D4", "hit sunk:1");
    assert_eq!((lied.host().game.log().len(), lied.host().game.phase()), (0, Phase::Over(None)));
    lied.assert_caught("gave an impossible answer. No Cog fits over D4 and the earlier hits");
}

#[test]
fn a_changed_answer_after_reconnecting() {
    let mut repeated = Cheat::committed_to(FLEET).answer("A1", "hit");
    repeated.pair.receive(HOST, "3 answer hit").unwrap();
    assert!(!repeated.host().game.is_over());
    repeated.pair.receive(HOST, "3 answer miss").unwrap();
    repeated.assert_caught("changed a move that they had already sent");
}

#[test]
fn going_back_to_an_earlier_save_voids_the_game_and_accuses_nobody() {
    let mut pair = Pair::new(&small_rules(""), 1);
    pair.step_until(|pair| pair.machines[GUEST].game.log().len() == 2);
    let backup = pair.machines[GUEST].clone();
    pair.step_until(|pair| pair.machines[HOST].game.log().len() == 6);
    pair.machines[GUEST] = backup;
    pair.cut();
    while pair.step() {}
    for machine in &pair.machines {
        let log = &machine.message_log;
        assert_eq!((machine.game.phase(), log.void()), (Phase::Over(None), Some(&Void::RecordsDiffer)));
        assert_eq!(*log.fairness(), Fairness::Unverified);
    }
}

#[test]
fn a_running_hash_that_differs_voids_the_game() {
    let mut pair = Pair::new(&small_rules(""), 1);
    pair.step_until(|pair| pair.machines[HOST].game.log().len() == 4);
    let [sent, received] =
        [Side::Opponent, Side::Player].map(|side| pair.machines[HOST].message_log.checksum(side, 99));
    pair.receive(HOST, &format!("sync 1 {} {} {} {}", sent.count, sent.hash, received.count, received.hash))
        .unwrap();
    assert_eq!(pair.machines[HOST].message_log.void(), None);
    pair.receive(HOST, &format!("sync 1 {} {SALT} {} {}", sent.count, received.count, received.hash))
        .unwrap();
    while pair.step() {}
    assert_eq!(pair.machines[HOST].message_log.void(), Some(&Void::RecordsDiffer));
    assert_eq!(pair.machines[GUEST].message_log.void(), Some(&Void::ByFriend));
}

#[test]
fn a_mirrored_commitment() {
    let mut mirror = Cheat::new("");
    let hosts = mirror.host().message_log.journal()[0].1.to_string();
    mirror.say(&hosts).assert_caught("sent your own commitment back as theirs");
}

#[test]
fn a_commitment_made_in_the_other_role_or_for_another_game_does_not_hold() {
    let (id, setup) = (GameId { series: SALT, number: 1 }, Setup::new(&small_rules(""), 0));
    let commit = |id, role, setup: &Setup| fleet_commitment(id, role, setup, &ships(FLEET), SALT);
    let others = [
        commit(id, PeerRole::Guest, &setup),
        commit(GameId { number: 2, ..id }, PeerRole::Host, &setup),
        commit(id, PeerRole::Host, &Setup::new(&small_rules("missiles = 9"), 0)),
    ];
    assert!(!others.contains(&commit(id, PeerRole::Host, &setup)));
}

#[test]
fn a_second_toss_a_changed_toss_or_a_second_commitment() {
    Cheat::committed_to(FLEET).toss().assert_caught("tried to toss a second time");
    let changed = Cheat::new("").commit(FLEET).say(&format!("toss {SALT}"));
    changed.assert_caught("changed their toss after committing to it");
    Cheat::committed_to(FLEET).commit("B1,B2,B3 D1,D2").assert_caught("tried to commit to a second fleet");
}

#[test]
fn no_reveal() {
    assert_eq!(Cheat::committed_to(FLEET).sunk_honestly().fairness(), Fairness::Unverified);
}

#[test]
fn a_loser_cannot_void_the_result_nor_anyone_a_verdict() {
    let mut lost = Cheat::committed_to(FLEET).sunk_honestly();
    lost.pair.receive(HOST, "void").unwrap();
    assert_eq!(lost.host().game.phase(), Phase::Over(Some(Side::Player)));
    let mut verified = Cheat::committed_to(FLEET).sunk_honestly().reveal(FLEET);
    verified.pair.receive(HOST, "void").unwrap();
    assert_eq!(verified.fairness(), Fairness::Verified);
}

#[test]
fn what_is_out_of_turn_is_refused_and_changes_nothing() {
    let reveal = format!("reveal {SALT} {FLEET}");
    let waiting_for_answer = Cheat::committed_to(FLEET).host_acts(Action::Fire(vec![cell("A1")]));
    let on_turn = Cheat::committed_to(FLEET).answer("D4", "miss");
    for (mut cheat, messages) in [
        (Cheat::new(""), vec!["fire A1", "resign", &format!("toss {SALT}"), &reveal]),
        (Cheat::committed_to(FLEET), vec!["fire A1", "answer miss", &reveal, "audited", "rematch"]),
        (waiting_for_answer, vec!["fire A1", "answer miss miss"]),
        (on_turn, vec!["fire E1", "fire A1 A2", "answer miss"]),
        (Cheat::committed_to(FLEET).say("resign"), vec!["resign", "fire A1", "audited"]),
    ] {
        let before = cheat.host().clone();
        for message in messages {
            assert!(cheat.try_to_say(message).is_err(), "{message}");
        }
        for line in ["0 resign", "99 resign", &format!("sync 7 0 {SALT} 0 {SALT}")] {
            assert!(cheat.pair.receive(HOST, line).is_err(), "{line}");
        }
        let after = cheat.host();
        assert_eq!((&after.message_log, &after.game), (&before.message_log, &before.game));
    }
}
