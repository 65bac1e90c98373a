//! The part of a game file that only a game with a friend on another machine has.

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::moves;
use crate::engine::{Game, Rules, Setup};
use crate::fair_play::{Bytes32, Fairness, GameId, MessageLog, PeerRole, Secrets, Void, check_playable};
use crate::session::{Peer, Seats};
use crate::text::{check_name, printable, quoted};

/// The accusation that version 0.1 stored when the two records differed. That proves no cheating, so it must not
/// turn into a win by forfeit.
const DIFFERING_RECORDS: &str = "came back with a record of the game that differs from yours";

/// The stored form of a [`Peer`]: the friend's name and every message, from which the battle is rebuilt.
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
        let GameId { series, number } = message_log.id();
        let Secrets { salt, toss_share } = message_log.secrets();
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

    /// The stored reason for voiding the game, if any, and the stored verdict.
    fn void_and_verdict(&self) -> (Option<Void>, &str) {
        match &self.void {
            Some(Void::Caught(accusation)) if accusation == DIFFERING_RECORDS => {
                (Some(Void::RecordsDiffer), verdict_name(&Fairness::Unverified))
            }
            Some(Void::Caught(accusation)) => (Some(Void::Caught(printable(accusation))), &self.verdict),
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
        let (void, claimed) = self.void_and_verdict();
        if let Some(void) = void {
            message_log.declare_void(&mut game, void);
        }
        let verdict = verdict_name(message_log.fairness());
        ensure!(
            verdict == claimed,
            "verdict: the file says {}, and the audit \"{verdict}\"",
            quoted(&self.verdict)
        );
        ensure!(moves::write(&game).iter().eq(written), "the moves do not agree with the messages");
        Ok(game)
    }
}

/// Applies a stored message, such as `player: fire B7`.
fn apply(message_log: &mut MessageLog, game: &mut Game, text: &str) -> anyhow::Result<()> {
    let (author, message) = text.split_once(": ").context("it names no side")?;
    let author = moves::parse_side(author)?;
    message_log.apply(game, author, message.parse()?)?;
    Ok(())
}

fn verdict_name(fairness: &Fairness) -> &'static str {
    match fairness {
        Fairness::Verified => "verified",
        Fairness::Unverified => "unverified",
        Fairness::Cheating(_) => "cheating",
    }
}
