//! The main menu, and the lists of rule sets under it.

mod items;

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::StatefulWidget;

use self::items::{Entry, Item, Menu};
use super::custom::CustomScreen;
use super::games::GamesScreen;
use super::lobby::{HostPlan, JoinScreen};
use super::nemesis::NemesisScreen;
use super::records::RecordsScreen;
use super::setup::{Goal, SetupScreen};
use super::{Attention, Next, Screen, daily};
use crate::engine::Rules;
use crate::fair_play::check_playable;
use crate::session::{Choices, Seats};
use crate::storage::{FileError, RulesSource};
use crate::text::{printable, quoted};
use crate::tui::context::Context;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, Typed, bind};
use crate::tui::popup::{Briefing, Popup};
use crate::tui::tasks::{Lane, Task, finished};
use crate::tui::widgets::list::{Caption, Picker};
use crate::tui::widgets::page::{Page, under_title};

const WIDTH: u16 = 72;

/// What the menus remember while the program runs.
#[derive(Debug, Default)]
pub(in crate::tui) struct MenuMemory {
    /// The label that was picked last in each.
    places: BTreeMap<Menu, String>,
    /// For the next game, as it was typed.
    seed: String,
    /// The last that was given to a friend on another machine.
    pub name: Option<String>,
}

impl MenuMemory {
    pub(in crate::tui) fn seed(&self) -> Option<u64> {
        self.seed.parse().ok()
    }

    pub(super) fn forget_seed(&mut self) {
        self.seed.clear();
    }
}

pub(super) struct MenuScreen {
    menu: Menu,
    items: Picker<Item>,
    /// A rule file that is being checked.
    opening: Option<Task<Result<Rules, FileError>>>,
}

impl MenuScreen {
    pub(super) fn main(context: &Context) -> Self {
        Self::new(Menu::Main, context)
    }

    fn new(menu: Menu, context: &Context) -> Self {
        let mut items = Picker::grouped(menu.groups(context));
        items.select(|(caption, _)| Some(&caption.label) == context.menu.places.get(&menu));
        Self { menu, items, opening: None }
    }

    fn is_on_seed(&self) -> bool {
        matches!(self.items.selected(), Some((_, Entry::Seed)))
    }

    fn begin(&self, rules: Rules, context: &mut Context) -> Next {
        let choices = Choices::new(rules, context.next_seed());
        match self.menu {
            Menu::Keyboard => {
                SetupScreen::with_names(Choices { seats: Seats::two_people(), ..choices }, context)
            }
            Menu::Assist => super::assist::begin(choices.rules, context),
            Menu::Host => match check_playable(&choices.rules) {
                Ok(()) => {
                    let goal = Goal::Host(HostPlan::default());
                    Next::Open(SetupScreen::first_screen(choices.for_friend(), goal, context))
                }
                Err(cause) => {
                    context.notice = Some(format!("This cannot be hosted: {cause}."));
                    Next::Stay
                }
            },
            _ => SetupScreen::begin(choices, context),
        }
    }

    fn open(&mut self, entry: Entry, context: &mut Context) -> Next {
        self.opening = None;
        if !context.menu.seed.is_empty() && context.menu.seed().is_none() {
            let typed = quoted(&context.menu.seed);
            context.notice = Some(format!("{typed} is not a seed: give a number from 0 to {}.", u64::MAX));
            self.items.select(|(_, entry)| matches!(entry, Entry::Seed));
            return Next::Stay;
        }
        match entry {
            Entry::Menu(menu) => return Next::Open(Box::new(Self::new(menu, context))),
            Entry::Rules(RulesSource::BuiltIn(rules)) => return self.begin(rules, context),
            Entry::Rules(file) => {
                self.opening = Some(context.workers.spawn(Lane::Files, move || file.load()))
            }
            Entry::Games(shelf) => return Next::Become(Box::new(GamesScreen::new(shelf, context))),
            Entry::Join => {
                return Next::Open(JoinScreen::first_screen(None, context.suggested_name(), context));
            }
            Entry::Daily => return daily::open(context),
            Entry::Custom => return Next::Become(Box::new(CustomScreen::new(context))),
            Entry::Records => return Next::Open(Box::new(RecordsScreen::new(context))),
            Entry::Nemesis => return Next::Open(Box::new(NemesisScreen::new(context))),
            Entry::Seed if context.menu.seed().is_some() => {
                self.items.select(|(_, entry)| matches!(entry, Entry::Rules(_)))
            }
            Entry::Seed => context.notice = Some("Type a number, and then pick a game.".into()),
            Entry::Settings => return Next::Open(super::settings()),
            Entry::Help => return Next::Ask(Popup::help(self.briefing(), &self.keymap())),
        }
        Next::Stay
    }

    fn caption(&self, (caption, entry): &Item, seed: &str) -> Caption {
        let detail = match (entry, seed) {
            (Entry::Seed, "") if self.is_on_seed() => "Type a number to repeat a game: _".into(),
            (Entry::Seed, "") => "Random, unless you type one".into(),
            (Entry::Seed, seed) if self.is_on_seed() => format!("{seed}_"),
            (Entry::Seed, seed) => format!("{seed}, for the next game"),
            _ => return caption.clone(),
        };
        Caption { detail, ..caption.clone() }
    }
}

impl Screen for MenuScreen {
    fn keymap(&self) -> Keymap {
        let way_out = if self.menu == Menu::Main { bind::ESCAPE } else { bind::BACK };
        let mut bindings = vec![bind::BROWSE, bind::LIST_ENDS, bind::SELECT, way_out, bind::HELP, bind::QUIT];
        if !self.is_on_seed() {
            return Keymap::new(bindings);
        }
        bindings.insert(3, bind::ERASE);
        Keymap::new(bindings).typing(Typed::Unbound)
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Next {
        match command {
            Command::Back => return Next::Back,
            Command::Type(typed) => context.menu.seed.push(typed),
            Command::Erase => drop(context.menu.seed.pop()),
            _ => {}
        }
        let Some((caption, entry)) = self.items.run(command).cloned() else { return Next::Stay };
        context.menu.places.insert(self.menu, caption.label);
        self.open(entry, context)
    }

    fn paste(&mut self, text: &str, context: &mut Context) {
        if self.is_on_seed() {
            context.menu.seed += &printable(text.trim());
        }
    }

    fn advance(&mut self, context: &mut Context, attention: Attention) -> Next {
        if attention == Attention::Full {
            match finished(&mut self.opening) {
                Some(Ok(rules)) => return self.begin(rules, context),
                Some(Err(fault)) => context.notice = Some(fault.to_string()),
                None => {}
            }
        }
        Next::Stay
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let (theme, height) = (&context.theme, self.items.height());
        let place = if self.menu == Menu::Main {
            under_title(area, buf, height, theme).centered_horizontally(Constraint::Length(WIDTH))
        } else {
            Page { title: self.menu.title(), size: Size::new(WIDTH, height), hint: Line::default(), theme }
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
