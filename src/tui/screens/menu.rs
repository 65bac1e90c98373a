//! The main menu.

use ratatui::layout::Rect;

use super::custom::Custom;
use super::games::{Games, Shelf};
use super::records::Records;
use super::{Attention, Next, Screen, about, page, setup};
use crate::engine::{Play, Rules};
use crate::session::Choices;
use crate::storage::{FileError, RulesSource};
use crate::text::counted;
use crate::tui::canvas::{Canvas, centred};
use crate::tui::context::Context;
use crate::tui::keys::{Command, Keymap, bind};
use crate::tui::popup::{Briefing, Popup};
use crate::tui::tasks::{Lane, Task, finished};
use crate::tui::theme::Role;
use crate::tui::widgets::list::{Item, List};

const WIDTH: u16 = 72;

#[derive(Clone)]
enum Entry {
    Games(Shelf),
    BuiltIn(Rules),
    RuleFile(RulesSource),
    Custom,
    Records,
    Settings,
    Help,
}

pub(super) struct Menu {
    list: List<Entry>,
    /// A rule file that is being checked.
    opening: Option<Task<Result<Rules, FileError>>>,
}

impl Menu {
    pub(super) fn new(context: &Context) -> Self {
        let waiting = context.home.count_unfinished();
        let mut items = vec![match waiting {
            0 => Item::new("Continue", "No unfinished game", Entry::Games(Shelf::Unfinished))
                .in_role(Role::Muted),
            _ => Item::new("Continue", counted(waiting, "unfinished game"), Entry::Games(Shelf::Unfinished)),
        }];
        let first_duel = Rules::all_built_in().position(|rules| rules.play() == Play::Duel);
        items.extend(Rules::all_built_in().enumerate().map(|(index, rules)| {
            let role = if Some(index) < first_duel { Role::Highlight } else { Role::Text };
            let item = Item::new(rules.title(), rules.summary(), Entry::BuiltIn(rules.clone()));
            item.in_role(role).starting_group(Some(index) == first_duel)
        }));
        let house_rules = context
            .home
            .rule_sets()
            .into_iter()
            .filter(|listed| matches!(listed.source, RulesSource::File(_)));
        items.extend(
            house_rules.map(|listed| Item::new(listed.title, listed.summary, Entry::RuleFile(listed.source))),
        );
        items.extend([
            Item::new("Custom game", "Set the board, the fleet and the turns yourself", Entry::Custom),
            Item::new("Replays", "Watch or review a finished game", Entry::Games(Shelf::Finished))
                .starting_group(true),
            Item::new("Records", "Wins, streaks and personal bests", Entry::Records),
            Item::new("Settings", "Theme, keys, speed and more", Entry::Settings),
            Item::new("Help", "How to play", Entry::Help),
        ]);
        let mut list = List::new(items);
        list.run(Command::Select(usize::from(waiting == 0)));
        Self { list, opening: None }
    }
}

fn begin(rules: Rules, context: &mut Context) -> Next {
    Next::Become(setup::begin(Choices::new(rules, (context.draw_seed)()), context))
}

impl Screen for Menu {
    fn keymap(&self) -> Keymap {
        Keymap::new([bind::BROWSE, bind::LIST_ENDS, bind::SELECT, bind::HELP, bind::QUIT, bind::ESCAPE])
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Next {
        let Some(entry) = self.list.run(command).cloned() else { return Next::Stay };
        self.opening = None;
        match entry {
            Entry::Games(shelf) => Next::Become(Box::new(Games::new(shelf, context))),
            Entry::BuiltIn(rules) => begin(rules, context),
            Entry::RuleFile(path) => {
                self.opening = Some(context.workers.spawn(Lane::Files, move || path.load()));
                Next::Stay
            }
            Entry::Custom => Next::Become(Box::new(Custom::new(context))),
            Entry::Records => Next::Open(Box::new(Records::new(context))),
            Entry::Settings => Next::Open(super::settings(context)),
            Entry::Help => Next::Ask(Popup::help(self.briefing(), &self.keymap())),
        }
    }

    fn advance(&mut self, context: &mut Context, attention: Attention) -> Next {
        match (attention == Attention::Full).then(|| finished(&mut self.opening)).flatten() {
            Some(Ok(rules)) => return begin(rules, context),
            Some(Err(fault)) => context.notice = Some(fault.to_string()),
            None => {}
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, _: &Context) {
        let place = page::under_title(canvas, area, self.list.height(), true);
        self.list.draw(canvas, centred(place, WIDTH, place.height));
    }

    fn briefing(&self) -> Briefing {
        about(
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
