//! The fleet list: each ship by name and in its shape, with what the viewer knows of its state.

mod condition;
mod entry;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{StatefulWidget, Widget};

use self::condition::{Condition, LONGEST_WORD};
use self::entry::{FleetEntry, GAP, bottom, flow};
use super::grid::{ship_colour, shown_mark};
use super::text::{cells, shortened, width};
use crate::engine::{BoardView, Rules, ShipKind, Tile};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::Command;
use crate::tui::theme::{Role, Shade, Theme};

/// The forms of the list, from the roomiest. It takes the first that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ListForm {
    /// A row for each ship, with its cells spaced so that they look square.
    Spaced,
    /// A row for each ship.
    Tight,
    /// A row for all the ships of a kind, with their cells spaced.
    SpacedStack,
    /// A row for all the ships of a kind.
    Stacked,
    /// The kinds in two even columns, with their cells spaced.
    SpacedByKind,
    /// The kinds in columns.
    ByKind,
    /// The kinds in columns, with each shape at half its height.
    HalfHeight,
    /// Shapes alone.
    Nameless,
}

impl ListForm {
    fn is_spaced(self) -> bool {
        matches!(self, Self::Spaced | Self::SpacedStack | Self::SpacedByKind)
    }
}

/// A list of a fleet's ships. Its form depends on the room alone, and never on what has happened to them.
pub(in crate::tui) struct FleetList<'a> {
    rules: &'a Rules,
    ships: Vec<(ShipKind, Condition)>,
    /// The line that is shown if no form of the list fits.
    summary: String,
    theme: &'a Theme,
}

/// A count of the fleet: `3 of 5 afloat`, or `7 of 17 hit` for a viewer who is not told of sinkings.
pub(in crate::tui) fn fleet_tally(view: BoardView<'_>) -> String {
    let chart = view.chart();
    let rules = view.chart().rules();
    match view.ships_afloat() {
        Some(afloat) => format!("{afloat} of {} afloat", rules.ship_count()),
        None => format!("{} of {} hit", chart.hits().len(), rules.fleet_area()),
    }
}

impl<'a> FleetList<'a> {
    /// The fleet during play. Damage short of a sinking shows only if the view holds the ships.
    pub(in crate::tui) fn in_battle(view: BoardView<'a>, theme: &'a Theme) -> Self {
        let rules = view.chart().rules();
        let summary = fleet_tally(view);
        let mut known = view.hulls();
        let ship = |kind: ShipKind| {
            let hull = known.iter().position(|(other, _)| *other == kind).map(|index| known.remove(index).1);
            let drawn = rules.ship(kind).shape.in_drawn_order(&hull.unwrap_or_default());
            let tiles: Vec<Tile> = drawn.into_iter().map(|cell| view.tile(cell)).collect();
            if view.ships_afloat().is_none() {
                (kind, Condition::Unknown)
            } else if tiles.contains(&Tile::Sunk) || view.chart().is_fleet_sunk() {
                (kind, Condition::Sunk)
            } else {
                (kind, Condition::Afloat(tiles.iter().map(|&tile| tile == Tile::Hit).collect()))
            }
        };
        Self { rules, ships: rules.fleet().map(ship).collect(), summary, theme }
    }

    /// The fleet while it is being placed. A click on a ship takes it in hand.
    pub(in crate::tui) fn while_placing(
        view: BoardView<'a>,
        mut in_hand: Option<ShipKind>,
        theme: &'a Theme,
    ) -> Self {
        let rules = view.chart().rules();
        let mut placed = view.hulls();
        let summary = format!("{} to place", rules.ship_count() - placed.len());
        let ship = |kind: ShipKind| {
            if let Some(index) = placed.iter().position(|(other, _)| *other == kind) {
                placed.remove(index);
                (kind, Condition::Placed)
            } else if in_hand.take_if(|other| *other == kind).is_some() {
                (kind, Condition::InHand)
            } else {
                (kind, Condition::Unplaced)
            }
        };
        Self { rules, ships: rules.fleet().map(ship).collect(), summary, theme }
    }

