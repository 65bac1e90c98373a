//! What the dialogue adds for a friend on another machine: their news, waiting for them, and a few commands.

use std::time::{Duration, Instant};

use super::inbox::Inbox;
use super::transcript::{say_verdict, shot_line};
use super::{Console, Stop};
use crate::engine::{Action, Event, Phase, Refusal, Side};
use crate::fair_play::MessageLog;
use crate::remote::{LinkState, News, Remote};
use crate::session::{PeerStep, Session, peer};
use crate::text::alternatives;
use crate::{narration, system};

pub(super) const HELP: &str =
    "At any time: quit, resign, say WORDS (chat) and address HOST:PORT (if the host has moved).";
/// How long a command waits behind a shot's answer, so that a script's `quit` does not cut it off.
const ANSWER_PATIENCE: Duration = Duration::from_secs(2);
/// How long the ending waits for the friend's fleet. The verdict is told again if it comes later.
const REVEAL_PATIENCE: Duration = Duration::from_secs(10);

enum Request<'a> {
    Resign,
    Say(&'a str),
    Address(&'a str),
}

impl<'a> Request<'a> {
    fn read(line: &'a str) -> Option<Self> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_lowercase().as_str(), rest.trim()) {
            ("resign", "") => Some(Self::Resign),
            ("say", words) => Some(Self::Say(words)),
            ("address", address) => Some(Self::Address(address)),
            _ => None,
        }
    }
}

pub(super) struct FriendPrompts {
    pub remote: Remote,
    pub file_name: String,
    inbox: Inbox,
    link: LinkState,
    has_told_ending: bool,
}

/// The dialogue's own parts, which a [`FriendPrompts`] writes to and keeps up to date.
pub(super) struct Parts<'a, 'io> {
    pub console: &'a mut Console<'io>,
    pub session: &'a mut Session,
}

impl Parts<'_, '_> {
    fn name(&self) -> String {
        self.session.name_of(Side::Opponent).to_owned()
    }

    /// What a prompt depends on: which game this is, and whether it is over.
    fn chapter(&self) -> (Option<u32>, bool) {
        (self.session.message_log().map(|message_log| message_log.id().number), self.session.game().is_over())
    }
}

impl FriendPrompts {
    pub(super) fn new(remote: Remote, inbox: Inbox, file_name: String) -> Self {
        Self { remote, file_name, inbox, link: LinkState::Connected, has_told_ending: false }
    }

    pub(super) fn act(
        &mut self,
        parts: &mut Parts<'_, '_>,
        action: Action,
    ) -> Result<Result<(), Refusal>, Stop> {
        let (chapter, outcome) = (parts.chapter(), self.remote.act(action));
        self.tell_news(parts)?;
        if outcome.is_err() && parts.chapter() != chapter { Err(Stop::Overtaken) } else { Ok(outcome) }
    }

    /// The answer to `prompt`. News is told, and commands are served, on the way.
    pub(super) fn ask(&mut self, parts: &mut Parts<'_, '_>, prompt: &str) -> Result<String, Stop> {
        let chapter = parts.chapter();
        self.tell_news(parts)?;
        while parts.chapter() == chapter {
            if !parts.console.is_prompting() {
                parts.console.prompt(prompt)?;
            }
            match self.inbox.take_answer() {
                Some(line) => {
                    let line = parts.console.end_prompt(line)?;
                    match Request::read(&line) {
                        Some(command) => self.serve(parts, &command)?,
                        None => return Ok(line),
                    }
                }
                None => self.inbox.wait(None),
            }
            self.tell_news(parts)?;
        }
        parts.console.end_prompt(Err(Stop::Overtaken))
    }

    /// Waits until the friend has taken this `step`.
    pub(super) fn await_step(&mut self, parts: &mut Parts<'_, '_>, step: PeerStep) -> Result<(), Stop> {
        let progress = |session: &Session| (session.game().phase(), session.game().log().len());
        let before = progress(parts.session);
        let has_moved = |session: &Session| progress(session) != before;
        match step {
            PeerStep::Place => parts.console.say(format!("Waiting for {}'s fleet.", parts.name()))?,
            PeerStep::Fire => parts.console.say(format!("Waiting for {}'s shot.", parts.name()))?,
            PeerStep::Answer => self.await_briefly(parts, ANSWER_PATIENCE, has_moved)?,
        }
        self.await_with_commands(parts, |_, session| has_moved(session))
    }

    /// Gives the friend's fleet time to arrive, before the ending is told.
    pub(super) fn await_verdict(&mut self, parts: &mut Parts<'_, '_>) -> Result<(), Stop> {
        let chapter = parts.chapter();
        self.await_briefly(parts, REVEAL_PATIENCE, |session| {
            !session.game().is_over() || session.message_log().is_some_and(MessageLog::is_judged)
        })?;
        // A resumed game may have been waiting only for its rematch to be accepted.
        if parts.chapter() != chapter {
            return Err(Stop::Overtaken);
        }
        self.has_told_ending = true;
        Ok(())
    }

