//! The main menu, and the lists of rule sets under it.

mod daily;
mod items;

use std::time::Duration;

use chrono::NaiveDate;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::StatefulWidget;

use self::items::{Entry, Item};
use super::new_game;
use crate::engine::Rules;
use crate::fair_play::check_playable;
use crate::live::HostAt;
use crate::net::ListenAt;
use crate::session::{Choices, Seats};
use crate::storage::{FileError, RulesSource};
use crate::system;
use crate::text::quoted;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, Typed, bind};
use crate::tui::popup::{Briefing, Popup};
use crate::tui::route::{Goal, HostPlan, Menu, Route};
use crate::tui::screen::{Attention, Screen};
use crate::tui::tasks::{Lane, Task, finished};
use crate::tui::widgets::field::Field;
use crate::tui::widgets::list::{Caption, Picker};
use crate::tui::widgets::page::{Page, under_title};

const WIDTH: u16 = 72;

pub(super) struct MenuScreen {
    menu: Menu,
    items: Picker<Item>,
    /// The day that its items tell of.
    date: NaiveDate,
    /// A rule file that is being checked.
    opening: Option<Task<Result<Rules, FileError>>>,
}

impl MenuScreen {
    pub(super) fn new(menu: Menu, context: &Context) -> Self {
        let mut items = Picker::grouped(items::groups(menu, context));
        items.select(|(caption, _)| Some(&caption.label) == context.menu.places.get(&menu));
        Self { menu, items, date: system::local_date(context.now), opening: None }
    }

    fn is_on_seed(&self) -> bool {
        matches!(self.items.selected(), Some((_, Entry::Seed)))
    }

    fn begin(&self, rules: Rules, context: &mut Context) -> Effect {
        let choices = Choices::new(rules, context.next_seed());
        match self.menu {
            Menu::Keyboard => {
                Effect::Open(Route::Names(Box::new(Choices { seats: Seats::two_people(), ..choices })))
            }
            Menu::Assist => match *choices.rules.sizes() {
                [only] => new_game::assist(&choices.rules, only, context),
                _ => Effect::Open(Route::AssistSize(choices.rules)),
            },
            Menu::Host | Menu::HostAtRelay => match check_playable(&choices.rules) {
                Ok(()) => {
                    let relay = context.settings.relay.clone().filter(|_| self.menu == Menu::HostAtRelay);
                    let at = relay.map_or(HostAt::Port(ListenAt::default()), HostAt::Relay);
                    Effect::Open(Route::Setup(
                        Box::new(choices.for_friend()),
                        Goal::Host(HostPlan { name: None, at }),
                    ))
                }
                Err(cause) => Effect::Notify(format!("This cannot be hosted: {cause}.")),
            },
            _ => new_game::play(choices),
        }
    }

    fn open(&mut self, entry: Entry, context: &mut Context) -> Effects {
        self.opening = None;
        let typed = context.menu.seed.text();
        if !typed.is_empty() && context.menu.seed().is_none() {
            self.items.select(|(_, entry)| matches!(entry, Entry::Seed));
            return Effects::notify(format!(
                "{} is not a seed: give a number from 0 to {}.",
                quoted(typed),
                u64::MAX
            ));
        }
        match entry {
            Entry::Menu(menu) => Effect::Open(Route::Menu(menu)).into(),
            Entry::Rules(RulesSource::BuiltIn(rules)) => self.begin(rules, context).into(),
            Entry::Rules(file) => {
                self.opening = Some(context.workers.spawn(Lane::Files, move || file.load()));
                Effects::none()
            }
            Entry::Games(shelf) => Effect::Replace(Route::Games(shelf)).into(),
            Entry::Join => Effect::Open(Route::Join(None)).into(),
            Entry::Relay => Effect::Open(Route::Relay).into(),
            Entry::Daily => daily::open(context),
            Entry::Custom => Effect::Replace(Route::Custom).into(),
            Entry::Records => Effect::Open(Route::Records).into(),
            Entry::Nemesis => Effect::Open(Route::Nemesis).into(),
            Entry::Seed if typed.is_empty() => Effects::notify("Type a number, and then pick a game."),
            Entry::Seed => {
                self.items.select(|(_, entry)| matches!(entry, Entry::Rules(_)));
                Effects::none()
            }
            Entry::Settings => Effect::Open(Route::Settings).into(),
            Entry::Help => Effect::Ask(Popup::help(self.briefing(), &self.keymap())).into(),
        }
    }

