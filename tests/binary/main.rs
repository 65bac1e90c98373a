//! The real program, through pipes and in a pty.
#![cfg(test)]

mod analysis;
#[cfg(unix)]
mod assist;
#[cfg(unix)]
mod bot_faults;
mod bots;
mod campaign;
mod commands;
mod daily;
mod friends;
#[cfg(unix)]
mod friends_on_screen;
#[cfg(unix)]
mod full_screen;
mod house_rules;
mod nemesis;
mod piped;
mod plain;
mod player;
#[cfg(unix)]
mod pty;
mod questions;
mod relay;
mod review;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod terminal_care;
#[cfg(unix)]
mod terminal_keys;

mod transit;
mod weapons;
