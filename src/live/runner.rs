//! The thread of a running game: it applies what arrives, saves, sends to the friend, and only then tells the
//! front end.

use std::mem;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use super::friend::{Friend, draw_secrets};
use super::intent::Request;
use super::{Dependencies, Intent, LeaveOutcome, LinkState, Notice, Snapshot, Update};
use crate::engine::{Refusal, Side};
use crate::fair_play::MessageLog;
use crate::net::LinkEvent;
use crate::session::{ExitReason, Moment, Session, Waiting, next_game, peer};
use crate::storage::{FileError, SaveFile};

/// How long leaving a finished game waits for the friend to confirm that they have all its messages.
const LAST_MESSAGES_WAIT: Duration = Duration::from_secs(1);

/// The owner of a running game's session, file and link. It runs on the game's thread, behind a
/// [`LiveGame`](super::LiveGame).
pub(super) struct Runner {
    dependencies: Dependencies,
    session: Session,
    file: SaveFile,
    friend: Option<Friend>,
    /// The time of the latest request.
    now: Moment,
    /// Whether the session holds something that the file does not.
    is_dirty: bool,
    /// Why the last save failed, if it did.
    save_error: Option<FileError>,
    /// Why an earlier game of this run could not be saved, if one could not.
    earlier_save_error: Option<FileError>,
    /// What the last update showed.
    shown: Arc<Snapshot>,
    /// How many automatic moves have been asked for, and not yet made.
    moves_due: usize,
    /// The notices for the next update.
    notices: Vec<Notice>,
    /// How many intents the next update answers.
    intents_answered: usize,
}

impl Runner {
    pub(super) fn new(
        dependencies: Dependencies,
        mut session: Session,
        file: SaveFile,
        friend: Option<Friend>,
    ) -> Self {
        let now = (dependencies.clock)();
        session.run_clock(now);
        let shown = snapshot(&session, &file, true, friend.as_ref());
        Self {
            dependencies,
            session,
            file,
            friend,
            now,
            is_dirty: false,
            save_error: None,
            earlier_save_error: None,
            shown,
            moves_due: 0,
            notices: Vec::new(),
            intents_answered: 0,
        }
    }

    pub(super) fn shown(&self) -> Arc<Snapshot> {
        self.shown.clone()
    }

    pub(super) fn clock(&self) -> fn() -> Moment {
        self.dependencies.clock
    }

    /// Serves requests until the game is left. Those that arrive together share one save and one update.
    pub(super) fn run(mut self, inbox: Receiver<Request>, updates: &Sender<Update>) {
        self.save_and_publish(updates);
        while let Ok(first) = inbox.recv() {
            let mut receipts = Vec::new();
            let mut next = Some(first);
            while let Some(request) = next {
                match request {
                    Request::Intent(intent, now) => {
                        self.now = now;
                        if let Err(refusal) = self.handle_intent(intent, updates) {
                            self.notices.push(Notice::Refused(refusal));
                        }
                        self.intents_answered += 1;
                    }
                    Request::Link(event, receipt) => {
                        self.handle_link_event(event);
                        receipts.push(receipt);
                    }
                    Request::Flush(receipt) => receipts.push(receipt),
                    Request::Leave(reason, now, reply) => {
                        self.save_and_publish(updates);
                        drop(receipts);
                        self.await_last_messages(inbox, updates);
                        let _ = reply.send(self.close(reason, now));
                        return;
                    }
                    Request::CloseLobby => {}
                }
                next = self.play_until_request(&inbox);
            }
            self.save_and_publish(updates);
        }
    }

    /// Does what the player asks. Nothing is saved yet, unless one game gives way to the next.
    fn handle_intent(&mut self, intent: Intent, updates: &Sender<Update>) -> Result<(), Refusal> {
        let now = self.now;
        let draw_seed = self.dependencies.draw_seed;
        match (intent, &mut self.friend) {
            (Intent::Act(action), _) => self.change(|session| session.act(action, now))?,
            (Intent::Arrange(draft), _) => self.change(|session| session.arrange(&draft))?,
            (Intent::UseAid(aid), _) => {
                self.session.use_aid(aid)?;
                self.is_dirty |= self.session.is_assisted();
            }
            (Intent::AutoPlay(moves), _) => self.moves_due = moves,

            (Intent::Pause, None) => {
                self.moves_due = 0;
                self.session.stop_clock(now);
                // The program may be about to be suspended, and never continued.
                self.is_dirty |= self.has_unsaved_time(ExitReason::Interrupted);
            }
            (Intent::Unpause, None) => self.session.run_clock(now),
            (Intent::PlayAgain, None) => {
                self.begin(next_game::rematch(&self.session, draw_seed(), now), updates)
            }
            (Intent::PlayAtLevel(level), None) => {
                self.begin(next_game::rematch_at(&self.session, level, draw_seed(), now), updates);
            }
            (Intent::Restart(side), None) => self.restart(side)?,

            (Intent::PlayAgain, Some(friend)) => friend.ask_for_rematch(),
            (Intent::Chat(text), Some(friend)) => friend.chat(text, now),
            (Intent::MoveTo(address), Some(friend)) => friend.move_to(&address, &self.file),
            (Intent::Abandon, Some(friend)) => {
                friend.status().check_closing(&self.session)?;
                friend.restart_wait(now);
                self.session.abandon(now);
                self.is_dirty = true;
            }

            (Intent::Pause | Intent::Unpause, Some(_)) => {}
            (Intent::PlayAtLevel(_) | Intent::Restart(_), Some(_)) => {
                return Err(Refusal::NotNow("A game with a friend cannot be started again"));
            }
            (Intent::Chat(_) | Intent::MoveTo(_) | Intent::Abandon, None) => {
                return Err(Refusal::NotNow("That is for a game with a friend on another machine"));
            }
        }
        Ok(())
    }

