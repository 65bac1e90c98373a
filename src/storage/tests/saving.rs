//! Drafts, locks, permissions and the clock.

use super::*;

fn begun(seed: u64) -> Session {
    advanced(choices("python", seed).start(at(0)), 1)
}

fn names_in_unfinished(storage: &Storage) -> Vec<String> {
    let entries = fs::read_dir(storage.games().folders.unfinished).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_whole_draft_from_an_old_version_is_taken_up_unless_it_was_overtaken() {
    let (_folder, storage) = storage();
    let session = begun(1);
    storage.games().new_save_file(&session).save(&session, at(1)).unwrap();
    let draft = storage.games().unfinished().games[0].path.with_extension("draft");
    let older = encode(&session, at(1)).unwrap();
    let newer = encode(&advanced(session, 1), at(2)).unwrap();
    for (text, plays) in [(&newer[..200], 1), (&newer[..], 2), (&older[..], 2)] {
        fs::write(&draft, text).unwrap();
        assert_eq!(
            storage.games().claim_latest(|_| None, &mut Vec::new()).unwrap().0.game().log().len(),
            plays
        );
        assert!(!draft.exists());
    }
}

#[test]
fn an_open_game_cannot_be_claimed_until_it_is_closed() {
    let (_folder, storage) = storage();
    let session = begun(1);
    let mut save_file = storage.games().new_save_file(&session);
    save_file.save(&session, at(1)).unwrap();
    let mut errors = Vec::new();
    assert!(storage.games().claim_latest(|_| None, &mut errors).is_none());
    assert_eq!(errors[0].cause, "this game is open in another window");
    drop(save_file);
    assert!(storage.games().claim_latest(|_| None, &mut errors).is_some());
}

#[test]
fn a_failed_save_is_reported_and_the_next_catches_up() {
    let (_folder, storage) = storage();
    let mut save_file = storage.games().new_save_file(&begun(1));
    let obstacle = storage.games().folders.unfinished.join(save_file.file_name());
    fs::create_dir_all(&obstacle).unwrap();
    assert!(save_file.save(&begun(1), at(1)).is_err());
    fs::remove_dir(&obstacle).unwrap();
    save_file.save(&advanced(begun(1), 2), at(3)).unwrap();
    assert_eq!(storage.games().unfinished().games[0].summary.plays, 3);
}

#[test]
fn a_finished_game_that_a_kill_left_among_the_unfinished_is_moved() {
    let (_folder, storage) = storage();
    let mut session = choices("java", 1).start(at(0));
    while !session.game().is_over() {
        session = advanced(session, 1);
    }
    fs::create_dir(storage.games().folders.unfinished).unwrap();
    fs::write(storage.games().folders.unfinished.join("stray.json"), encode(&session, at(1)).unwrap())
        .unwrap();
    assert!(storage.games().unfinished().games.is_empty());
    assert_eq!((storage.games().unfinished().games.len(), storage.games().finished().games.len()), (0, 1));
}

#[test]
fn the_temporary_files_of_killed_writes_are_removed_once_they_are_old() {
    let (folder, storage) = storage();
    fs::create_dir(storage.games().folders.unfinished).unwrap();
    let files = [
        ("unfinished/.battleship-0123456789abcdef.tmp", 3600, false),
        ("unfinished/.battleship-0000000000000007.tmp", 3600, false),
        ("unfinished/.battleship-fedcba9876543210.tmp", 0, true),
        ("unfinished/.battleship-2026.tmp", 3600, true),
        ("unfinished/.battleship-0123456789abcdef.json", 3600, true),
        ("unfinished/.a.json.OldOne", 3600, true),
        ("unfinished/.notes", 3600, true),
        ("unfinished/.a.json.Backup", 3600, true),
        ("unfinished/.a.json.old123", 3600, true),
        (".settings.toml.x7Qa2B", 3600, true),
    ];
    for (name, age, _) in files {
        let written = std::time::SystemTime::now() - std::time::Duration::from_secs(age);
        fs::File::create(folder.path().join(name)).unwrap().set_modified(written).unwrap();
    }
    storage.games().unfinished();
    storage.settings().change(&Settings::default(), &Settings::default()).unwrap();
    for (name, _, is_kept) in files {
        assert_eq!(folder.path().join(name).exists(), is_kept, "{name}");
    }
}

#[test]
fn what_a_kill_left_of_a_first_save_is_not_counted_and_is_cleared() {
    let (_folder, storage) = storage();
    let whole = encode(&begun(1), at(1)).unwrap();
    let newer = whole.replace("\"format\": 3", "\"format\": 99");
    let mut open_elsewhere = SaveFile::new(&storage.games().folders, "open.json".as_ref());
    assert_eq!(open_elsewhere.try_lock(), Ok(true));
    let write = |name: String, text| fs::write(storage.games().folders.unfinished.join(name), text).unwrap();
    for (name, draft) in [("empty", ""), ("cut", &whole[..200]), ("whole", &whole), ("newer", &newer)] {
        write(format!("{name}.draft"), draft);
        write(format!("{name}.lock"), "");
    }
    write("bare.lock".into(), "");
    assert_eq!(storage.games().unfinished().games.len(), 1);
    assert_eq!(names_in_unfinished(&storage), ["newer.draft", "open.lock", "whole.json", "whole.lock"]);
}

#[test]
fn discarding_costs_what_a_restart_does_and_leaves_nothing_unfinished() {
    let duel = |seats, moves| advanced(Choices { seats, ..choices("classic", 1) }.start(at(0)), moves);
    let two_people = duel(Seats::two_people(), 7);
    let crate::engine::Phase::Firing(due) = two_people.game().phase() else { panic!("nobody is to fire") };
    let for_one_of_two = format!("This game counts as a loss for {}.", two_people.name_of(due));
    for (session, cost, winner) in [
        (duel(Seats::Solo, 1), "No shot has been fired, so this game does not count.", None),
        (duel(Seats::Solo, 6), "This game counts as a loss.", Some(Side::Opponent)),
        (two_people, &for_one_of_two, Some(due.other())),
    ] {
        let (_folder, storage) = storage();
        let games = storage.games();
        games.new_save_file(&session).save(&session, at(1)).unwrap();
        let stored = games.unfinished().games.remove(0);
        assert_eq!(crate::narration::records::cost_of_discarding(&stored.summary), cost);
        games.discard(&stored.path, at(2)).unwrap();
        assert_eq!(games.all().games.first().and_then(|stored| stored.summary.rounds[0].winner), winner);
        assert_eq!(names_in_unfinished(&storage), [""; 0]);
    }
}

#[test]
fn a_discarded_game_with_a_friend_is_filed_only_if_it_was_decided() {
    for (name, filed) in [("network-verified", 1), ("network-unfinished-host", 0)] {
        let (_folder, storage) = storage();
        let (games, fixtures) = (storage.games(), super::fixtures::folder("v2"));
        let path = games.folders.unfinished.join("game.json");
        fs::create_dir(&games.folders.unfinished).unwrap();
        fs::copy(fixtures.join(name).with_extension("json"), &path).unwrap();
        fs::copy(fixtures.join("network-unfinished-host.secret"), path.with_extension("secret")).unwrap();
        assert_eq!(games.unfinished().games.len(), 1);
        games.discard(&path, at(2)).unwrap();
        assert_eq!((games.all().games.len(), games.all().records().len()), (filed, filed));
        assert_eq!(names_in_unfinished(&storage), [""; 0]);
    }
}

#[test]
fn the_game_finished_last_is_the_latest_whatever_the_clock_does() {
    let (_folder, storage) = storage();
    for (seed, second) in [(0, 500), (1, 900), (2, 100), (3, 101), (4, 50), (5, 2000)] {
        let session = finish(choices("java", seed).start(at(second)), at(second));
        let mut save_file = storage.games().new_save_file(&session);
        save_file.save(&session, at(second)).unwrap();
        assert!(storage.games().finished().games[0].path.ends_with(save_file.file_name()), "at {second}");
    }
}

#[test]
fn the_game_saved_last_is_the_latest_whatever_the_clock_does() {
    let (_folder, storage) = storage();
    let mut slots = [0, 1, 2].map(|seed| storage.games().new_save_file(&begun(seed)));
    for (game, second) in [(0, 500), (1, 900), (2, 100), (0, 101), (2, 102), (1, 50), (0, 2000)] {
        slots[game].save(&begun(game as u64), at(second)).unwrap();
        assert!(storage.games().unfinished().games[0].path.ends_with(slots[game].file_name()), "at {second}");
    }
    assert_eq!(storage.games().unfinished().games[0].summary.last_played_unix_ms, at(2000).unix_ms);
}

#[cfg(unix)]
#[test]
fn new_folders_are_private_and_a_save_keeps_a_files_permissions() {
    use std::os::unix::fs::PermissionsExt;

    let mode = |path: &PathBuf| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    let folder = TempDir::new().unwrap();
    let storage = Storage::at(folder.path().join("new"));
    let mut save_file = storage.games().new_save_file(&begun(1));
    save_file.save(&begun(1), at(1)).unwrap();
    fs::write(storage.settings().path, "").unwrap();
    for path in [storage.games().folders.unfinished.join(save_file.file_name()), storage.settings().path] {
        fs::set_permissions(path, PermissionsExt::from_mode(0o640)).unwrap();
    }
    save_file.save(&finish(begun(1), at(2)), at(2)).unwrap();
    storage.settings().change(&Settings::default(), &Settings { hjkl: true, ..Settings::default() }).unwrap();
    assert_eq!(
        [storage.games().folders.finished.join(save_file.file_name()), storage.settings().path]
            .each_ref()
            .map(mode),
        [0o640; 2]
    );
    assert_eq!(
        [&storage.data, &storage.games().folders.unfinished, &storage.games().folders.finished].map(mode),
        [0o700; 3]
    );
}

#[cfg(unix)]
#[test]
fn a_write_through_dangling_links_makes_their_file_with_the_usual_mode() {
    use std::os::unix::fs::symlink;

    let folder = TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("dotfiles")).unwrap();
    symlink("dotfiles/link", path("settings.toml")).unwrap();
    symlink("real", path("dotfiles/link")).unwrap();
    file::write(&path("settings.toml"), "new").unwrap();
    assert!(path("settings.toml").is_symlink() && path("dotfiles/link").is_symlink());
    assert_eq!(fs::read_to_string(path("dotfiles/real")).unwrap(), "new");

    fs::write(path("usual"), "").unwrap();
    let permissions = |name| fs::metadata(path(name)).unwrap().permissions();
    assert_eq!(permissions("dotfiles/real"), permissions("usual"));
}

