//! Synchronising two message logs over a connection: finding out what the other side lacks, and sending it.

use super::message::SyncPosition;
use super::{Line, Message, MessageLog, Violation, Void};
use crate::engine::{Game, Side};

/// How far one connection has brought the two sides into step. It is not stored: each connection begins afresh.
#[derive(Debug, Default)]
pub(crate) struct SyncState {
    /// The number of the last game in which this side has sent its position.
    announced: Option<u32>,
    /// `None` until the other side has sent its position.
    delivered: Option<Delivered>,
    has_sent_void: bool,
}

/// How many of this side's messages the other has, or will have if the connection holds.
#[derive(Clone, Copy, Debug)]
struct Delivered {
    game: u32,
    count: usize,
}

impl SyncState {
    /// The lines to send now. The log must be on disk first, so that a crash cannot change what they say.
    pub(crate) fn outgoing(&mut self, message_log: &MessageLog) -> Vec<Line> {
        let game = message_log.id().number;
        let mut lines = Vec::new();
        if self.announced != Some(game) {
            self.announced = Some(game);
            let sent = message_log.checksum(Side::Player, usize::MAX);
            let received = message_log.checksum(Side::Opponent, usize::MAX);
            lines.push(Line::Sync(SyncPosition { game, sent, received }));
        }
        if let Some(delivered) = self.delivered.as_mut().filter(|delivered| delivered.game == game) {
            for message in message_log.messages_of(Side::Player).skip(delivered.count) {
                delivered.count += 1;
                lines.push(Line::Numbered(delivered.count, message.clone()));
            }
        }
        if message_log.void().is_some() && !self.has_sent_void {
            self.has_sent_void = true;
            lines.push(Line::Void);
        }
        lines
    }

    /// Whether the other side has sent its position in the current game.
    pub(crate) fn is_in_step(&self, message_log: &MessageLog) -> bool {
        self.delivered.is_some_and(|delivered| delivered.game == message_log.id().number)
    }

    /// Handles a line from the other side. A cheat voids the game. An error changes nothing, and is a reason to
    /// hang up.
    pub(crate) fn receive(
        &mut self,
        message_log: &mut MessageLog,
        game: &mut Game,
        line: Line,
    ) -> anyhow::Result<()> {
        let is_in_step = self.is_in_step(message_log);
        let outcome = match line {
            _ if message_log.void().is_some() => Ok(()),
            Line::Sync(position) => self.receive_position(message_log, game, position),
            Line::Numbered(number, message) if is_in_step => {
                receive_numbered(message_log, game, number, message)
            }
            Line::Void if is_in_step => {
                message_log.declare_void(game, Void::ByFriend);
                Ok(())
            }
            // Lines that are out of step were on their way as a rematch began.
            Line::Numbered(..) | Line::Void | Line::Ping | Line::Chat(_) | Line::Bye => Ok(()),
        };
        let void = match outcome {
            Err(Violation::Cheat(accusation)) if !message_log.is_judged() => Void::Caught(accusation),
            Err(Violation::RecordsDiffer) if !message_log.is_judged() => Void::RecordsDiffer,
            outcome => return Ok(outcome?),
        };
        message_log.declare_void(game, void);
        Ok(())
    }

    /// Compares the other side's position with this side's log, and notes how many messages it already has.
    fn receive_position(
        &mut self,
        message_log: &mut MessageLog,
        game: &mut Game,
        theirs: SyncPosition,
    ) -> Result<(), Violation> {
        let ours = message_log.id().number;
        if theirs.game == ours {
            let received = message_log.checksum(Side::Opponent, usize::MAX);
            let has_same_past = message_log.checksum(Side::Player, theirs.received.count) == theirs.received
                && (theirs.sent.count > received.count || theirs.sent == received);
            if !has_same_past {
                return Err(Violation::RecordsDiffer);
            }
        } else if theirs.game == ours.wrapping_sub(1) {
            // They begin the rematch when they receive this side's position, and then send theirs again.
            return Ok(());
        } else if theirs.game == ours.wrapping_add(1)
            && theirs.received.count == 0
            && message_log.offers_rematch(Side::Player)
        {
            // Their position in the next game accepts this side's offer.
            message_log.receive(game, Message::Rematch)?;
        } else {
            return Err(Violation::Invalid(format!(
                "they are in game {}, and this is game {ours}",
                theirs.game
            )));
        }
        self.delivered = Some(Delivered { game: theirs.game, count: theirs.received.count });
        Ok(())
    }
}

/// Applies a numbered message if it is the next one. An exact repeat of an earlier one is ignored.
fn receive_numbered(
    message_log: &mut MessageLog,
    game: &mut Game,
    number: usize,
    message: Message,
) -> Result<(), Violation> {
    let received: Vec<&Message> = message_log.messages_of(Side::Opponent).collect();
    match number.checked_sub(1).and_then(|index| received.get(index)) {
        Some(&earlier) if *earlier == message => Ok(()),
        Some(_) => Err(Violation::Cheat("changed a move that they had already sent".into())),
        None if number == received.len() + 1 => message_log.receive(game, message),
        None => Err(Violation::Invalid(format!("message {number} came after message {}", received.len()))),
    }
}
