//! What every screen shares.

use std::sync::mpsc::Sender;

use super::inbox::Message;
use super::repeats::Repeats;
use super::screens::MenuMemory;
use super::tasks::Workers;
use super::terminal::Abilities;
use super::theme::Look;
use crate::session::{Moment, Seed};
use crate::storage::{Autosave, Home, Settings, Slot};
use crate::system;

pub(super) struct Context {
    pub home: Home,
    pub settings: Settings,
    pub look: Look,
    pub now: Moment,
    pub workers: Workers,
    /// A warning, shown until the next key.
    pub notice: Option<String>,
    /// Printed once the screen has been given back.
    pub farewell: Option<String>,
    /// Whether the bell rings with the next frame.
    pub bell: bool,
    pub repeats: Repeats,
    pub menu: MenuMemory,
    /// Whether the last save failed.
    pub cannot_save: bool,
    pub draw_seed: fn() -> Seed,
    abilities: Abilities,
}

impl Context {
    pub(super) fn new(home: Home, abilities: Abilities, inbox: Sender<Message>, now: Moment) -> Self {
        let (settings, settings_warning) = home.load_settings();
        let (look, theme_warning) = Look::load(&home, &settings, abilities);
        let notice = settings_warning.or(theme_warning);
        Self {
            home,
            settings,
            look,
            now,
            workers: Workers::new(inbox),
            notice,
            farewell: None,
            bell: false,
            repeats: Repeats::default(),
            menu: MenuMemory::default(),
            cannot_save: false,
            draw_seed: system::random_seed,
            abilities,
        }
    }

    /// Takes effect at once, even if the file cannot be written.
    pub(super) fn change_settings(&mut self, changed: Settings) {
        let saved = self.home.change_settings(&self.settings, &changed);
        (self.look, self.notice) = Look::load(&self.home, &changed, self.abilities);
        self.settings = changed;
        if let Err(fault) = saved {
            self.notice = Some(format!("Changed for now, but not saved. {fault}"));
        }
    }

    /// The seed that was entered in the menu, or else a fresh one.
    pub(super) fn next_seed(&self) -> Seed {
        self.menu.seed().map_or_else(self.draw_seed, |value| Seed { value, chosen: true })
    }

    /// Whether the key being handled may do something that cannot be taken back.
    pub(super) fn permits_irreversible(&mut self) -> bool {
        self.repeats.permit(self.now.running)
    }

    pub(super) fn autosave(&mut self, slot: Slot) -> Autosave {
        let inbox = self.workers.inbox();
        Autosave::start(slot, move |fault| drop(inbox.send(Message::Saving(fault))))
    }
}
