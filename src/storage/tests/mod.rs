mod copies;
mod dailies;
mod fixtures;
mod nemesis;
mod release_1_0;
mod saving;

use std::fs;

use proptest::prelude::*;
use tempfile::TempDir;

use super::game_file::{Decoder, encode};
use super::*;
use crate::engine::testing::{any_rules, cases};
use crate::engine::{Action, Rules, Side};
use crate::session::testing::*;
use crate::session::{Aid, Choices, Names, Seats, Secrecy, Seed, Session};

fn storage() -> (TempDir, Storage) {
    let folder = TempDir::new().unwrap();
    let storage = Storage::at(folder.path().to_owned());
    (folder, storage)
}

fn decode(text: &str) -> anyhow::Result<Session> {
    Decoder::default().decode(text).map(|(session, _)| session)
}

fn advanced(mut session: Session, moves: usize) -> Session {
    for _ in 0..moves {
        session.act(next_action(&session).unwrap(), at(1)).unwrap();
    }
    session
}

/// Plays one game twice: straight through, and closed for an hour and reopened after every move.
fn assert_resumes_exactly(choices: &Choices) {
    let mut straight = choices.start(at(0));
    let mut resumed = straight.clone();
    let mut decoder = Decoder::default();
    let mut second = 0;
    while let Some(action) = next_action(&straight) {
        let reopened = second * 3600 + second;
        second += 1;
        assert_eq!(next_action(&resumed).as_ref(), Some(&action));
        straight.act(action.clone(), at(second)).unwrap();
        resumed.run_clock(at(reopened));
        resumed.act(action, at(reopened + 1)).unwrap();
        resumed = decoder.decode(&encode(&resumed, at(reopened + 1)).unwrap()).unwrap().0;
        assert_eq!(resumed.game(), straight.game());
        assert_eq!(resumed.clock().elapsed(at(reopened + 99)), straight.clock().elapsed(at(second)));
        assert_eq!(resumed.score(), straight.score());
    }
}

#[test]
fn a_game_resumed_after_every_move_equals_the_uninterrupted_one() {
    for rules in Rules::all_built_in() {
        let level = rules.level("captain").ok().cloned();
        assert_resumes_exactly(&Choices { level, ..choices(rules.name(), 5) });
    }
    assert_resumes_exactly(&Choices { seats: Seats::two_people(), ..choices("classic", 5) });
}

#[test]
fn undos_and_aids_survive_a_save() {
    let mut session = advanced(choices("classic", 1).start(at(0)), 1);
    session.act(Action::Undo, at(1)).unwrap();
    let mut session = advanced(session, 2);
    session.use_aid(Aid::Key).unwrap();
    session.use_aid(Aid::Tip).unwrap();
    let reopened = decode(&encode(&session, at(2)).unwrap()).unwrap();
    assert_eq!((reopened.game(), reopened.meta().used_advice), (session.game(), true));
}

#[test]
fn a_game_is_written_in_the_newest_format_with_every_key() {
    let duel = |seats| advanced(Choices { seats, ..choices("classic", 1) }.start(at(0)), 6);
    let mut resigned = duel(Seats::Solo);
    resigned.act(Action::Resign(Side::Player), at(2)).unwrap();
    for mut session in [
        duel(Seats::Solo),
        duel(Seats::two_people()),
        duel(Seats::Shared(Names::new("Ann", "Bo").unwrap(), Secrecy::HandOver)),
        duel(Seats::Shared(Names::default(), Secrecy::OpenTable)),
        resigned,
    ] {
        session.stop_clock(at(2));
        let text = encode(&session, at(2)).unwrap();
        let json: serde_json::Value = serde_json::from_str(&text).unwrap();
        let keys = [&json, &json["rules"]].map(|table| table.as_object().unwrap().len());
        assert_eq!((json["format"].as_u64(), keys), (Some(3), [23, 20]));
        assert_eq!(decode(&text).unwrap(), session);
    }
}

#[test]
fn a_file_cut_at_any_byte_is_refused() {
    let text = encode(&finish(choices("matlab", 1).start(at(0)), at(1)), at(1)).unwrap();
    for end in 0..text.trim_end().len() {
        assert!(decode(&text[..end]).unwrap_err().to_string().contains("cut short"), "at byte {end}");
    }
}

