use super::*;
use crate::computer::nemesis::Memory;
use crate::session::Waiting;

/// Finishes a game as a front end does, and gives its file.
fn play(storage: &Storage, time: u64) -> PathBuf {
    let session = resigned_with(EDGE_FLEET, at(time));
    let mut save_file = storage.games().new_save_file(&session);
    save_file.save(&session, at(time)).unwrap();
    storage.games().folders.finished.join(save_file.file_name())
}

fn games_known(storage: &Storage) -> usize {
    storage.nemesis().profiles().unwrap().iter().map(|profile| profile.memory.games()).sum()
}

fn against_nemesis(storage: &Storage) -> Session {
    let mut session = classic_against("nemesis", 1, EDGE_FLEET);
    let Waiting::Preparing(preparation) = session.waiting_on() else { panic!("nothing is to be prepared") };
    session.adopt(preparation.plan(|rules, size| storage.nemesis().memory(rules, size)));
    session
}

#[test]
fn two_windows_each_teach_it_their_game() {
    let (_folder, storage) = storage();
    play(&storage, 1);
    assert_eq!(games_known(&storage), 1);
    std::thread::scope(|scope| {
        scope.spawn(|| play(&storage, 2));
        play(&storage, 3);
    });
    assert_eq!(games_known(&storage), 3);
}

#[test]
fn a_game_teaches_it_once_under_any_name_and_until_it_is_deleted() {
    let (_folder, storage) = storage();
    let first = play(&storage, 1);
    let copy = first.with_file_name("5-java-00000000.json");
    fs::copy(&first, &copy).unwrap();
    assert_eq!(games_known(&storage), 1);
    fs::remove_file(first).unwrap();
    assert_eq!(games_known(&storage), 1);
    fs::remove_file(copy).unwrap();
    assert_eq!(games_known(&storage), 0);
}

#[test]
fn only_the_latest_games_teach_it() {
    let ((_all, all), (_latest, latest)) = (storage(), storage());
    for (storage, first) in [(&all, 0), (&latest, 3)] {
        let folder = storage.games().folders.finished;
        fs::create_dir(&folder).unwrap();
        for time in first..Memory::GAMES_THAT_MATTER as u64 + 3 {
            let text = encode(&resigned_with(EDGE_FLEET, at(time)), at(time)).unwrap();
            fs::write(folder.join(format!("{time}.json")), text).unwrap();
        }
    }
    assert_eq!(games_known(&all), Memory::GAMES_THAT_MATTER);
    assert_eq!(against_nemesis(&all), against_nemesis(&latest));
}

#[test]
fn forgetting_keeps_the_records() {
    let (_folder, storage) = storage();
    play(&storage, 1);
    let stranger = against_nemesis(&Storage::at(storage.data.join("elsewhere")));
    assert_ne!(against_nemesis(&storage), stranger);
    storage.nemesis().forget().unwrap();
    assert_eq!(against_nemesis(&storage), stranger);
    assert_eq!((games_known(&storage), storage.games().all().records()[0].games), (0, 1));
    play(&storage, 2);
    assert_eq!(games_known(&storage), 1);
}

#[test]
fn a_damaged_note_of_forgetting_brings_nothing_back() {
    let (_folder, storage) = storage();
    play(&storage, 1);
    fs::write(storage.nemesis().forgotten_file, "soon").unwrap();
    assert!(
        storage.nemesis().profiles().unwrap_err().to_string().contains("nemesis-forgot: it holds no time")
    );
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
    storage.nemesis().forget().unwrap();
    let (resumed, _) = Decoder::default().decode(&text).unwrap();
    let (resumed, unbroken) = (finish(resumed, at(3)), finish(session, at(3)));
    assert_eq!(resumed.game(), unbroken.game());
    assert!(text.contains("hunches") && !encode(&unbroken, at(3)).unwrap().contains("hunches"));
}
