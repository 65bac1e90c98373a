//! Start-up, latency, output and memory in a real pty, beside `bs` from Debian's ncurses-examples.
#![allow(clippy::unwrap_used)]

#[cfg(target_os = "linux")]
mod auto_fire;
#[cfg(target_os = "linux")]
mod kills;
#[cfg(target_os = "linux")]
mod measure;
#[cfg(target_os = "linux")]
#[path = "../../tests/binary/pty.rs"]
#[expect(dead_code, reason = "only the tests resize and hang up")]
mod pty;

fn main() {
    #[cfg(target_os = "linux")]
    measure::all();
    #[cfg(not(target_os = "linux"))]
    println!("This benchmark reads /proc, so it needs Linux.");
}