#[cfg(unix)]
#[test]
fn a_link_that_can_lead_to_no_file_is_reported_and_left_alone() {
    for target in ["link", "unmounted/settings.toml", "pipe"] {
        let folder = TempDir::new().unwrap();
        let link = folder.path().join("link");
        let made = std::process::Command::new("mkfifo").arg(folder.path().join("pipe")).status();
        assert!(made.unwrap().success());
        std::os::unix::fs::symlink(target, &link).unwrap();
        assert!(file::write(&link, "new").is_err(), "{target}");
        assert!(link.is_symlink() && !link.is_file(), "{target}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2, "{target}");
    }
}

#[cfg(unix)]
#[test]
fn a_secret_is_private_even_if_the_file_that_it_replaces_was_not() {
    use std::os::unix::fs::PermissionsExt;

    let folder = TempDir::new().unwrap();
    let path = folder.path().join("game.secret");
    fs::write(&path, "old").unwrap();
    fs::set_permissions(&path, PermissionsExt::from_mode(0o644)).unwrap();
    file::write_private(&path, "new").unwrap();
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
}

/// A folder that may be written but not read cannot be opened, and so cannot be synced, except by root.
#[cfg(unix)]
#[test]
fn a_folder_that_cannot_be_synced_is_still_written_to() {
    use std::os::unix::fs::PermissionsExt;

    let folder = TempDir::new().unwrap();
    let path = folder.path().join("game.json");
    fs::set_permissions(folder.path(), PermissionsExt::from_mode(0o300)).unwrap();
    let written = file::write(&path, "new");
    fs::set_permissions(folder.path(), PermissionsExt::from_mode(0o700)).unwrap();
    assert_eq!(written, Ok(()));
    assert_eq!(fs::read_to_string(path).unwrap(), "new");
}
