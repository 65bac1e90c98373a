//! How to reach a friend again: a file beside the game, for its owner alone.
//!
//! While it exists the game stays with the unfinished ones, even after its end, as the two sides may still
//! owe each other their fleets.

use std::fs::{self, File};
use std::io::{self, Write};
use std::net::IpAddr;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::SaveFile;
use super::file::{self, FileError};
use crate::fair_play::Bytes32;
use crate::net::Address;
use crate::text::in_plain_words;

const SECRET: &str = "secret";
const SECRET_DRAFT: &str = "secret-draft";
const MAX_BYTES: usize = 8 << 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Contact {
    pub secret: Bytes32,
    pub route: Route,
    /// The file of the game that this is the rematch of.
    pub follows: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Route {
    /// With no `ip`, on every address.
    Listen {
        ip: Option<IpAddr>,
        port: u16,
        /// Whether the player chose the port, so that no other will do.
        is_port_chosen: bool,
    },
    Dial(Vec<Address>),
}

/// Where the contact for the game at `path` is.
pub(super) fn path_for(path: &Path) -> PathBuf {
    path.with_extension(SECRET)
}

impl SaveFile {
    pub(crate) fn load_contact(&self) -> Result<Contact, FileError> {
        let path = path_for(&self.path());
        if !path.exists() {
            return Err(FileError::new(
                &path,
                "the file is gone, and without it your friend cannot be reached",
            ));
        }
        let text = file::read_text(&path, MAX_BYTES)?;
        let contact: Contact = serde_json::from_str(&text).map_err(|error| {
            FileError::new(&path, format!("the file is damaged: {}", in_plain_words(&error.to_string())))
        })?;
        // A kill can come between the start of a rematch and the closing of the game before it.
        if let Some(earlier) = contact.follows.as_ref().and_then(|name| Path::new(name).file_name()) {
            let _ = fs::remove_file(path_for(&path.with_file_name(earlier)));
        }
        Ok(contact)
    }

    pub(crate) fn save_contact(&self, contact: &Contact) -> Result<(), FileError> {
        let path = path_for(&self.path());
        let draft = path.with_extension(SECRET_DRAFT);
        file::create_folder(&self.path().with_file_name(""))?;
        let write = || -> io::Result<()> {
            let mut file = create_private(&draft)?;
            file.write_all(&serde_json::to_vec_pretty(contact)?)?;
            file.sync_data()?;
            file::rename(&draft, &path)
        };
        write().map_err(|error| FileError::new(&path, error))
    }

    /// Forgets the friend, and so lets a game that is over go with the finished ones.
    pub(crate) fn close_contact(&mut self) {
        let _ = fs::remove_file(path_for(&self.path()));
        self.archive();
    }
}

/// On Windows, the user's own folder keeps others out.
fn create_private(path: &Path) -> io::Result<File> {
    // A file that is already there would keep its permissions.
    let _ = fs::remove_file(path);
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.open(path)
}
