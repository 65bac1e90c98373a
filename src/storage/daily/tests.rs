use std::fs;

use tempfile::TempDir;

use super::*;
use crate::narration;
use crate::session::daily::testing::{after_shots, date, given_up};
use crate::session::testing::at;
use crate::storage::game_file::encode;

const FIXTURE: &str = include_str!("../../../tests/fixtures/v2/daily-2026-12-25.json");

fn storage() -> (TempDir, Storage) {
    let folder = TempDir::new().unwrap();
    let storage = Storage::at(folder.path().into());
    (folder, storage)
}

fn open(storage: &Storage, day: &str, today: &str) -> Result<(Session, SaveFile), FileError> {
    storage.open_daily(Daily::on(date(day), date(today)).unwrap(), at(0))
}

/// Opens the challenge of `day`, plays it so far, and saves it.
fn play(storage: &Storage, day: &str, today: &str, shots: impl FnOnce(Session) -> Session) -> Session {
    let (session, mut save_file) = open(storage, day, today).unwrap();
    let session = shots(session);
    save_file.save(&session, at(1)).unwrap();
    session
}

fn win(session: Session) -> Session {
    after_shots(session, 3, 17)
}

fn begin(session: Session) -> Session {
    after_shots(session, 2, 1)
}

const DAY: &str = "2026-12-25";
const NEXT_DAY: &str = "2026-12-26";

#[test]
fn the_attempt_resumes_even_on_a_later_date() {
    let (_folder, storage) = storage();
    let begun = play(&storage, DAY, DAY, begin);
    assert_eq!(open(&storage, DAY, DAY).unwrap().0, begun);
    assert_eq!(open(&storage, DAY, NEXT_DAY).unwrap().0, begun);
    assert_eq!(storage.claim_latest(|_| None, &mut Vec::new()).unwrap().0, begun);
}

#[test]
fn asking_again_gives_the_finished_attempt_and_writes_nothing() {
    for end in [win, given_up] {
        let (_folder, storage) = storage();
        let finished = play(&storage, DAY, DAY, end);
        assert_eq!(play(&storage, DAY, DAY, |again| again), finished);
        assert_eq!(fs::read_dir(storage.unfinished_folder()).unwrap().count(), 0);
        assert_eq!(storage.all_games().games.len(), 1);
    }
}

#[test]
fn a_second_window_is_refused_even_before_the_first_shot() {
    let (_folder, storage) = storage();
    let first = open(&storage, DAY, DAY).unwrap();
    assert_eq!(open(&storage, DAY, DAY).unwrap_err().cause, "this game is open in another window");
    drop(first);
    assert!(open(&storage, DAY, DAY).is_ok());
}

#[test]
fn discarding_gives_the_attempt_up_and_deletes_practice() {
    let (_folder, storage) = storage();
    play(&storage, DAY, DAY, begin);
    play(&storage, "2026-12-01", DAY, begin);
    for stored in storage.unfinished_games().games {
        storage.discard(&stored.path, at(2)).unwrap();
    }
    let (session, _) = open(&storage, DAY, DAY).unwrap();
    assert!(session.game().is_over() && !session.has_player_won());
    assert_eq!((session.game().log().len(), storage.all_games().games.len()), (3, 1));
}

#[test]
fn a_damaged_attempt_is_reported_and_left_alone() {
    let (_folder, storage) = storage();
    play(&storage, DAY, DAY, begin);
    let path = storage.unfinished_folder().join("daily-2026-12-25.json");
    fs::copy(&path, storage.unfinished_folder().join("daily-2026-12-26.json")).unwrap();
    assert_eq!(
        open(&storage, NEXT_DAY, NEXT_DAY).unwrap_err().cause,
        "this is not the attempt of 2026-12-26"
    );
    fs::write(&path, "{").unwrap();
    assert!(open(&storage, DAY, DAY).unwrap_err().cause.starts_with("the file is cut short"));
    assert_eq!(fs::read_to_string(path).unwrap(), "{");
}

#[test]
fn practice_resumes_repeats_and_has_a_record_apart() {
    let (_folder, storage) = storage();
    play(&storage, DAY, DAY, win);
    let begun = play(&storage, DAY, NEXT_DAY, |fresh| after_shots(fresh, 1, 0));
    assert_eq!(open(&storage, "2026-12-01", NEXT_DAY).unwrap().0.game().log().len(), 0);
    assert_eq!(open(&storage, DAY, NEXT_DAY).unwrap().0, begun);
    play(&storage, DAY, NEXT_DAY, |begun| after_shots(begun, 0, 17));
    play(&storage, DAY, NEXT_DAY, |fresh| after_shots(fresh, 0, 17));
    let records = storage.all_games().records();
    let rows = Vec::from_iter(
        records.iter().map(|row| (narration::records::label(&row.category), row.games, row.best_plays)),
    );
    assert_eq!(
        rows,
        [("Daily challenge".into(), 1, Some(20)), ("Daily challenge, practice".into(), 2, None)]
    );
}

#[test]
fn the_result_and_the_record_count_the_same_streak() {
    let (_folder, storage) = storage();
    for day in ["2026-12-19", "2026-12-20", "2026-12-21", "2026-12-24"] {
        play(&storage, day, day, win);
    }
    // Practice mends no gap.
    play(&storage, "2026-12-22", DAY, win);
    play(&storage, "2026-12-23", DAY, win);
    let latest = play(&storage, DAY, DAY, win);
    assert_eq!(
        narration::daily::lines_to_share(&storage.daily_result(&latest).unwrap()).last().unwrap(),
        "Streak: 2 days"
    );
    assert_eq!(storage.all_games().daily_streak(date(DAY)), Streak { current: 2, best: 3 });
    assert_eq!(storage.all_games().records()[0].best_streak, 3);
}

#[test]
fn the_admirals_mean_is_kept_for_its_own_date_alone() {
    let (_folder, storage) = storage();
    let finished = play(&storage, DAY, DAY, win);
    let known = || storage.daily_result(&finished).unwrap().admiral_mean;
    assert_eq!(known(), None);
    storage.keep_admiral_mean(date(DAY), 44.26);
    assert_eq!(known(), Some(44.26));
    storage.keep_admiral_mean(date(NEXT_DAY), 41.0);
    assert_eq!(known(), None);
    storage.keep_admiral_mean(date(DAY), f64::NAN);
    assert_eq!(known(), None);
}

#[test]
fn a_stored_attempt_opens_whole() {
    let (session, saved) = Decoder::default().decode(FIXTURE).unwrap();
    assert_eq!((session.daily(), session.game().log().len()), (Some(Daily::of_today(date(DAY))), 6));
    assert_eq!(encode(&session, saved).unwrap(), FIXTURE);
}

#[test]
fn a_file_that_only_claims_to_be_a_daily_is_refused() {
    for (old, new, cause) in [
        (DAY, "2026-12-24", "daily: this is not the fleet of 2026-12-24"),
        (DAY, "2026-12-32", "daily: the calendar has no day"),
        ("\"used_key\": false", "\"used_key\": true", "daily: the daily challenge has no aids"),
        ("\"hits_name_ship\": false", "\"hits_name_ship\": true", "daily: these are not the rules"),
        ("\"format\": 2", "\"format\": 1", "the file holds more than format version 1 can"),
    ] {
        let refusal = Decoder::default().decode(&FIXTURE.replace(old, new)).unwrap_err();
        assert!(refusal.starts_with(cause), "{refusal}");
    }
}
