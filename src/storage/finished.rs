//! Reading the finished games: from the index where it holds, and otherwise from their files, on every core.

use std::collections::HashMap;
use std::fs::{self, DirEntry};
use std::num::NonZero;
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread::{self, ScopedJoinHandle};
use std::time::SystemTime;

use super::file::{self, FileError};
use super::game_file::Decoder;
use super::games::{self, GAME};
use super::index::{self, Entry, Fingerprint, Group, Index};
use super::{Home, Library, Stored};
use crate::session::{Category, Digest};
use crate::system::lock;

/// So few games are read in a moment: they are worth neither a thread nor a new index.
pub(super) const FEW: usize = 64;

struct Listed {
    path: PathBuf,
    /// Taken before the file is read, so that a change in between is seen the next time.
    fingerprint: Option<Fingerprint>,
}

/// One copy of each category, which all its games share.
#[derive(Default)]
struct Categories(Mutex<Vec<Arc<Category>>>);

impl Categories {
    fn shared(&self, category: Arc<Category>) -> Arc<Category> {
        let mut known = lock(&self.0);
        // Rules that play alike share a record, but may differ in their titles.
        if let Some(same) = known.iter().find(|known| **known == category && known.rules == category.rules) {
            return Arc::clone(same);
        }
        known.push(Arc::clone(&category));
        category
    }

    fn read(&self, path: &Path, decoder: &mut Decoder) -> Result<Digest, FileError> {
        let (session, saved) = games::read(path, decoder)?;
        let digest = session.digest(saved);
        Ok(Digest { category: self.shared(digest.category), ..digest })
    }
}

/// The games found so far, each with its fingerprint.
#[derive(Default)]
struct Found {
    library: Library,
    fingerprints: Vec<Option<Fingerprint>>,
}

impl Found {
    fn add(&mut self, Listed { path, fingerprint }: Listed, digest: Digest) {
        self.library.games.push(Stored { path, digest });
        self.fingerprints.push(fingerprint);
    }

    fn indexable(&self) -> impl Iterator<Item = (Fingerprint, &Digest)> {
        let games = self.fingerprints.iter().zip(&self.library.games);
        games.filter_map(|(fingerprint, stored)| Some(((*fingerprint)?, &stored.digest)))
    }
}

impl Home {
    /// In no order.
    pub(super) fn read_finished_folder(&self, now: SystemTime) -> Library {
        let (listing, mut index) = thread::scope(|scope| {
            let loading = scope.spawn(|| index::load(&self.index_file()).unwrap_or_default());
            (list(&self.finished_folder(), now), outcome_of(loading))
        });
        let listing = match listing {
            Ok(listing) => listing,
            Err(fault) => return fault.into(),
        };
        let categories = Categories::default();
        let (mut found, unknown) = look_up(listing, &mut index, &categories, now);
        let (known, stale) = (found.library.games.len(), index.len());
        drop(index);
        read_files(unknown, &categories, &mut found);
        if found.indexable().count() - known + stale >= FEW {
            index::store(&self.index_file(), found.indexable());
        }
        found.library
    }
}

fn list(folder: &Path, now: SystemTime) -> Result<Vec<Listed>, FileError> {
    let listed = |entry: DirEntry| {
        let path = entry.path();
        // Asking the entry is quicker than asking by path, but does not follow a link.
        let metadata = match entry.metadata() {
            Ok(metadata) if !metadata.is_symlink() => Ok(metadata),
            _ => fs::metadata(&path),
        };
        let fingerprint =
            metadata.ok().and_then(|metadata| Fingerprint::of(&entry.file_name(), &metadata, now));
        Listed { path, fingerprint }
    };
    Ok(file::entries(folder, GAME)?.map(listed).collect())
}

/// Takes what it can out of `index`, and gives back the files that are left to read.
fn look_up(
    listing: Vec<Listed>,
    index: &mut Index,
    categories: &Categories,
    now: SystemTime,
) -> (Found, Vec<Listed>) {
    let mut groups: HashMap<Group, Arc<Category>> = HashMap::new();
    let (mut found, mut unknown) = (Found::default(), Vec::new());
    found.library.games.reserve(listing.len());
    let mut decoder = Decoder::default();
    for listed in listing {
        let Some(entry) = listed.fingerprint.and_then(|fingerprint| index.remove(&fingerprint)) else {
            unknown.push(listed);
            continue;
        };
        if let Some(category) = groups.get(&entry.group()) {
            found.add(listed, entry.into_digest(Arc::clone(category)));
            continue;
        }
        // The first of its group speaks for the rest, so it must be just what the index says.
        match categories.read(&listed.path, &mut decoder) {
            Ok(digest) if Entry::new(&digest, entry.group()) == entry && is_unchanged(&listed, now) => {
                groups.insert(entry.group(), Arc::clone(&digest.category));
                found.add(listed, digest);
            }
            _ => unknown.push(listed),
        }
    }
    (found, unknown)
}

fn is_unchanged(listed: &Listed, now: SystemTime) -> bool {
    let name = listed.path.file_name().unwrap_or_default();
    fs::metadata(&listed.path)
        .is_ok_and(|metadata| Fingerprint::of(name, &metadata, now) == listed.fingerprint)
}

fn read_files(mut files: Vec<Listed>, categories: &Categories, found: &mut Found) {
    // Names begin with the time, so this is about the order in which the files lie on the disk.
    files.sort_unstable_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
    let read_share = |share: &[Listed]| -> Vec<Result<Digest, FileError>> {
        let mut decoder = Decoder::default();
        share.iter().map(|listed| categories.read(&listed.path, &mut decoder)).collect()
    };
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let outcomes: Vec<_> = thread::scope(|scope| {
        let shares = files.chunks(files.len().div_ceil(cores).max(FEW));
        let readers: Vec<_> = shares.map(|share| scope.spawn(|| read_share(share))).collect();
        readers.into_iter().map(outcome_of).collect()
    });
    for (listed, outcome) in files.into_iter().zip(outcomes.into_iter().flatten()) {
        match outcome {
            Ok(digest) => found.add(listed, digest),
            Err(fault) if listed.path.exists() => found.library.faults.push(fault),
            Err(_deleted_meanwhile) => {}
        }
    }
}

fn outcome_of<T>(thread: ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| resume_unwind(panic))
}
