//! The fleet editor: picking ships up, steering and turning them, and putting them down in any order.

use crate::engine::{Cell, CellSet, Draft, Heading, PlacementRule, Refusal, Shape, ShipKind};
use crate::tui::keys::Command;
use crate::tui::screens::cycle::stepped;
use crate::tui::terminal::Direction;
use crate::tui::widgets::grid::Ghost;

#[derive(Clone)]
pub(super) struct Editor {
    draft: Draft,
    /// The draft before each change, the latest last.
    history: Vec<Draft>,
    /// Empty only when every ship is on the board.
    hand: Option<Hand>,
    /// `None` while a whole fleet only waits to be accepted.
    cursor: Option<Cell>,
    /// Where the mouse picked up the ship in hand, until the button is let go.
    pressed: Option<Cell>,
}

#[derive(Clone)]
struct Hand {
    kind: ShipKind,
    heading: Heading,
    /// Rows down and columns right from the ship's starting cell to the cursor.
    grip: (isize, isize),
    /// The draft that it was picked up from. `None` for a ship that has not been on the board.
    origin: Option<Draft>,
}

impl Editor {
    pub(super) fn new(draft: Draft) -> Self {
        let mut editor = Self { draft, history: Vec::new(), hand: None, cursor: None, pressed: None };
        editor.take_next(Heading::Right);
        editor
    }

