//! The architecture, held by reading the source.

use std::fs;
use std::path::Path;

/// A layer may import those before it.
const LAYERS: [&str; 16] = [
    "text",
    "engine",
    "odds",
    "computer",
    "fair_play",
    "session",
    "analysis",
    "system",
    "net",
    "storage",
    "live",
    "narration",
    "tui",
    "plain",
    "arena",
    "cli",
];
const PURE: [&str; 8] =
    ["text", "engine", "odds", "computer", "fair_play", "session", "analysis", "narration"];
const OUTSIDE_WORLD: [&str; 12] = [
    "timezone",
    "std::net",
    "fs::",
    "io::",
    "env::",
    "thread::",
    "Instant",
    "SystemTime",
    "SysRng",
    "crossterm",
    "ratatui",
    "println!",
];

/// The code of a layer, without its tests and comments.
fn code_of(layer: &str) -> String {
    fn read(path: &Path) -> String {
        if path.file_stem().is_some_and(|name| name == "tests" || name == "testing") {
            return String::new();
        }
        match fs::read_dir(path) {
            Ok(entries) => entries.flatten().map(|entry| read(&entry.path())).collect(),
            Err(_) => fs::read_to_string(path.with_extension("rs")).unwrap_or_default(),
        }
    }
    let code = read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer));
    assert!(!code.is_empty(), "there is no layer {layer}");
    code.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
}

/// The modules named by each `crate::name` and `crate::{name, ..}`.
fn imports(code: &str) -> Vec<&str> {
    let names = |path| -> Vec<&str> {
        let words = |text| str::split(text, |c: char| !c.is_alphanumeric() && c != '_');
        match str::strip_prefix(path, '{') {
            Some(list) => words(list.split(';').next().unwrap_or(list)).collect(),
            None => words(path).take(1).collect(),
        }
    };
    code.split("crate::").skip(1).flat_map(names).filter(|name| LAYERS.contains(name)).collect()
}

#[test]
fn imports_point_one_way_and_the_front_ends_never_meet() {
    assert_eq!(imports("use crate::tui::keys; use crate::{odds, plain::board};"), ["tui", "odds", "plain"]);
    for (index, layer) in LAYERS.into_iter().enumerate() {
        for import in imports(&code_of(layer)) {
            assert!(
                LAYERS[..=index].contains(&import) && (layer, import) != ("plain", "tui"),
                "{layer} imports {import}"
            );
        }
    }
}

#[test]
fn the_pure_layers_never_reach_the_outside_world() {
    for layer in PURE {
        let code = code_of(layer);
        assert_eq!(OUTSIDE_WORLD.into_iter().find(|name| code.contains(name)), None, "in {layer}");
    }
}
