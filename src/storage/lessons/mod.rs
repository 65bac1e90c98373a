//! The finished games that Nemesis learns from.
//!
//! A shortlist names the latest few under each rule set, so recalling them costs the same however many games are
//! stored. It is only a cache: one that is missing, damaged or out of step with the folder is built again.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::Storage;
use super::file::{self, FileError};
use super::game_file::Decoder;
use super::games::{self, DRAFT, GAME};
use crate::analysis::profile::Profile;
use crate::computer::nemesis::Memory;
use crate::engine::{Rules, Size};
use crate::session::nemesis::{Plan, Preparation};
use crate::session::{Session, nemesis};
use crate::system;

const MAX_SHORTLIST_BYTES: usize = 4 << 20;
/// Building the shortlist reads so many of the latest games under each rule set's name.
const GAMES_SEARCHED: usize = 4 * Memory::GAMES_THAT_MATTER;

#[derive(Serialize, Deserialize)]
pub(super) struct Shortlist {
    stamp: Stamp,
    /// By rule set and size, oldest first: when each game ended, and its file's name.
    games: BTreeMap<String, Vec<(u64, String)>>,
}

/// What a shortlist was made from.
#[derive(PartialEq, Serialize, Deserialize)]
struct Stamp {
    folder_changed: Option<SystemTime>,
    /// Games that had ended by then teach nothing.
    forgotten_unix_ms: u64,
}

impl Shortlist {
    fn add(&mut self, path: &Path, decoder: &mut Decoder, ended_after: u64) {
        if let Ok((session, _)) = games::read(path, decoder)
            && nemesis::teaches(&session)
            && let Some(ended) = session.meta().ended_unix_ms.filter(|&ended| ended > ended_after)
            && let Some(name) = path.file_name().and_then(|name| name.to_str())
        {
            let games = self.games.entry(key(session.rules(), session.game().size())).or_default();
            games.push((ended, name.to_owned()));
            games.sort();
            games.drain(..games.len().saturating_sub(Memory::GAMES_THAT_MATTER));
        }
    }
}

fn key(rules: &Rules, size: Size) -> String {
    format!("{} {size}", rules.name())
}

impl Storage {
    /// Gets Nemesis ready for a game. If it cannot tell what it was to forget, it recalls nothing.
    pub(crate) fn prepare(&self, preparation: Preparation) -> Plan {
        preparation.plan(|rules, size| {
            let listed =
                self.shortlist().ok().and_then(|mut shortlist| shortlist.games.remove(&key(rules, size)));
            Profile::learn(rules, size, &self.read_listed(&listed.unwrap_or_default())).memory
        })
    }

    /// All that Nemesis has learnt, with the rule set that was last played first.
    pub(crate) fn profiles(&self) -> Result<Vec<Profile>, FileError> {
        let mut lists: Vec<_> = self.shortlist()?.games.into_values().collect();
        lists.sort_by(|a, b| b.last().cmp(&a.last()));
        let profile = |listed: &Vec<(u64, String)>| {
            let games = self.read_listed(listed);
            let latest = games.last()?.game();
            Some(Profile::learn(latest.rules(), latest.size(), &games))
        };
        Ok(lists.iter().filter_map(profile).collect())
    }

    /// Has Nemesis forget every game so far. The games, and so the records, stay.
    pub(crate) fn forget(&self) -> Result<(), FileError> {
        let mut until = system::now().unix_ms;
        // A game from a clock that ran ahead is forgotten too.
        if let Ok(shortlist) = self.shortlist() {
            let ends = shortlist.games.values().flatten().map(|(ended, _)| *ended);
            until = ends.fold(until.max(shortlist.stamp.forgotten_unix_ms), u64::max);
        }
        write(&self.forgotten_file(), &format!("{until}\n"))?;
        self.store_shortlist(&Shortlist { stamp: self.stamp()?, games: BTreeMap::new() });
        Ok(())
    }

    /// The stored shortlist, if it is in step with the folder.
    pub(super) fn current_shortlist(&self) -> Option<Shortlist> {
        let shortlist: Shortlist =
            serde_json::from_str(&file::read_text(&self.shortlist_file(), MAX_SHORTLIST_BYTES).ok()?).ok()?;
        (shortlist.stamp == self.stamp().ok()?).then_some(shortlist)
    }

    /// Brings `shortlist`, which was current until `archived` was put with the finished games, into step again.
    pub(super) fn extend_shortlist(&self, mut shortlist: Shortlist, archived: &Path) {
        shortlist.stamp.folder_changed = self.folder_changed();
        shortlist.add(archived, &mut Decoder::default(), 0);
        self.store_shortlist(&shortlist);
    }

    fn shortlist(&self) -> Result<Shortlist, FileError> {
        if let Some(shortlist) = self.current_shortlist() {
            return Ok(shortlist);
        }
        let mut shortlist = Shortlist { stamp: self.stamp()?, games: BTreeMap::new() };
        let forgotten = shortlist.stamp.forgotten_unix_ms;
        let mut decoder = Decoder::default();
        let mut searched: BTreeMap<&str, usize> = BTreeMap::new();
        let paths = file::list(&self.finished_folder(), GAME)?;
        for path in paths.iter().rev() {
            let count = searched.entry(rules_in_name(path).unwrap_or_default()).or_default();
            if *count < GAMES_SEARCHED {
                *count += 1;
                shortlist.add(path, &mut decoder, forgotten);
            }
        }
        self.store_shortlist(&shortlist);
        Ok(shortlist)
    }

    /// Where it cannot be stored, it is built each time.
    fn store_shortlist(&self, shortlist: &Shortlist) {
        if let Ok(text) = serde_json::to_string(shortlist) {
            let _ = write(&self.shortlist_file(), &text);
        }
    }

    fn read_listed(&self, listed: &[(u64, String)]) -> Vec<Session> {
        let (folder, mut decoder) = (self.finished_folder(), Decoder::default());
        let read = listed.iter().filter_map(|(_, name)| games::read(&folder.join(name), &mut decoder).ok());
        read.map(|(session, _)| session).collect()
    }

    fn stamp(&self) -> Result<Stamp, FileError> {
        let path = self.forgotten_file();
        let mut forgotten_unix_ms = 0;
        if path.exists() {
            let damaged = |_| FileError::new(&path, "it holds no time; have Nemesis forget again");
            forgotten_unix_ms = file::read_text(&path, 1 << 10)?.trim().parse().map_err(damaged)?;
        }
        Ok(Stamp { folder_changed: self.folder_changed(), forgotten_unix_ms })
    }

    fn folder_changed(&self) -> Option<SystemTime> {
        fs::metadata(self.finished_folder()).and_then(|folder| folder.modified()).ok()
    }

    fn shortlist_file(&self) -> PathBuf {
        self.data.join("nemesis-shortlist")
    }

    fn forgotten_file(&self) -> PathBuf {
        self.data.join("nemesis-forgot")
    }
}

fn write(path: &Path, text: &str) -> Result<(), FileError> {
    if let Some(folder) = path.parent() {
        file::create_folder(folder)?;
    }
    file::replace(path, &path.with_extension(DRAFT), text, || {})
}

/// The middle of `1800000000000-sea-battle-0badf00d.json`, if the file is named as a slot names it.
fn rules_in_name(path: &Path) -> Option<&str> {
    let (started, rest) = path.file_stem()?.to_str()?.split_once('-')?;
    let (rules, tag) = rest.rsplit_once('-')?;
    (started.parse::<u64>().is_ok() && tag.len() == 8).then_some(rules)
}
