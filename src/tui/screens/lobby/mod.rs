//! The screens before a game with a friend on another machine.

mod code;
mod host;
mod join;
mod name;
mod page;
mod relay;

pub(super) use self::code::CodeScreen;
pub(super) use self::host::HostScreen;
pub(super) use self::join::JoinScreen;
pub(super) use self::relay::RelayScreen;
