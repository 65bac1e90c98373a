//! House rules without an editor.

use std::ops::RangeInclusive;

use ratatui::layout::Rect;

use super::page::{self, Preview};
use super::{Attention, Next, Screen, about, setup};
use crate::engine::{
    Marks, Placing, Play, Rematch, RuleFile, Rules, RulesError, Setup, ShipEntry, Size, Turn,
};
use crate::session::Choices;
use crate::text::{counted, is_control, printable};
use crate::tui::canvas::{Canvas, centred, split_left};
use crate::tui::context::Context;
use crate::tui::keys::{Command, Keymap, Typed, bind};
use crate::tui::popup::{Briefing, Popup};
use crate::tui::tasks::{Lane, Task, finished};
use crate::tui::theme::Role;
use crate::tui::widgets::list::{Item, List};

const LIST_WIDTH: u16 = 42;
/// By length, from 1.
const SHIP_NAMES: [&str; 6] = ["Patrol", "Destroyer", "Submarine", "Battleship", "Carrier", "Titan"];
const PLAYS: [(Play, &str); 3] =
    [(Play::Duel, "both: a duel"), (Play::Hunt, "you: a hunt"), (Play::Defend, "the computer")];
const TURNS: [(Turn, &str); 3] =
    [(Turn::Single, "one shot"), (Turn::Salvo, "salvo"), (Turn::HitAgain, "a hit fires again")];
const MISSILE_STEP: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Play,
    Rows,
    Columns,
    /// How many ships have this index's length.
    Ships(usize),
    Touching,
    Turn,
    Missiles,
    Name,
    Start,
    Save,
}

/// What has been set. Choices are indices, and missiles are in steps, with 0 for no limit.
#[derive(Clone, PartialEq, Eq)]
struct Draft {
    play: usize,
    rows: usize,
    columns: usize,
    ships: [usize; SHIP_NAMES.len()],
    touching: usize,
    turn: usize,
    missiles: usize,
    name: String,
}

impl Draft {
    fn number(&mut self, field: Field) -> Option<(&mut usize, RangeInclusive<usize>)> {
        Some(match field {
            Field::Play => (&mut self.play, 0..=PLAYS.len() - 1),
            Field::Rows => (&mut self.rows, 2..=Size::LARGEST.rows()),
            Field::Columns => (&mut self.columns, 2..=Size::LARGEST.columns()),
            Field::Ships(index) => (&mut self.ships[index], 0..=Rules::MAX_SHIPS),
            Field::Touching => (&mut self.touching, 0..=1),
            Field::Turn => (&mut self.turn, 0..=TURNS.len() - 1),
            Field::Missiles => (&mut self.missiles, 0..=Size::LARGEST.area() / MISSILE_STEP),
            Field::Name | Field::Start | Field::Save => return None,
        })
    }

    fn items(&self, naming: bool) -> Vec<Item<Field>> {
        let missiles =
            if self.missiles == 0 { "unlimited".into() } else { (self.missiles * MISSILE_STEP).to_string() };
        let mut items = vec![
            Item::new("Who fires", PLAYS[self.play].1, Field::Play),
            Item::new("Rows", self.rows.to_string(), Field::Rows),
            Item::new("Columns", self.columns.to_string(), Field::Columns),
        ];
        let ships = |index: usize| {
            Item::new(
                format!("{} ({})", SHIP_NAMES[index], index + 1),
                self.ships[index].to_string(),
                Field::Ships(index),
            )
        };
        items.extend((0..SHIP_NAMES.len()).rev().map(ships));
        items.extend([
            Item::new("Touching", ["allowed", "not even corners"][self.touching], Field::Touching),
            Item::new("Turn order", TURNS[self.turn].1, Field::Turn),
            Item::new("Missiles", missiles, Field::Missiles),
            Item::new("Name", self.name.clone() + if naming { "_" } else { "" }, Field::Name),
            Item::new("Play", "", Field::Start).in_role(Role::Highlight).starting_group(true),
            Item::new("Save to the menu", "", Field::Save).in_role(Role::Highlight),
        ]);
        items
    }

    fn rule_file(&self) -> RuleFile {
        let entry = |index: usize| ShipEntry {
            name: SHIP_NAMES[index].into(),
            count: self.ships[index],
            length: Some(index + 1),
            shape: None,
            mark: None,
        };
        let size = format!("{}x{}", self.rows, self.columns);
        RuleFile {
            name: self.name.clone(),
            title: self.name.clone(),
            summary: format!("Your own rules: {} on {size}", counted(self.ships.iter().sum(), "ship")),
            play: PLAYS[self.play].0,
            sizes: vec![size],
            ask_size: false,
            placing: Placing::CellAndDirection,
            touching: self.touching == 0,
            turn: TURNS[self.turn].0,
            missiles: (self.missiles > 0).then_some(self.missiles * MISSILE_STEP),
            turn_menu: false,
            rematch: Rematch::None,
            hits_name_ship: false,
            marks: Marks::default(),
            fleet: (0..SHIP_NAMES.len()).rev().map(entry).filter(|ship| ship.count > 0).collect(),
            levels: Vec::new(),
        }
    }
}

