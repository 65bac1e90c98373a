//! A host's address, as a guest types it.

use std::fmt;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::LinkError;
use super::ports::DEFAULT_PORT;
use crate::text::quoted;

/// The longest name that DNS allows.
const MAX_NAME: usize = 253;
/// The most characters in an address: that name, and a port.
pub(crate) const MAX_ADDRESS: usize = MAX_NAME + ":65535".len();

/// An IP address or a host name, with a port.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) enum Address {
    Numeric(SocketAddr),
    Named(String, u16),
}

impl Address {
    /// Parses a host name or an IP address, with a port that defaults to `default_port`. It may come in a shell's
    /// quotes, or before the full stop that ends a sentence.
    pub(super) fn parse_with_default_port(text: &str, default_port: u16) -> Option<Self> {
        let text = text.trim().trim_end_matches('.').trim_matches(['"', '\'']);
        if let Ok(address) = text.parse() {
            return Some(Self::Numeric(address));
        }
        if let Ok(ip) = text.trim_matches(['[', ']']).parse::<IpAddr>() {
            return Some(Self::Numeric(SocketAddr::new(ip, default_port)));
        }
        let (name, port) = match text.split_once(':') {
            Some((name, port)) => (name, port.parse().ok()?),
            None => (text, default_port),
        };
        is_host_name(name).then(|| Self::Named(name.to_owned(), port))
    }

    /// The address as one word of a command line. An IPv6 address is quoted, as zsh takes brackets for a pattern.
    pub(crate) fn for_shell(&self) -> String {
        match self {
            Self::Numeric(SocketAddr::V6(_)) => format!("\"{self}\""),
            _ => self.to_string(),
        }
    }

    /// Looks up the socket addresses. This may ask a name server, and so take seconds.
    pub(super) fn resolve(&self) -> Result<Vec<SocketAddr>, LinkError> {
        match self {
            Self::Numeric(address) => Ok(vec![*address]),
            Self::Named(name, port) => match (name.as_str(), *port).to_socket_addrs() {
                Ok(found) => Ok(found.collect()),
                Err(_) => Err(LinkError::UnknownName(name.clone())),
            },
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Numeric(address) => address.fmt(f),
            Self::Named(name, port) => write!(f, "{name}:{port}"),
        }
    }
}

/// Reads `192.168.1.5:7447`, `[::1]:7447` or `laptop.local:7447`, each with or without its port.
impl FromStr for Address {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        Self::parse_with_default_port(text, DEFAULT_PORT).with_context(|| {
            format!(
                "{} is not an address: give it as the host shows it, like 192.168.1.5:{DEFAULT_PORT}",
                quoted(text.trim())
            )
        })
    }
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        address.to_string()
    }
}

impl TryFrom<String> for Address {
    type Error = anyhow::Error;

    fn try_from(text: String) -> anyhow::Result<Self> {
        text.parse()
    }
}

fn is_host_name(name: &str) -> bool {
    name.len() <= MAX_NAME
        && name.contains(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | '_'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_without_a_port_takes_the_usual_one() {
        let read = |text: &str| text.parse::<Address>().unwrap().to_string();
        assert_eq!(read(" 10.0.0.2:99 "), "10.0.0.2:99");
        assert_eq!(read("10.0.0.2"), "10.0.0.2:7447");
        assert_eq!([read("::1"), read("[::1]"), read("[::1]:7447")], ["[::1]:7447"; 3]);
        assert_eq!([read("den.local"), read("den.local:7447")], ["den.local:7447"; 2]);
    }

    #[test]
    fn an_address_is_read_back_as_it_is_shown() {
        let address: Address = "2001:db8::1".parse().unwrap();
        assert_eq!(address.for_shell(), "\"[2001:db8::1]:7447\"");
        assert_eq!(format!("{}.", address.for_shell()).parse::<Address>().unwrap(), address);
    }

    #[test]
    fn what_is_no_address_is_refused() {
        for text in ["", "10.0.0", "10.0.0.256:1", "den:port", "den:70000", "a b", "\x1b[2J", "http://den"] {
            assert!(text.parse::<Address>().unwrap_err().to_string().contains("is not an address"), "{text}");
        }
    }
}
