//! Drafts, locks, permissions and the clock.

use super::*;

fn begun(seed: u64) -> Session {
    advanced(choices("python", seed).start(at(0)), 1)
}

fn names_in_unfinished(storage: &Storage) -> Vec<String> {
    let entries = fs::read_dir(storage.unfinished_folder()).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_whole_draft_left_by_a_kill_is_taken_up_and_a_partial_one_is_not() {
    let (_folder, storage) = storage();
    let session = begun(1);
    storage.new_save_file(&session).save(&session, at(1)).unwrap();
    let draft = storage.unfinished_games().games[0].path.with_extension("draft");
    let newer = encode(&advanced(session, 1), at(2)).unwrap();
    for (text, plays) in [(&newer[..200], 1), (&newer[..], 2)] {
        fs::write(&draft, text).unwrap();
        assert_eq!(storage.claim_latest(|_| None, &mut Vec::new()).unwrap().0.game().log().len(), plays);
    }
}

#[test]
fn an_open_game_cannot_be_claimed_until_it_is_closed() {
    let (_folder, storage) = storage();
    let session = begun(1);
    let mut save_file = storage.new_save_file(&session);
    save_file.save(&session, at(1)).unwrap();
    let mut faults = Vec::new();
    assert!(storage.claim_latest(|_| None, &mut faults).is_none());
    assert_eq!(faults[0].cause, "this game is open in another window");
    drop(save_file);
    assert!(storage.claim_latest(|_| None, &mut faults).is_some());
}

#[test]
fn a_failed_save_keeps_the_last_one_and_the_next_catches_up() {
    let (_folder, storage) = storage();
    let session = begun(1);
    let mut save_file = storage.new_save_file(&session);
    save_file.save(&session, at(1)).unwrap();
    let obstacle = storage.unfinished_games().games[0].path.with_extension("draft");
    fs::create_dir(&obstacle).unwrap();
    let later = advanced(session, 2);
    assert!(save_file.save(&later, at(2)).is_err());
    assert_eq!(storage.unfinished_games().games[0].summary.plays, 1);
    fs::remove_dir(&obstacle).unwrap();
    save_file.save(&later, at(3)).unwrap();
    assert_eq!(storage.unfinished_games().games[0].summary.plays, 3);
}

#[test]
fn a_finished_game_that_a_kill_left_among_the_unfinished_is_moved() {
    let (_folder, storage) = storage();
    let mut session = choices("java", 1).start(at(0));
    while !session.game().is_over() {
        session = advanced(session, 1);
    }
    fs::create_dir(storage.unfinished_folder()).unwrap();
    fs::write(storage.unfinished_folder().join("stray.json"), encode(&session, at(1)).unwrap()).unwrap();
    assert!(storage.unfinished_games().games.is_empty());
    assert_eq!((storage.count_unfinished(), storage.finished_games().games.len()), (0, 1));
}

#[test]
fn a_move_can_be_read_back_as_soon_as_its_draft_has_been_awaited() {
    let (_folder, storage) = storage();
    let mut session = choices("python", 1).start(at(0));
    let mut autosave = Autosave::new(storage.new_save_file(&session), |fault| assert_eq!(fault, None));
    let path = storage.unfinished_folder().join(autosave.file_name());
    for plays in 1..=8 {
        session = advanced(session, 1);
        autosave.save(&session, at(1));
        autosave.await_draft(std::time::Duration::MAX);
        // In the order that a rename cannot slip between.
        let text = fs::read_to_string(path.with_extension("draft")).or_else(|_| fs::read_to_string(&path));
        assert_eq!(decode(&text.unwrap()).unwrap().game().log().len(), plays);
    }
}

#[test]
fn a_failed_first_save_leaves_no_game_and_no_lock() {
    let (_folder, storage) = storage();
    let mut save_file = storage.save_file_at("a.json".as_ref());
    fs::create_dir_all(storage.unfinished_folder().join("a.draft")).unwrap();
    assert!(save_file.save(&begun(1), at(1)).is_err());
    assert_eq!((storage.count_unfinished(), names_in_unfinished(&storage)), (0, vec!["a.draft".to_owned()]));
}

#[test]
fn what_a_kill_left_of_a_first_save_is_not_counted_and_is_cleared() {
    let (_folder, storage) = storage();
    let whole = encode(&begun(1), at(1)).unwrap();
    let newer = whole.replace("\"format\": 1", "\"format\": 99");
    let mut open_elsewhere = storage.save_file_at("open.json".as_ref());
    assert_eq!(open_elsewhere.try_lock(), Ok(true));
    let write = |name: String, text| fs::write(storage.unfinished_folder().join(name), text).unwrap();
    for (name, draft) in [("empty", ""), ("cut", &whole[..200]), ("whole", &whole), ("newer", &newer)] {
        write(format!("{name}.draft"), draft);
        write(format!("{name}.lock"), "");
    }
    write("bare.lock".into(), "");
    assert_eq!((storage.count_unfinished(), storage.unfinished_games().games.len()), (1, 1));
    assert_eq!(
        names_in_unfinished(&storage),
        ["newer.draft", "newer.lock", "open.lock", "whole.draft", "whole.lock"]
    );
}

#[test]
fn a_discarded_game_leaves_nothing() {
    let (_folder, storage) = storage();
    storage.new_save_file(&begun(1)).save(&begun(1), at(1)).unwrap();
    storage.discard(&storage.unfinished_games().games[0].path, at(0)).unwrap();
    let mut autosave = Autosave::new(storage.new_save_file(&begun(2)), |fault| assert_eq!(fault, None));
    autosave.save(&begun(2), at(2));
    autosave.discard().unwrap();
    autosave.save(&begun(2), at(3));
    drop(autosave);
    assert_eq!(names_in_unfinished(&storage), [""; 0]);
}

#[test]
fn the_game_saved_last_is_the_latest_whatever_the_clock_does() {
    let (_folder, storage) = storage();
    let mut slots = [0, 1, 2].map(|seed| storage.new_save_file(&begun(seed)));
    for (game, second) in [(0, 500), (1, 900), (2, 100), (0, 101), (2, 102), (1, 50), (0, 2000)] {
        slots[game].save(&begun(game as u64), at(second)).unwrap();
        assert!(storage.unfinished_games().games[0].path.ends_with(slots[game].file_name()), "at {second}");
    }
    assert_eq!(storage.unfinished_games().games[0].summary.last_played_unix_ms, at(2000).unix_ms);
}

#[cfg(unix)]
#[test]
fn new_folders_are_private_and_a_save_keeps_a_files_permissions() {
    use std::os::unix::fs::PermissionsExt;

    let mode = |path: &PathBuf| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    let folder = TempDir::new().unwrap();
    let storage = Storage::at(folder.path().join("new"));
    let mut save_file = storage.new_save_file(&begun(1));
    save_file.save(&begun(1), at(1)).unwrap();
    fs::write(storage.settings_file(), "").unwrap();
    for path in [storage.unfinished_folder().join(save_file.file_name()), storage.settings_file()] {
        fs::set_permissions(path, PermissionsExt::from_mode(0o640)).unwrap();
    }
    save_file.save(&finish(begun(1), at(2)), at(2)).unwrap();
    storage.change_settings(&Settings::default(), &Settings { hjkl: true, ..Settings::default() }).unwrap();
    assert_eq!(
        [storage.finished_folder().join(save_file.file_name()), storage.settings_file()].each_ref().map(mode),
        [0o640; 2]
    );
    assert_eq!(
        [&storage.data, &storage.unfinished_folder(), &storage.finished_folder()].map(mode),
        [0o700; 3]
    );
}
