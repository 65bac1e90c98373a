//! Every file that a release stored must open whole.

use std::path::Path;

use serde_json::Value;

use super::*;

pub(super) fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// Asserts that `written` has every field of `original`, with the same value.
fn assert_keeps(original: &Value, written: &Value, place: &str) {
    match (original, written) {
        (Value::Object(fields), Value::Object(kept)) => {
            for (key, value) in fields {
                let place = format!("{place}.{key}");
                assert_keeps(value, kept.get(key).unwrap_or_else(|| panic!("{place} is lost")), &place);
            }
        }
        (Value::Array(items), Value::Array(kept)) if items.len() == kept.len() => {
            items.iter().zip(kept).for_each(|(item, kept)| assert_keeps(item, kept, place));
        }
        _ => assert_eq!(original, written, "{place}"),
    }
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn toml(text: &str) -> Value {
    toml::from_str(text).unwrap()
}

/// Loads a file, writes it again and loads that. Gives the fields of the original and of what was written.
fn rewrite(path: &Path) -> (Value, Value) {
    let (scratch, storage) = storage();
    let text = fs::read_to_string(path).unwrap();
    match (file::stem(path).as_str(), path.extension().unwrap().to_str().unwrap()) {
        (_, "json") => {
            let (session, saved) = Decoder::default().read(path).unwrap();
            let written = encode(&session, saved).unwrap();
            assert_eq!(Decoder::default().decode(&written).unwrap(), (session, saved));
            let mut original = json(&text);
            original["format"] = 3.into();
            (original, json(&written))
        }
        (_, "secret") => {
            let (loaded, copy) = (contact::read(path).unwrap(), scratch.path().join("game.secret"));
            contact::write(&copy, &loaded).unwrap();
            assert_eq!(contact::read(&copy), Ok(loaded));
            #[cfg(unix)]
            assert_eq!(std::os::unix::fs::MetadataExt::mode(&copy.metadata().unwrap()) & 0o777, 0o600);
            (json(&text), json(&fs::read_to_string(copy).unwrap()))
        }
        ("settings", "toml") => {
            let (loaded, warning) = settings::SettingsFile { path: path.into() }.load();
            storage.settings().change(&Settings::default(), &loaded).unwrap();
            assert_eq!((warning, storage.settings().load()), (None, (loaded, None)));
            (toml(&text), toml(&fs::read_to_string(storage.settings().path).unwrap()))
        }
        (stem, "toml") if stem.starts_with("rules") => {
            let loaded = storage.rule_files().find(path).unwrap();
            let copy = storage.rule_files().add(&loaded).unwrap();
            assert_eq!(storage.rule_files().find(&copy).unwrap(), loaded);
            (toml(&text), toml(&fs::read_to_string(copy).unwrap()))
        }
        _ => panic!("nothing opens {}", path.display()),
    }
}

#[test]
fn every_stored_file_is_written_again_with_all_its_fields() {
    for name in ["v1", "v2", "v3", "seed-11", "release-1.0"] {
        let mut paths: Vec<_> =
            fs::read_dir(folder(name)).unwrap().map(|entry| entry.unwrap().path()).collect();
        // The game never writes a theme. The tests of the screens load these.
        paths.retain(|path| !path.ends_with("theme.toml"));
        // It holds only a time, and has a test of its own.
        paths.retain(|path| !path.ends_with("nemesis-forgot"));
        // Its verdict is migrated, as the tests of a running game check.
        paths.retain(|path| !path.ends_with("v2/network-records-differ.json"));
        assert!(!paths.is_empty(), "{name}");
        for path in paths {
            let (original, written) = rewrite(&path);
            assert_keeps(&original, &written, &path.to_string_lossy());
        }
    }
}
