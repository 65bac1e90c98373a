//! The values that the files written by release 1.0.0 open with.

use super::*;
use crate::engine::{Marks, PlacementRule, Play, Rematch, Skill, Turn};
use crate::fair_play::{Fairness, PeerRole, Void};
use crate::session::daily::Attempt;

fn fixture(name: &str) -> PathBuf {
    fixtures::folder("release-1.0").join(name)
}

fn game(name: &str) -> Session {
    read_game(&fixture(name)).unwrap()
}

fn rules(name: &str) -> Rules {
    let (_folder, storage) = storage();
    storage.rule_files().find(&fixture(name)).unwrap()
}

fn shots(session: &Session) -> Vec<String> {
    let log = session.game().log().iter();
    log.map(|(side, shot)| format!("{side:?} {} {}", shot.cell, shot.answer.word())).collect()
}

#[test]
fn every_setting_opens() {
    let expected = Settings {
        confirm_moves: true,
        auto_fire_speed: 2,
        hjkl: true,
        mouse: false,
        ascii: Ascii::Never,
        motion: false,
        bell: true,
        theme: "colour-blind".into(),
        name: Some("Host".into()),
        relay: Some("127.0.0.1:4001".parse().unwrap()),
        brief: true,
        fire_at_once: vec!["python".into()],
    };
    assert_eq!(SettingsFile { path: fixture("settings.toml") }.load(), (expected, None));
}

#[test]
fn a_custom_game_opens_with_its_salvos_and_unannounced_sinkings() {
    let rules = rules("rules-custom.toml");
    assert_eq!((rules.name(), rules.title(), rules.play()), ("my-rules", "My rules", Play::Duel));
    assert_eq!(rules.file().sizes, ["8x12"]);
    assert_eq!((rules.turn(), rules.salvo(), rules.missiles()), (Turn::Salvo, Some(3), Some(60)));
    assert!(!rules.announces_sinkings());
    assert_eq!((rules.ship_count(), rules.fleet_area()), (5, 17));
}

#[test]
fn a_rule_file_opens_with_all_the_other_keys() {
    let rules = rules("rules-levels.toml");
    assert_eq!((rules.name(), rules.title(), rules.play()), ("harbour", "Harbour", Play::Defend));
    assert_eq!(rules.summary(), "A defence with levels and marks of its own");
    assert_eq!(rules.file().sizes, ["6x7", "8x8"]);
    assert_eq!((rules.placing(), rules.turn()), (PlacementRule::StartCell, Turn::HitAgain));
    assert_eq!((rules.missiles(), rules.rematch()), (Some(30), Rematch::SameBoard));
    assert!(rules.asks_size());
    assert!(!rules.touching());
    assert!(rules.has_turn_menu());
    assert!(rules.hits_name_ship());
    assert_eq!(rules.marks(), Marks { unplayed: '~', hit: '*', miss: '-' });

    let [punt, raft] = &rules.file().fleet[..] else { panic!("the fleet has two kinds of ship") };
    assert_eq!((punt.name.as_str(), punt.count, punt.length, punt.mark), ("Punt", 2, Some(2), Some('U')));
    assert_eq!(raft.shape.as_deref().unwrap(), ["##", "#."]);

    let [calm, rough, storm] = &rules.file().levels[..] else { panic!("there are three levels") };
    assert_eq!((calm.name.as_str(), calm.missiles, calm.certain_hit_every), ("Calm", Some(20), Some(6)));
    let skills = [calm.computer, rough.computer, storm.computer];
    assert_eq!(skills, [Skill::Captain, Skill::Admiral, Skill::Nemesis]);
}

#[test]
fn a_finished_game_through_a_relay_is_a_verified_win_with_a_rematch_offered() {
    let session = game("relay-finished.json");
    let message_log = session.message_log().unwrap();
    assert_eq!(shots(&session), ["Opponent B1 miss", "Player C1 hit", "Opponent B2 miss", "Player C2 sunk"]);
    assert!(session.has_player_won());
    assert_eq!(message_log.fairness(), &Fairness::Verified);
    assert!(message_log.offers_rematch(Side::Player));
}

