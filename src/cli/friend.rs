//! The commands for playing a friend on another machine.

use std::net::IpAddr;

use anyhow::Result;
use clap::Args;

use super::args::BoardArguments;
use super::games::{FrontEnd, dialogue};
use super::{choose, wrong_usage};
use crate::fair_play::check_playable;
use crate::net::{Address, ListenAt, Port};
use crate::remote::default_name;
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
}

#[derive(Debug, Args)]
pub(super) struct JoinArguments {
    /// As the host shows it. By default, the games on the local network are listed
    address: Option<Address>,
    #[command(flatten)]
    player: PlayerArguments,
}

#[derive(Debug, Args)]
struct PlayerArguments {
    /// What your friend sees. By default, your login name
    #[arg(long, value_parser = read_name)]
    name: Option<String>,
}

fn read_name(text: &str) -> Result<String, String> {
    check_name(text.trim()).map(|()| text.trim().to_owned())
}

pub(super) fn host(storage: Storage, front_end: FrontEnd, arguments: HostArguments) -> Result<()> {
    let choices = choose(&storage, &arguments.board)?.for_friend();
    check_playable(&choices.rules).map_err(wrong_usage)?;
    let name = arguments.player.name.unwrap_or_else(default_name);
    let listen_at =
        ListenAt { ip: arguments.bind, port: arguments.port.map_or_else(Port::default, Port::Exactly) };
    match front_end {
        FrontEnd::Plain => Ok(dialogue(storage).host(choices, &name, listen_at)?),
        FrontEnd::FullScreen => {
            Ok(tui::run(storage, Opening::Host(choices, HostPlan { name: Some(name), listen_at }), &[])?)
        }
    }
}

pub(super) fn join(storage: Storage, front_end: FrontEnd, arguments: JoinArguments) -> Result<()> {
    let name = arguments.player.name.unwrap_or_else(default_name);
    match front_end {
        FrontEnd::Plain => Ok(dialogue(storage).join(arguments.address, &name)?),
        FrontEnd::FullScreen => Ok(tui::run(storage, Opening::Join(arguments.address, name), &[])?),
    }
}