#[test]
fn a_tampered_file_is_refused_by_its_cause() {
    let text = include_str!("../../../tests/fixtures/v1/java.json");
    let first_shot = text.lines().find(|line| line.contains(" miss")).unwrap().trim();
    let edits = [
        ("\"format\": 1", "\"format\": 4, \"fog\": true".to_owned()),
        ("\"format\": 1", "\"format\": 1, \"fog\": true".into()),
        ("\"size\": \"5x5\"", "\"size\": \"6x6\"".into()),
        ("\"level\": null", "\"level\": \"admiral\"".into()),
        ("\"computer\"", "\"person\"".into()),
        ("\"hit\": \"*\"", "\"hit\": \"x\"".into()),
        ("opponent: place ", "opponent: place A1 ".into()),
        (first_shot, first_shot.repeat(2)),
        (first_shot, first_shot.replace("miss", "hit")),
        (first_shot, first_shot.replace("player", "opponent")),
        (first_shot, "\"player: Z9 miss\",".into()),
        (first_shot, "\"\\u001b[2J\",".into()),
    ];
    let causes = edits.map(|(old, new)| decode(&text.replacen(old, &new, 1)).unwrap_err());
    insta::assert_snapshot!(causes.map(|cause| format!("{cause:#}")).join("\n"));
}

#[test]
fn a_bad_file_hides_no_other_and_is_left_alone() {
    let (_folder, storage) = storage();
    for session in
        [advanced(choices("python", 1).start(at(0)), 3), finish(choices("java", 1).start(at(0)), at(1))]
    {
        storage.games().new_save_file(&session).save(&session, at(1)).unwrap();
    }
    let (damaged, oversized) =
        (storage.games().folders.unfinished.join("z.json"), storage.games().folders.finished.join("z.json"));
    fs::write(&damaged, "{").unwrap();
    fs::write(&oversized, " ".repeat(2 << 20)).unwrap();

    let library = storage.games().all();
    assert_eq!((library.games.len(), library.records().len(), library.errors.len()), (2, 1, 2));
    assert_eq!(library.errors[0].cause, "the file is too large: the limit is 1 MiB");
    let mut errors = Vec::new();
    assert_eq!(storage.games().claim_latest(|_| None, &mut errors).unwrap().0.game().log().len(), 3);
    assert_eq!((&errors[0].path, fs::read_to_string(&damaged).unwrap().as_str()), (&damaged, "{"));
}

#[test]
fn missing_or_empty_settings_are_the_defaults() {
    let (_folder, storage) = storage();
    assert_eq!(storage.settings().load(), (Settings::default(), None));
    fs::write(storage.settings().path, "").unwrap();
    assert_eq!(storage.settings().load(), (Settings::default(), None));
}

#[test]
fn broken_settings_warn_by_line_and_are_never_rewritten() {
    let (_folder, storage) = storage();
    let text = "hjkl = true\n\nauto_fire_speed = 9\n";
    fs::write(storage.settings().path, text).unwrap();
    let (settings, warning) = storage.settings().load();
    assert_eq!(settings, Settings { hjkl: true, ..Settings::default() });
    assert!(
        warning.unwrap().ends_with("settings.toml: line 3: auto_fire_speed must be a number from 1 to 5")
    );
    assert!(
        storage
            .settings()
            .change(&settings, &Settings { ascii: Ascii::Always, ..Settings::default() })
            .is_err()
    );
    assert_eq!(fs::read_to_string(storage.settings().path).unwrap(), text);
}

#[test]
fn one_bad_setting_never_drops_the_others() {
    let (_folder, storage) = storage();
    let others =
        Settings { motion: false, bell: true, fire_at_once: vec!["salvo".into()], ..Settings::default() };
    for bad in [
        "hjkl = 'yes'",
        "hjkl = True",
        "hjkl =",
        "hjkl: true",
        "hjkl",
        "[settings]",
        "name = Ann",
        "name = \"Ann",
        "name = “Ann”",
        "name = 'A name that is far too long to show'",
        "relay = 'no such relay'",
        "auto_fire_speed = 0",
        "colour = 'red'",
        "colours.water = 'red'",
        "motion = true",
        "```",
    ] {
        let text =
            format!("motion = false # calm\n{bad}\nfire_at_once = [\n  'salvo',\n]\n\"bell\" = true\n");
        fs::write(storage.settings().path, text).unwrap();
        let (settings, warning) = storage.settings().load();
        assert_eq!(settings, others, "{bad}");
        assert!(warning.unwrap().contains("settings.toml: line 2: "), "{bad}");
    }
}

#[test]
fn a_blank_name_or_relay_is_none() {
    let (_folder, storage) = storage();
    fs::write(storage.settings().path, "name = ''\nrelay = ' '\nbell = true").unwrap();
    assert_eq!(storage.settings().load(), (Settings { bell: true, ..Settings::default() }, None));
}

#[test]
fn two_windows_both_add_to_the_rule_sets_that_fire_at_once() {
    let (_folder, storage) = storage();
    let firing = |names: &[&str]| Settings {
        fire_at_once: names.iter().map(|&name| name.into()).collect(),
        ..Settings::default()
    };
    for (before, after, stored) in [
        (firing(&[]), firing(&["python"]), firing(&["python"])),
        (firing(&[]), firing(&["salvo"]), firing(&["python", "salvo"])),
        (firing(&["python"]), firing(&["python", "salvo"]), firing(&["python", "salvo"])),
        (firing(&["salvo"]), firing(&["salvo"]), firing(&["python", "salvo"])),
        (firing(&["salvo"]), firing(&[]), firing(&[])),
        (firing(&["python"]), firing(&["python", "classic"]), firing(&["classic"])),
    ] {
        storage.settings().change(&before, &after).unwrap();
        assert_eq!(storage.settings().load(), (stored, None));
    }
}