type Checked = Result<Option<Preview>, RulesError>;

pub(super) struct Custom {
    draft: Draft,
    /// The draft as it was first or last saved.
    kept: Draft,
    list: List<Field>,
    checked: Option<Checked>,
    checking: Option<Task<Checked>>,
}

impl Custom {
    pub(super) fn new(context: &mut Context) -> Self {
        let name = "My rules".into();
        let draft = Draft {
            play: 0,
            rows: 10,
            columns: 10,
            ships: [0, 1, 2, 1, 1, 0],
            touching: 0,
            turn: 0,
            missiles: 0,
            name,
        };
        let mut custom =
            Self { list: List::new(Vec::new()), kept: draft.clone(), draft, checked: None, checking: None };
        custom.recheck(context);
        custom
    }

    fn is_naming(&self) -> bool {
        self.list.selected() == Some(&Field::Name)
    }

    fn recheck(&mut self, context: &mut Context) {
        let file = self.draft.rule_file();
        let check = move || Rules::new(file).map(|rules| Preview::new(Setup::new(&rules, 1), 0));
        self.checking = Some(context.workers.spawn(Lane::Files, check));
    }

    /// Checks the draft afresh, as the check in the background may be of an earlier one.
    fn finish(&mut self, field: Field, context: &mut Context) -> Result<Next, String> {
        let rules = Rules::new(self.draft.rule_file()).map_err(|error| error.to_string())?;
        if field == Field::Start {
            return Ok(Next::Become(setup::begin(Choices::new(rules, (context.draw_seed)()), context)));
        }
        let path = context.home.add_rules(&rules).map_err(|fault| format!("Not saved. {fault}"))?;
        context.notice =
            Some(format!("Saved, and added to the menu: {}", printable(&path.to_string_lossy())));
        self.kept = self.draft.clone();
        Ok(Next::Stay)
    }
}

impl Screen for Custom {
    fn keymap(&self) -> Keymap {
        let arrows = bind::BROWSE.worded("choose and change", "Up and Down choose; Left and Right change");
        match self.list.selected() {
            Some(Field::Name) => {
                Keymap::new([bind::BROWSE, bind::ERASE, bind::BACK, bind::HELP]).typing(Typed::Everything)
            }
            _ => Keymap::new([arrows, bind::SELECT, bind::BACK, bind::HELP, bind::QUIT]),
        }
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Next {
        match (command, self.list.adjust(command).map(|(&field, step)| (field, step))) {
            (Command::Back, _) => {
                let ask = |loss| Next::Ask(Popup::question("Leave?", loss, Command::MainMenuNow));
                return self.loss(context).map_or(Next::Back, ask);
            }
            (Command::Type(typed), _)
                if !is_control(typed) && self.draft.name.chars().count() < crate::text::MAX_NAME =>
            {
                self.draft.name.push(typed);
            }
            (Command::Erase, _) => drop(self.draft.name.pop()),
            (Command::Accept | Command::Choose(_), Some((field @ (Field::Start | Field::Save), _))) => {
                return self.finish(field, context).unwrap_or_else(|cause| {
                    context.notice = Some(cause);
                    Next::Stay
                });
            }
            (_, Some((field, step))) => {
                self.draft
                    .number(field)
                    .into_iter()
                    .for_each(|(value, range)| *value = page::cycled(*value, step, range));
            }
            _ => return Next::Stay,
        }
        self.recheck(context);
        Next::Stay
    }

    fn advance(&mut self, _: &mut Context, _: Attention) -> Next {
        self.list.refill(self.draft.items(self.is_naming()));
        self.checked = finished(&mut self.checking).or(self.checked.take());
        Next::Stay
    }

    fn loss(&self, _: &Context) -> Option<&'static str> {
        (self.draft != self.kept).then_some("These rules are not saved.")
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, _: &Context) {
        let (width, height) = page::with_preview(area, LIST_WIDTH, self.list.height());
        let (left, right) = split_left(page::frame(canvas, area, "Custom game", width, height), LIST_WIDTH);
        self.list.draw(canvas, centred(left, left.width, self.list.height()));
        match &self.checked {
            Some(Ok(preview)) => {
                preview.iter().for_each(|preview| preview.draw(canvas, split_left(right, 1).1));
                page::hint(
                    canvas,
                    area,
                    if self.is_naming() { "Type a name." } else { "Left and Right change a value." },
                    Role::Muted,
                );
            }
            Some(Err(error)) => {
                page::placeholder(canvas, right, "Cannot be played");
                page::hint(canvas, area, &error.to_string(), Role::Bad);
            }
            None => {}
        }
    }

    fn briefing(&self) -> Briefing {
        about(
            "Custom game",
            &[
                "Set the board, the fleet and the turns. The picture shows one random layout.",
                "Saving puts a rule file in your rules folder. Edit it for shaped ships, marks and levels.",
            ],
        )
    }
}
