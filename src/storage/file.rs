//! Text files: reading them in the encodings that editors use, and writing them so that a crash leaves them whole.

use std::fmt::Display;
use std::fs::{self, DirBuilder, DirEntry, File, Metadata};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{bail, ensure};

use crate::system;
use crate::text::{line_at, printable};

/// What is wrong with a file. Its message is safe to show.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", printable(&.path.to_string_lossy()))]
pub(crate) struct FileError {
    pub path: PathBuf,
    pub cause: String,
}

impl FileError {
    pub(crate) fn new(path: &Path, cause: impl Display) -> Self {
        Self { path: path.to_owned(), cause: printable(&format!("{cause:#}")) }
    }
}

/// Reads a file of at most `limit` bytes, as [`read_text_from`] does.
pub(crate) fn read_text(path: &Path, limit: usize) -> Result<String, FileError> {
    let file = File::open(path).map_err(|error| FileError::new(path, error))?;
    read_text_from(file, limit).map_err(|error| FileError::new(path, error))
}

/// Reads UTF-8, or UTF-16 with its byte-order mark, with any of the three line endings.
pub(crate) fn read_text_from(source: impl Read, limit: usize) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= limit, too_large(limit));
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    if is_damaged {
        let line = line_at(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default());
        bail!("line {line}: the text is not {}; save the file as UTF-8", encoding.name());
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The message for a file of more than `limit` bytes.
pub(super) fn too_large(limit: usize) -> String {
    let size = if limit >= 1 << 20 { format!("{} MiB", limit >> 20) } else { format!("{} KiB", limit >> 10) };
    format!("the file is too large: the limit is {size}")
}

/// Who may read a file that is written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    /// Whoever could read the file that it replaces.
    Unchanged,
    OwnerOnly,
}

/// Replaces a file, and returns once that is synced. A reader sees the old text or the new, never a part. The
/// file keeps its permissions, and a link to it stays a link.
pub(super) fn write(path: &Path, text: &str) -> Result<(), FileError> {
    write_with(Access::Unchanged, path, text)
}

/// As [`write`], for a file that only its owner may read. On Windows, the user's own folder keeps others out.
pub(super) fn write_private(path: &Path, text: &str) -> Result<(), FileError> {
    write_with(Access::OwnerOnly, path, text)
}

fn write_with(access: Access, path: &Path, text: &str) -> Result<(), FileError> {
    create_folder(path.parent().unwrap_or(path))?;
    // Settings are often a link into a dotfiles folder, which a rename would cut.
    let written = follow_links(path).and_then(|target| replace(&target, text, access));
    written.map_err(|error| FileError::new(path, error))
}

/// Where `path` leads, even if no file is there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let Ok(target) = fs::read_link(path) else { return Ok(path.to_owned()) };
    // This fails on a loop of links.
    path.try_exists()?;
    follow_links(&path.with_file_name(target))
}

/// Writes a temporary file, and renames it over `path`.
fn replace(path: &Path, text: &str, access: Access) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("this is not an ordinary file"));
    }
    let temporary = path.with_file_name(temporary_name(system::entropy()));
    let file = create_like(&temporary, old.as_ref(), access)?;
    let replaced = write_and_sync(file, text).and_then(|()| rename(&temporary, path));
    if replaced.is_err() {
        let _ = fs::remove_file(&temporary);
    }
    replaced
}

/// Creates a file to take the place of `old`, with its owner and its mode.
#[cfg(unix)]
fn create_like(path: &Path, old: Option<&Metadata>, access: Access) -> io::Result<File> {
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};

    let mode = if access == Access::OwnerOnly { 0o600 } else { old.map_or(0o666, |old| old.mode() & 0o777) };
    let file = File::options().write(true).create_new(true).mode(mode).open(path)?;
    if let Some(old) = old {
        // Only root may give a file away, and some file systems have no modes.
        let _ = fchown(&file, Some(old.uid()), Some(old.gid()));
        let _ = file.set_permissions(PermissionsExt::from_mode(mode));
    }
    Ok(file)
}

/// Creates a file, which takes its permissions from its folder.
#[cfg(not(unix))]
fn create_like(path: &Path, _old: Option<&Metadata>, _access: Access) -> io::Result<File> {
    File::create_new(path)
}