    /// Offers a rematch, and says whether it has begun.
    pub(super) fn await_rematch(&mut self, parts: &mut Parts<'_, '_>) -> Result<bool, Stop> {
        if self.link.allows_rematch(parts.session) {
            self.remote.ask_for_rematch();
            parts.console.say(format!("Waiting for {} to agree.", parts.name()))?;
            self.await_with_commands(parts, |friend, session| {
                !session.game().is_over() || !friend.link.allows_rematch(session)
            })?;
        }
        if parts.session.game().is_over() {
            parts.console.say("There is no rematch.")?;
        }
        Ok(!parts.session.game().is_over())
    }

    /// Waits without reading any input. A friend who has left is not waited for.
    fn await_briefly(
        &mut self,
        parts: &mut Parts<'_, '_>,
        patience: Duration,
        is_done: impl Fn(&Session) -> bool,
    ) -> Result<(), Stop> {
        let deadline = Instant::now() + patience;
        loop {
            self.tell_news(parts)?;
            if is_done(parts.session) || self.link.has_friend_left() || Instant::now() >= deadline {
                return Ok(());
            }
            self.inbox.wait(Some(deadline));
        }
    }

    fn await_with_commands(
        &mut self,
        parts: &mut Parts<'_, '_>,
        is_done: impl Fn(&Self, &Session) -> bool,
    ) -> Result<(), Stop> {
        loop {
            self.tell_news(parts)?;
            if is_done(self, parts.session) {
                return Ok(());
            }
            // A script that has run out could not play on, even if the friend came back.
            if self.inbox.has_input_ended()
                && !matches!(self.link, LinkState::Connected | LinkState::Connecting)
            {
                return Err(Stop::EndOfInput);
            }
            // A resignation is kept until there is a battle to resign.
            let is_placing = matches!(parts.session.game().phase(), Phase::Placing(_));
            let can_serve = |line: &str| match Request::read(line) {
                Some(Request::Resign) => !is_placing,
                command => command.is_some(),
            };
            match self.inbox.take_command(can_serve).transpose()?.as_deref().and_then(Request::read) {
                Some(command) => self.serve(parts, &command)?,
                None => self.inbox.wait(None),
            }
        }
    }

    fn serve(&mut self, parts: &mut Parts<'_, '_>, command: &Request<'_>) -> Result<(), Stop> {
        let outcome = match command {
            Request::Resign => {
                self.remote.act(Action::Resign(Side::Player)).map_err(|refusal| refusal.to_string())
            }
            Request::Say(words) => self.remote.chat(words),
            Request::Address(address) => address.parse().and_then(|address| self.remote.move_to(address)),
        };
        outcome.or_else(|cause| parts.console.say(format!("{cause}.")))
    }

    fn tell_news(&mut self, parts: &mut Parts<'_, '_>) -> Result<(), Stop> {
        while let Some(news) = self.remote.next_news() {
            match news {
                News::Began(session, file_name) => {
                    (*parts.session, self.file_name, self.has_told_ending) = (*session, file_name, false);
                    parts.console.say("A new game begins.")?;
                }
                News::Changed(session) => self.tell_change(parts, *session)?,
                News::Chat(words) => parts.console.say(format!("{} says: {words}", parts.name()))?,
                News::Link(link) if link != self.link => {
                    parts.console.say(link.describe(parts.session))?;
                    self.link = link;
                }
                News::Listening(addresses) => {
                    parts.console.say(format!("Listening at {}.", alternatives(addresses)))?
                }
                News::Saving(Err(fault)) => {
                    system::warn(format_args!("Cannot save, so no move is sent. {fault}"))
                }
                News::Saving(Ok(())) => system::warn("Saving works again."),
                News::Link(_) | News::Code(_) | News::TurnedAway(_) | News::Failed(_) => {}
            }
        }
        parts.console.flush()?;
        if self.link == LinkState::Withdrew { Err(Stop::Quit) } else { Ok(()) }
    }

    fn tell_change(&self, parts: &mut Parts<'_, '_>, session: Session) -> Result<(), Stop> {
        let earlier = std::mem::replace(parts.session, session);
        for event in parts.session.game().events_since(earlier.game()) {
            if let Event::Fired(shooter, shot) = event {
                parts.console.say(shot_line(parts.session, shooter, shot))?;
            }
        }
        if self.has_told_ending
            && narration::fairness_line(parts.session) != narration::fairness_line(&earlier)
        {
            say_verdict(parts.console, parts.session)?;
        }
        if peer::is_rematch_offered_by(parts.session, Side::Opponent)
            && !peer::is_rematch_offered_by(&earlier, Side::Opponent)
        {
            parts.console.say(format!("{} asks for a rematch.", parts.name()))?;
        }
        Ok(())
    }
}
