//! The two messages that begin a first game: the host's offer, and the guest's acceptance.

use anyhow::anyhow;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::hashes::hash;
use super::{Bytes32, GameId};
use crate::engine::{Play, RuleFile, Rules, Setup, Size};
use crate::text::{check_name, in_plain_words, printable, quoted};

/// The most characters of a parser's complaint, which may repeat what it was sent.
const MAX_COMPLAINT: usize = 200;

/// A key that this version does not know is passed over, here and in an [`Acceptance`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Offer {
    pub name: String,
    pub nonce: Bytes32,
    size: String,
    /// Only where the rules have levels of their own.
    level: Option<String>,
    rules: RuleFile,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Acceptance {
    pub name: String,
    pub nonce: Bytes32,
}

/// What follows from the two nonces, which neither side stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SeriesKeys {
    pub first_game: GameId,
    /// For connecting again.
    pub secret: Bytes32,
}

/// Refuses rules that two machines cannot play.
pub(crate) fn check_playable(rules: &Rules) -> anyhow::Result<()> {
    if rules.play() != Play::Duel {
        Err(anyhow!("playing a friend needs a duel, and {} is not one", rules.name()))
    } else if rules.levels().iter().any(|level| level.certain_hit_every.is_some()) {
        Err(anyhow!("{} has guaranteed hits, which need a referee who sees both fleets", rules.name()))
    } else {
        Ok(())
    }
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

    /// The game on offer, held to every check that a rule file gets. It has no use for a seed.
    pub(crate) fn setup(&self) -> anyhow::Result<Setup> {
        let rules = Rules::new(self.rules.clone())?;
        check_playable(&rules)?;
        let setup = self.size.parse::<Size>().and_then(|size| Setup::new(&rules, 0).with_size(size));
        let setup = match &self.level {
            None if !rules.has_own_levels() => setup,
            level => setup.and_then(|setup| setup.with_level(level.as_deref().unwrap_or_default())),
        };
        setup.map_err(anyhow::Error::from)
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

fn write(word: &str, body: &impl Serialize) -> String {
    // Only a map with keys that are not strings can fail to become JSON.
    format!("{word} {}", serde_json::to_string(body).unwrap_or_default())
}

fn read<T: DeserializeOwned>(word: &str, text: &str) -> anyhow::Result<T> {
    match text.split_once(' ') {
        Some((first, json)) if first == word => serde_json::from_str(json).map_err(|error| {
            anyhow::anyhow!(
                in_plain_words(&printable(&error.to_string()))
                    .chars()
                    .take(MAX_COMPLAINT)
                    .collect::<String>()
            )
        }),
        _ => Err(anyhow!("{} is no {word}", quoted(text))),
    }
}
