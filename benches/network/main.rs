//! Two real programs over loopback: kills and cuts, the time to a shot's answer, and what a local game opens.
#![allow(clippy::unwrap_used)]

#[cfg(target_os = "linux")]
mod mishaps;
#[cfg(target_os = "linux")]
#[path = "../../tests/binary/piped.rs"]
mod piped;
#[cfg(target_os = "linux")]
mod proxy;
#[cfg(target_os = "linux")]
#[path = "../../tests/binary/pty.rs"]
#[expect(dead_code, reason = "only the tests resize and hang up")]
mod pty;
#[cfg(target_os = "linux")]
mod screens;

#[cfg(target_os = "linux")]
const PROGRAM: &str = env!("CARGO_BIN_EXE_battleship");

#[cfg(target_os = "linux")]
fn main() {
    screens::local_game();
    screens::answers();
    mishaps::run();
}

#[cfg(not(target_os = "linux"))]
fn main() {
    println!("This benchmark reads /proc, so it needs Linux.");
}
