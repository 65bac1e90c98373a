//! The commands for playing a friend on another machine.

use std::net::IpAddr;

use anyhow::Result;
use clap::Args;

use super::args::BoardArguments;
use super::games::{FrontEnd, dialogue};
use super::{choose, wrong_usage};
use crate::fair_play::check_playable;
use crate::live::{HostAt, JoinAt};
use crate::net::{Address, ListenAt, Port, Relay};
use crate::plain;
use crate::storage::Storage;
use crate::text::check_name;
use crate::tui::{self, HostPlan, Opening};

#[derive(Debug, Args)]
pub(super) struct HostArguments {
    #[command(flatten)]
    board: BoardArguments,
    #[command(flatten)]
    player: PlayerArguments,
    /// 0 takes any free one. By default 7447, or the next that is free
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Listen on this address alone. By default, on all of them
    #[arg(long, value_name = "ADDRESS")]
    bind: Option<IpAddr>,
    /// Wait at a relay, for a friend in another home. `wormhole` is the public one
    #[arg(long, value_name = "HOST:PORT", conflicts_with_all = ["port", "bind"])]
    relay: Option<Relay>,
}

#[derive(Debug, Args)]
pub(super) struct JoinArguments {
    /// As the host shows it. By default, the games on the local network are listed
    address: Option<Address>,
    /// Meet the host at the relay where they wait. `wormhole` is the public one
    #[arg(long, value_name = "HOST:PORT", conflicts_with = "address")]
    relay: Option<Relay>,
    #[command(flatten)]
    player: PlayerArguments,
}

#[derive(Debug, Args)]
struct PlayerArguments {
    /// What your friend sees. By default, the name in your settings, or else Host or Guest
    #[arg(long, value_parser = read_name)]
    name: Option<String>,
}

fn read_name(text: &str) -> Result<String, String> {
    check_name(text.trim()).map(|()| text.trim().to_owned())
}

pub(super) fn host(storage: Storage, front_end: FrontEnd, arguments: HostArguments) -> Result<()> {
    let HostArguments { board, player: PlayerArguments { name }, port, bind, relay } = arguments;
    let choices = choose(&storage, &board)?.for_friend();
    check_playable(&choices.rules).map_err(wrong_usage)?;
    let listen_at = ListenAt { ip: bind, port: port.map_or_else(Port::default, Port::Exactly) };
    let at = relay.map_or(HostAt::Port(listen_at), HostAt::Relay);
    match front_end {
        FrontEnd::Plain { is_brief } => Ok(plain::host(&mut dialogue(storage, is_brief), choices, name, at)?),
        FrontEnd::FullScreen => Ok(tui::run(storage, Opening::Host(choices, HostPlan { name, at }), None)?),
    }
}

pub(super) fn join(storage: Storage, front_end: FrontEnd, arguments: JoinArguments) -> Result<()> {
    let JoinArguments { address, relay, player: PlayerArguments { name } } = arguments;
    let at = relay.map(JoinAt::Relay).or(address.map(|address| JoinAt::Addresses(vec![address])));
    match front_end {
        FrontEnd::Plain { is_brief } => Ok(plain::join(&mut dialogue(storage, is_brief), at, name)?),
        FrontEnd::FullScreen => Ok(tui::run(storage, Opening::Join(at, name), None)?),
    }
}