    /// The rows that it takes in `room`.
    pub(in crate::tui) fn height(&self, room: Size) -> u16 {
        bottom(&self.arrange(room)).clamp(room.height.min(1), room.height)
    }

    /// Each entry with its place, in the roomiest form that fits. Empty if none does.
    fn arrange(&self, room: Size) -> Vec<(Rect, FleetEntry)> {
        let named = [
            ListForm::Spaced,
            ListForm::Tight,
            ListForm::SpacedStack,
            ListForm::Stacked,
            ListForm::SpacedByKind,
            ListForm::ByKind,
            ListForm::HalfHeight,
        ];
        // Every form is tried with whole names before any name is shortened.
        let whole_names = named.map(|form| (form, u16::MAX));
        let short_names = named.map(|form| (form, room.width / 3));
        let is_drawable = |&(form, name_room): &(ListForm, u16)| match form {
            ListForm::SpacedByKind => self
                .entries_by_kind(form, name_room)
                .iter()
                .all(|kind| kind.size.width + GAP <= room.width / 2),
            ListForm::Spaced | ListForm::Tight => self.ships.len() <= room.height.into(),
            ListForm::HalfHeight => !self.theme.ascii,
            ListForm::SpacedStack | ListForm::Stacked | ListForm::ByKind | ListForm::Nameless => true,
        };
        let fits = |placed: &Vec<(Rect, FleetEntry)>| {
            bottom(placed) <= room.height && placed.iter().all(|(place, _)| place.right() <= room.width)
        };
        let lay_out = |(form, name_room): (ListForm, u16)| match form {
            ListForm::Spaced | ListForm::Tight => flow(self.entries_by_ship(form, name_room), 0, 0),
            ListForm::SpacedStack | ListForm::Stacked => flow(self.entries_by_kind(form, name_room), 0, 0),
            ListForm::SpacedByKind | ListForm::ByKind | ListForm::HalfHeight => {
                flow(self.entries_by_kind(form, name_room), room.width, room.width / 2)
            }
            ListForm::Nameless => flow(self.nameless_entries(), room.width, 0),
        };
        let forms = whole_names.into_iter().chain(short_names).chain([(ListForm::Nameless, 0)]);
        forms.filter(is_drawable).map(lay_out).find(fits).unwrap_or_default()
    }

    fn name(&self, kind: ShipKind, room: u16) -> String {
        shortened(&self.rules.ship(kind).name, room).into_owned()
    }

    /// The width of the longest name, up to `room`.
    fn name_width(&self, room: u16) -> usize {
        self.rules.ship_types().iter().map(|ship| width(&ship.name).min(room).into()).max().unwrap_or(0)
    }

    /// An entry for each ship, with only its shape.
    fn nameless_entries(&self) -> Vec<FleetEntry> {
        let entry = |(kind, condition): &(ShipKind, Condition)| {
            let mut entry = FleetEntry::new(*kind, Span::default());
            entry.add(0, self.shape(*kind, condition, ListForm::Nameless));
            entry
        };
        self.ships.iter().map(entry).collect()
    }

    /// An entry for each ship, with its name, shape and condition in aligned columns.
    fn entries_by_ship(&self, form: ListForm, name_room: u16) -> Vec<FleetEntry> {
        let shapes: Vec<_> =
            self.ships.iter().map(|(kind, condition)| self.shape(*kind, condition, form)).collect();
        let shape_width = shapes.iter().flatten().map(Line::width).max().unwrap_or(0);
        let name_width = self.name_width(name_room);
        let entry = |((kind, condition), shape): (&(ShipKind, Condition), Vec<Line<'static>>)| {
            let name = Span::styled(self.name(*kind, name_room), condition.name_role());
            let mut entry = FleetEntry::new(*kind, name);
            entry.add(name_width + 1, shape);
            entry.add(name_width + 1 + shape_width + 1, vec![condition.word().into()]);
            // Room is kept for the word, so that the form does not change when a ship sinks.
            entry.size.width = cells(name_width + 1 + shape_width + 1) + LONGEST_WORD;
            entry
        };
        self.ships.iter().zip(shapes).map(entry).collect()
    }

