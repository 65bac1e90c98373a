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
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, bind};
use crate::tui::popup::HelpText;
use crate::tui::route::{GameList, Goal, HostPlan, Menu, Route};
use crate::tui::screen::{Attention, Screen};
use crate::tui::tasks::{Task, WorkQueue, finished};
use crate::tui::theme::{Role, Theme};
use crate::tui::widgets::list::{Caption, Picker};
use crate::tui::widgets::page::{Page, hint, under_title};
use crate::tui::widgets::text::width;

const WIDTH: u16 = 72;
/// The columns that the main menu needs beside its text: the pointer, the gaps and a margin.
const MAIN_CHROME: u16 = 6;

/// The main menu, or one of the menus under it.
pub(super) struct MenuScreen {
    menu: Menu,
    items: Picker<Item>,
    /// The day whose daily challenge is listed.
    date: NaiveDate,
    /// A rule file that is being checked.
    opening: Option<Task<Result<Rules, FileError>>>,
    /// Whether the game that is being opened was picked with the seed key.
    asks_seed: bool,
}

impl MenuScreen {
    pub(super) fn new(menu: Menu, context: &Context) -> Self {
        let mut items = Picker::grouped(items::groups(menu, context));
        items.select(|(_, entry)| matches!(entry, Entry::Continue));
        items.select(|(caption, _)| Some(&caption.label) == context.last_menu_choices.get(&menu));
        Self { menu, items, date: system::local_date(context.now), opening: None, asks_seed: false }
    }

    fn is_on_game(&self) -> bool {
        self.menu != Menu::Assist && matches!(self.items.selected(), Some((_, Entry::Rules(_))))
    }

    /// Goes on to whatever this menu does with a rule set: playing, hosting or assisting.
    fn begin(&self, rules: Rules, context: &Context) -> Effect {
        let choices = Choices::new(rules, context.next_seed());
        let set_up = |choices, goal| {
            let route = if self.asks_seed { Route::Seed } else { Route::Setup };
            Effect::Open(route(Box::new(choices), goal))
        };
        match self.menu {
            Menu::Keyboard => {
                let choices = Choices { seats: Seats::two_people(), ..choices };
                if self.asks_seed {
                    set_up(choices, Goal::Play)
                } else {
                    Effect::Open(Route::Names(Box::new(choices)))
                }
            }
            Menu::Assist => match *choices.rules.sizes() {
                [only] => new_game::assist(&choices.rules, only, context),
                _ => Effect::Open(Route::AssistSize(choices.rules)),
            },
            Menu::Host | Menu::HostAtRelay => match check_playable(&choices.rules) {
                Ok(()) => {
                    let relay = context.settings.relay.clone().filter(|_| self.menu == Menu::HostAtRelay);
                    let at = relay.map_or(HostAt::Port(ListenAt::default()), HostAt::Relay);
                    set_up(choices.for_friend(), Goal::Host(HostPlan { name: None, at }))
                }
                Err(cause) => Effect::Notify(format!("This cannot be hosted: {cause}.")),
            },
            _ if self.asks_seed => set_up(choices, Goal::Play),
            _ => new_game::play(choices),
        }
    }

    fn open(&mut self, entry: Entry, context: &mut Context) -> Effects {
        self.opening = None;
        match entry {
            Entry::Menu(menu) => Effect::Open(Route::Menu(menu)).into(),
            Entry::Rules(RulesSource::BuiltIn(rules)) => self.begin(rules, context).into(),
            Entry::Rules(file) => {
                self.opening = Some(context.workers.spawn(WorkQueue::Files, move || file.load()));
                Effects::none()
            }
            Entry::Continue => Effect::Replace(Route::Games(GameList::Unfinished)).into(),
            Entry::Campaign => Effect::Open(Route::Campaign(None)).into(),
            Entry::Replays => Effect::Open(Route::Games(GameList::Finished)).into(),
            Entry::Join => Effect::Open(Route::Join(None)).into(),
            Entry::Relay => Effect::Open(Route::Relay).into(),
            Entry::Daily => daily::open(context),
            Entry::Custom => Effect::Replace(Route::Custom).into(),
            Entry::Records => Effect::Open(Route::Records).into(),
            Entry::Nemesis => Effect::Open(Route::Nemesis).into(),
            Entry::HowItWorks => Effect::Open(Route::HowItWorks).into(),
            Entry::Settings => Effect::Open(Route::Settings).into(),
        }
    }

