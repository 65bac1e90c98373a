//! Reading text as people really save it, and writing it so that a crash leaves it whole.

use std::fmt::{self, Display};
use std::fs::{self, DirBuilder, DirEntry, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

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
    let mut bytes = Vec::with_capacity(8 << 10);
    source.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    if bytes.len() > limit {
        return Err(too_large(limit));
    }
    let mut text = match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).map_err(|error| {
            let line = line_at(&String::from_utf8_lossy(error.as_bytes()), error.utf8_error().valid_up_to());
            format!("line {line}: the text is not UTF-8; save the file as UTF-8")
        })?,
    };
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    // Old Windows tools end a file with Ctrl-Z.
    Ok(text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').to_owned())
}

pub(super) fn too_large(limit: usize) -> String {
    let size = if limit >= 1 << 20 { format!("{} MiB", limit >> 20) } else { format!("{} KiB", limit >> 10) };
    format!("the file is too large: the limit is {size}")
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let text = char::decode_utf16(pairs.iter().map(|&pair| unit(pair))).collect::<Result<String, _>>();
    text.ok().filter(|_| odd_byte.is_empty()).ok_or_else(|| "the UTF-16 text is damaged".into())
}

/// Writes `draft`, syncs it, and renames it over `path`: a reader sees the old text or the new, never a part.
pub(super) fn replace(
    path: &Path,
    draft: &Path,
    text: &str,
    on_drafted: impl FnOnce(),
) -> Result<(), FileError> {
    let write = || -> io::Result<()> {
        let mut file = File::create(draft)?;
        if let Ok(old) = fs::metadata(path) {
            // A file system that has no permissions still gets its saves.
            let _ = file.set_permissions(old.permissions());
        }
        file.write_all(text.as_bytes())?;
        on_drafted();
        file.sync_data()?;
        rename(draft, path)
    };
    write().map_err(|error| {
        let _ = fs::remove_file(draft);
        FileError::new(path, error)
    })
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

/// Each folder that this makes is the user's alone. One that is there already is left as it is.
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
