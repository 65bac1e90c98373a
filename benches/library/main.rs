//! What 10,000 finished games cost in records, replays, the campaign, a win and start-up, and how long the slowest reviews take.
#![allow(clippy::unwrap_used)]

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
