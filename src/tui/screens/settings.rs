//! The settings. Each change takes effect and is saved at once.

use ratatui::layout::Rect;

use super::page::{self, Preview};
use super::{Next, Screen, about};
use crate::engine::{Rules, Setup};
use crate::storage::{Ascii, Settings};
use crate::text::slug;
use crate::tui::canvas::{Canvas, centred, split_left};
use crate::tui::context::Context;
use crate::tui::keys::{Command, Keymap, bind};
use crate::tui::popup::Briefing;
use crate::tui::theme::{Look, Role};
use crate::tui::widgets::list::{Item, List};

const LIST_WIDTH: u16 = 40;

#[derive(Clone, Copy)]
enum Control {
    Theme,
    Speed,
    Ascii,
    Switch(fn(&mut Settings) -> &mut bool),
}

const CONTROLS: [(&str, &str, Control); 7] = [
    ("Theme", "Add your own as a file in the themes folder.", Control::Theme),
    ("Confirm moves", "Ask before each shot.", Control::Switch(|settings| &mut settings.confirm_moves)),
    ("Auto-fire speed", "The tempo of the computer's shots and of replays.", Control::Speed),
    ("Motion", "Splashes, blasts and fireworks.", Control::Switch(|settings| &mut settings.motion)),
    ("Mouse", "Turn it off to select text in the terminal.", Control::Switch(|settings| &mut settings.mouse)),
    (
        "hjkl aims",
        "Those letters then do nothing else; / types any row.",
        Control::Switch(|settings| &mut settings.hjkl),
    ),
    ("ASCII only", "For terminals that draw blocks and lines badly, or too wide.", Control::Ascii),
];

pub(super) struct SettingsScreen {
    list: List<(&'static str, Control)>,
    preview: Option<Preview>,
}

impl SettingsScreen {
    pub(super) fn new(context: &Context) -> Self {
        let preview = Rules::all_built_in()
            .find(|rules| rules.ship_count() > 3)
            .and_then(|rules| Preview::new(Setup::new(&rules, 3), 12));
        Self { list: List::new(items(context)), preview }
    }
}

fn items(context: &Context) -> Vec<Item<(&'static str, Control)>> {
    let item = |(label, hint, control): (&'static str, &'static str, Control)| {
        let value = match control {
            Control::Theme => context.look.title.clone(),
            Control::Speed => format!("{} of {}", context.settings.auto_fire_speed, Settings::FASTEST),
            Control::Ascii => context.settings.ascii.title().into(),
            Control::Switch(field) => if *field(&mut context.settings.clone()) { "on" } else { "off" }.into(),
        };
        Item::new(label, value, (hint, control))
    };
    CONTROLS.map(item).into()
}

impl Screen for SettingsScreen {
    fn keymap(&self) -> Keymap {
        let arrows = bind::BROWSE.worded("choose", "Up and Down choose; Left and Right change");
        Keymap::new([arrows, bind::SELECT.worded("change", "Change"), bind::BACK, bind::HELP, bind::QUIT])
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Next {
        let Some((&(_, control), step)) = self.list.adjust(command) else {
            return if command == Command::Back { Next::Back } else { Next::Stay };
        };
        let mut settings = context.settings.clone();
        match control {
            Control::Theme => {
                let names = Look::names(&context.home);
                let current = names.iter().position(|name| *name == slug(&settings.theme)).unwrap_or(0);
                settings.theme = names[page::cycled(current, step, 0..=names.len() - 1)].clone();
            }
            Control::Speed => {
                settings.auto_fire_speed =
                    page::cycled(settings.auto_fire_speed.into(), step, 1..=Settings::FASTEST.into()) as u8;
            }
            Control::Ascii => {
                let current = Ascii::ALL.iter().position(|&ascii| ascii == settings.ascii).unwrap_or(0);
                settings.ascii = Ascii::ALL[page::cycled(current, step, 0..=Ascii::ALL.len() - 1)];
            }
            Control::Switch(field) => *field(&mut settings) ^= true,
        }
        context.change_settings(settings);
        self.list.refill(items(context));
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, _: &Context) {
        let (width, height) = page::with_preview(area, LIST_WIDTH, 11);
        let (left, right) = split_left(page::frame(canvas, area, "Settings", width, height), LIST_WIDTH);
        self.list.draw(canvas, centred(left, left.width, self.list.height()));
        self.preview.iter().for_each(|preview| preview.draw(canvas, right));
        page::hint(canvas, area, self.list.selected().map_or("", |(hint, _)| hint), Role::Muted);
    }

    fn briefing(&self) -> Briefing {
        about("Settings", &["Changes take effect at once, and are saved in settings.toml."])
    }
}
