//! The fleet list: each ship by name and in its shape, with what the viewer knows of its state.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{StatefulWidget, Widget};

use super::text::{cells, width};
use crate::engine::{BoardView, Rules, ShipKind, Tile};
use crate::text::padded;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::Command;
use crate::tui::theme::{Look, Role};

const GAP: u16 = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Condition {
    /// With whether each of its cells is known to be hit, in reading order.
    Afloat(Vec<bool>),
    Sunk,
    Placed,
    InHand,
    Unplaced,
}

impl Condition {
    fn word(&self) -> Span<'static> {
        match self {
            Self::Afloat(_) | Self::Unplaced => Span::default(),
            Self::Sunk => Span::styled("sunk", Role::Bad.bold()),
            Self::Placed => Span::styled("placed", Role::Muted),
            Self::InHand => Span::styled("◄ now", Role::Highlight.bold()),
        }
    }

    /// The character and the colour of the ship's cell at `index`.
    fn pip(&self, index: usize) -> (&'static str, Role) {
        match self {
            Self::Afloat(hits) if hits.get(index) == Some(&true) => ("X", Role::Hit),
            Self::Afloat(_) | Self::Placed => ("■", Role::Hull),
            Self::Sunk => ("x", Role::Bad),
            Self::InHand => ("■", Role::Good),
            Self::Unplaced => ("■", Role::Muted),
        }
    }

    fn name_role(&self) -> Role {
        match self {
            Self::Afloat(_) | Self::Placed => Role::Text,
            Self::InHand => Role::Highlight,
            Self::Sunk | Self::Unplaced => Role::Muted,
        }
    }
}

/// The forms of the list, from the roomiest. It takes the first that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    /// A row for each ship, with its cells spaced so that they look square.
    Spaced,
    /// A row for each ship.
    Tight,
    /// A row for all the ships of a kind.
    Stacked,
    /// The same, in columns.
    ByKind,
    /// The same, with a shape at half its height.
    Squat,
    /// Shapes alone.
    Nameless,
}

pub(in crate::tui) struct FleetList<'a> {
    rules: &'a Rules,
    ships: Vec<(ShipKind, Condition)>,
    look: &'a Look,
}

/// One ship, or all those of one kind, as lines of text.
struct Entry {
    kind: ShipKind,
    lines: Vec<Line<'static>>,
}

impl<'a> FleetList<'a> {
    /// Damage short of a sinking shows only if the view holds the ships.
    pub(in crate::tui) fn in_battle(view: BoardView<'a>, look: &'a Look) -> Self {
        let rules = view.chart().rules();
        let mut known = view.hulls();
        let ship = |kind: ShipKind| {
            let hull = known.iter().position(|(other, _)| *other == kind).map(|index| known.remove(index).1);
            let tiles: Vec<Tile> = hull.unwrap_or_default().iter().map(|cell| view.tile(cell)).collect();
            if tiles.contains(&Tile::Sunk) {
                (kind, Condition::Sunk)
            } else {
                (kind, Condition::Afloat(tiles.iter().map(|&tile| tile == Tile::Hit).collect()))
            }
        };
        Self { rules, ships: rules.fleet().map(ship).collect(), look }
    }

    /// The fleet while it is being placed. A click on a ship takes it in hand.
    pub(in crate::tui) fn in_dock(
        view: BoardView<'a>,
        mut in_hand: Option<ShipKind>,
        look: &'a Look,
    ) -> Self {
        let rules = view.chart().rules();
        let mut placed = view.hulls();
        let ship = |kind: ShipKind| {
            if let Some(index) = placed.iter().position(|(other, _)| *other == kind) {
                placed.remove(index);
                (kind, Condition::Placed)
            } else if in_hand.take_if(|held| *held == kind).is_some() {
                (kind, Condition::InHand)
            } else {
                (kind, Condition::Unplaced)
            }
        };
        Self { rules, ships: rules.fleet().map(ship).collect(), look }
    }

    /// The rows that it takes in `room`.
    pub(in crate::tui) fn height(&self, room: Size) -> u16 {
        bottom(&self.arrange(room)).clamp(room.height.min(1), room.height)
    }

    /// Each entry with its place, in the roomiest form that fits. Empty if none does.
    fn arrange(&self, room: Size) -> Vec<(Rect, Entry)> {
        let forms = [Form::Spaced, Form::Tight, Form::Stacked, Form::ByKind, Form::Squat, Form::Nameless];
        let is_drawable = |form: &Form| match form {
            Form::Spaced | Form::Tight => self.ships.len() <= room.height.into(),
            Form::Squat => !self.look.ascii,
            Form::Stacked | Form::ByKind | Form::Nameless => true,
        };
        let fits = |placed: &Vec<(Rect, Entry)>| {
            bottom(placed) <= room.height && placed.iter().all(|(place, _)| place.right() <= room.width)
        };
        let placed = |form: Form| match form {
            Form::Spaced | Form::Tight => flow(self.rows(form), 0, 0),
            Form::Stacked => flow(self.kinds(form), 0, 0),
            Form::ByKind | Form::Squat => flow(self.kinds(form), room.width, room.width / 2),
            Form::Nameless => flow(self.kinds(form), room.width, 0),
        };
        forms.into_iter().filter(is_drawable).map(placed).find(fits).unwrap_or_default()
    }

    fn name_width(&self) -> usize {
        self.rules.ship_types().iter().map(|ship| width(&ship.name).into()).max().unwrap_or(0)
    }

