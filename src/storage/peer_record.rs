//! What a game file adds for a friend on another machine: every message, from which the battle is rebuilt.

use anyhow::{Context, bail};
use serde::{Deserialize, Serialize};

use super::moves;
use crate::engine::{Game, Rules, Setup};
use crate::fair_play::{Bytes32, Fairness, GameId, MessageLog, PeerRole, Secrets, Void, check_playable};
use crate::session::{Peer, Seats};
use crate::text::{check_name, printable, quoted};

/// Version 0.1 stored this as cheating. It proves none, so it must not turn into a win by forfeit.
const DIFFERING_RECORDS: &str = "came back with a record of the game that differs from yours";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PeerRecord {
    friend: String,
    role: PeerRole,
    series: Bytes32,
    game: u32,
    salt: Bytes32,
    toss_share: Bytes32,
    verdict: String,

    void: Option<Void>,
    messages: Vec<String>,
}

impl PeerRecord {
    pub(super) fn of(Peer { name, message_log }: &Peer) -> Self {
        let (GameId { series, number }, Secrets { salt, toss_share }) =
            (message_log.id(), message_log.secrets());
        let journal = message_log.journal().iter();
        Self {
            friend: name.clone(),
            role: message_log.role(),
            series,
            game: number,
            salt,
            toss_share,
            verdict: verdict_name(message_log.fairness()).into(),
            void: message_log.void().cloned(),
            messages: journal
                .map(|(side, message)| format!("{}: {message}", moves::side_name(*side)))
                .collect(),
        }
    }

    /// Why the file says that the game is void, if it is, and its verdict.
    fn ending(&self) -> (Option<Void>, &str) {
        match &self.void {
            Some(Void::Caught(deed)) if deed == DIFFERING_RECORDS => {
                (Some(Void::RecordsDiffer), verdict_name(&Fairness::Unverified))
            }
            Some(Void::Caught(deed)) => (Some(Void::Caught(printable(deed))), &self.verdict),
            other => (other.clone(), &self.verdict),
        }
    }

    /// The seats as they were before the first message.
    pub(super) fn seats(&self, rules: &Rules) -> anyhow::Result<Seats> {
        check_playable(rules)?;
        check_name(&self.friend).context("friend")?;
        let id = GameId { series: self.series, number: self.game };
        let message_log =
            MessageLog::new(id, self.role, Secrets { salt: self.salt, toss_share: self.toss_share });
        Ok(Seats::Remote(Box::new(Peer::new(&self.friend, message_log))))
    }

    /// Places the player's fleet by the `written` moves, and plays every message again, the audit included.
    /// The rest of the moves and the verdict must come out as the file has them.
    pub(super) fn replay<'a>(
        &self,
        Peer { message_log, .. }: &mut Peer,
        setup: &Setup,
        written: impl Iterator<Item = &'a str> + Clone,
    ) -> anyhow::Result<Game> {
        let mut game = message_log.new_game(setup);
        let is_own_placing = |text: &&str| text.starts_with("player: place") || *text == "player: ready";
        moves::replay_all(&mut game, written.clone().take_while(is_own_placing))?;
        for (text, number) in self.messages.iter().zip(1..) {
            apply(message_log, &mut game, text)
                .with_context(|| format!("message {number}, {}, is illegal", quoted(text)))?;
        }
        let (void, claimed) = self.ending();
        if let Some(void) = void {
            message_log.declare_void(&mut game, void);
        }
        let verdict = verdict_name(message_log.fairness());
        if verdict != claimed {
            bail!("verdict: the file says {}, and the audit \"{verdict}\"", quoted(&self.verdict));
        }
        if !moves::write(&game).iter().eq(written) {
            bail!("the moves do not agree with the messages");
        }
        Ok(game)
    }
}

fn apply(message_log: &mut MessageLog, game: &mut Game, text: &str) -> anyhow::Result<()> {
    let (author, message) = text.split_once(": ").context("it names no side")?;
    let author = moves::side_named(author)?;
    message_log.apply(game, author, message.parse()?).map_err(anyhow::Error::from)
}

fn verdict_name(verdict: &Fairness) -> &'static str {
    match verdict {
        Fairness::Verified => "verified",
        Fairness::Unverified => "unverified",
        Fairness::Cheating(_) => "cheating",
    }
}