    /// Applies a change by the player to the session, and marks it as unsaved.
    fn change(&mut self, change: impl FnOnce(&mut Session) -> Result<(), Refusal>) -> Result<(), Refusal> {
        change(&mut self.session)?;
        self.is_dirty = true;
        if let Some(friend) = &mut self.friend {
            friend.restart_wait(self.now);
        }
        Ok(())
    }

    /// Makes the automatic moves that are due, but stops for a request, so that none waits for a whole round.
    fn play_until_request(&mut self, inbox: &Receiver<Request>) -> Option<Request> {
        loop {
            let request = inbox.try_recv().ok();
            if request.is_some() || self.moves_due == 0 {
                return request;
            }
            if self.play_automatic_move() {
                self.moves_due -= 1;
            } else {
                self.moves_due = 0;
            }
        }
    }

    /// Makes the computer's or the referee's move, and says whether one was due.
    fn play_automatic_move(&mut self) -> bool {
        match self.session.waiting_on() {
            Waiting::Thinking(next) => self.session.play_automatic(next.decide(), self.now),
            Waiting::Preparing(preparation) => {
                let nemesis = self.dependencies.storage.nemesis();
                self.session.adopt(preparation.plan(|rules, size| nemesis.memory(rules, size)));
            }
            Waiting::Person(..) | Waiting::Peer(_) | Waiting::Nobody => return false,
        }
        self.is_dirty = true;
        true
    }

    /// Gives this game up for `side`, or deletes it if it does not count yet, and begins another.
    fn restart(&mut self, side: Side) -> Result<(), Refusal> {
        let now = self.now;
        let concession = self.session.concession(side);
        let is_dropped = concession.is_none() && !self.session.game().is_over();
        if let Some(action) = concession {
            self.change(|session| session.act(action, now))?;
        }
        let next = next_game::restart(&self.session, (self.dependencies.draw_seed)(), now);
        if is_dropped {
            self.save_error = None;
        } else {
            self.save();
        }
        let old_file = self.switch_to(self.dependencies.storage.games().new_save_file(&next), next);
        if is_dropped && let Err(error) = old_file.discard() {
            self.notices.push(Notice::CannotSave(error));
        }
        Ok(())
    }

    /// Saves a game that is over, and replaces it with a new one on this machine.
    fn begin(&mut self, next: Session, updates: &Sender<Update>) {
        self.save_and_publish(updates);
        self.switch_to(self.dependencies.storage.games().new_save_file(&next), next);
    }

    /// Replaces the game with another, and returns the old one's file.
    fn switch_to(&mut self, file: SaveFile, session: Session) -> SaveFile {
        self.earlier_save_error = self.save_error.take().or(self.earlier_save_error.take());
        self.session = session;
        self.session.run_clock(self.now);
        self.is_dirty = false;
        self.moves_due = 0;
        self.notices.push(Notice::NewGame);
        mem::replace(&mut self.file, file)
    }

    fn handle_link_event(&mut self, event: LinkEvent) {
        let Some(friend) = &mut self.friend else { return };
        self.now = (self.dependencies.clock)();
        self.is_dirty |= friend.handle_link_event(event, &mut self.session, self.now);
    }

    /// Saves and syncs the game, sends any new moves to the friend, and then tells the front end. Every shot, and
    /// every other change, leaves the thread this way.
    fn save_and_publish(&mut self, updates: &Sender<Update>) {
        if self.friend.as_ref().is_some_and(Friend::can_offer_rematch) {
            self.is_dirty |= self.session.offer_rematch();
        }
        if self.is_rematch_agreed() {
            // The last game is not saved again: one that is stored must never have a rematch to begin.
            let outcome = self.begin_rematch();
            self.record_save_result(outcome);
        } else {
            self.save();
        }
        if let Some(friend) = &mut self.friend
            && let Some(log) = self.session.message_log()
            && self.save_error.is_none()
        {
            friend.send_unsent_messages(log);
            friend.check_wait(&self.session, self.now);
        }
        self.publish(updates);
    }

