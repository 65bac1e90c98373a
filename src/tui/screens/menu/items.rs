//! What each menu lists.

use super::daily;
use crate::engine::Play;
use crate::storage::{ListedRules, RulesSource};
use crate::text::{counted, joined};
use crate::tui::context::Context;
use crate::tui::route::Menu;
use crate::tui::theme::Role;
use crate::tui::widgets::list::Caption;

/// The built-in rule sets that come first, and stand in the main menu itself.
const MODES: usize = 3;

/// The items of `menu`, in groups.
pub(super) fn groups(menu: Menu, context: &Context) -> Vec<Vec<Item>> {
    let rule_sets = context.storage.rule_files().list();
    let (modes, others) = rule_sets.split_at(MODES.min(rule_sets.len()));
    let (duels, solo): (Vec<_>, Vec<_>) = others.iter().partition(|rules| rules.play == Some(Play::Duel));
    let custom = item("Custom game", "Set the board, the fleet and the turns yourself", Entry::Custom);
    let assist = item("Assist", "Calls your shots in a game at a real table", Entry::Menu(Menu::Assist));
    match menu {
        Menu::Main => main_groups(modes, &duels, context),
        Menu::Computer | Menu::Keyboard | Menu::Host | Menu::HostAtRelay => vec![rule_items(duels)],
        Menu::Friend => vec![vec![
            submenu(Menu::Keyboard, "Two people take turns"),
            submenu(Menu::Host, "Wait for a friend on your network"),
            item("Join a game", "Play a friend who is hosting on your network", Entry::Join),
            item("Over the internet", "Play a friend in another home", Entry::Relay),
        ]],
        Menu::More => {
            let lesson = item("How it works", "See how a game like this is made", Entry::HowItWorks);
            vec![rule_items(solo), vec![custom, assist, lesson]]
        }
        Menu::YourGames => vec![vec![
            item("Replays", "Watch or review a finished game", Entry::Replays),
            item("Records", "Wins, streaks and personal bests", Entry::Records),
            item("Nemesis", "What it has learnt about you", Entry::Nemesis),
        ]],
        Menu::Assist => vec![rule_items(duels), rule_items(modes), rule_items(solo)],
    }
}

pub(super) fn title(menu: Menu) -> &'static str {
    match menu {
        Menu::Main => "Battleship",
        Menu::Computer => "Play the computer",
        Menu::Friend => "Play a friend",
        Menu::Keyboard => "At this keyboard",
        Menu::Host => "Host a game",
        Menu::HostAtRelay => "Host a game over the internet",
        Menu::More => "More games",
        Menu::YourGames => "Your games",
        Menu::Assist => "Assist: which game is on the table?",
    }
}

/// What a row of a menu leads to.
#[derive(Clone)]
pub(super) enum Entry {
    Menu(Menu),
    Rules(RulesSource),
    Continue,
    Campaign,
    Replays,
    Join,
    Relay,
    Daily,
    Custom,
    Records,
    Nemesis,
    HowItWorks,
    Settings,
}

/// A row of a menu.
pub(super) type Item = (Caption, Entry);

fn item(label: &str, detail: impl Into<String>, entry: Entry) -> Item {
    (Caption::new(label, detail), entry)
}

fn submenu(menu: Menu, detail: &str) -> Item {
    item(title(menu), detail, Entry::Menu(menu))
}

fn rule_items<'a>(listed: impl IntoIterator<Item = &'a ListedRules>) -> Vec<Item> {
    listed
        .into_iter()
        .map(|rules| item(&rules.title, &rules.summary, Entry::Rules(rules.source.clone())))
        .collect()
}

fn main_groups(modes: &[ListedRules], duels: &[&ListedRules], context: &Context) -> Vec<Vec<Item>> {
    let waiting = context.storage.games().unfinished().games.len();
    let mut first = rule_items(modes);
    for (caption, _) in &mut first {
        caption.role = Role::Highlight;
    }
    if waiting > 0 {
        first.push(item("Continue", counted(waiting, "unfinished game"), Entry::Continue));
    }
    let games = vec![
        item("Campaign", "Twelve missions, from a first patrol to Nemesis", Entry::Campaign),
        item("Daily challenge", daily::state(context), Entry::Daily),
        submenu(Menu::Computer, &joined(duels.iter().take(4).map(|duel| &duel.title), ", ")),
        submenu(Menu::Friend, "Here, or on another machine"),
        submenu(Menu::More, "Big hunts, your own rules, how it all works"),
    ];
    let rest = vec![
        submenu(Menu::YourGames, "Replays, records and what Nemesis knows"),
        item("Settings", "Theme, keys, speed and more", Entry::Settings),
    ];
    vec![first, games, rest]
}
