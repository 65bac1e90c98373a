//! What every screen shares.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use super::inbox::Message;
use super::repeats::Repeats;
use super::screens::MenuMemory;
use super::tasks::Workers;
use super::terminal::Abilities;
use super::theme::Look;
use crate::link::Network;
use crate::remote::{Surroundings, default_name};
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
    /// The last daily result that was shown. It is printed too, as not every terminal copies.
    pub lines_to_share: Option<String>,
    /// Copied with the next frame.
    pub clipboard: Option<String>,
    /// Whether the bell rings with the next frame.
    pub bell: bool,
    pub repeats: Repeats,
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
        home: Home,
        abilities: Abilities,
        network: Arc<dyn Network>,
        inbox: Sender<Message>,
        now: Moment,
    ) -> Self {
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
            lines_to_share: None,
            clipboard: None,
            bell: false,
            repeats: Repeats::default(),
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

    /// The name to play a friend under: the last that was given, or else the usual one.
    pub(super) fn suggested_name(&self) -> String {
        self.menu.name.clone().unwrap_or_else(default_name)
    }

    /// Has the screen catch up, from any thread.
    pub(super) fn waker(&self) -> Box<dyn Fn() + Send> {
        let inbox = self.workers.inbox();
        Box::new(move || drop(inbox.send(Message::TaskDone)))
    }

    pub(super) fn surroundings(&self) -> Surroundings {
        Surroundings {
            home: self.home.clone(),
            network: self.network.clone(),
            clock: self.clock,
            wake: self.waker(),
        }
    }

    pub(super) fn autosave(&mut self, slot: Slot) -> Autosave {
        let inbox = self.workers.inbox();
        Autosave::new(slot, move |fault| drop(inbox.send(Message::Saving(fault))))
    }
}