    /// Saves the session if it has changed. After a failure it stays dirty, so the next request tries again.
    fn save(&mut self) {
        if self.is_dirty {
            let outcome = (self.dependencies.save)(&mut self.file, &self.session, self.now);
            self.is_dirty = outcome.is_err();
            self.record_save_result(outcome);
        }
    }

    /// Remembers how a save went, and adds a notice if saving has begun to fail or to work again.
    fn record_save_result(&mut self, outcome: Result<(), FileError>) {
        match (&self.save_error, &outcome) {
            (None, Err(error)) => self.notices.push(Notice::CannotSave(error.clone())),
            (Some(_), Ok(())) => self.notices.push(Notice::SavingAgain),
            _ => {}
        }
        self.save_error = outcome.err();
    }

    /// Sends an update, unless there is nothing to tell, as after a ping.
    fn publish(&mut self, updates: &Sender<Update>) {
        let mut notices = mem::take(&mut self.notices);
        notices.extend(self.friend.iter_mut().flat_map(Friend::take_notices));
        let intents_answered = mem::take(&mut self.intents_answered);
        if notices.is_empty() && intents_answered == 0 && self.session == self.shown.session {
            return;
        }
        let is_same_game = self.shown.file_name == self.file.file_name();
        let events = if is_same_game {
            self.session.game().events_since(self.shown.session.game().checkpoint())
        } else {
            Vec::new()
        };
        self.shown = snapshot(&self.session, &self.file, self.save_error.is_none(), self.friend.as_ref());
        if updates.send(Update { snapshot: self.shown(), events, notices, intents_answered }).is_ok() {
            (self.dependencies.wake)();
        }
    }

    fn is_rematch_agreed(&self) -> bool {
        self.session.message_log().is_some_and(MessageLog::is_rematch_agreed)
    }

    /// Stores the rematch that both sides have agreed to, and switches to it.
    fn begin_rematch(&mut self) -> Result<(), FileError> {
        let secrets =
            draw_secrets().map_err(|error| FileError::new(self.file.file_name().as_ref(), error))?;
        let Some(friend) = &mut self.friend else { return Ok(()) };
        let Some(next) = peer::rematch(&self.session, secrets, self.now) else { return Ok(()) };
        let file = friend.store_game(&self.dependencies, &next, Some(self.file.file_name()))?;
        self.record_save_result(Ok(()));
        let mut old_file = self.switch_to(file, next);
        old_file.close_contact();
        Ok(())
    }

    /// Whether the game is one to keep, whose clock has moved on since its last save.
    fn has_unsaved_time(&self, reason: ExitReason) -> bool {
        !self.session.game().is_over() && (self.friend.is_some() || self.session.is_worth_saving(reason))
    }

    /// Waits a moment for the last messages of a finished game. It drops `inbox`, as the link may be blocked on a
    /// receipt in there and could not be closed.
    fn await_last_messages(&mut self, inbox: Receiver<Request>, updates: &Sender<Update>) {
        let deadline = Instant::now() + LAST_MESSAGES_WAIT;
        while self.friend.as_ref().is_some_and(|friend| friend.awaits_last_messages(&self.session))
            && let Ok(request) = inbox.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            if let Request::Link(event, _receipt) = request {
                self.handle_link_event(event);
                self.save_and_publish(updates);
            }
        }
    }

    /// Saves the game if it is to be kept, disconnects any friend, and returns what is left of it.
    fn close(mut self, reason: ExitReason, now: Moment) -> LeaveOutcome {
        if self.friend.as_ref().is_some_and(|friend| friend.status().link == LinkState::Withdrew) {
            // If this fails, it is only an empty game among the unfinished ones.
            let _ = self.file.discard();
            return LeaveOutcome::Nothing;
        }
        self.now = now;
        let has_just_finished = self.session.leave(reason, now);
        let is_kept = self.has_unsaved_time(reason);
        self.is_dirty |= has_just_finished || is_kept;
        if !self.is_rematch_agreed() {
            self.save();
        }
        // `None` in a game with no friend.
        let needs_another_try = self.friend.take().map(|friend| friend.disconnect(&self.session));
        if let Some(error) = self.save_error.or(self.earlier_save_error) {
            return LeaveOutcome::NotSaved(error);
        }
        match needs_another_try {
            None if has_just_finished => LeaveOutcome::Finished(Box::new(self.session)),
            None if is_kept => LeaveOutcome::Saved,
            None => LeaveOutcome::Nothing,
            Some(_) if is_kept => LeaveOutcome::SavedWithFriend,
            Some(true) => LeaveOutcome::Unsettled,
            Some(false) => {
                self.file.close_contact();
                LeaveOutcome::Nothing
            }
        }
    }
}

fn snapshot(session: &Session, file: &SaveFile, is_saved: bool, friend: Option<&Friend>) -> Arc<Snapshot> {
    Arc::new(Snapshot {
        session: session.clone(),
        file_name: file.file_name().to_owned(),
        is_saved,
        friend: friend.map(|friend| friend.status().clone()),
    })
}
