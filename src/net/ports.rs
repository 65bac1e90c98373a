//! Opening a host's port, and finding the addresses that lead to it.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};

use socket2::{Domain, Socket, Type};

use super::LinkError;

pub(super) const DEFAULT_PORT: u16 = 7447;
/// How many ports in a row are tried, before any free one is taken.
const PORTS_TO_TRY: u16 = 10;
const ANY_PORT: u16 = 0;
const BACKLOG: i32 = 64;
/// The prefixes of interfaces that lead to this machine's own containers and virtual machines. A friend is seldom
/// there.
const LOCAL_BRIDGES: [&str; 4] = ["docker", "br-", "virbr", "vEthernet"];

/// Where a host listens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ListenAt {
    /// `None` for every address of this machine.
    pub ip: Option<IpAddr>,
    pub port: Port,
}

/// The port that a host asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Port {
    /// This one or none. 0 is any free one.
    Exactly(u16),
    /// This one, or else the next that is free.
    Preferably(u16),
}

impl Default for Port {
    fn default() -> Self {
        Self::Preferably(DEFAULT_PORT)
    }
}

/// Opens one listener, or one each for IPv4 and IPv6, and returns them with the port that they share.
pub(super) fn open(listen_at: ListenAt) -> Result<(Vec<TcpListener>, u16), LinkError> {
    let wanted = match listen_at.port {
        Port::Exactly(port) => return open_port(listen_at.ip, port),
        Port::Preferably(port) => port,
    };
    for port in wanted..=wanted.saturating_add(PORTS_TO_TRY - 1) {
        match open_port(listen_at.ip, port) {
            Err(LinkError::PortTaken(_) | LinkError::PortForbidden(_)) => {}
            outcome => return outcome,
        }
    }
    open_port(listen_at.ip, ANY_PORT)
}

fn open_port(ip: Option<IpAddr>, wanted: u16) -> Result<(Vec<TcpListener>, u16), LinkError> {
    let first = bind(SocketAddr::new(ip.unwrap_or(Ipv4Addr::UNSPECIFIED.into()), wanted))?;
    let port = first.local_addr()?.port();
    let mut listeners = vec![first];
    if ip.is_none() {
        match bind(SocketAddr::new(Ipv6Addr::UNSPECIFIED.into(), port)) {
            Ok(second) => listeners.push(second),
            Err(taken @ LinkError::PortTaken(_)) if wanted != ANY_PORT => return Err(taken),
            // Many machines have no IPv6.
            Err(_) => {}
        }
    }
    Ok((listeners, port))
}

fn bind(address: SocketAddr) -> Result<TcpListener, LinkError> {
    let listen = || -> io::Result<TcpListener> {
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        if address.is_ipv6() {
            socket.set_only_v6(true)?;
        }
        // Without this, Unix holds a port for a minute after its last connection. With it, Windows shares it.
        socket.set_reuse_address(cfg!(unix))?;
        socket.set_nonblocking(true)?;
        socket.bind(&address.into())?;
        socket.listen(BACKLOG)?;
        Ok(socket.into())
    };
    listen().map_err(|error| LinkError::from_bind(address, error))
}

/// The addresses that may serve a guest, the likeliest first. Loopback is given only where there is no other.
pub(super) fn addresses(bound: Option<IpAddr>, port: u16) -> Vec<SocketAddr> {
    if let Some(ip) = bound.filter(|ip| !ip.is_unspecified()) {
        return vec![SocketAddr::new(ip, port)];
    }
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|interface| {
        is_usable(interface) && bound.is_none_or(|ip| ip.is_ipv4() == interface.ip().is_ipv4())
    });
    interfaces.sort_by_key(|interface| {
        (interface.ip().is_ipv6(), LOCAL_BRIDGES.iter().any(|bridge| interface.name.starts_with(bridge)))
    });
    let mut ips: Vec<IpAddr> = interfaces.iter().map(if_addrs::Interface::ip).collect();
    if ips.is_empty() {
        let is_ipv6 = bound.is_some_and(|ip| ip.is_ipv6());
        ips.push(if is_ipv6 { Ipv6Addr::LOCALHOST.into() } else { Ipv4Addr::LOCALHOST.into() });
    }
    ips.into_iter().map(|ip| SocketAddr::new(ip, port)).collect()
}

fn is_usable(interface: &if_addrs::Interface) -> bool {
    interface.is_oper_up() && !interface.is_loopback() && can_be_typed(interface.ip())
}

/// Whether `ip` alone is enough for a guest. A link-local IPv6 address also needs the name of the guest's own
/// interface.
pub(super) fn can_be_typed(ip: IpAddr) -> bool {
    !matches!(ip, IpAddr::V6(ip) if ip.is_unicast_link_local())
}
