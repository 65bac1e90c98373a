//! A backup that is restored over the live folders.

use super::*;

#[test]
fn an_old_copy_of_a_finished_game_is_neither_offered_nor_counted() {
    let (_folder, storage) = storage();
    let games = storage.games();
    let begun = advanced(choices("java", 1).start(at(0)), 1);
    let mut save_file = games.new_save_file(&begun);
    save_file.save(&finish(begun.clone(), at(2)), at(2)).unwrap();
    // The second is a copy that was resumed and finished again.
    for copy in [begun.clone(), finish(begun, at(9))] {
        for name in [save_file.file_name(), "backup.json", &save_file.file_name().replace(".", " (1).")] {
            let path = games.folders.unfinished.join(name);
            fs::write(&path, encode(&copy, at(9)).unwrap()).unwrap();
            assert!(games.unfinished().games.is_empty(), "{name}");
            assert!(games.claim(&path).unwrap_err().cause.contains("old copy"), "{name}");
            let all = games.all();
            assert_eq!((all.games.len(), all.records()[0].games), (1, 1), "{name}");
            assert!(all.games[0].path.starts_with(&games.folders.finished));
        }
    }
}

#[test]
fn of_two_copies_of_an_unfinished_game_the_later_is_offered() {
    let (_folder, storage) = storage();
    let games = storage.games();
    let begun = advanced(choices("python", 1).start(at(0)), 1);
    games.new_save_file(&begun).save(&advanced(begun.clone(), 2), at(5)).unwrap();
    fs::write(games.folders.unfinished.join("0 backup.json"), encode(&begun, at(1)).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(games.unfinished().games.iter().map(|stored| stored.summary.plays)), [3]);
}
