//! What every screen shares.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use super::held_keys::HeldKeyGuard;
use super::inbox::Message;
use super::screens::MenuMemory;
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
    /// A warning, shown until the next key.
    pub notice: Option<String>,
    /// Printed once the screen has been given back.
    pub farewell: Option<String>,
    /// The last daily result that was shown. It is printed too, as not every terminal copies.
    pub lines_to_share: Option<String>,
    /// Copied with the next frame.
    pub clipboard: Option<String>,
    /// Whether the bell rings with the next frame.
    pub bell: bool,
    pub held_keys: HeldKeyGuard,
    pub menu: MenuMemory,
    /// Whether the last save failed.
    pub cannot_save: bool,
    pub draw_seed: fn() -> Seed,
    /// For a game with a friend, which goes on between the moments that [`Self::now`] is set.
    pub clock: fn() -> Moment,
    pub network: Arc<dyn Network>,
    abilities: Abilities,
}

impl Context {
    pub(super) fn new(
        storage: Storage,
        abilities: Abilities,
        network: Arc<dyn Network>,
        inbox: Sender<Message>,
        now: Moment,
    ) -> Self {
        let (settings, settings_warning) = storage.load_settings();
        let (theme, theme_warning) = Theme::load(&storage, &settings, abilities);
        let notice = settings_warning.or(theme_warning);
        Self {
            storage,
            settings,
            theme,
            now,
            workers: Workers::new(inbox),
            notice,
            farewell: None,
            lines_to_share: None,
            clipboard: None,
            bell: false,
            held_keys: HeldKeyGuard::default(),
            menu: MenuMemory::default(),
            cannot_save: false,
            draw_seed: system::random_seed,
            clock: system::now,
            network,
            abilities,
        }
    }

    /// Takes effect at once, even if the file cannot be written.
    pub(super) fn change_settings(&mut self, changed: Settings) {
        let saved = self.storage.change_settings(&self.settings, &changed);
        (self.theme, self.notice) = Theme::load(&self.storage, &changed, self.abilities);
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
        self.held_keys.permit(self.now.running)
    }

    /// The name to play a friend under: the last that was given, or else the usual one.
    pub(super) fn suggested_name(&self) -> String {
        self.menu.name.clone().unwrap_or_else(default_name)
    }

    /// Has the screen catch up, from any thread.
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