#[test]
fn changing_a_setting_keeps_the_rest_of_the_file() {
    let (_folder, storage) = storage();
    fs::write(storage.settings().path, "# mine\nmouse = true # for now\nhjkl = true").unwrap();
    storage
        .settings()
        .change(&Settings::default(), &Settings { mouse: false, ascii: Ascii::Always, ..Settings::default() })
        .unwrap();
    let text = fs::read_to_string(storage.settings().path).unwrap();
    assert_eq!(text, "# mine\nmouse = false # for now\nhjkl = true\nascii = true\n");
}

#[test]
fn a_name_a_relay_and_a_list_are_written_read_and_taken_out_again() {
    let (_folder, storage) = storage();
    let (file, default) = (storage.settings(), Settings::default());
    fs::write(&file.path, "hjkl = false # mine\n").unwrap();
    let changed = Settings {
        name: Some("Ann \"Ö\"".into()),
        relay: Some("relay.example:7448".parse().unwrap()),
        brief: true,
        fire_at_once: vec!["classic".into(), "salvo".into()],
        ..Settings::default()
    };
    file.change(&default, &changed).unwrap();
    assert_eq!(file.load(), (changed.clone(), None));
    file.change(&changed, &default).unwrap();
    let text = "hjkl = false # mine\nbrief = false\nfire_at_once = []\n";
    assert_eq!(fs::read_to_string(&file.path).unwrap(), text);

    let error =
        file.change(&default, &Settings { name: Some("-".into()), ..Settings::default() }).unwrap_err();
    assert_eq!(error.cause, "line 4: name: a name may not be blank");
    assert_eq!(fs::read_to_string(&file.path).unwrap(), text);
}

#[cfg(unix)]
#[test]
fn linked_settings_stay_linked() {
    let (folder, storage) = storage();
    let real = folder.path().join("dotfile");
    fs::write(&real, "hjkl = false\n").unwrap();
    std::os::unix::fs::symlink(&real, storage.settings().path).unwrap();
    storage.settings().change(&Settings::default(), &Settings { hjkl: true, ..Settings::default() }).unwrap();
    assert!(storage.settings().path.is_symlink());
    assert_eq!(fs::read_to_string(real).unwrap(), "hjkl = true\n");
}

#[test]
fn version_1_settings_open_whole() {
    let (_folder, storage) = storage();
    fs::write(storage.settings().path, include_str!("../../../tests/fixtures/v1/settings.toml")).unwrap();
    let theme = "light".into();
    let all_changed = Settings {
        confirm_moves: false,
        auto_fire_speed: 5,
        hjkl: true,
        mouse: false,
        ascii: Ascii::Always,
        motion: false,
        bell: false,
        theme,
        ..Settings::default()
    };
    assert_eq!(storage.settings().load(), (all_changed, None));
}

#[test]
fn text_reads_the_same_however_it_was_saved() {
    let utf16: Vec<u8> = "\u{feff}é\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in ["é\nb".as_bytes(), "\u{feff}é\r\nb".as_bytes(), "é\rb".as_bytes(), &utf16] {
        assert_eq!(file::read_text_from(bytes, 99).unwrap(), "é\nb");
    }
    assert_eq!(
        file::read_text_from(&b"a\n\xe9"[..], 99).unwrap_err().to_string(),
        "line 2: the text is not UTF-8; save the file as UTF-8"
    );
}

#[test]
fn saved_house_rules_are_found_by_name_and_never_replaced() {
    let (_folder, storage) = storage();
    let rules = Rules::from_toml("name='Año Nuevo'\nsizes=['5x5']\nfleet=[{name='Tug',length=2}]").unwrap();
    storage.rule_files().add(&rules).unwrap();
    assert_eq!(storage.rule_files().find("AÑO NUEVO".as_ref()).unwrap(), rules);
    assert!(storage.rule_files().add(&rules).unwrap_err().cause.contains("already there"));
}

#[test]
fn a_rule_file_with_a_blank_title_is_listed_by_its_name() {
    let (_folder, storage) = storage();
    let folder = storage.rule_files().folder;
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("pond.toml"), "title=' '\nsizes=['5x5']\nfleet=[{name='Tug',length=2}]").unwrap();
    assert_eq!(storage.rule_files().list().pop().unwrap().title, "pond");
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn a_save_replays_to_the_same_state_under_any_rules(rules in any_rules(6), seed: u64) {
        assert_resumes_exactly(&Choices::new(rules, Seed { value: seed, chosen: true }));
    }
}
