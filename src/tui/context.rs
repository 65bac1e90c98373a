//! What every screen shares.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use super::inbox::Message;
use super::menu_memory::MenuMemory;
use super::tasks::Workers;
use super::terminal::Abilities;
use super::theme::Theme;
use crate::net::Network;
use crate::remote::{Dependencies, default_name};
use crate::session::{Moment, Seed};
use crate::storage::{Autosave, SaveFile, Settings, Storage};
use crate::system;

pub(super) struct Context {
    pub storage: Storage,
    pub settings: Settings,
    pub theme: Theme,
    pub now: Moment,
    pub workers: Workers,
    pub menu: MenuMemory,
    /// Whether the last save failed.
    pub cannot_save: bool,
    pub draw_seed: fn() -> Seed,
    /// The clock for a game with a friend, which goes on between the moments that [`Self::now`] is set.
    pub clock: fn() -> Moment,
    pub network: Arc<dyn Network>,
    abilities: Abilities,
}

impl Context {
    /// The context, and a warning if the settings or the theme could not be read whole.
    pub(super) fn new(
        storage: Storage,
        abilities: Abilities,
        network: Arc<dyn Network>,
        inbox: Sender<Message>,
        now: Moment,
    ) -> (Self, Option<String>) {
        let (settings, settings_warning) = storage.load_settings();
        let (theme, theme_warning) = Theme::load(&storage, &settings, abilities);
        let context = Self {
            storage,
            settings,
            theme,
            now,
            workers: Workers::new(inbox),
            menu: MenuMemory::new(),
            cannot_save: false,
            draw_seed: system::random_seed,
            clock: system::now,
            network,
            abilities,
        };
        (context, settings_warning.or(theme_warning))
    }

    /// Changes the settings at once, and gives a warning if they could not be saved or the theme not read.
    pub(super) fn change_settings(&mut self, changed: Settings) -> Option<String> {
        let saved = self.storage.change_settings(&self.settings, &changed);
        let (theme, warning) = Theme::load(&self.storage, &changed, self.abilities);
        (self.theme, self.settings) = (theme, changed);
        saved.err().map(|fault| format!("Changed for now, but not saved. {fault}")).or(warning)
    }

    /// The seed that was entered in the menu, or else a fresh one.
    pub(super) fn next_seed(&self) -> Seed {
        self.menu.seed().map_or_else(self.draw_seed, |value| Seed { value, chosen: true })
    }

    /// The name to play a friend under: the last that was given, or else the usual one.
    pub(super) fn suggested_name(&self) -> String {
        self.menu.name.clone().unwrap_or_else(default_name)
    }

    /// A function that has the screen catch up, from any thread.
    pub(super) fn waker(&self) -> Box<dyn Fn() + Send> {
        let inbox = self.workers.inbox();
        Box::new(move || drop(inbox.send(Message::TaskDone)))
    }

    pub(super) fn dependencies(&self) -> Dependencies {
        Dependencies {
            storage: self.storage.clone(),
            network: self.network.clone(),
            clock: self.clock,
            wake: self.waker(),
        }
    }

    pub(super) fn autosave(&mut self, save_file: SaveFile) -> Autosave {
        let inbox = self.workers.inbox();
        Autosave::new(save_file, move |fault| drop(inbox.send(Message::Saving(fault))))
    }
}