    /// An entry for each kind, with its name and the shape of each of its ships.
    fn entries_by_kind(&self, form: ListForm, name_room: u16) -> Vec<FleetEntry> {
        let entry = |same: &[(ShipKind, Condition)]| {
            let kind = same[0].0;
            let role = same.iter().map(|(_, condition)| condition.name_role()).min().unwrap_or(Role::Text);
            let name = self.name(kind, name_room);
            let mut entry = FleetEntry::new(kind, Span::styled(name, role));
            let is_stacked = matches!(form, ListForm::SpacedStack | ListForm::Stacked);
            let name_width = if is_stacked { self.name_width(name_room) } else { entry.size.width.into() };
            let gap = if form.is_spaced() { 3 } else { 1 };
            let mut column = name_width + 1;
            for (_, condition) in same {
                entry.add(column, self.shape(kind, condition, form));
                column = usize::from(entry.size.width) + gap;
            }
            entry
        };
        self.ships.chunk_by(|a, b| a.0 == b.0).map(entry).collect()
    }

    /// The lines that draw one ship's cells.
    fn shape(&self, kind: ShipKind, condition: &Condition, form: ListForm) -> Vec<Line<'static>> {
        let drawing = self.rules.ship(kind).shape.drawing();
        let hit = shown_mark(self.rules.marks().hit, Tile::Hit, self.theme.ascii);
        let colour =
            ship_colour(self.rules, kind).filter(|_| self.theme.shows_art()).unwrap_or(Role::Hull.into());
        // Large squares with no gap between them would run into a bar.
        let square = if form.is_spaced() { '■' } else { '▪' };
        if drawing.len() > 1 && matches!(form, ListForm::HalfHeight | ListForm::Nameless) && !self.theme.ascii
        {
            // Half blocks cannot show single hits, so this asks for a cell that is never hit.
            let (_, shade) = condition.pip(usize::MAX, square, hit, colour);
            return in_half_blocks(&drawing, shade);
        }
        let mut index = 0;
        let mut line = |row: &String| {
            let mut line = Line::default();
            for (column, drawn) in row.chars().enumerate() {
                let (pip, shade) =
                    if drawn == '#' { condition.pip(index, square, hit, colour) } else { (' ', colour) };
                index += usize::from(drawn == '#');
                let gap = if form.is_spaced() && column > 0 { " " } else { "" };
                line.push_span(Span::styled(format!("{gap}{pip}"), shade));
            }
            line
        };
        drawing.iter().map(&mut line).collect()
    }
}

/// The rows that the roomiest form of the list takes.
pub(in crate::tui) fn list_rows(rules: &Rules) -> u16 {
    cells(rules.ship_types().iter().map(|ship| ship.count * ship.shape.drawing().len()).sum())
}

/// A drawing in half blocks, two of its rows to a line.
fn in_half_blocks(drawing: &[String], shade: Shade) -> Vec<Line<'static>> {
    let line = |pair: &[String]| {
        let is_hull =
            |row: usize, column: usize| pair.get(row).is_some_and(|row| row.as_bytes()[column] == b'#');
        let block = |column: usize| match (is_hull(0, column), is_hull(1, column)) {
            (true, true) => '█',
            (true, false) => '▀',
            (false, true) => '▄',
            (false, false) => ' ',
        };
        Line::from(Span::styled((0..pair[0].len()).map(block).collect::<String>(), shade))
    };
    drawing.chunks(2).map(line).collect()
}

impl StatefulWidget for &FleetList<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let placed = self.arrange(area.as_size());
        let is_placing = self.ships.iter().all(|(_, condition)| {
            matches!(condition, Condition::Placed | Condition::InHand | Condition::Unplaced)
        });
        if placed.is_empty() {
            Line::from(self.summary.as_str()).render(area, buf);
        }
        for (place, entry) in placed {
            let place = Rect { x: area.x + place.x, y: area.y + place.y, ..place };
            for (at, line) in &entry.lines {
                buf.set_line(place.x + at.x, place.y + at.y, line, place.width - at.x);
            }
            if is_placing {
                hotspots.on_click(place, Command::TakeShip(entry.kind));
            }
        }
    }
}
