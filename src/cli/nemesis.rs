//! `nemesis`: what it has learnt, as text, and making it forget.

use anyhow::Result;

use super::print;
use crate::plain::board;
use crate::session::nemesis::{Habit, NOTHING_LEARNT};
use crate::storage::Home;
use crate::text::whole_percent;

pub(super) fn show(home: &Home) -> Result<()> {
    let mut parts = Vec::new();
    for profile in home.profiles()? {
        parts.push(profile.heading());
        for habit in profile.habits() {
            let map = board::grid(profile.size, 3, |cell| match whole_percent(profile.heat(habit, cell)) {
                0 => ".".into(),
                heat => heat.to_string(),
            });
            let hottest = match habit {
                Habit::Hiding => "a ship in every game",
                Habit::FiringEarly => "always the first shot",
            };
            parts.push(format!("{} (100 is {hottest})\n{map}", habit.title()));
        }
    }
    if parts.is_empty() {
        parts.push(NOTHING_LEARNT.into());
    }
    Ok(print(&(parts.join("\n\n") + "\n"))?)
}

pub(super) fn forget(home: &Home) -> Result<()> {
    home.forget()?;
    Ok(print("Nemesis has forgotten you. Your games and records are kept.\n")?)
}
