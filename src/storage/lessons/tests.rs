use tempfile::TempDir;

use super::*;
use crate::session::Waiting;
use crate::session::testing::{EDGE_FLEET, at, classic_against, finish, next_action, resigned_with};
use crate::storage::game_file::encode;

fn home() -> (TempDir, Home) {
    let folder = TempDir::new().unwrap();
    let home = Home::at(folder.path().into());
    (folder, home)
}

/// Finishes a game as a front end does, and gives its file.
fn play(home: &Home, time: u64) -> PathBuf {
    let session = resigned_with(EDGE_FLEET, at(time));
    let mut slot = home.new_slot(&session);
    slot.save(&session, at(time)).unwrap();
    home.finished_folder().join(slot.file_name())
}

fn games_known(home: &Home) -> usize {
    home.profiles().unwrap().iter().map(|profile| profile.memory.games()).sum()
}

/// A folder's time of change may be too coarse to tell two quick changes apart.
fn age_shortlist(home: &Home) {
    let mut shortlist: Shortlist = serde_json::from_slice(&fs::read(home.shortlist_file()).unwrap()).unwrap();
    shortlist.stamp.folder_changed = Some(SystemTime::UNIX_EPOCH);
    home.store_shortlist(&shortlist);
}

fn against_nemesis(home: &Home) -> Session {
    let mut session = classic_against("nemesis", 1, EDGE_FLEET);
    let Waiting::Preparing(preparation) = session.waiting_on() else { panic!("nothing is to be prepared") };
    session.adopt(home.prepare(preparation));
    session
}

#[test]
fn a_finished_game_joins_the_shortlist_without_a_search() {
    let (_folder, home) = home();
    play(&home, 1);
    assert!(!home.shortlist_file().exists());
    assert_eq!(games_known(&home), 1);
    play(&home, 2);
    assert_eq!(home.current_shortlist().unwrap().games["classic 10x10"].len(), 2);
}

#[test]
fn games_that_come_or_go_behind_its_back_are_noticed_and_a_damaged_shortlist_is_built_again() {
    let (_folder, home) = home();
    let first = play(&home, 1);
    assert_eq!(games_known(&home), 1);
    fs::copy(&first, first.with_file_name("copy.json")).unwrap();
    age_shortlist(&home);
    assert_eq!(games_known(&home), 2);
    fs::remove_file(first).unwrap();
    assert_eq!(games_known(&home), 1);
    fs::write(home.shortlist_file(), "{").unwrap();
    assert_eq!(games_known(&home), 1);
}

#[test]
fn only_the_latest_games_are_listed() {
    let (_folder, home) = home();
    let most = Memory::GAMES_THAT_MATTER as u64;
    file::create_folder(&home.finished_folder()).unwrap();
    for time in 0..most + 3 {
        let text = encode(&resigned_with(EDGE_FLEET, at(time)), at(time)).unwrap();
        fs::write(home.finished_folder().join(format!("{time}.json")), text).unwrap();
    }
    let ends: Vec<u64> =
        home.shortlist().unwrap().games["classic 10x10"].iter().map(|(ended, _)| *ended).collect();
    assert_eq!(ends, (3..most + 3).map(|time| at(time).unix_ms).collect::<Vec<_>>());
}

#[test]
fn forgetting_outlasts_the_shortlist_and_keeps_the_records() {
    let (_folder, home) = home();
    play(&home, 1);
    let stranger = against_nemesis(&Home::at(home.data.join("elsewhere")));
    assert_ne!(against_nemesis(&home), stranger);
    home.forget().unwrap();
    assert_eq!(against_nemesis(&home), stranger);
    fs::remove_file(home.shortlist_file()).unwrap();
    assert_eq!((games_known(&home), home.all_games().records()[0].games), (0, 1));
    play(&home, 2);
    assert_eq!(games_known(&home), 1);
}

#[test]
fn a_damaged_note_of_forgetting_brings_nothing_back() {
    let (_folder, home) = home();
    play(&home, 1);
    fs::write(home.forgotten_file(), "soon").unwrap();
    assert!(home.profiles().unwrap_err().to_string().contains("nemesis-forgot: it holds no time"));
    assert_eq!(against_nemesis(&home).facts().dossier, Some(Memory::default().dossier()));
}

#[test]
fn a_resumed_game_goes_on_the_same_whatever_it_has_learnt_since() {
    let (_folder, home) = home();
    play(&home, 1);
    let mut session = against_nemesis(&home);
    for _ in 0..6 {
        session.act(next_action(&session).unwrap(), at(2)).unwrap();
    }
    let text = encode(&session, at(2)).unwrap();
    home.forget().unwrap();
    let (resumed, _) = Decoder::default().decode(&text).unwrap();
    let (resumed, unbroken) = (finish(resumed, at(3)), finish(session, at(3)));
    assert_eq!(resumed.game(), unbroken.game());
    assert!(text.contains("dossier") && !encode(&unbroken, at(3)).unwrap().contains("dossier"));
}