    /// Carries out a command. Those that are not for the editor are ignored.
    pub(super) fn run(&mut self, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Move(direction) => self.step(direction),
            Command::Point(cell) => self.hover(cell),
            Command::Rotate => self.rotate(),
            Command::RightClickCell(cell) => {
                if !self.is_moving() && self.draft().ship_at(cell).is_some() {
                    self.point(cell);
                }
                self.rotate();
            }
            Command::Back => self.cancel(),
            Command::NextShip => self.next_ship(),
            Command::TakeShip(kind) => self.take(kind),
            Command::Accept if self.within_reach().is_some() => self.pick_up(),
            Command::Accept => return self.put_down(),
            Command::ClickCell(cell) if !self.is_moving() && self.draft().ship_at(cell).is_some() => {
                self.point(cell);
                self.grab();
            }
            Command::ClickCell(cell) => {
                self.hover(cell);
                return self.put_down();
            }
            Command::ReleaseCell(cell) if self.is_dropped_at(cell) => {
                self.point(cell);
                return self.put_down();
            }
            Command::Scatter => return self.scatter(),
            Command::Undo => return self.undo(),
            _ => {}
        }
        Ok(())
    }

    /// Starts the ship in hand at a typed cell. With none in hand, it picks up the one there.
    pub(super) fn place_at(&mut self, cell: Cell) -> Result<(), Refusal> {
        self.point(cell);
        match &mut self.hand {
            Some(hand) => {
                hand.grip = (0, 0);
                self.put_down()
            }
            None => {
                self.pick_up();
                Ok(())
            }
        }
    }

    /// What is on the board.
    pub(super) fn draft(&self) -> &Draft {
        &self.draft
    }

    /// What is worth saving: a ship that is only being moved still counts where it was.
    pub(super) fn settled(&self) -> &Draft {
        self.hand.as_ref().and_then(|hand| hand.origin.as_ref()).unwrap_or(&self.draft)
    }

    pub(super) fn has_ships_out_of_order(&self) -> bool {
        self.settled().leading_ships().len() < self.settled().placed()
    }

    pub(super) fn cursor(&self) -> Option<Cell> {
        self.cursor
    }

    pub(super) fn in_hand(&self) -> Option<ShipKind> {
        self.hand.as_ref().map(|hand| hand.kind)
    }

    /// Whether a ship has been picked up off the board.
    pub(super) fn is_moving(&self) -> bool {
        self.hand.as_ref().is_some_and(|hand| hand.origin.is_some())
    }

    /// Whether the fleet is whole, and the player is not looking it over.
    pub(super) fn is_at_rest(&self) -> bool {
        self.cursor.is_none()
    }

    pub(super) fn can_rotate(&self) -> bool {
        let can_turn = |kind| self.shape(kind).headings().len() > 1;
        self.draft.rules().placing() == PlacementRule::CellAndDirection
            && self.within_reach().or(self.in_hand()).is_some_and(can_turn)
    }

    /// The ship that Enter would pick up.
    pub(super) fn within_reach(&self) -> Option<ShipKind> {
        self.draft.ship_at(self.cursor?).filter(|_| !self.is_moving())
    }

    pub(super) fn point(&mut self, cell: Cell) {
        self.cursor = Some(cell);
    }

    /// A mouse that drifts does not start looking a whole fleet over.
    fn hover(&mut self, cell: Cell) {
        self.cursor = self.cursor.map(|_| cell);
    }

    fn step(&mut self, direction: Direction) {
        self.cursor =
            Some(self.cursor.map_or(Cell::default(), |cell| stepped(cell, direction, self.draft.size())));
    }

    /// Turns the ship in hand, or picks up and turns the one under the cursor.
    fn rotate(&mut self) {
        if self.can_rotate() && self.within_reach().is_some() {
            self.pick_up();
            self.cursor = self.start();
        }
        let Some(kind) = self.in_hand().filter(|_| self.can_rotate()) else { return };
        let headings = self.shape(kind).headings();
        if let Some(hand) = &mut self.hand {
            hand.heading = headings[(hand.heading as usize + 1) % headings.len()];
            hand.grip = (0, 0);
        }
        self.slide_onto_board();
    }

    /// Moves the ship in hand the shortest way that leaves none of it off the board.
    fn slide_onto_board(&mut self) {
        let (Some(hand), Some(from)) = (&self.hand, self.start()) else { return };
        let starts = self.shape(hand.kind).starts(hand.heading, &CellSet::full(self.draft.size()));
        self.cursor = starts.iter().min_by_key(|&start| distance(start, from)).or(self.cursor);
    }

    /// Takes up the ship under the cursor, where it lies. One that has not been placed goes back to wait.
    fn pick_up(&mut self) {
        let (Some(cursor), origin) = (self.cursor, self.draft.clone()) else { return };
        let Some((kind, cells)) = self.draft.lift(cursor) else { return };
        let (start, heading) = self.shape(kind).pose(&cells).unwrap_or((cursor, Heading::Right));
        let grip = (
            cursor.row() as isize - start.row() as isize,
            cursor.column() as isize - start.column() as isize,
        );
        self.hand = Some(Hand { kind, heading, grip, origin: Some(origin) });
    }

    /// As [`Self::pick_up`], for a press of the mouse that may turn into a drag.
    fn grab(&mut self) {
        self.pick_up();
        self.pressed = self.cursor;
    }

    /// Whether letting go of the mouse at `cell` ends a drag. Where it was pressed, the ship stays in hand.
    fn is_dropped_at(&mut self, cell: Cell) -> bool {
        self.pressed.take().is_some_and(|pressed| pressed != cell) && self.is_moving()
    }

    fn put_down(&mut self) -> Result<(), Refusal> {
        let (Some(&Hand { kind, heading, .. }), Some(start)) = (self.hand.as_ref(), self.start()) else {
            return Ok(());
        };
        self.change(|draft| match draft.rules().placing() {
            PlacementRule::StartCell => draft.place_from(kind, start),
            PlacementRule::CellAndDirection => draft.place(kind, start, heading),
        })
    }

    /// Puts a ship that is being moved back where it was, or stops looking a whole fleet over.
    fn cancel(&mut self) {
        self.draft = self.settled().clone();
        self.take_next(Heading::Right);
    }

    /// Scatters the ships that are left, or a whole fleet afresh.
    fn scatter(&mut self) -> Result<(), Refusal> {
        self.change(|draft| {
            if draft.unplaced().is_empty() {
                draft.replace(&[])?;
            }
            draft.scatter()
        })
    }

    pub(super) fn reuse(&mut self, fleet: &[CellSet]) -> Result<(), Refusal> {
        self.change(|draft| draft.replace(fleet))
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        if self.is_moving() {
            self.cancel();
            return Ok(());
        }
        match self.history.pop() {
            Some(earlier) => self.draft.revert_to(&earlier),
            // A resumed game has ships but no history.
            None => {
                let last = self.draft.leading_ships().pop().and_then(|ship| ship.first());
                last.and_then(|cell| self.draft.lift(cell)).ok_or(Refusal::NothingToUndo)?;
            }
        }
        self.take_next(Heading::Right);
        Ok(())
    }

    /// Swaps the ship in hand for the next kind that waits. With none waiting, goes to the next on the board.
    fn next_ship(&mut self) {
        let (held, cursor) = (self.in_hand(), self.cursor);
        self.cancel();
        let waiting = self.draft.unplaced();
        if let Some(&kind) = waiting.iter().find(|&&kind| Some(kind) > held).or(waiting.first()) {
            return self.offer(kind, Heading::Right);
        }
        let ships = self.draft.leading_ships();
        let pointed = ships.iter().position(|ship| cursor.is_some_and(|cell| ship.contains(cell)));
        self.cursor = ships[pointed.map_or(0, |index| (index + 1) % ships.len())].first();
    }

    /// Takes a ship of this kind in hand: one that waits, or else one off the board.
    fn take(&mut self, kind: ShipKind) {
        self.cancel();
        if self.draft.unplaced().contains(&kind) {
            return self.offer(kind, Heading::Right);
        }
        self.cursor = self.draft.size().cells().find(|&cell| self.draft.ship_at(cell) == Some(kind));
        self.pick_up();
    }

    /// The ship in hand as it would lie, and why it cannot.
    pub(super) fn ghosts(&self) -> (Vec<Ghost>, Option<Refusal>) {
        let (Some(hand), Some(start), None) = (&self.hand, self.start(), self.within_reach()) else {
            return (Vec::new(), None);
        };
        let shape = self.shape(hand.kind);
        let blocked = |&heading: &Heading| Ghost {
            cells: shape.laid(start, heading, self.draft.size()),
            mark: '!',
            fits: false,
        };
        match self.draft.rules().placing() {
            PlacementRule::CellAndDirection => match self.draft.placement(hand.kind, start, hand.heading) {
                Ok(cells) => (vec![Ghost { cells, mark: '+', fits: true }], None),
                Err(refusal) => (vec![blocked(&hand.heading)], Some(refusal)),
            },
            PlacementRule::StartCell => match self.draft.placements_from(hand.kind, start) {
                Ok(fits) => {
                    let arrow = |(heading, cells)| Ghost {
                        cells,
                        mark: ['>', 'v', '<', '^'][heading as usize],
                        fits: true,
                    };
                    (fits.into_iter().map(arrow).collect(), None)
                }
                Err(refusal) => (shape.headings().iter().map(blocked).collect(), Some(refusal)),
            },
        }
    }

    /// The starting cell of the ship in hand.
    pub(super) fn start(&self) -> Option<Cell> {
        let (cursor, (down, right), size) = (self.cursor?, self.hand.as_ref()?.grip, self.draft.size());
        let back = |at: usize, by: isize, cells: usize| at.saturating_add_signed(-by).min(cells - 1);
        Some(Cell::at(back(cursor.row(), down, size.rows()), back(cursor.column(), right, size.columns())))
    }

    fn shape(&self, kind: ShipKind) -> &Shape {
        &self.draft.rules().ship(kind).shape
    }

    /// Makes a change that can be undone. A refusal changes nothing.
    fn change(&mut self, change: impl FnOnce(&mut Draft) -> Result<(), Refusal>) -> Result<(), Refusal> {
        let mut changed = self.draft.clone();
        change(&mut changed)?;
        self.history.push(self.settled().clone());
        self.draft = changed;
        self.take_next(self.hand.as_ref().map_or(Heading::Right, |hand| hand.heading));
        Ok(())
    }

    fn take_next(&mut self, heading: Heading) {
        self.pressed = None;
        match self.draft.unplaced().first() {
            Some(&kind) => self.offer(kind, heading),
            None => (self.hand, self.cursor) = (None, None),
        }
    }

    /// Puts a ship in hand where it fits: as near to the cursor as can be, and so headed if it can be.
    fn offer(&mut self, kind: ShipKind, heading: Heading) {
        let from = self.cursor.unwrap_or_default();
        let mut starts: Vec<Cell> = self.draft.size().cells().collect();
        starts.sort_by_key(|cell| (distance(*cell, from), *cell < from));
        let mut headings = self.shape(kind).headings().to_vec();
        headings.sort_by_key(|&other| other != heading);
        let mut poses =
            headings.iter().flat_map(|&heading| starts.iter().map(move |&start| (start, heading)));
        let fitting = poses.find(|&(start, heading)| self.draft.placement(kind, start, heading).is_ok());
        let (start, heading) = fitting.unwrap_or((from, headings[0]));
        (self.hand, self.cursor) = (Some(Hand { kind, heading, grip: (0, 0), origin: None }), Some(start));
    }
}

/// The steps from one cell to another.
fn distance(a: Cell, b: Cell) -> usize {
    a.row().abs_diff(b.row()) + a.column().abs_diff(b.column())
}