    fn rows(&self, form: Form) -> Vec<Entry> {
        let shapes: Vec<_> =
            self.ships.iter().map(|(kind, condition)| self.shape(*kind, condition, form)).collect();
        let shape_width = shapes.iter().flatten().map(Line::width).max().unwrap_or(0);
        let name_width = self.name_width();
        let entry = |((kind, condition), shape): (&(ShipKind, Condition), Vec<Line<'static>>)| {
            let name = padded(&self.rules.ship(*kind).name, name_width + 2);
            let mut lines = beside(vec![Span::styled(name, condition.name_role()).into()], shape, 0);
            // Room is kept for the word, so that the form does not change when a ship sinks.
            let gap = (name_width + 2 + shape_width + 1).saturating_sub(lines[0].width());
            let word = condition.word();
            lines[0].extend([Span::raw(" ".repeat(gap)), Span::styled(padded(&word.content, 6), word.style)]);
            Entry { kind: *kind, lines }
        };
        self.ships.iter().zip(shapes).map(entry).collect()
    }

    fn kinds(&self, form: Form) -> Vec<Entry> {
        let entry = |same: &[(ShipKind, Condition)]| {
            let kind = same[0].0;
            let role = same.iter().map(|(_, condition)| condition.name_role()).min().unwrap_or(Role::Text);
            let column = if form == Form::Stacked { self.name_width() + 1 } else { 0 };
            let name = Span::styled(padded(&self.rules.ship(kind).name, column), role);
            let mut parts: Vec<_> =
                same.iter().map(|(_, condition)| self.shape(kind, condition, form)).collect();
            if form != Form::Nameless {
                if let [(_, Condition::Sunk)] = same {
                    parts = vec![vec![Condition::Sunk.word().into()]];
                }
                parts.insert(0, vec![name.into()]);
            }
            Entry {
                kind,
                lines: parts.into_iter().reduce(|left, right| beside(left, right, 1)).unwrap_or_default(),
            }
        };
        self.ships.chunk_by(|a, b| a.0 == b.0).map(entry).collect()
    }

    fn shape(&self, kind: ShipKind, condition: &Condition, form: Form) -> Vec<Line<'static>> {
        let drawing = self.rules.ship(kind).shape.drawing();
        if drawing.len() > 1 && matches!(form, Form::Squat | Form::Nameless) && !self.look.ascii {
            return squat(&drawing, condition.pip(usize::MAX).1);
        }
        let mut index = 0;
        let mut line = |row: &String| {
            let mut line = Line::default();
            for (column, drawn) in row.chars().enumerate() {
                let (pip, role) = if drawn == '#' { condition.pip(index) } else { (" ", Role::Text) };
                index += usize::from(drawn == '#');
                if form == Form::Spaced && column > 0 {
                    line.push_span(" ");
                }
                line.push_span(Span::styled(pip, role));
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
fn squat(drawing: &[String], role: Role) -> Vec<Line<'static>> {
    let line = |pair: &[String]| {
        let is_hull =
            |row: usize, column: usize| pair.get(row).is_some_and(|row| row.as_bytes()[column] == b'#');
        let block = |column: usize| match (is_hull(0, column), is_hull(1, column)) {
            (true, true) => '█',
            (true, false) => '▀',
            (false, true) => '▄',
            (false, false) => ' ',
        };
        Line::from(Span::styled((0..pair[0].len()).map(block).collect::<String>(), role))
    };
    drawing.chunks(2).map(line).collect()
}

/// The lines of `right`, `gap` columns past the widest of `left`.
fn beside(mut left: Vec<Line<'static>>, right: Vec<Line<'static>>, gap: usize) -> Vec<Line<'static>> {
    let start = left.iter().map(Line::width).max().unwrap_or(0) + gap;
    left.resize(left.len().max(right.len()), Line::default());
    for (line, added) in left.iter_mut().zip(right) {
        line.push_span(" ".repeat(start - line.width()));
        line.extend(added.spans);
    }
    left
}

/// Sets entries side by side while they fit `columns`, the second of a row no further left than `tab`.
fn flow(entries: Vec<Entry>, columns: u16, tab: u16) -> Vec<(Rect, Entry)> {
    let mut placed: Vec<(Rect, Entry)> = Vec::new();
    for entry in entries {
        let (width, height) =
            (cells(entry.lines.iter().map(Line::width).max().unwrap_or(0)), cells(entry.lines.len()));
        let (x, y) = match placed.last() {
            Some((last, _)) if last.right() + GAP + width <= columns => {
                ((last.right() + GAP).max(tab.min(columns - width)), last.y)
            }
            _ => (0, bottom(&placed)),
        };
        placed.push((Rect::new(x, y, width, height), entry));
    }
    placed
}

fn bottom(placed: &[(Rect, Entry)]) -> u16 {
    placed.iter().map(|(place, _)| place.bottom()).max().unwrap_or(0)
}

impl StatefulWidget for &FleetList<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let placed = self.arrange(area.as_size());
        let is_dock = self
            .ships
            .iter()
            .all(|(_, condition)| !matches!(condition, Condition::Afloat(_) | Condition::Sunk));
        if placed.is_empty() && !is_dock {
            let afloat = self.ships.iter().filter(|(_, condition)| *condition != Condition::Sunk).count();
            Line::styled(format!("{afloat} of {} afloat", self.ships.len()), Role::Text).render(area, buf);
        }
        for (place, entry) in placed {
            let place = Rect { x: area.x + place.x, y: area.y + place.y, ..place };
            for (row, line) in place.rows().zip(&entry.lines) {
                line.render(row, buf);
            }
            if is_dock {
                hotspots.on_click(place, Command::TakeShip(entry.kind));
            }
        }
    }
}
