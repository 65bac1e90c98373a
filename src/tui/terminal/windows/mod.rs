//! Input from a Windows console. What needs no console is tested on every system.

mod bursts;
#[cfg(windows)]
mod console;
mod events;

#[cfg(windows)]
pub(in crate::tui) use self::console::Signals;
#[cfg(windows)]
pub(super) use self::console::{forward_input, set_bracketed_paste, set_mouse_capture};