#[test]
fn both_sides_of_an_unfinished_rematch_through_a_relay_are_taken_up() {
    let host = ("host", PeerRole::Host, "Guest", [1, 0], ["Player A3 hit", "Opponent B2 miss"]);
    let guest = ("guest", PeerRole::Guest, "Host", [0, 1], ["Opponent A3 hit", "Player B2 miss"]);
    let earlier_files = ["1798584816398-pond-a9235b3b.json", "1798584816386-pond-f410105e.json"];
    for ((name, role, friend, score, fired), earlier_file) in [host, guest].into_iter().zip(earlier_files) {
        let (_folder, storage) = storage();
        let unfinished = storage.games().folders.unfinished;
        fs::create_dir(&unfinished).unwrap();
        let stored = fixture(&format!("relay-rematch-{name}.json"));
        let path = unfinished.join("game.json");
        fs::copy(&stored, &path).unwrap();
        fs::copy(contact::path_for(&stored), contact::path_for(&path)).unwrap();

        let (session, save_file) = storage.games().claim(&path).unwrap();
        let peer = session.peer().unwrap();
        assert!(!session.game().is_over());
        assert_eq!((peer.name.as_str(), peer.message_log.role()), (friend, role));
        assert_eq!((peer.message_log.id().number, session.score().0), (2, score));
        assert_eq!(shots(&session), fired);
        let expected = Contact {
            secret: "64e84ac6fec165f7936a93c70764a2512bb283d80752833b207b1344dbd29c07".parse().unwrap(),
            route: ContactRoute::Relay("127.0.0.1:4001".parse().unwrap()),
            follows: Some(earlier_file.into()),
        };
        assert_eq!(save_file.load_contact(), Ok(expected));
    }
}

#[test]
fn a_host_keeps_a_chosen_port_on_every_address() {
    let contact = contact::read(&fixture("network-chosen-port.secret")).unwrap();
    assert_eq!(contact.route, ContactRoute::Listen { ip: None, port: 7500, is_port_chosen: true });
}

#[test]
fn a_void_game_keeps_its_cause_and_is_no_win() {
    for (name, cause, shot_count) in [
        ("network-closed.json", Void::Closed, 2),
        ("network-closed-by-friend.json", Void::ByFriend, 2),
        ("network-records-differ.json", Void::RecordsDiffer, 0),
    ] {
        let session = game(name);
        let message_log = session.message_log().unwrap();
        assert_eq!((message_log.void(), message_log.fairness()), (Some(&cause), &Fairness::Unverified));
        assert_eq!(shots(&session).len(), shot_count, "{name}");
        assert!(session.game().is_over(), "{name}");
        assert!(!session.has_player_won(), "{name}");
    }
}

#[test]
fn a_past_daily_challenge_opens_as_practice() {
    let session = game("daily-practice.json");
    let daily = session.daily().unwrap();
    assert_eq!(daily.date.to_string(), "2026-12-28");
    assert_eq!(daily.attempt, Attempt::Late);
    assert_eq!(shots(&session), ["Player B2 hit"]);
}

#[test]
fn nemesis_knows_only_the_game_that_came_after_it_forgot() {
    let (folder, storage) = storage();
    let finished = storage.games().folders.finished;
    fs::create_dir(&finished).unwrap();
    for name in ["nemesis-forgotten.json", "nemesis-remembered.json"] {
        fs::copy(fixture(name), finished.join(name)).unwrap();
    }
    let games_known = || storage.nemesis().profiles().unwrap()[0].memory.games();
    assert_eq!(games_known(), 2);
    fs::copy(fixture("nemesis-forgot"), folder.path().join("nemesis-forgot")).unwrap();
    assert_eq!(games_known(), 1);
}
