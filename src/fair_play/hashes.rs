//! Everything that is hashed. Each input is lines of text, so that `sha256sum` can check it.

use std::fmt;
use std::str::FromStr;

use anyhow::anyhow;
use hex::FromHex;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{GameId, PeerRole};
use crate::engine::{CellSet, Setup, Turn};
use crate::text::{joined, quoted};

/// A hash, a nonce, a salt or a key, written as 64 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Bytes32(pub [u8; 32]);

impl fmt::Display for Bytes32 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl FromStr for Bytes32 {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        <[u8; 32]>::from_hex(text)
            .map(Self)
            .map_err(|_| anyhow!("{} is not 64 hexadecimal digits", quoted(text)))
    }
}

impl From<Bytes32> for String {
    fn from(bytes: Bytes32) -> Self {
        bytes.to_string()
    }
}

impl TryFrom<String> for Bytes32 {
    type Error = anyhow::Error;

    fn try_from(text: String) -> anyhow::Result<Self> {
        text.parse()
    }
}

/// SHA-256 of a line that names the version and the `purpose`, and then `lines`. Each ends in a line feed.
pub(crate) fn hash<T: fmt::Display>(purpose: &str, lines: impl IntoIterator<Item = T>) -> Bytes32 {
    let mut hasher = Sha256::new_with_prefix(format!("battleship 1 {purpose}\n"));
    for line in lines {
        hasher.update(format!("{line}\n"));
    }
    Bytes32(hasher.finalize().into())
}

/// The hash that commits a side to its `ships`. It includes the rules that decide play, so two sides that differ on
/// them cannot end verified.
pub(super) fn fleet_commitment(
    id: GameId,
    role: PeerRole,
    setup: &Setup,
    ships: &[CellSet],
    salt: Bytes32,
) -> Bytes32 {
    let rules = &setup.rules;
    let turn = match rules.turn() {
        Turn::Single => "single",
        Turn::Salvo => "salvo",
        Turn::HitAgain => "hit-again",
    };
    let mut lines = vec![
        author_line(id, role),
        format!("size {}", setup.size),
        format!("turn {turn}"),
        format!("touching {}", rules.touching()),
        format!("hits_name_ship {}", rules.hits_name_ship()),
        format!("missiles {}", setup.missiles().unwrap_or(0)),
    ];
    if let Some(shots) = rules.salvo() {
        lines.push(format!("salvo {shots}"));
    }
    if !rules.announces_sinkings() {
        lines.push("announce_sinkings false".into());
    }
    for ship in rules.ship_types() {
        lines.push(format!("kind {} {} {}", ship.count, ship.shape.drawing().join("/"), ship.name));
    }
    if !rules.land().is_empty() {
        lines.push(format!("land {}", joined(rules.land().iter(), " ")));
    }
    for (weapon, entry) in rules.weapons().iter().zip(&rules.file().weapons) {
        let carrier = weapon.carrier.map_or("-".into(), |kind| kind.index().to_string());
        let pattern = entry.shape.as_ref().map_or("runs".into(), |rows| rows.join("/"));
        lines.push(format!("weapon {} {carrier} {pattern}", weapon.cost));
    }
    for cells in ships {
        lines.push(format!("ship {}", joined(cells.iter(), " ")));
    }
    lines.push(format!("salt {salt}"));
    hash("fleet", lines)
}

/// The hash that commits a side to its `share` of the toss.
pub(super) fn toss_commitment(id: GameId, role: PeerRole, share: Bytes32) -> Bytes32 {
    hash("toss", [author_line(id, role), format!("share {share}")])
}

/// The line that ties a commitment to one game and one side.
fn author_line(id: GameId, role: PeerRole) -> String {
    format!("game {} {} {}", id.series, id.number, role.name())
}
