//! The two messages that begin a first game: the host's offer, and the guest's acceptance.

use anyhow::{Context, anyhow, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::hashes::hash;
use super::{Bytes32, GameId};
use crate::engine::{Play, RuleFile, Rules, Setup, Size};
use crate::text::{check_name, in_plain_words, printable, quoted};

/// The most characters kept of a parser's error, which may repeat what it was sent.
const MAX_ERROR_CHARS: usize = 200;

/// The host's first message: its name, and the game that it offers.
///
/// Unknown keys are ignored, here and in an [`Acceptance`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Offer {
    pub name: String,
    pub nonce: Bytes32,
    size: String,
    /// The level's name, if the rules have levels of their own.
    level: Option<String>,
    rules: RuleFile,
}

/// The guest's reply to an [`Offer`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Acceptance {
    pub name: String,
    pub nonce: Bytes32,
}

/// The values that both sides derive from the two nonces. The nonces themselves are not stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SeriesKeys {
    pub first_game: GameId,
    /// The secret with which the two sides reconnect.
    pub secret: Bytes32,
}

/// Refuses rules that two machines cannot play.
pub(crate) fn check_playable(rules: &Rules) -> anyhow::Result<()> {
    let name = rules.name();
    ensure!(rules.play() == Play::Duel, "playing a friend needs a duel, and {name} is not one");
    let has_certain_hits = rules.levels().iter().any(|level| level.certain_hit_every.is_some());
    ensure!(!has_certain_hits, "{name} has guaranteed hits, which need a referee who sees both fleets");
    Ok(())
}

impl Offer {
    pub(crate) fn new(name: &str, nonce: Bytes32, setup: &Setup) -> Self {
        let level = setup.level.as_ref().filter(|_| setup.rules.has_own_levels());
        Self {
            name: name.to_owned(),
            nonce,
            size: setup.size.to_string(),
            level: level.map(|level| level.name()),
            rules: setup.rules.file().clone(),
        }
    }

    pub(crate) fn to_text(&self) -> String {
        write("offer", self)
    }

    pub(crate) fn from_text(text: &str) -> anyhow::Result<Self> {
        let offer: Self = read("offer", text)?;
        check_name(&offer.name)?;
        Ok(offer)
    }

    /// The game on offer, after every check that a rule file gets. Its seed is 0, and is never used.
    pub(crate) fn setup(&self) -> anyhow::Result<Setup> {
        let rules = Rules::new(self.rules.clone())?;
        check_playable(&rules)?;
        let size: Size = self.size.parse()?;
        let setup = Setup::new(&rules, 0).with_size(size)?;
        if self.level.is_none() && !rules.has_own_levels() {
            return Ok(setup);
        }
        Ok(setup.with_level(self.level.as_deref().unwrap_or_default())?)
    }
}

impl Acceptance {
    pub(crate) fn to_text(&self) -> String {
        write("accept", self)
    }

    pub(crate) fn from_text(text: &str) -> anyhow::Result<Self> {
        let acceptance: Self = read("accept", text)?;
        check_name(&acceptance.name)?;
        Ok(acceptance)
    }
}

impl SeriesKeys {
    pub(crate) fn new(offer: &Offer, acceptance: &Acceptance) -> Self {
        let nonces = [offer.nonce, acceptance.nonce];
        Self {
            first_game: GameId { series: hash("series", nonces), number: 1 },
            secret: hash("secret", nonces),
        }
    }
}

/// Writes `word`, a space, and `body` as JSON.
fn write(word: &str, body: &impl Serialize) -> String {
    // Only a map with keys that are not strings can fail to become JSON.
    format!("{word} {}", serde_json::to_string(body).unwrap_or_default())
}

/// Parses what [`write`] wrote.
fn read<T: DeserializeOwned>(word: &str, text: &str) -> anyhow::Result<T> {
    let json = text.strip_prefix(word).and_then(|rest| rest.strip_prefix(' '));
    let json = json.with_context(|| format!("{} is no {word}", quoted(text)))?;
    serde_json::from_str(json).map_err(|error| {
        let message = in_plain_words(&printable(&error.to_string()));
        let shortened: String = message.chars().take(MAX_ERROR_CHARS).collect();
        anyhow!(shortened)
    })
}
