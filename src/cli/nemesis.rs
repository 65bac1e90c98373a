//! `nemesis`: what it has learnt, as text, and making it forget.

use anyhow::Result;

use super::print;
use crate::analysis::profile::{Habit, NOTHING_LEARNT};
use crate::engine::Marks;
use crate::narration;
use crate::plain::board;
use crate::storage::Storage;
use crate::text::whole_percent;

pub(super) fn show(storage: &Storage) -> Result<()> {
    let mut parts = Vec::new();
    for profile in storage.nemesis().profiles()? {
        parts.push(format!("{}\n{}", narration::nemesis::portrait(&profile), profile.heading()));
        for habit in profile.habits() {
            let map = board::grid(profile.size, 3, |cell| match whole_percent(profile.heat(habit, cell)) {
                _ if profile.rules.land().contains(cell) => Marks::LAND.into(),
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
    print(&(parts.join("\n\n") + "\n"))
}

pub(super) fn forget(storage: &Storage) -> Result<()> {
    storage.nemesis().forget()?;
    print("Nemesis has forgotten you. Your games and records are kept.\n")
}