    fn caption(&self, (caption, entry): &Item, seed: &Field) -> Caption {
        const INVITATION: &str = "Type a number to repeat a game: ";
        let (detail, caret) = match (entry, seed.text()) {
            (Entry::Seed, "") if self.is_on_seed() => (INVITATION.into(), Some(INVITATION.len())),
            (Entry::Seed, "") => ("Random, unless you type one".into(), None),
            (Entry::Seed, text) if self.is_on_seed() => (text.into(), Some(seed.caret())),
            (Entry::Seed, text) => (format!("{text}, for the next game"), None),
            _ => return caption.clone(),
        };
        Caption { detail, caret, ..caption.clone() }
    }

    /// Lists the items afresh once the day has changed, and keeps the place.
    fn follow_date(&mut self, context: &Context) {
        let today = system::local_date(context.now);
        if std::mem::replace(&mut self.date, today) != today {
            let label = self.items.selected().map(|(caption, _)| caption.label.clone());
            self.items = Picker::grouped(items::groups(self.menu, context));
            self.items.select(|(caption, _)| Some(&caption.label) == label.as_ref());
        }
    }
}

impl Screen for MenuScreen {
    fn keymap(&self) -> Keymap {
        let way_out = if self.menu == Menu::Main { bind::ESCAPE } else { bind::BACK };
        let mut bindings = vec![bind::BROWSE, bind::LIST_ENDS, bind::SELECT, way_out, bind::HELP, bind::QUIT];
        if !self.is_on_seed() {
            return Keymap::new(bindings);
        }
        bindings.splice(3..3, [bind::ERASE, bind::CARET]);
        Keymap::new(bindings).typing(Typed::Unbound)
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Effects {
        if command == Command::Back {
            return Effect::Back.into();
        }
        // Until a seed is typed, Home and End still move through the menu.
        let has_text = !context.menu.seed.text().is_empty() || matches!(command, Command::Type(_));
        if self.is_on_seed() && has_text && Field::takes(command) {
            return context.menu.seed.run(command).err().map(Effects::notify).unwrap_or_default();
        }
        let Some((caption, entry)) = self.items.run(command).cloned() else { return Effects::none() };
        context.menu.places.insert(self.menu, caption.label);
        self.open(entry, context)
    }

    fn paste(&mut self, text: &str, context: &mut Context) -> Effects {
        if !self.is_on_seed() {
            return Effects::none();
        }
        context.menu.seed.insert(text.trim()).err().map(Effects::notify).unwrap_or_default()
    }

    fn advance(&mut self, context: &mut Context, attention: Attention) -> Effects {
        self.follow_date(context);
        if attention != Attention::Full {
            return Effects::none();
        }
        match finished(&mut self.opening) {
            Some(Ok(rules)) => self.begin(rules, context).into(),
            Some(Err(fault)) => Effects::notify(fault),
            None => Effects::none(),
        }
    }

    fn deadline(&self, context: &Context) -> Option<Duration> {
        daily::next_day(context.now).filter(|_| self.menu == Menu::Main)
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let (theme, height) = (&context.theme, self.items.height());
        let place = if self.menu == Menu::Main {
            under_title(area, buf, height, theme).centered_horizontally(Constraint::Length(WIDTH))
        } else {
            Page {
                title: items::title(self.menu),
                size: Size::new(WIDTH, height),
                hint: Line::default(),
                theme,
            }
            .render(area, buf)
        };
        self.items.list(|item| self.caption(item, &context.menu.seed)).render(place, buf, hotspots);
    }

    fn briefing(&self) -> Briefing {
        Briefing::new(
            "How to play",
            &[
                "Ships hide on a grid. Fire at a cell and you are told miss, hit or sunk.",
                "In Python and Java mode you hunt: aim with the arrows or the mouse, or type a cell like B7, and press \
                 Enter. In Matlab mode you place a fleet and the computer fires. In a duel you do both, against the \
                 computer or a friend.",
                "The bottom line shows the main keys, ? lists them all with the rules of your game, and Esc pauses.",
                "Every move is saved, so quit whenever you like and pick Continue later.",
            ],
        )
    }
}