fn write_and_sync(mut file: File, text: &str) -> io::Result<()> {
    file.write_all(text.as_bytes())?;
    match file.sync_all() {
        // A file system with no way to sync, such as a network share on macOS, still gets its saves.
        #[cfg(unix)]
        Err(error) if matches!(error.raw_os_error(), Some(nix::libc::EINVAL | nix::libc::ENOTSUP)) => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::Unsupported => Ok(()),
        synced => synced,
    }
}

fn temporary_name(tag: u64) -> String {
    format!(".battleship-{tag:016x}.tmp")
}

/// Whether [`temporary_name`] could have given `name`.
fn is_temporary_name(name: &str) -> bool {
    let tag = name.split(['-', '.']).nth_back(1).and_then(|tag| u64::from_str_radix(tag, 16).ok());
    tag.is_some_and(|tag| temporary_name(tag) == name)
}

/// Removes the temporary files of writes that were killed.
pub(super) fn remove_abandoned_writes(folder: &Path) {
    /// A younger file may be another window's write.
    const ABANDONED_AFTER: Duration = Duration::from_secs(600);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if is_temporary_name(&entry.file_name().to_string_lossy())
            && let Ok(modified) = entry.metadata().and_then(|metadata| metadata.modified())
            && modified.elapsed().is_ok_and(|age| age > ABANDONED_AFTER)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Renames a file, and syncs its folders so that a power cut cannot undo that.
pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)?;
    sync_folder_of(to);
    if from.parent() != to.parent() {
        sync_folder_of(from);
    }
    Ok(())
}

/// Syncs the folder that holds `path`. Some file systems cannot, and the change has been made all the same.
fn sync_folder_of(path: &Path) {
    let mut options = File::options();
    options.read(true);
    #[cfg(windows)]
    {
        // Windows opens a folder only with this flag, and flushes only what is open for writing.
        const FILE_FLAG_BACKUP_SEMANTICS: u32 = 0x0200_0000;
        std::os::windows::fs::OpenOptionsExt::custom_flags(options.write(true), FILE_FLAG_BACKUP_SEMANTICS);
    }
    if let Some(parent) = path.parent()
        && let Ok(folder) = options.open(parent)
    {
        let _ = folder.sync_all();
    }
}

/// Creates a folder and its parents, for the user alone. Those that exist already are left as they are.
pub(super) fn create_folder(folder: &Path) -> Result<(), FileError> {
    if folder.is_dir() {
        return Ok(());
    }
    let missing: Vec<&Path> = folder.ancestors().take_while(|ancestor| !ancestor.exists()).collect();
    let mut builder = DirBuilder::new();
    builder.recursive(true);
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.create(folder).map_err(|error| FileError::new(folder, error))?;
    missing.into_iter().for_each(sync_folder_of);
    Ok(())
}

/// The files in `folder` with this extension, in no order. A folder that is not there has none.
pub(super) fn entries(
    folder: &Path,
    extension: &'static str,
) -> Result<impl Iterator<Item = DirEntry> + use<>, FileError> {
    let entries = match fs::read_dir(folder) {
        Ok(entries) => Some(entries),
        Err(_) if !folder.exists() => None,
        Err(error) => return Err(FileError::new(folder, error)),
    };
    let is_wanted = move |entry: &DirEntry| {
        let name = entry.file_name();
        let is_named =
            Path::new(&name).extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
                && !name.as_encoded_bytes().starts_with(b".");
        // Reading a pipe or a device would never end.
        is_named && (entry.file_type().is_ok_and(|kind| kind.is_file()) || entry.path().is_file())
    };
    Ok(entries.into_iter().flatten().flatten().filter(is_wanted))
}

/// The paths of [`entries`], sorted by name.
pub(super) fn list(folder: &Path, extension: &'static str) -> Result<Vec<PathBuf>, FileError> {
    let mut paths: Vec<PathBuf> = entries(folder, extension)?.map(|entry| entry.path()).collect();
    paths.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    Ok(paths)
}

/// The file's name without its extension.
pub(crate) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
