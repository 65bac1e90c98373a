//! The [`Context`] that the app passes to every screen.

use std::collections::BTreeMap;
use std::sync::mpsc::Sender;

use super::inbox::LoopEvent;
use super::route::Menu;
use super::tasks::Workers;
use super::terminal::Capabilities;
use super::theme::Theme;
use crate::analysis::review::hunt_mean;
use crate::live::Dependencies;
use crate::session::{Moment, Seed, Session};
use crate::storage::{Settings, Storage};

/// What all screens share: the files, the settings, the theme, the time and the worker threads.
pub(super) struct Context {
    pub storage: Storage,
    pub settings: Settings,
    pub theme: Theme,
    /// The time of the event that is being handled.
    pub now: Moment,
    /// Whether a popup is open in the frame that is being drawn. A screen must then not hint at its own keys.
    pub has_popup: bool,
    pub workers: Workers,
    /// The label that was picked last in each menu.
    pub last_menu_choices: BTreeMap<Menu, String>,
    /// What a running game needs.
    pub dependencies: Dependencies,
    /// Works out the Admiral's mean on a finished game's fleet, which takes seconds.
    pub admiral_mean: fn(&Session) -> Option<f64>,
    capabilities: Capabilities,
}

impl Context {
    /// Loads the settings and the theme. Also returns a warning if either could not be read whole.
    pub(super) fn new(
        storage: Storage,
        capabilities: Capabilities,
        inbox: Sender<LoopEvent>,
        now: Moment,
    ) -> (Self, Option<String>) {
        let (settings, settings_warning) = storage.settings().load();
        let (theme, theme_warning) = Theme::load(&storage, &settings, capabilities);
        let waker = inbox.clone();
        let dependencies = Dependencies::new(storage.clone(), move || drop(waker.send(LoopEvent::TaskDone)));
        let context = Self {
            storage,
            settings,
            theme,
            now,
            has_popup: false,
            workers: Workers::new(inbox),
            last_menu_choices: BTreeMap::new(),
            dependencies,
            admiral_mean: hunt_mean,
            capabilities,
        };
        (context, settings_warning.or(theme_warning))
    }

    /// Applies and saves new settings. Returns a warning if they could not be saved or the theme not read.
    pub(super) fn change_settings(&mut self, changed: Settings) -> Option<String> {
        let saved = self.storage.settings().change(&self.settings, &changed);
        let (theme, warning) = Theme::load(&self.storage, &changed, self.capabilities);
        self.theme = theme;
        self.settings = changed;
        match saved {
            Ok(()) => warning,
            Err(error) => Some(format!("Changed for now, but not saved. {error:#}")),
        }
    }

    /// Draws the seed for a new game.
    pub(super) fn next_seed(&self) -> Seed {
        (self.dependencies.draw_seed)()
    }
}
