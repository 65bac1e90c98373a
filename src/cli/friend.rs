//! The commands for playing a friend on another machine.

use anyhow::Result;

use super::args::{HostArguments, JoinArguments, PlayerArguments};
use super::games::{FrontEnd, plain_front_end};
use super::{choices_for, wrong_usage};
use crate::fair_play::check_playable;
use crate::live::{HostAt, JoinAt};
use crate::net::{ListenAt, Port};
use crate::plain;
use crate::storage::Storage;
use crate::tui::{self, HostPlan, Opening};

pub(super) fn host(storage: Storage, front_end: FrontEnd, arguments: HostArguments) -> Result<()> {
    let HostArguments { board, player: PlayerArguments { name }, port, bind, relay } = arguments;
    let choices = choices_for(&storage, &board)?.for_friend();
    check_playable(&choices.rules).map_err(wrong_usage)?;
    let listen_at = ListenAt { ip: bind, port: port.map_or_else(Port::default, Port::Exactly) };
    let at = relay.map_or(HostAt::Port(listen_at), HostAt::Relay);
    match front_end {
        FrontEnd::Plain { is_brief } => {
            Ok(plain::host(&mut plain_front_end(storage, is_brief), choices, name, at)?)
        }
        FrontEnd::FullScreen => Ok(tui::run(storage, Opening::Host(choices, HostPlan { name, at }), None)?),
    }
}

pub(super) fn join(storage: Storage, front_end: FrontEnd, arguments: JoinArguments) -> Result<()> {
    let JoinArguments { address, relay, player: PlayerArguments { name } } = arguments;
    let at = match relay {
        Some(relay) => Some(JoinAt::Relay(relay)),
        None => address.map(|address| JoinAt::Addresses(vec![address])),
    };
    match front_end {
        FrontEnd::Plain { is_brief } => Ok(plain::join(&mut plain_front_end(storage, is_brief), at, name)?),
        FrontEnd::FullScreen => Ok(tui::run(storage, Opening::Join(at, name), None)?),
    }
}
