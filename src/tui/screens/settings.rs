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

#[derive(Clone, Copy)]
enum Control {
    Theme,
    Confirm,
    Speed,
    Ascii,
    Switch(fn(&mut Settings) -> &mut bool),
}

/// A label, a hint, and what the row changes.
type Row = (&'static str, &'static str, Control);

const ROWS: [Row; 8] = [
    ("Theme", "Add your own as a file in the themes folder.", Control::Theme),
    ("Confirm moves", "Ask before each shot.", Control::Confirm),
    ("Auto-fire speed", "The tempo of the computer's shots and of replays.", Control::Speed),
    ("Motion", "Missiles, splashes, blasts and fireworks.", Control::Switch(|settings| &mut settings.motion)),
    (
        "Bell",
        "Ring when a ship sinks, and when it becomes your turn.",
        Control::Switch(|settings| &mut settings.bell),
    ),
    ("Mouse", "Turn it off to select text in the terminal.", Control::Switch(|settings| &mut settings.mouse)),
    (
        "hjkl aims",
        "Those letters then do nothing else; / types any row.",
        Control::Switch(|settings| &mut settings.hjkl),
    ),
    ("ASCII only", "For terminals that draw blocks and lines badly, or too wide.", Control::Ascii),
];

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

fn caption(&(label, _, control): &Row, context: &Context) -> Caption {
    let value = match control {
        Control::Theme => context.theme.title.clone(),
        Control::Speed => format!("{} of {}", context.settings.auto_fire_speed, Settings::FASTEST),
        Control::Confirm if !context.settings.confirm_moves => "off".into(),
        Control::Confirm if context.settings.fire_at_once.is_empty() => "on".into(),
        Control::Confirm => format!("on, except {}", printable(&context.settings.fire_at_once.join(", "))),
        Control::Ascii => context.settings.ascii.title().into(),
        Control::Switch(field) => if *field(&mut context.settings.clone()) { "on" } else { "off" }.into(),
    };
    Caption::new(label, value)
}

impl Screen for SettingsScreen {
    fn keymap(&self) -> Keymap {
        let arrows = bind::BROWSE.worded("choose", "Up and Down choose; Left and Right change");
        Keymap::new([arrows, bind::SELECT.worded("change", "Change"), bind::BACK, bind::HELP, bind::QUIT])
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Effects {
        let Some((&(.., control), step)) = self.rows.adjust(command) else {
            return if command == Command::Back { Effect::Back.into() } else { Effects::none() };
        };
        let mut settings = context.settings.clone();
        match control {
            Control::Theme => {
                let (names, current) = Theme::choices(&context.storage, &settings.theme);
                settings.theme = names[cycled(current, step, 0..=names.len() - 1)].clone();
            }
            Control::Confirm => {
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
            Control::Switch(field) => *field(&mut settings) ^= true,
        }
        context.change_settings(settings).map(Effect::Notify).into()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let hint = Line::styled(self.rows.selected().map_or("", |(_, hint, _)| hint), Role::Muted);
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
