//! Announcing and finding games on the local network, by mDNS. An announcement reveals nothing of the code.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;
use std::{fmt, thread};

use mdns_sd::{IfKind, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};

use super::{Address, LinkError, TaskGuard, Watcher, ports};
use crate::system;
use crate::text::printable;

const SERVICE: &str = "_battleship._tcp.local.";
/// Limits on what strangers can put on a guest's screen, and have it dial.
const MAX_GAMES: usize = 32;
const MAX_ADDRESSES: usize = 8;
const MAX_LABEL: usize = 24;
/// How long an ending program waits for its game to be taken off the lists.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_millis(200);

/// What a host announces: the player's name, and the rules on offer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Advert {
    pub host: String,
    pub rules: String,
}

/// A game that was found. Its text is safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LocalGame {
    pub advert: Advert,
    /// Where its host listens. This is never empty.
    pub addresses: Vec<Address>,
}

impl LocalGame {
    /// The rules and the first address, such as `Classic, at 192.168.1.5:7447`.
    pub(crate) fn summary(&self) -> String {
        format!("{}, at {}", self.advert.rules, self.addresses[0])
    }
}

/// Writes the host's name and the summary, such as `Ada: Classic, at 192.168.1.5:7447`.
impl fmt::Display for LocalGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.advert.host, self.summary())
    }
}

/// The mDNS daemon, which is shut down when this is dropped.
struct Daemon(ServiceDaemon);

impl Drop for Daemon {
    fn drop(&mut self) {
        if let Ok(stopped) = self.0.shutdown() {
            let _ = stopped.recv_timeout(SHUTDOWN_TIMEOUT);
        }
    }
}

/// Announces a host that listens at `ip`, or else at whatever addresses the machine has from moment to moment.
/// A game that cannot be announced can still be joined by its address, so a failure is not reported.
pub(super) fn announce(advert: &Advert, ip: Option<IpAddr>, port: u16) -> Option<TaskGuard> {
    if ip.is_some_and(|ip| ip.is_loopback()) {
        return None;
    }
    let bound = ip.filter(|ip| !ip.is_unspecified());
    let instance = format!("battleship-{:08x}", system::entropy() as u32);
    let labels = [("host", advert.host.as_str()), ("rules", advert.rules.as_str())];
    let host_name = format!("{instance}.local.");
    let service =
        ServiceInfo::new(SERVICE, &instance, &host_name, bound.as_slice(), port, &labels[..]).ok()?;
    let daemon = Daemon(ServiceDaemon::new().ok()?);
    if let Some(ip) = bound {
        daemon.0.disable_interface(IfKind::All).ok()?;
        daemon.0.enable_interface(ip).ok()?;
        daemon.0.register(service).ok()?;
    } else {
        daemon.0.disable_interface(vec![IfKind::LoopbackV4, IfKind::LoopbackV6]).ok()?;
        daemon.0.register(service.enable_addr_auto()).ok()?;
    }
    Some(Box::new(daemon))
}

/// Starts a thread that gives `watcher` the list of games whenever it changes.
pub(super) fn browse(watcher: Watcher) -> Result<TaskGuard, LinkError> {
    let failed = |error: mdns_sd::Error| LinkError::CannotBrowse(error.to_string());
    let daemon = Daemon(ServiceDaemon::new().map_err(failed)?);
    let events = daemon.0.browse(SERVICE).map_err(failed)?;
    thread::spawn(move || {
        let mut games = BTreeMap::new();
        for event in events {
            let before = games.clone();
            match event {
                ServiceEvent::ServiceResolved(service) => {
                    if let Some(game) = local_game(&service) {
                        add(&mut games, service.fullname, game);
                    }
                }
                ServiceEvent::ServiceRemoved(_, name) => {
                    games.remove(&name);
                }
                _ => {}
            }
            if games != before {
                watcher(games.values().cloned().collect());
            }
        }
    });
    Ok(Box::new(daemon))
}

/// Adds a game under its instance's name. It replaces any other game at the same address, whose host must have been
/// killed.
fn add(games: &mut BTreeMap<String, LocalGame>, name: String, game: LocalGame) {
    let shares_address =
        |other: &LocalGame| other.addresses.iter().any(|address| game.addresses.contains(address));
    games.retain(|known, other| *known != name && !shares_address(other));
    if games.len() < MAX_GAMES {
        games.insert(name, game);
    }
}

/// The game that `service` announces, made safe to show. `None` if it lacks a label or a usable address.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_takes_the_row_of_an_earlier_one_at_its_address() {
        let mut games = BTreeMap::new();
        for (host, address) in
            [("Ghost", "192.0.2.1:7447"), ("Ada", "192.0.2.1:7447"), ("Bo", "192.0.2.1:7448")]
        {
            let advert = Advert { host: host.into(), rules: "Classic".into() };
            add(&mut games, host.into(), LocalGame { advert, addresses: vec![address.parse().unwrap()] });
        }
        assert_eq!(Vec::from_iter(games.keys()), ["Ada", "Bo"]);
    }
}