    /// Draws the list under the title. Where the details do not fit beside it, the chosen row's goes below.
    fn render_main(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, theme: &Theme) {
        let widest = |part: fn(&Caption) -> &str| {
            self.items.rows().map(|(_, (caption, _))| width(part(caption))).max().unwrap_or(0)
        };
        let labels = widest(|row| &row.label) + MAIN_CHROME;
        let details = widest(|row| &row.detail);
        let has_details = labels + details <= area.width;
        let chosen = self.items.selected().filter(|_| !has_details);
        let below = chosen.map_or("", |(caption, _)| &caption.detail);
        let mut body = hint(Line::styled(below, Role::Muted), area, buf);
        body.height = body.height.saturating_sub(u16::from(!has_details));
        let columns = if has_details { labels + details } else { labels };
        let place = under_title(body, buf, self.items.height(), theme)
            .centered_horizontally(Constraint::Length(columns));
        let caption = |(caption, _): &Item| {
            if has_details { caption.clone() } else { Caption { detail: String::new(), ..caption.clone() } }
        };
        self.items.list(caption).render(place, buf, hotspots);
    }

    /// Lists the items afresh once the day has changed, and keeps the place.
    fn follow_date(&mut self, context: &Context) {
        let today = system::local_date(context.now);
        if self.date != today {
            self.date = today;
            let label = self.items.selected().map(|(caption, _)| caption.label.clone());
            self.items = Picker::grouped(items::groups(self.menu, context));
            self.items.select(|(caption, _)| Some(&caption.label) == label.as_ref());
        }
    }
}

impl Screen for MenuScreen {
    fn keymap(&self) -> Keymap {
        let way_out = if self.menu == Menu::Main { bind::ESCAPE } else { bind::BACK };
        let seed = self.is_on_game().then_some(bind::SEED);
        let own = [bind::BROWSE, bind::LIST_ENDS, bind::SELECT].into_iter().chain(seed);
        Keymap::new(own.chain([way_out, bind::HELP, bind::QUIT]))
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Effects {
        if command == Command::Back {
            return Effect::Back.into();
        }
        let asks_seed = command == Command::Seed;
        let picked = self.items.run(if asks_seed { Command::Accept } else { command });
        let Some((caption, entry)) = picked.cloned() else { return Effects::none() };
        self.asks_seed = asks_seed;
        context.last_menu_choices.insert(self.menu, caption.label);
        self.open(entry, context)
    }

    fn advance(&mut self, context: &mut Context, attention: Attention) -> Effects {
        self.follow_date(context);
        if attention != Attention::Full {
            return Effects::none();
        }
        match finished(&mut self.opening) {
            Some(Ok(rules)) => self.begin(rules, context).into(),
            Some(Err(error)) => Effects::notify(error),
            None => Effects::none(),
        }
    }

    fn deadline(&self, context: &Context) -> Option<Duration> {
        daily::next_day(context.now).filter(|_| self.menu == Menu::Main)
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let theme = &context.theme;
        if self.menu == Menu::Main {
            return self.render_main(area, buf, hotspots, theme);
        }
        let size = Size::new(WIDTH, self.items.height());
        let page = Page { title: items::title(self.menu), size, hint: Line::default(), theme };
        self.items.list(|(caption, _)| caption.clone()).render(page.render(area, buf), buf, hotspots);
    }

    fn help_text(&self) -> HelpText {
        HelpText::titled("How to play")
            .section("The game", ["Ships hide on a grid. Each shot is a miss, a hit or a sinking."])
            .section("Hunt", ["In Python and Java mode you fire. Aim with the arrows or the mouse, or type a cell like B7, and press Enter."])
            .section("Defend", ["In Matlab mode you place a fleet, and the computer fires."])
            .section("Duel", ["Against the computer or a friend, you do both."])
            .section("Saving", ["Every move is saved. Quit at any time, and Continue later."])
    }
}
