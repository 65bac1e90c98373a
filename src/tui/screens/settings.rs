//! The settings. Each change takes effect and is saved at once.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::StatefulWidget;

use super::cycle::cycled;
use super::preview::{self, Preview};
use crate::engine::{Rules, Setup};
use crate::storage::{Ascii, Settings};
use crate::text::printable;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, bind};
use crate::tui::popup::HelpText;
use crate::tui::screen::Screen;
use crate::tui::theme::{Role, Theme};
use crate::tui::widgets::list::{Caption, Picker};
use crate::tui::widgets::page::Page;

/// The setting that a row changes.
#[derive(Clone, Copy)]
enum Control {
    Theme,
    Confirm,
    Speed,
    Ascii,
    /// A setting that is on or off, given by the function that finds it.
    Switch(fn(&mut Settings) -> &mut bool),
}

#[derive(Clone, Copy)]
struct Row {
    label: &'static str,
    hint: &'static str,
    control: Control,
}

const ROWS: [Row; 8] = [
    Row { label: "Theme", hint: "Add your own as a file in the themes folder.", control: Control::Theme },
    Row { label: "Confirm moves", hint: "Ask before each shot.", control: Control::Confirm },
    Row {
        label: "Auto-fire speed",
        hint: "The tempo of the computer's shots and of replays.",
        control: Control::Speed,
    },
    Row {
        label: "Motion",
        hint: "Missiles, splashes, blasts and fireworks.",
        control: Control::Switch(|settings| &mut settings.motion),
    },
    Row {
        label: "Bell",
        hint: "Ring when a ship sinks, and when it becomes your turn.",
        control: Control::Switch(|settings| &mut settings.bell),
    },
    Row {
        label: "Mouse",
        hint: "Turn it off to select text in the terminal.",
        control: Control::Switch(|settings| &mut settings.mouse),
    },
    Row {
        label: "hjkl aims",
        hint: "Those letters then do nothing else; / types any row.",
        control: Control::Switch(|settings| &mut settings.hjkl),
    },
    Row {
        label: "ASCII only",
        hint: "For terminals that draw blocks and lines badly, or too wide.",
        control: Control::Ascii,
    },
];

/// The list of settings, beside a sample board in the chosen theme.
pub(super) struct SettingsScreen {
    rows: Picker<Row>,
    preview: Option<Preview>,
}

impl SettingsScreen {
    pub(super) fn new() -> Self {
        let preview = Rules::all_built_in()
            .find(|rules| rules.ship_count() > 3)
            .and_then(|rules| Preview::new(Setup::new(&rules, 3), 12));
        Self { rows: Picker::new(ROWS), preview }
    }
}

fn caption(row: &Row, context: &Context) -> Caption {
    let value = match row.control {
        Control::Theme => context.theme.title.clone(),
        Control::Speed => format!("{} of {}", context.settings.auto_fire_speed, Settings::FASTEST),
        Control::Confirm if !context.settings.confirm_moves => "off".into(),
        Control::Confirm if context.settings.fire_at_once.is_empty() => "on".into(),
        Control::Confirm => format!("on, except {}", printable(&context.settings.fire_at_once.join(", "))),
        Control::Ascii => context.settings.ascii.title().into(),
        Control::Switch(field) => {
            let is_on = *field(&mut context.settings.clone());
            String::from(if is_on { "on" } else { "off" })
        }
    };
    Caption::new(row.label, value)
}

impl Screen for SettingsScreen {
    fn keymap(&self) -> Keymap {
        let arrows = bind::BROWSE.worded("choose", "Up and Down choose; Left and Right change");
        Keymap::new([arrows, bind::SELECT.worded("change", "Change"), bind::BACK, bind::HELP, bind::QUIT])
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Effects {
        let Some((&Row { control, .. }, step)) = self.rows.adjust(command) else {
            return if command == Command::Back { Effect::Back.into() } else { Effects::none() };
        };
        let mut settings = context.settings.clone();
        match control {
            Control::Theme => {
                let (names, current) = Theme::choices(&context.storage, &settings.theme);
                settings.theme = names[cycled(current, step, 0..=names.len() - 1)].clone();
            }
            Control::Confirm => {
                // From "on, except ...", the first step only removes the exceptions.
                settings.confirm_moves = !settings.confirm_moves || !settings.fire_at_once.is_empty();
                settings.fire_at_once.clear();
            }
            Control::Speed => {
                settings.auto_fire_speed =
                    cycled(settings.auto_fire_speed.into(), step, 1..=Settings::FASTEST.into()) as u8;
            }
            Control::Ascii => {
                let current = Ascii::ALL.iter().position(|&ascii| ascii == settings.ascii).unwrap_or(0);
                settings.ascii = Ascii::ALL[cycled(current, step, 0..=Ascii::ALL.len() - 1)];
            }
            Control::Switch(field) => {
                let is_on = field(&mut settings);
                *is_on = !*is_on;
            }
        }
        context.change_settings(settings).map(Effect::Notify).into()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let hint = Line::styled(self.rows.selected().map_or("", |row| row.hint), Role::Muted);
        let size = preview::page_size(area, self.rows.height());
        let inside = Page { title: "Settings", size, hint, theme: &context.theme }.render(area, buf);
        let [list, picture] = preview::split(inside, self.rows.height());
        self.rows.list(|row| caption(row, context)).render(list, buf, hotspots);
        if let Some(preview) = &self.preview {
            preview.render(picture, buf, &context.theme);
        }
    }

    fn help_text(&self) -> HelpText {
        HelpText::new("Settings", &["Changes take effect at once, and are saved in settings.toml."])
    }
}
