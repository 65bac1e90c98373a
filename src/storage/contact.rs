//! The contact file, which lies beside a game with a friend, and which only its owner may read.
//!
//! While it exists the game stays with the unfinished ones, even after its end, as the two sides may still
//! owe each other their fleets.

use std::net::IpAddr;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::file::{self, FileError};
use crate::fair_play::Bytes32;
use crate::net::{Address, Relay};
use crate::text::in_plain_words;

const MAX_BYTES: usize = 8 << 10;

/// What is needed to reconnect to a friend.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Contact {
    pub secret: Bytes32,
    pub route: ContactRoute,
    /// The file of the game that this is the rematch of.
    pub follows: Option<String>,
}

/// How this side and the friend reach each other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ContactRoute {
    /// This side listens at `ip`, or on every address if there is none.
    Listen {
        ip: Option<IpAddr>,
        port: u16,
        /// Whether the player chose the port, so that no other will do.
        is_port_chosen: bool,
    },
    /// This side dials the host's addresses.
    Dial(Vec<Address>),
    /// Both sides dial this relay.
    Relay(Relay),
}

/// Where the contact for the game at `path` is.
pub(super) fn path_for(path: &Path) -> PathBuf {
    path.with_extension("secret")
}

pub(super) fn read(path: &Path) -> Result<Contact, FileError> {
    if !path.exists() {
        return Err(FileError::new(path, "the file is gone, and without it your friend cannot be reached"));
    }
    serde_json::from_str(&file::read_text(path, MAX_BYTES)?).map_err(|error| {
        FileError::new(path, format!("the file is damaged: {}", in_plain_words(&error.to_string())))
    })
}

pub(super) fn write(path: &Path, contact: &Contact) -> Result<(), FileError> {
    let text = serde_json::to_string_pretty(contact).map_err(|error| FileError::new(path, error))?;
    file::write_private(path, &text)
}
