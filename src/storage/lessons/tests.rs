use tempfile::TempDir;

use super::*;
use crate::session::Waiting;
use crate::session::testing::{EDGE_FLEET, at, classic_against, finish, next_action, resigned_with};
use crate::storage::game_file::encode;

fn storage() -> (TempDir, Storage) {
    let folder = TempDir::new().unwrap();
    let storage = Storage::at(folder.path().into());
    (folder, storage)
}

/// Finishes a game as a front end does, and gives its file.
fn play(storage: &Storage, time: u64) -> PathBuf {
    let session = resigned_with(EDGE_FLEET, at(time));
    let mut save_file = storage.new_save_file(&session);
    save_file.save(&session, at(time)).unwrap();
    storage.finished_folder().join(save_file.file_name())
}

fn games_known(storage: &Storage) -> usize {
    storage.profiles().unwrap().iter().map(|profile| profile.memory.games()).sum()
}

/// A folder's time of change may be too coarse to tell two quick changes apart.
fn age_shortlist(storage: &Storage) {
    let mut shortlist: Shortlist =
        serde_json::from_slice(&fs::read(storage.shortlist_file()).unwrap()).unwrap();
    shortlist.stamp.folder_changed = Some(SystemTime::UNIX_EPOCH);
    storage.store_shortlist(&shortlist);
}

fn against_nemesis(storage: &Storage) -> Session {
    let mut session = classic_against("nemesis", 1, EDGE_FLEET);
    let Waiting::Preparing(preparation) = session.waiting_on() else { panic!("nothing is to be prepared") };
    session.adopt(storage.prepare(preparation));
    session
}

#[test]
fn a_finished_game_joins_the_shortlist_without_a_search() {
    let (_folder, storage) = storage();
    play(&storage, 1);
    assert!(!storage.shortlist_file().exists());
    assert_eq!(games_known(&storage), 1);
    play(&storage, 2);
    assert_eq!(storage.current_shortlist().unwrap().games["classic 10x10"].len(), 2);
}

#[test]
fn games_that_come_or_go_behind_its_back_are_noticed_and_a_damaged_shortlist_is_built_again() {
    let (_folder, storage) = storage();
    let first = play(&storage, 1);
    assert_eq!(games_known(&storage), 1);
    fs::copy(&first, first.with_file_name("copy.json")).unwrap();
    age_shortlist(&storage);
    assert_eq!(games_known(&storage), 2);
    fs::remove_file(first).unwrap();
    assert_eq!(games_known(&storage), 1);
    fs::write(storage.shortlist_file(), "{").unwrap();
    assert_eq!(games_known(&storage), 1);
}

#[test]
fn only_the_latest_games_are_listed() {
    let (_folder, storage) = storage();
    let most = Memory::GAMES_THAT_MATTER as u64;
    file::create_folder(&storage.finished_folder()).unwrap();
    for time in 0..most + 3 {
        let text = encode(&resigned_with(EDGE_FLEET, at(time)), at(time)).unwrap();
        fs::write(storage.finished_folder().join(format!("{time}.json")), text).unwrap();
    }
    let ends: Vec<u64> =
        storage.shortlist().unwrap().games["classic 10x10"].iter().map(|(ended, _)| *ended).collect();
    assert_eq!(ends, (3..most + 3).map(|time| at(time).unix_ms).collect::<Vec<_>>());
}

#[test]
fn forgetting_outlasts_the_shortlist_and_keeps_the_records() {
    let (_folder, storage) = storage();
    play(&storage, 1);
    let stranger = against_nemesis(&Storage::at(storage.data.join("elsewhere")));
    assert_ne!(against_nemesis(&storage), stranger);
    storage.forget().unwrap();
    assert_eq!(against_nemesis(&storage), stranger);
    fs::remove_file(storage.shortlist_file()).unwrap();
    assert_eq!((games_known(&storage), storage.all_games().records()[0].games), (0, 1));
    play(&storage, 2);
    assert_eq!(games_known(&storage), 1);
}

#[test]
fn a_damaged_note_of_forgetting_brings_nothing_back() {
    let (_folder, storage) = storage();
    play(&storage, 1);
    fs::write(storage.forgotten_file(), "soon").unwrap();
    assert!(storage.profiles().unwrap_err().to_string().contains("nemesis-forgot: it holds no time"));
    assert_eq!(against_nemesis(&storage).meta().dossier, Some(Memory::default().dossier()));
}

#[test]
fn a_resumed_game_goes_on_the_same_whatever_it_has_learnt_since() {
    let (_folder, storage) = storage();
    play(&storage, 1);
    let mut session = against_nemesis(&storage);
    for _ in 0..6 {
        session.act(next_action(&session).unwrap(), at(2)).unwrap();
    }
    let text = encode(&session, at(2)).unwrap();
    storage.forget().unwrap();
    let (resumed, _) = Decoder::default().decode(&text).unwrap();
    let (resumed, unbroken) = (finish(resumed, at(3)), finish(session, at(3)));
    assert_eq!(resumed.game(), unbroken.game());
    assert!(text.contains("dossier") && !encode(&unbroken, at(3)).unwrap().contains("dossier"));
}
