//! Games on the local network, by mDNS. Nothing that is announced follows from the code.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;
use std::{fmt, thread};

use mdns_sd::{IfKind, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};

use super::{Address, LinkError, Running, Watcher, ports};
use crate::system;
use crate::text::printable;

const SERVICE: &str = "_battleship._tcp.local.";
/// Limits on what strangers can put on a guest's screen, and have it dial.
const MAX_GAMES: usize = 32;
const MAX_ADDRESSES: usize = 8;
const MAX_LABEL: usize = 24;
/// How long an ending program waits for its game to be taken off the lists.
const FAREWELL: Duration = Duration::from_millis(200);

/// What a host says of its game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Advert {
    pub host: String,
    pub rules: String,
}

/// A game that was found. Its text is safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LocalGame {
    pub advert: Advert,
    /// Never empty.
    pub addresses: Vec<Address>,
}

impl LocalGame {
    /// `Classic, at 192.168.1.5:7447`.
    pub(crate) fn summary(&self) -> String {
        format!("{}, at {}", self.advert.rules, self.addresses[0])
    }
}

/// `Ada: Classic, at 192.168.1.5:7447`.
impl fmt::Display for LocalGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.advert.host, self.summary())
    }
}

/// Runs mDNS until it is dropped.
struct Daemon(ServiceDaemon);

impl Drop for Daemon {
    fn drop(&mut self) {
        if let Ok(stopped) = self.0.shutdown() {
            let _ = stopped.recv_timeout(FAREWELL);
        }
    }
}

/// A game that cannot be announced can still be joined by its address, so a failure is no fault.
pub(super) fn announce(advert: &Advert, addresses: &[SocketAddr]) -> Option<Running> {
    let port = addresses.iter().find(|address| !address.ip().is_loopback())?.port();
    let ips: Vec<IpAddr> = addresses.iter().map(SocketAddr::ip).collect();
    let instance = format!("battleship-{:08x}", system::entropy() as u32);
    let meta = [("host", advert.host.as_str()), ("rules", advert.rules.as_str())];
    let service =
        ServiceInfo::new(SERVICE, &instance, &format!("{instance}.local."), &ips[..], port, &meta[..])
            .ok()?;
    let daemon = Daemon(ServiceDaemon::new().ok()?);
    daemon.0.disable_interface(IfKind::All).ok()?;
    daemon.0.enable_interface(ips).ok()?;
    daemon.0.register(service).ok()?;
    Some(Box::new(daemon))
}

pub(super) fn browse(watcher: Watcher) -> Result<Running, LinkError> {
    let failed = |error: mdns_sd::Error| LinkError::CannotBrowse(error.to_string());
    let daemon = Daemon(ServiceDaemon::new().map_err(failed)?);
    let events = daemon.0.browse(SERVICE).map_err(failed)?;
    thread::spawn(move || {
        let mut games = BTreeMap::new();
        for event in events {
            let before = games.clone();
            match event {
                ServiceEvent::ServiceResolved(service) => {
                    let has_room = games.len() < MAX_GAMES || games.contains_key(&service.fullname);
                    if let (true, Some(game)) = (has_room, local_game(&service)) {
                        games.insert(service.fullname, game);
                    }
                }
                ServiceEvent::ServiceRemoved(_, name) => drop(games.remove(&name)),
                _ => {}
            }
            if games != before {
                watcher(games.values().cloned().collect());
            }
        }
    });
    Ok(Box::new(daemon))
}

fn local_game(service: &ResolvedService) -> Option<LocalGame> {
    let label =
        |key: &str| Some(printable(service.get_property_val_str(key)?).chars().take(MAX_LABEL).collect());
    let mut ips: Vec<IpAddr> =
        service.addresses.iter().map(|ip| ip.to_ip_addr()).filter(|&ip| ports::can_be_typed(ip)).collect();
    ips.sort_unstable();
    ips.dedup();
    ips.truncate(MAX_ADDRESSES);
    if ips.is_empty() {
        return None;
    }
    let addresses = ips.into_iter().map(|ip| Address::Numeric(SocketAddr::new(ip, service.port))).collect();
    Some(LocalGame { advert: Advert { host: label("host")?, rules: label("rules")? }, addresses })
}
