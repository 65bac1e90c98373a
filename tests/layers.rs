//! Checks the layers that `docs/architecture.md` describes, by reading the paths that the source names.

use std::fs;
use std::path::Path;

/// Every layer. Each may import those before it.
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
/// How many of the first layers are pure.
const PURE_LAYERS: usize = 7;
/// The modules of the standard library that a pure layer may use.
const PURE_STD: [&str; 19] = [
    "array",
    "borrow",
    "cell",
    "cmp",
    "collections",
    "convert",
    "error",
    "f32",
    "f64",
    "fmt",
    "hash",
    "hint",
    "iter",
    "mem",
    "ops",
    "slice",
    "str",
    "sync",
    "time",
];
/// The crates that a pure layer may use.
const PURE_CRATES: [&str; 13] = [
    "anyhow",
    "chrono",
    "csv",
    "foldhash",
    "hex",
    "multiversion",
    "rand",
    "serde",
    "serde_json",
    "sha2",
    "thiserror",
    "toml",
    "unicode_width",
];
/// The names in the prelude, and in those modules and crates, that reach the outside world.
const IMPURE_NAMES: [&str; 12] = [
    "print",
    "println",
    "eprint",
    "eprintln",
    "dbg",
    "Instant",
    "SystemTime",
    "UNIX_EPOCH",
    "Local",
    "Utc",
    "SysRng",
    "from_path",
];

/// One file's code, without its comments, strings and tests.
struct Source {
    layer: &'static str,
    /// How many modules deep it is. A layer's own file is 1.
    depth: usize,
    tokens: Vec<String>,
}

impl Source {
    fn new(layer: &'static str, depth: usize, text: &str) -> Self {
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap_or_default();
        let lines: Vec<&str> = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        let code = lines.join("\n").replace("\\\\", "").replace("\\\"", "").replace("'\"'", "");
        let mut spaced = String::new();
        for character in code.split('"').step_by(2).flat_map(str::chars) {
            if character.is_alphanumeric() || character == '_' {
                spaced.push(character);
            } else {
                spaced.extend([' ', character, ' ']);
            }
        }
        let tokens = spaced.replace(":  :", "::").split_whitespace().map(String::from).collect();
        Self { layer, depth, tokens }
    }

    /// The names that follow `root::`, alone or at the top of a list in braces.
    fn children_of(&self, root: &[&str]) -> Vec<&str> {
        let mut children = Vec::new();
        for start in
            (0..self.tokens.len()).filter(|&start| self.tokens[start..].iter().take(root.len()).eq(root))
        {
            let mut depth = 0;
            for pair in self.tokens[start + root.len() - 1..].windows(2) {
                match (pair[0].as_str(), pair[1].as_str()) {
                    (_, "{") => depth += 1,
                    (_, "}") => depth -= 1,
                    ("::", name) if depth == 0 => children.push(name),
                    ("{" | ",", name) if depth == 1 => children.push(name),
                    _ => {}
                }
                if depth == 0 {
                    break;
                }
            }
        }
        children
    }

    /// The layers that it imports against their order.
    fn wrong_imports(&self) -> Vec<&str> {
        let mut imports = self.children_of(&["crate", "::"]);
        imports.extend(self.children_of(&["super", "::"].repeat(self.depth)));
        let later: Vec<&str> = LAYERS.into_iter().skip_while(|&layer| layer != self.layer).skip(1).collect();
        imports
            .retain(|name| *name == "*" || later.contains(name) || (self.layer, *name) == ("plain", "tui"));
        imports
    }

    /// What it names that a pure layer may not.
    fn impurities(&self) -> Vec<&str> {
        let mut found = [self.children_of(&["std", "::"]), self.children_of(&["core", "::"])].concat();
        found.retain(|module| !PURE_STD.contains(module));
        let crates = impure_crates();
        for pair in self.tokens.windows(2) {
            let is_crate = crates.contains(&pair[0]) && ["::", "as", ";"].contains(&pair[1].as_str());
            if is_crate || IMPURE_NAMES.contains(&pair[0].as_str()) {
                found.push(&pair[0]);
            }
        }
        found.extend(self.wrong_imports());
        found
    }
}

/// Every dependency that is not known to be pure.
fn impure_crates() -> Vec<String> {
    let sections = include_str!("../Cargo.toml").split("\n[");
    let tables =
        sections.filter(|section| section.lines().next().is_some_and(|name| name.ends_with("dependencies]")));
    let names =
        tables.flat_map(str::lines).filter_map(|line| Some(line.split_once(" = ")?.0.replace('-', "_")));
    names.filter(|name| !PURE_CRATES.contains(&name.as_str())).collect()
}

/// The files of the module at `path`, which is `depth` modules deep.
fn read_module(layer: &'static str, path: &Path, depth: usize) -> Vec<Source> {
    let stem = path.file_stem().unwrap_or_default();
    if ["tests", "testing", "snapshots"].iter().any(|name| stem == *name) {
        return Vec::new();
    }
    if let Ok(entries) = fs::read_dir(path) {
        return entries.flatten().flat_map(|entry| read_module(layer, &entry.path(), depth + 1)).collect();
    }
    let text = fs::read_to_string(path.with_extension("rs")).expect("every module has a file");
    vec![Source::new(layer, depth - usize::from(stem == "mod"), &text)]
}

fn sources(layers: &[&'static str]) -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    layers.iter().flat_map(|layer| read_module(layer, &root.join(layer), 1)).collect()
}

#[test]
fn imports_point_one_way_and_the_front_ends_never_meet() {
    assert_eq!(Source::new("plain", 1, "use crate::{odds, tui::keys, cli};").wrong_imports(), ["tui", "cli"]);
    for source in sources(&LAYERS) {
        assert_eq!(source.wrong_imports(), [""; 0], "in {}", source.layer);
    }
}

#[test]
fn the_pure_layers_never_reach_the_outside_world() {
    for source in sources(&LAYERS[..PURE_LAYERS]) {
        assert_eq!(source.impurities(), [""; 0], "in {}", source.layer);
    }
}

#[test]
fn each_way_to_break_purity_is_caught() {
    for (code, culprit) in [
        ("use crate::live::Snapshot;", "live"),
        ("use crate::{engine::Cell, net::Address};", "net"),
        ("let now = super::super::system::now();", "system"),
        ("use core::net::SocketAddr;", "net"),
        ("use std::{fmt::{self, Display}, net as sockets};", "net"),
        ("let quote = '\"'; std::fs::read(\"a \\\" b\");", "fs"),
        ("use std::*;", "*"),
        ("std::process::exit(0);", "process"),
        ("use std::time::{Duration, Instant};", "Instant"),
        ("let today = chrono::Local::now();", "Local"),
        ("use rand::rngs::SysRng;", "SysRng"),
        ("use ratatui::style::Color;", "ratatui"),
        ("nix::unistd::getpid();", "nix"),
        ("eprintln!();", "eprintln"),
    ] {
        assert_eq!(Source::new("analysis", 2, code).impurities(), [culprit], "{code}");
    }
}
