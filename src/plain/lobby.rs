//! Hosting, finding and joining a game, up to its start.

use std::fmt::Display;
use std::io;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::opening::{self, numbered};
use super::play::play;
use super::{Console, Plain, Stop};
use crate::engine::Side;
use crate::live::{HostAt, JoinAt, LiveGame, Lobby, LobbyError, LobbyEvent};
use crate::narration::{self, friend};
use crate::net::{Address, Code, LinkError, LocalGame, Relay};
use crate::session::Choices;
use crate::system::lock;
use crate::text::tidy;

/// How long hosts on the local network get to answer.
const DISCOVERY_TIME: Duration = Duration::from_secs(2);

/// Asks what `choices` leaves open, waits at `at` for a guest, and plays the game.
pub(crate) fn host(
    plain: &mut Plain,
    mut choices: Choices,
    name: Option<String>,
    at: HostAt,
) -> io::Result<()> {
    let name = name.or(plain.settings.name.clone());
    let host = || {
        opening::ask_questions(&mut plain.console, &mut choices)?;
        // A host that is killed outright stays on the local network's lists for minutes.
        plain.console.catch_signals();
        let relay = if let HostAt::Relay(relay) = &at { Some(relay.clone()) } else { None };
        warn_of_public_relay(relay.as_ref(), &mut plain.console)?;
        let lobby = Lobby::host(plain.dependencies.clone(), name.as_deref(), choices.setup(), at)
            .map_err(Stop::failed)?;
        let game = await_game(&mut plain.console, &lobby, relay.as_ref())?.map_err(Stop::failed)?;
        plain.console.say(format!("{} has joined.", game.latest().session.name_of(Side::Opponent)))?;
        play(plain, game)
    };
    Stop::into_io_result(host())
}

/// Joins the host at `at`, or else one that is found on the local network.
pub(crate) fn join(plain: &mut Plain, at: Option<JoinAt>, name: Option<String>) -> io::Result<()> {
    let name = name.or(plain.settings.name.clone());
    let join = || {
        let relay = if let Some(JoinAt::Relay(relay)) = &at { Some(relay.clone()) } else { None };
        warn_of_public_relay(relay.as_ref(), &mut plain.console)?;
        let prompt = match relay {
            Some(_) => "The host's code (a number and three words):",
            None => "The host's code (three words):",
        };
        let mut code = ask_code(&mut plain.console, prompt)?;
        let at = match at {
            Some(at) => at,
            None if code.room.is_some() => return Err(Stop::failed(LobbyError::NoRelay)),
            None => JoinAt::Addresses(pick_local_game(plain)?),
        };
        let game = loop {
            let outcome = match Lobby::join(plain.dependencies.clone(), name.as_deref(), at.clone(), code) {
                Ok(lobby) => await_game(&mut plain.console, &lobby, None)?,
                Err(failure) => Err(failure),
            };
            match outcome {
                Ok(game) => break game,
                Err(
                    error @ (LobbyError::NoRoom
                    | LobbyError::Link(LinkError::WrongCode | LinkError::EmptyRoom(_))),
                ) => {
                    refuse_code(&mut plain.console, error)?;
                }
                Err(failure) => return Err(Stop::failed(failure)),
            }
            code = ask_code(&mut plain.console, prompt)?;
        };
        let session = &game.latest().session;
        plain.console.say(format!("Joined {}.", narration::heading(session)))?;
        plain.console.say(narration::describe_rules(session.rules(), session.level()).join("\n"))?;
        play(plain, game)
    };
    Stop::into_io_result(join())
}

fn warn_of_public_relay(relay: Option<&Relay>, console: &mut Console) -> Result<(), Stop> {
    if relay == Some(&Relay::public()) { console.say(friend::PUBLIC_RELAY) } else { Ok(()) }
}

/// Prints the lobby's news until a game begins, or none can. A host that waits at a `relay` has no address to show.
fn await_game(
    console: &mut Console,
    lobby: &Lobby,
    relay: Option<&Relay>,
) -> Result<Result<LiveGame, LobbyError>, Stop> {
    const WAITING: &str = "Waiting for a friend. Tell them the code.";
    loop {
        while let Some(news) = lobby.next_event() {
            match news {
                LobbyEvent::Began(game) => return Ok(Ok(game)),
                LobbyEvent::Failed(failure) => return Ok(Err(failure)),
                LobbyEvent::Code(code) => {
                    console.say(format!("Code: {code}"))?;
                    if let Some(relay) = relay {
                        console.say(format!(
                            "Join with: {}\n{WAITING}",
                            friend::join_command_for_relay(relay)
                        ))?;
                    }
                }
                LobbyEvent::NewCode(code) => console.say(format!("{}\nCode: {code}", friend::NEW_CODE))?,
                LobbyEvent::Listening(addresses) => {
                    for &address in &addresses {
                        console.say(format!("Join with: {}", friend::join_command(address)))?;
                    }
                    if addresses.iter().all(|address| address.ip().is_loopback()) {
                        console.say(friend::ONLY_LOOPBACK)?;
                    }
                    console.say(WAITING)?;
                }
                LobbyEvent::JoinAttempt(attempt) => console.say(friend::join_attempt(&attempt))?,
            }
        }
        // Any other line is a script's, for the game to come.
        match console.take_command(false, |line| tidy(line) == "help")? {
            Some(_) => {
                console.say("The game begins once a friend has joined with the code. Type quit to leave.")?
            }
            None => console.wait(None)?,
        }
    }
}

fn ask_code(console: &mut Console, prompt: &str) -> Result<Code, Stop> {
    loop {
        let answer = console.ask(prompt)?;
        match answer.parse() {
            Ok(code) => return Ok(code),
            Err(_) if tidy(&answer) == "help" => {
                console.say("Your friend hosts, and is shown the code. Type quit to leave.")?
            }
            Err(error) => refuse_code(console, error)?,
        }
    }
}

/// Refuses a code. A person may try again, but a script's next line is meant for the game.
fn refuse_code(console: &mut Console, error: impl Display) -> Result<(), Stop> {
    if console.is_terminal() { console.refuse(error) } else { Err(Stop::failed(error)) }
}

/// Lists the games on the local network, and asks which, unless there is just one.
fn pick_local_game(Plain { console, dependencies, .. }: &mut Plain) -> Result<Vec<Address>, Stop> {
    let found: Arc<Mutex<Vec<LocalGame>>> = Arc::default();
    let shared = found.clone();
    let _browsing =
        dependencies.network.browse(Box::new(move |games| *lock(&shared) = games)).map_err(Stop::failed)?;
    loop {
        console.say("Looking for games on the local network.")?;
        let deadline = Instant::now() + DISCOVERY_TIME;
        while Instant::now() < deadline {
            console.wait(Some(deadline))?;
        }
        let games = lock(&found).clone();
        for (game, number) in games.iter().zip(1..) {
            console.say(format!("{number}. {game}"))?;
        }
        let prompt = match &games[..] {
            [only] => return Ok(only.addresses.clone()),
            [] => "None was found. The address that the host shows, or Enter to look again:",
            _ => "A game's number, the address that the host shows, or Enter to look again:",
        };
        let answer = console.ask(prompt)?;
        match (numbered(&games, &answer), answer.parse()) {
            (Some(game), _) => return Ok(game.addresses.clone()),
            (None, Ok(address)) => return Ok(vec![address]),
            (None, Err(_)) if answer.is_empty() => {}
            (None, Err(error)) => console.refuse(error)?,
        }
    }
}
