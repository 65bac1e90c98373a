//! The index of finished games: whatever happens to it or to them, the library is what the files say.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, SystemTime};

use super::*;
use crate::storage::finished::FEW;

const GAMES: [&str; 5] = [
    include_str!("../../../tests/fixtures/v1/java.json"),
    include_str!("../../../tests/fixtures/v1/matlab.json"),
    include_str!("../../../tests/fixtures/v1/two-players.json"),
    include_str!("../../../tests/fixtures/v2/resigned.json"),
    include_str!("../../../tests/fixtures/v1/sea-battle.json"),
];

fn game_path(home: &Home, number: usize) -> PathBuf {
    home.finished_folder().join(format!("{number:03}.json"))
}

/// A home with just enough games for an index.
fn filled_home() -> (TempDir, Home) {
    let (folder, home) = home();
    fs::create_dir(home.finished_folder()).unwrap();
    for (number, text) in GAMES.iter().cycle().take(FEW).enumerate() {
        fs::write(game_path(&home, number), text).unwrap();
    }
    // Any later edit must fall on another tick of the file system's clock.
    thread::sleep(Duration::from_millis(20));
    (folder, home)
}

/// The library once every file has settled.
fn read_later(home: &Home) -> Library {
    home.read_finished_folder(SystemTime::now() + Duration::from_secs(60)).latest_first()
}

#[track_caller]
fn assert_agrees_with_the_files(home: &Home) {
    let library = read_later(home);
    let mut truth = Library::default();
    let mut decoder = Decoder::default();
    for path in file::list(&home.finished_folder(), "json").unwrap() {
        match games::read(&path, &mut decoder) {
            Ok((session, saved)) => truth.games.push(Stored { path, digest: session.digest(saved) }),
            Err(fault) => truth.faults.push(fault),
        }
    }
    assert!(format!("{library:?}") == format!("{:?}", truth.latest_first()));
}

#[test]
fn the_index_answers_for_a_file_that_has_not_changed() {
    let (_folder, home) = filled_home();
    let mut library = read_later(&home);
    // Only the index can know of this figure. The first of a group is read all the same, and corrects it.
    let later = SystemTime::now() + Duration::from_secs(60);
    let fingerprint = |path: &PathBuf| {
        index::Fingerprint::of(path.file_name().unwrap(), &fs::metadata(path).unwrap(), later).unwrap()
    };
    let first_listed = file::entries(&home.finished_folder(), "json").unwrap().next().unwrap().path();
    let last_listed = file::entries(&home.finished_folder(), "json").unwrap().last().unwrap().path();
    for stored in
        library.games.iter_mut().filter(|stored| [&first_listed, &last_listed].contains(&&stored.path))
    {
        stored.digest.plays = 999;
    }
    index::store(
        &home.index_file(),
        library.games.iter().map(|stored| (fingerprint(&stored.path), &stored.digest)),
    );

    let games = read_later(&home).games;
    let marked: Vec<_> =
        games.iter().filter(|stored| stored.digest.plays == 999).map(|stored| &stored.path).collect();
    assert_eq!(marked, [&last_listed]);
    assert!(games.iter().all(|stored| Arc::strong_count(&stored.digest.category) > 1));
}

#[test]
fn a_game_that_is_deleted_added_edited_or_damaged_is_noticed() {
    let (_folder, home) = filled_home();
    assert_agrees_with_the_files(&home);
    assert_eq!(index::load(&home.index_file()).unwrap().len(), FEW);
    assert_agrees_with_the_files(&home);

    fs::remove_file(game_path(&home, 1)).unwrap();
    fs::write(game_path(&home, 999), GAMES[0].replace("Java mode", "Coffee mode")).unwrap();
    fs::write(game_path(&home, 2), "{").unwrap();
    fs::rename(game_path(&home, 3), game_path(&home, 4)).unwrap();
    fs::write(game_path(&home, 5), GAMES[0].replace("\"used_key\": false", "\"used_key\": true")).unwrap();
    assert_agrees_with_the_files(&home);
    assert_eq!(read_later(&home).faults.len(), 1);
}

#[cfg(unix)]
#[test]
fn an_edit_that_keeps_the_length_and_the_time_is_noticed_even_through_a_link() {
    let (folder, home) = filled_home();
    let linked = folder.path().join("elsewhere");
    fs::write(&linked, GAMES[0]).unwrap();
    std::os::unix::fs::symlink(&linked, game_path(&home, 999)).unwrap();
    thread::sleep(Duration::from_millis(20));
    read_later(&home);
    for path in [game_path(&home, 0), linked] {
        let modified = fs::metadata(&path).unwrap().modified().unwrap();
        fs::write(&path, GAMES[0].replace("miss\"", "mess\"")).unwrap();
        fs::File::open(&path).unwrap().set_modified(modified).unwrap();
    }
    assert_eq!(read_later(&home).faults.len(), 2);
}

#[test]
fn a_file_that_has_only_just_changed_is_not_indexed() {
    let (_folder, home) = home();
    fs::write(home.settings_file(), "").unwrap();
    let metadata = fs::metadata(home.settings_file()).unwrap();
    let after = |seconds| metadata.modified().unwrap() + Duration::from_secs(seconds);
    let is_indexed = |seconds| index::Fingerprint::of("a".as_ref(), &metadata, after(seconds)).is_some();
    assert_eq!([0, 1, 60].map(is_indexed), [false, false, true]);
}

#[test]
fn a_damaged_or_unwritable_index_does_no_harm() {
    let (_folder, home) = filled_home();
    read_later(&home);
    let whole = fs::read_to_string(home.index_file()).unwrap();
    for damaged in ["", "\0\0\n\0", &whole[..whole.len() / 2], &whole.replacen("true", "false", 9)] {
        fs::write(home.index_file(), damaged).unwrap();
        assert!(index::load(&home.index_file()).is_none());
        assert_agrees_with_the_files(&home);
        assert!(index::load(&home.index_file()).is_some());
    }
    fs::remove_file(home.index_file()).unwrap();
    fs::create_dir(home.index_file()).unwrap();
    assert_agrees_with_the_files(&home);
}

#[test]
fn several_copies_may_build_the_index_at_once() {
    let (_folder, home) = filled_home();
    thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| assert_agrees_with_the_files(&home));
        }
    });
    assert_agrees_with_the_files(&home);
}
