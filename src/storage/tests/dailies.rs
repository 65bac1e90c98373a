use super::*;
use crate::narration;
use crate::session::daily::testing::{after_shots, date, given_up};
use crate::session::daily::{Daily, DailyResult};

const FIXTURE: &str = include_str!("../../../tests/fixtures/v2/daily-2026-12-25.json");

fn open(storage: &Storage, day: &str, today: &str) -> Result<(Session, SaveFile), FileError> {
    storage
        .dailies()
        .open(Daily::on(date(day), date(today)).unwrap(), at(storage.games().all().games.len() as u64))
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

fn resign(mut session: Session) -> Session {
    session.act(Action::Resign(Side::Player), at(1)).unwrap();
    session
}

const DAY: &str = "2026-12-25";
const NEXT_DAY: &str = "2026-12-26";

#[test]
fn the_attempt_resumes_even_on_a_later_date() {
    let (_folder, storage) = storage();
    let begun = play(&storage, DAY, DAY, begin);
    assert_eq!(open(&storage, DAY, DAY).unwrap().0, begun);
    assert_eq!(open(&storage, DAY, NEXT_DAY).unwrap().0, begun);
    assert_eq!(storage.games().claim_latest(|_| None, &mut Vec::new()).unwrap().0, begun);
}

#[test]
fn asking_again_gives_the_finished_attempt_and_writes_nothing() {
    for end in [win, given_up] {
        let (_folder, storage) = storage();
        let finished = play(&storage, DAY, DAY, end);
        assert_eq!(play(&storage, DAY, DAY, |again| again), finished);
        assert_eq!(fs::read_dir(storage.games().folders.unfinished).unwrap().count(), 0);
        assert_eq!(storage.games().all().games.len(), 1);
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
fn discarding_gives_up_the_attempt_and_practice_alike() {
    let (_folder, storage) = storage();
    play(&storage, DAY, DAY, begin);
    play(&storage, "2026-12-01", DAY, begin);
    for stored in storage.games().unfinished().games {
        storage.games().discard(&stored.path, at(2)).unwrap();
    }
    let (session, _) = open(&storage, DAY, DAY).unwrap();
    assert!(session.game().is_over() && !session.has_player_won());
    assert_eq!((session.game().log().len(), storage.games().all().games.len()), (3, 2));
}

#[test]
fn a_damaged_attempt_is_reported_and_left_alone() {
    let (_folder, storage) = storage();
    play(&storage, DAY, DAY, begin);
    let path = storage.games().folders.unfinished.join("daily-2026-12-25.json");
    fs::copy(&path, storage.games().folders.unfinished.join("daily-2026-12-26.json")).unwrap();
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
    let records = storage.games().all().records();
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
        narration::daily::lines_to_share(
            &DailyResult::of(&latest, |day| storage.dailies().was_won(day)).unwrap()
        )
        .last()
        .unwrap(),
        "Streak: 2 days"
    );
    let record =
        &crate::analysis::records::as_of(date(DAY), storage.games().all().into_summaries().iter())[0];
    assert_eq!((record.streak, record.best_streak), (2, 3));
}

#[test]
fn an_attempt_left_open_on_an_earlier_date_is_found() {
    let (_folder, storage) = storage();
    play(&storage, "2026-12-01", DAY, begin);
    play(&storage, DAY, DAY, begin);
    assert_eq!(storage.dailies().left_open_before(date(DAY)), None);
    assert_eq!(storage.dailies().left_open_before(date(NEXT_DAY)), Some(date(DAY)));
    play(&storage, DAY, NEXT_DAY, resign);
    assert_eq!(storage.dailies().left_open_before(date(NEXT_DAY)), None);
}

#[test]
fn a_date_has_one_attempt_whatever_a_backup_brings_back() {
    let (_folder, storage) = storage();
    let begun = play(&storage, DAY, DAY, begin);
    let lost = play(&storage, DAY, DAY, resign);
    let games = storage.games();
    for name in ["daily-2026-12-25.json", "copy.json"] {
        fs::write(games.folders.unfinished.join(name), encode(&begun, at(1)).unwrap()).unwrap();
    }
    let mut other = Daily::of_today(date(DAY)).start(at(50));
    other.act(Action::Resign(Side::Player), at(99)).unwrap();
    fs::write(games.folders.finished.join("other.json"), encode(&other, at(99)).unwrap()).unwrap();

    assert_eq!((games.unfinished().games.len(), games.all().records()[0].games), (0, 1));
    assert_eq!(storage.dailies().left_open_before(date(NEXT_DAY)), None);
    assert_eq!(open(&storage, DAY, DAY).unwrap().0, lost);
}

#[test]
fn a_file_that_only_claims_to_be_a_daily_is_refused() {
    for (old, new, cause) in [
        (DAY, "2026-12-24", "daily: this is not the fleet of 2026-12-24"),
        (DAY, "2026-12-32", "daily: the calendar has no day"),
        ("\"used_key\": false", "\"used_key\": true", "daily: the daily challenge has no aids"),
        ("\"hits_name_ship\": false", "\"hits_name_ship\": true", "daily: these are not the rules"),
    ] {
        let refusal = Decoder::default().decode(&FIXTURE.replace(old, new)).unwrap_err();
        assert!(format!("{refusal:#}").starts_with(cause), "{refusal:#}");
    }
}
