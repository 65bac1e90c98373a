//! Hosting, finding and joining a game, up to its start.

use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, thread};

use super::dialogue::Dialogue;
use super::friend::{self, FriendPrompts};
use super::inbox::Inbox;
use super::opening::{self, numbered};
use super::{Plain, Stop};
use crate::engine::Side;
use crate::narration;
use crate::narration::briefing;
use crate::net::{Address, Code, LinkError, ListenAt, LocalGame, Network, Sockets};
use crate::remote::{Dependencies, Failure, News, Remote};
use crate::session::{Choices, Session};
use crate::storage::SaveFile;
use crate::system::{self, lock};

/// How long hosts on the local network get to answer.
const LOOKING: Duration = Duration::from_secs(2);

fn failed(cause: impl ToString) -> Stop {
    Stop::Failed(io::Error::other(cause.to_string()))
}

impl Plain<'_> {
    pub(crate) fn host(&mut self, mut choices: Choices, name: &str, listen_at: ListenAt) -> io::Result<()> {
        let mut host = || {
            opening::ask_questions(&mut self.console, &mut choices)?;
            let mut inbox = Inbox::new(&mut self.console);
            let remote =
                Remote::host(self.dependencies(&inbox), name, choices.setup(), listen_at).map_err(failed)?;
            let game = self.await_game(&mut inbox, &remote)?.map_err(failed)?;
            self.console.say(format!("{} has joined.", game.0.name_of(Side::Opponent)))?;
            self.play_friend(inbox, remote, game)
        };
        Stop::settle(host())
    }

    pub(crate) fn join(&mut self, address: Option<Address>, name: &str) -> io::Result<()> {
        let join = || {
            let mut inbox = Inbox::new(&mut self.console);
            let mut code = self.ask_code(&mut inbox)?;
            let addresses = match address {
                Some(address) => vec![address],
                None => self.pick_local_game(&mut inbox)?,
            };
            loop {
                let remote =
                    Remote::join(self.dependencies(&inbox), name, addresses.clone(), code).map_err(failed)?;
                match self.await_game(&mut inbox, &remote)? {
                    Ok(game) => {
                        let session = &game.0;
                        self.console.say(format!("Joined {}.", narration::heading(session)))?;
                        self.console.say(briefing(session.rules(), session.level()).join("\n"))?;
                        return self.play_friend(inbox, remote, game);
                    }
                    Err(wrong @ Failure::Link(LinkError::WrongCode)) => self.refuse_code(wrong)?,
                    Err(failure) => return Err(failed(failure)),
                }
                code = self.ask_code(&mut inbox)?;
            }
        };
        Stop::settle(join())
    }

    pub(super) fn resume_with_friend(&mut self, session: Session, save_file: SaveFile) -> Result<(), Stop> {
        let mut inbox = Inbox::new(&mut self.console);
        let remote = Remote::resume(self.dependencies(&inbox), session, save_file).map_err(failed)?;
        let game = self.await_game(&mut inbox, &remote)?.map_err(failed)?;
        self.play_friend(inbox, remote, game)
    }

    fn dependencies(&self, inbox: &Inbox) -> Dependencies {
        Dependencies {
            storage: self.storage.clone(),
            network: Arc::new(Sockets),
            clock: system::now,
            wake: inbox.waker(),
        }
    }

    fn play_friend(&mut self, inbox: Inbox, remote: Remote, game: (Session, String)) -> Result<(), Stop> {
        let (session, file_name) = game;
        self.console.say(friend::HELP)?;
        Dialogue::with_friend(self, session, FriendPrompts::new(remote, inbox, file_name)).play()
    }

    /// Tells the lobby's news until a game begins, and gives it with the name of its file.
    fn await_game(
        &mut self,
        inbox: &mut Inbox,
        remote: &Remote,
    ) -> Result<Result<(Session, String), Failure>, Stop> {
        let mut has_shown_code = false;
        loop {
            while let Some(news) = remote.next_news() {
                match news {
                    News::Began(session, file_name) => return Ok(Ok((*session, file_name))),
                    News::Failed(failure) => return Ok(Err(failure)),
                    News::Code(code) => {
                        if has_shown_code {
                            self.console.say("Five wrong tries have used that code up.")?;
                        }
                        has_shown_code = true;
                        self.console.say(format!("Code: {code}"))?;
                    }
                    News::Listening(addresses) => {
                        for address in addresses {
                            self.console
                                .say(format!("Join with: {}", Address::Numeric(address).join_command()))?;
                        }
                        self.console.say("Waiting for a friend. Tell them the code.")?;
                    }
                    News::TurnedAway(cause) => self.console.say(format!("{cause}."))?,
                    News::Changed(_) | News::Link(_) | News::Chat(_) | News::Saving(_) => {}
                }
            }
            if inbox.take_command(|_| false).is_some() {
                return Err(Stop::Quit);
            }
            self.console.flush()?;
            inbox.wait(None);
        }
    }

    fn ask_in_lobby(&mut self, inbox: &mut Inbox, prompt: &str) -> Result<String, Stop> {
        self.console.prompt(prompt)?;
        loop {
            if let Some(line) = inbox.take_answer() {
                return self.console.end_prompt(line);
            }
            inbox.wait(None);
        }
    }

    fn ask_code(&mut self, inbox: &mut Inbox) -> Result<Code, Stop> {
        loop {
            match self.ask_in_lobby(inbox, "The host's code (three words):")?.parse() {
                Ok(code) => return Ok(code),
                Err(cause) => self.refuse_code(cause)?,
            }
        }
    }

    /// A person may try again. A script's next line is meant for the game.
    fn refuse_code(&mut self, cause: impl ToString) -> Result<(), Stop> {
        if self.console.is_terminal() { self.console.refuse(cause.to_string()) } else { Err(failed(cause)) }
    }

    /// Lists the games on the local network, and asks which, unless there is just one.
    fn pick_local_game(&mut self, inbox: &mut Inbox) -> Result<Vec<Address>, Stop> {
        let found: Arc<Mutex<Vec<LocalGame>>> = Arc::default();
        let shared = found.clone();
        let _browsing = Sockets.browse(Box::new(move |games| *lock(&shared) = games)).map_err(failed)?;
        loop {
            self.console.say("Looking for games on the local network.")?;
            self.console.flush()?;
            thread::sleep(LOOKING);
            let games = lock(&found).clone();
            for (game, number) in games.iter().zip(1..) {
                self.console.say(format!("{number}. {game}"))?;
            }
            let prompt = match &games[..] {
                [only] => return Ok(only.addresses.clone()),
                [] => "None was found. The address that the host shows, or Enter to look again:",
                _ => "A game's number, the address that the host shows, or Enter to look again:",
            };
            let answer = self.ask_in_lobby(inbox, prompt)?;
            match (numbered(&games, &answer), answer.parse()) {
                (Some(game), _) => return Ok(game.addresses.clone()),
                (None, Ok(address)) => return Ok(vec![address]),
                (None, Err(_)) if answer.is_empty() => {}
                (None, Err(cause)) => self.console.refuse(cause)?,
            }
        }
    }
}
