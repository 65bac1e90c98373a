//! What is known of the finished games, so that a large library need not be replayed for every list.
//!
//! The game files stay the only truth. An entry counts only while its file is exactly as it was when read, and an
//! index that is missing or damaged, or that cannot be written, costs nothing but time.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs::{self, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::file;
use super::games::DRAFT;
use crate::engine::{BySide, Ending, Round, Side};
use crate::session::{Category, Digest};

/// Raise the number when an entry comes to mean something else.
const VERSION: (&str, u32) = (env!("CARGO_PKG_VERSION"), 1);
/// The coarsest clock of any file system. A file this fresh could change again and keep its times.
const SETTLING: Duration = Duration::from_secs(2);

/// One state of one file. It changes when the file is edited, replaced or renamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Fingerprint(u64);

impl Fingerprint {
    /// `None` for a file that has only just changed.
    pub(super) fn of(name: &OsStr, metadata: &Metadata, now: SystemTime) -> Option<Self> {
        let modified = metadata.modified().ok()?;
        let (changed, inode) = last_change(metadata)?;
        let age = now.duration_since(changed).unwrap_or_else(|ahead| ahead.duration());
        (age > SETTLING).then(|| Self(hash((name, metadata.len(), modified, changed, inode))))
    }
}

/// The time of the inode's last change, which no program can set back, and the inode.
#[cfg(unix)]
fn last_change(metadata: &Metadata) -> Option<(SystemTime, u64)> {
    use std::os::unix::fs::MetadataExt;

    let since_epoch =
        Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?);
    Some((SystemTime::UNIX_EPOCH.checked_add(since_epoch)?, metadata.ino()))
}

#[cfg(not(unix))]
fn last_change(metadata: &Metadata) -> Option<(SystemTime, u64)> {
    Some((metadata.modified().ok()?, 0))
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The number that games of one category share. The category itself is read from any one of them.
pub(super) type Group = usize;

/// A round's winner, its ending and each side's plays.
type RoundEntry = (Option<usize>, Ending, [usize; 2]);

/// A [`Digest`] with a group for its category. A tuple, as names would triple the file.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Entry(Group, bool, Vec<RoundEntry>, bool, Option<Box<str>>, usize, u64, u64);

impl Entry {
    pub(super) fn new(digest: &Digest, group: Group) -> Self {
        let &Digest {
            category: _,
            may_set_best,
            ref rounds,
            finished,
            ref title,
            plays,
            elapsed,
            last_played_unix_ms,
        } = digest;
        let rounds = rounds.iter().map(|round| (round.winner.map(Side::index), round.ending, round.plays.0));
        let elapsed_ms = elapsed.as_millis().try_into().unwrap_or(u64::MAX);
        Self(
            group,
            may_set_best,
            rounds.collect(),
            finished,
            title.clone(),
            plays,
            elapsed_ms,
            last_played_unix_ms,
        )
    }

    pub(super) fn group(&self) -> Group {
        self.0
    }

    pub(super) fn into_digest(self, category: Arc<Category>) -> Digest {
        let Self(_, may_set_best, rounds, finished, title, plays, elapsed_ms, last_played_unix_ms) = self;
        let round = |(winner, ending, plays): RoundEntry| {
            let winner = Side::BOTH.into_iter().find(|side| Some(side.index()) == winner);
            Round { winner, ending, plays: BySide(plays) }
        };
        let mut rounds: Vec<Round> = rounds.into_iter().map(round).collect();
        rounds.shrink_to_fit();
        let elapsed = Duration::from_millis(elapsed_ms);
        Digest { category, may_set_best, rounds, finished, title, plays, elapsed, last_played_unix_ms }
    }
}

pub(super) type Index = HashMap<Fingerprint, Entry>;

/// The index at `path`, if it is whole and from this version.
pub(super) fn load(path: &Path) -> Option<Index> {
    if !path.is_file() {
        return None;
    }
    let text = fs::read_to_string(path).ok()?;
    let (lines, last_line) = text.trim_end().rsplit_once('\n')?;
    if last_line != checksum(lines) {
        return None;
    }
    let mut index = Index::with_capacity(lines.lines().count());
    for line in serde_json::Deserializer::from_str(lines).into_iter() {
        let (fingerprint, entry) = line.ok()?;
        index.insert(fingerprint, entry);
    }
    Some(index)
}

/// Writes a line for each game, and then their checksum. Two copies may write at once: a mixture fails that.
pub(super) fn store<'a>(path: &Path, games: impl Iterator<Item = (Fingerprint, &'a Digest)>) {
    let mut groups: HashMap<*const Category, Group> = HashMap::new();
    let mut text = String::new();
    for (fingerprint, digest) in games {
        let unused = groups.len();
        let group = *groups.entry(Arc::as_ptr(&digest.category)).or_insert(unused);
        let Ok(line) = serde_json::to_string(&(fingerprint, Entry::new(digest, group))) else { return };
        text += &line;
        text.push('\n');
    }
    text += &checksum(text.trim_end());
    let _ = file::replace(path, &path.with_extension(DRAFT), &text, || {});
}

fn checksum(lines: &str) -> String {
    format!("{:016x}", hash((VERSION, lines)))
}
