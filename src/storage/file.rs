//! Reading text as people really save it, and writing it so that a crash leaves it whole.

use std::fmt::{self, Display};
use std::fs::{self, DirBuilder, DirEntry, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use atomic_write_file::OpenOptions;

use crate::text::{line_at, printable};

/// What is wrong with a file. Its message is safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FileError {
    pub path: PathBuf,
    pub cause: String,
}

impl FileError {
    pub(crate) fn new(path: &Path, cause: impl Display) -> Self {
        Self { path: path.to_owned(), cause: printable(&cause.to_string()) }
    }
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", printable(&self.path.to_string_lossy()), self.cause)
    }
}

impl std::error::Error for FileError {}

pub(crate) fn read_text(path: &Path, limit: usize) -> Result<String, FileError> {
    let file = File::open(path).map_err(|error| FileError::new(path, error))?;
    read_text_from(file, limit).map_err(|cause| FileError::new(path, cause))
}

/// Reads UTF-8, or UTF-16 with its byte-order mark, with any of the three line endings.
pub(crate) fn read_text_from(source: impl Read, limit: usize) -> Result<String, String> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    if bytes.len() > limit {
        return Err(too_large(limit));
    }
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    if is_damaged {
        let line = line_at(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default());
        return Err(format!("line {line}: the text is not {}; save the file as UTF-8", encoding.name()));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

pub(super) fn too_large(limit: usize) -> String {
    let size = if limit >= 1 << 20 { format!("{} MiB", limit >> 20) } else { format!("{} KiB", limit >> 10) };
    format!("the file is too large: the limit is {size}")
}

/// Replaces a file, and returns once that is synced. A reader sees the old text or the new, never a part. The
/// file keeps its permissions, and a link to it stays a link.
pub(super) fn write(path: &Path, text: &str) -> Result<(), FileError> {
    write_with(&OpenOptions::new(), path, text)
}

/// As [`write`], for a file that only its owner may read. On Windows, the user's own folder keeps others out.
pub(super) fn write_private(path: &Path, text: &str) -> Result<(), FileError> {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    {
        use std::os::unix::fs::OpenOptionsExt as _;

        use atomic_write_file::unix::OpenOptionsExt as _;
        options.preserve_mode(false).mode(0o600);
    }
    write_with(&options, path, text)
}

fn write_with(options: &OpenOptions, path: &Path, text: &str) -> Result<(), FileError> {
    // Settings are often a link into a dotfiles folder, which a rename would cut.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().unwrap_or(&target);
    create_folder(folder)?;
    let write = || {
        let mut file = options.open(&target)?;
        file.write_all(text.as_bytes())?;
        file.commit()
    };
    write().map_err(|error| FileError::new(path, error))
}

/// Removes the temporary files, such as `.game.json.x7Qa2B`, of writes that were killed.
pub(super) fn remove_abandoned_writes(folder: &Path) {
    /// A younger file may be another window's write.
    const ABANDONED_AFTER: Duration = Duration::from_secs(600);
    // A person's `.game.json.backup` has the same form, but no capital after its first letter.
    let is_random = |tag: &str| {
        tag.len() == 6 && tag.chars().skip(1).any(char::is_uppercase) && tag.chars().any(char::is_lowercase)
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if let Some(hidden) = entry.file_name().to_string_lossy().strip_prefix('.')
            && hidden.rsplit_once('.').is_some_and(|(_, tag)| is_random(tag))
            && let Ok(modified) = entry.metadata().and_then(|metadata| metadata.modified())
            && modified.elapsed().is_ok_and(|age| age > ABANDONED_AFTER)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Renames a file so that a power cut cannot undo it.
pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)?;
    sync_folder_of(to);
    if from.parent() != to.parent() {
        sync_folder_of(from);
    }
    Ok(())
}

/// Windows and some file systems cannot sync a folder, and the change has been made all the same.
fn sync_folder_of(path: &Path) {
    if let Some(Ok(folder)) = path.parent().map(File::open) {
        let _ = folder.sync_all();
    }
}

/// Makes a folder and its parents. Each folder that this makes is the user's alone. One that is there already is left as it is.
pub(super) fn create_folder(folder: &Path) -> Result<(), FileError> {
    if folder.is_dir() {
        return Ok(());
    }
    let mut builder = DirBuilder::new();
    builder.recursive(true);
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.create(folder).map_err(|error| FileError::new(folder, error))?;
    sync_folder_of(folder);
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

/// The paths of [`entries`], by name.
pub(super) fn list(folder: &Path, extension: &'static str) -> Result<Vec<PathBuf>, FileError> {
    let mut paths: Vec<PathBuf> = entries(folder, extension)?.map(|entry| entry.path()).collect();
    paths.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    Ok(paths)
}

/// The file's name without its extension.
pub(crate) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
