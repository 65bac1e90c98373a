//! Weapons. A weapon is only a way to choose cells: each of them then gets an ordinary shot.

use std::iter;

use super::{Answer, Cell, CellSet, Chart, Heading, Refusal, Shape, ShipKind, Size};

/// The most charges that a side can hold.
pub(crate) const MAX_CHARGES: usize = 6;

/// One of a rule set's weapons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WeaponKind(pub(super) u8);

impl WeaponKind {
    /// The kind at this index in [`Rules::weapons`](super::Rules::weapons), which a given rule set may not have.
    pub(crate) fn at(index: u8) -> Self {
        Self(index)
    }

    /// Its index in [`Rules::weapons`](super::Rules::weapons).
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// The definition of one [`WeaponKind`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Weapon {
    pub kind: WeaponKind,
    pub name: String,
    /// The kind of ship that carries it. The weapon is lost with the last ship of that kind.
    pub carrier: Option<ShipKind>,
    /// The charges that it uses up.
    pub cost: usize,
    pub pattern: Pattern,
}

/// The cells that a weapon fires at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Pattern {
    /// These cells about the aimed one, in reading order.
    Shape(Shape),
    /// A row or a column from its edge, until a ship is hit or land is met.
    Run,
}

/// What one side has to fire weapons with. Both sides may know it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Loadout {
    pub charges: usize,
    /// The weapons that have not been lost, whether or not the charges pay for them.
    pub weapons: Vec<WeaponKind>,
}

/// An order to fire a weapon: which one, where, and which way. [`Rules::parse_order`](super::Rules::parse_order)
/// reads one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    pub(crate) weapon: WeaponKind,
    /// The aimed cell. For a run it is the first cell of the row or the column, whichever way that is run.
    pub(crate) cell: Cell,
    pub(crate) heading: Heading,
}

impl Weapon {
    /// The headings that it needs to reach every set of cells that it can. There is one if turning changes nothing.
    pub(crate) fn headings(&self) -> &'static [Heading] {
        match &self.pattern {
            Pattern::Shape(shape) => shape.headings(),
            Pattern::Run => &Heading::ALL,
        }
    }

    /// The order that aims it at `cell`. A run takes the row or the column that holds the cell.
    pub(crate) fn aimed_at(&self, cell: Cell, heading: Heading) -> Order {
        let cell = match self.pattern {
            Pattern::Shape(_) => cell,
            Pattern::Run if heading.is_along_row() => Cell::at(cell.row(), 0),
            Pattern::Run => Cell::at(0, cell.column()),
        };
        Order { weapon: self.kind, cell, heading }
    }

    /// Every order that may be fired at `chart`, each with its [targets](Order::targets).
    pub(crate) fn orders(&self, chart: &Chart) -> impl Iterator<Item = (Order, Vec<Cell>)> {
        let aims = self.headings().iter().flat_map(move |&heading| {
            let aims = chart.size().cells().map(move |cell| (cell, self.aimed_at(cell, heading)));
            // Every cell of a line gives the same run, which is wanted once.
            aims.filter(|(cell, order)| order.cell == *cell).map(|(_, order)| order)
        });
        aims.filter_map(|order| Some((order, order.targets(chart).ok()?)))
    }

    /// The refusal to fire this weapon. `reason` is worded to follow its name.
    pub(super) fn refusal(&self, reason: impl Into<String>) -> Refusal {
        Refusal::CannotLaunch(self.name.clone(), reason.into())
    }
}

impl Order {
    /// The cells of the board that it covers, played or not, in the order of firing. A run ends before land.
    pub(crate) fn path(self, chart: &Chart) -> Vec<Cell> {
        match &chart.rules().weapon(self.weapon).pattern {
            Pattern::Shape(shape) => shape.laid(self.cell, self.heading, chart.size()).iter().collect(),
            Pattern::Run => self.run(chart.size(), chart.rules().land()),
        }
    }

    fn run(self, size: Size, land: CellSet) -> Vec<Cell> {
        let start = match self.heading {
            Heading::Right | Heading::Down => self.cell,
            Heading::Left => Cell::at(self.cell.row(), size.columns() - 1),
            Heading::Up => Cell::at(size.rows() - 1, self.cell.column()),
        };
        let (down, right) = self.heading.step();
        let line = iter::successors(Some(start), |cell| cell.offset(down, right));
        line.take_while(|&cell| size.contains(cell) && !land.contains(cell)).collect()
    }

    /// The cells that it fires at if nothing stops it early, in order. It is refused if a shape does not lie wholly
    /// on the board, or if there is nothing to fire at.
    pub(crate) fn targets(self, chart: &Chart) -> Result<Vec<Cell>, Refusal> {
        let weapon = chart.rules().weapon(self.weapon);
        let mut cells = self.path(chart);
        if matches!(&weapon.pattern, Pattern::Shape(shape) if cells.len() < shape.len()) {
            return Err(weapon.refusal("would reach past the edge of the board"));
        }
        if cells.is_empty() {
            return Err(weapon.refusal("cannot enter from that edge, which is land"));
        }
        let open = chart.targets();
        cells.retain(|&cell| open.contains(cell));
        if cells.is_empty() {
            return Err(weapon.refusal("has nothing to fire at there"));
        }
        Ok(cells)
    }

    /// Works out the shots that it makes at `chart`, and changes nothing. `answer` is asked about each cell in turn,
    /// and is given the chart as it would be by then.
    pub(crate) fn shots(
        self,
        chart: &Chart,
        mut answer: impl FnMut(Cell, &Chart) -> Result<Answer, Refusal>,
    ) -> Result<Vec<(Cell, Answer)>, Refusal> {
        let stops_at_hit = chart.rules().weapon(self.weapon).pattern == Pattern::Run;
        let mut chart = chart.clone();
        let mut shots = Vec::new();
        for cell in self.targets(&chart)? {
            // Where ships may not touch, a sinking can rule out the cells that were still to come.
            if !chart.targets().contains(cell) {
                continue;
            }
            let answer = answer(cell, &chart)?;
            chart.record(cell, answer)?;
            shots.push((cell, answer));
            if chart.is_fleet_sunk() || (stops_at_hit && answer.is_hit()) {
                break;
            }
        }
        Ok(shots)
    }
}
