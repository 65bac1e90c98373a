//! The fleet editor: picking ships up, steering and turning them, and putting them down in any order.

use crate::engine::{Cell, CellSet, Draft, Heading, PlacementRule, Refusal, Shape, ShipKind};
use crate::tui::keys::Command;
use crate::tui::screens::cycle::stepped;
use crate::tui::terminal::Direction;
use crate::tui::widgets::grid::Ghost;

/// A fleet that is being placed, with the cursor, the ship in hand and the changes that can be undone.
#[derive(Clone)]
pub(super) struct Editor {
    draft: Draft,
    /// The draft before each change, the latest last.
    history: Vec<Draft>,
    /// The ship that moves with the cursor. `None` only when every ship is on the board.
    hand: Option<ShipInHand>,
    /// The cell that is pointed at. `None` while a whole fleet only waits to be accepted.
    cursor: Option<Cell>,
    /// Where the mouse picked up the ship in hand, until the button is let go.
    pressed: Option<Cell>,
}

/// A ship that has been picked up, or is the next to be placed.
#[derive(Clone)]
struct ShipInHand {
    kind: ShipKind,
    heading: Heading,
    /// Rows down and columns right from the ship's starting cell to the cursor.
    cursor_offset: (isize, isize),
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
            Command::Accept if self.ship_to_pick_up().is_some() => self.pick_up(),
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
                hand.cursor_offset = (0, 0);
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

    /// The draft to save, in which a ship that is only being moved still lies where it was.
    pub(super) fn draft_to_save(&self) -> &Draft {
        self.hand.as_ref().and_then(|hand| hand.origin.as_ref()).unwrap_or(&self.draft)
    }

    /// Whether a ship was placed before an earlier one of the fleet. A save leaves such ships out.
    pub(super) fn has_ships_out_of_order(&self) -> bool {
        self.draft_to_save().leading_ships().len() < self.draft_to_save().placed()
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

    /// Whether the fleet is whole and the cursor hidden, so that it only waits to be accepted.
    pub(super) fn is_finished(&self) -> bool {
        self.cursor.is_none()
    }

    pub(super) fn can_rotate(&self) -> bool {
        let can_turn = |kind| self.shape(kind).headings().len() > 1;
        self.draft.rules().placing() == PlacementRule::CellAndDirection
            && self.ship_to_pick_up().or(self.in_hand()).is_some_and(can_turn)
    }

    /// The ship that Enter would pick up.
    pub(super) fn ship_to_pick_up(&self) -> Option<ShipKind> {
        self.draft.ship_at(self.cursor?).filter(|_| !self.is_moving())
    }

    pub(super) fn point(&mut self, cell: Cell) {
        self.cursor = Some(cell);
    }

    /// Moves the cursor to `cell` unless it is hidden, so that a mouse that drifts does not bring it back.
    fn hover(&mut self, cell: Cell) {
        if self.cursor.is_some() {
            self.cursor = Some(cell);
        }
    }

    fn step(&mut self, direction: Direction) {
        self.cursor =
            Some(self.cursor.map_or(Cell::default(), |cell| stepped(cell, direction, self.draft.size())));
    }

    /// Turns the ship in hand, or picks up and turns the one under the cursor.
    fn rotate(&mut self) {
        if self.can_rotate() && self.ship_to_pick_up().is_some() {
            self.pick_up();
            self.cursor = self.start();
        }
        let Some(kind) = self.in_hand().filter(|_| self.can_rotate()) else { return };
        let headings = self.shape(kind).headings();
        if let Some(hand) = &mut self.hand {
            hand.heading = headings[(hand.heading as usize + 1) % headings.len()];
            hand.cursor_offset = (0, 0);
        }
        self.slide_onto_board();
    }

    /// Moves the ship in hand the shortest way that leaves none of it off the board.
    fn slide_onto_board(&mut self) {
        let Some(hand) = &self.hand else { return };
        let Some(from) = self.start() else { return };
        let starts = self.shape(hand.kind).starts(hand.heading, &CellSet::full(self.draft.size()));
        self.cursor = starts.iter().min_by_key(|&start| distance(start, from)).or(self.cursor);
    }

    /// Picks up the ship under the cursor. A ship in hand that has not been placed goes back among the unplaced.
    fn pick_up(&mut self) {
        let Some(cursor) = self.cursor else { return };
        let origin = self.draft.clone();
        let Some((kind, cells)) = self.draft.lift(cursor) else { return };
        let (start, heading) = self.shape(kind).pose(&cells).unwrap_or((cursor, Heading::Right));
        let cursor_offset = (
            cursor.row() as isize - start.row() as isize,
            cursor.column() as isize - start.column() as isize,
        );
        self.hand = Some(ShipInHand { kind, heading, cursor_offset, origin: Some(origin) });
    }

    /// As [`Self::pick_up`], for a press of the mouse that may turn into a drag.
    fn grab(&mut self) {
        self.pick_up();
        self.pressed = self.cursor;
    }

    /// Notes that the mouse button was let go at `cell`, and returns whether that drops a dragged ship. It does not
    /// in the cell where it was pressed.
    fn is_dropped_at(&mut self, cell: Cell) -> bool {
        self.pressed.take().is_some_and(|pressed| pressed != cell) && self.is_moving()
    }

    fn put_down(&mut self) -> Result<(), Refusal> {
        let Some(ShipInHand { kind, heading, .. }) = self.hand else { return Ok(()) };
        let Some(start) = self.start() else { return Ok(()) };
        self.change(|draft| match draft.rules().placing() {
            PlacementRule::StartCell => draft.place_from(kind, start),
            PlacementRule::CellAndDirection => draft.place(kind, start, heading),
        })
    }

    /// Puts a ship that is being moved back where it was, or hides the cursor over a whole fleet.
    fn cancel(&mut self) {
        self.draft = self.draft_to_save().clone();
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

    /// Replaces every ship with those of an earlier `fleet`.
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
        let previous = self.in_hand();
        let cursor = self.cursor;
        self.cancel();
        let waiting = self.draft.unplaced();
        if let Some(&kind) = waiting.iter().find(|&&kind| Some(kind) > previous).or(waiting.first()) {
            self.put_in_hand(kind, Heading::Right);
            return;
        }
        let ships = self.draft.leading_ships();
        let pointed = ships.iter().position(|ship| cursor.is_some_and(|cell| ship.contains(cell)));
        let next = pointed.map_or(0, |index| (index + 1) % ships.len());
        self.cursor = ships[next].first();
    }

    /// Takes a ship of this kind in hand: one that waits, or else one off the board.
    fn take(&mut self, kind: ShipKind) {
        self.cancel();
        if self.draft.unplaced().contains(&kind) {
            self.put_in_hand(kind, Heading::Right);
            return;
        }
        self.cursor = self.draft.size().cells().find(|&cell| self.draft.ship_at(cell) == Some(kind));
        self.pick_up();
    }

    /// The outlines that preview where the ship in hand would lie, and the refusal if it cannot lie there.
    pub(super) fn ghosts(&self) -> (Vec<Ghost>, Option<Refusal>) {
        let (Some(hand), Some(start)) = (&self.hand, self.start()) else { return (Vec::new(), None) };
        if self.ship_to_pick_up().is_some() {
            return (Vec::new(), None);
        }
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
        let cursor = self.cursor?;
        let (down, right) = self.hand.as_ref()?.cursor_offset;
        let size = self.draft.size();
        let row = cursor.row().saturating_add_signed(-down).min(size.rows() - 1);
        let column = cursor.column().saturating_add_signed(-right).min(size.columns() - 1);
        Some(Cell::at(row, column))
    }

    fn shape(&self, kind: ShipKind) -> &Shape {
        &self.draft.rules().ship(kind).shape
    }

    /// Makes a change that can be undone. A refusal changes nothing.
    fn change(&mut self, change: impl FnOnce(&mut Draft) -> Result<(), Refusal>) -> Result<(), Refusal> {
        let mut changed = self.draft.clone();
        change(&mut changed)?;
        self.history.push(self.draft_to_save().clone());
        self.draft = changed;
        self.take_next(self.hand.as_ref().map_or(Heading::Right, |hand| hand.heading));
        Ok(())
    }

    /// Puts the first unplaced ship in hand, or hides the cursor if there is none.
    fn take_next(&mut self, heading: Heading) {
        self.pressed = None;
        match self.draft.unplaced().first() {
            Some(&kind) => self.put_in_hand(kind, heading),
            None => {
                self.hand = None;
                self.cursor = None;
            }
        }
    }

    /// Puts an unplaced ship in hand at the nearest cell to the cursor where it fits, with this `heading` if
    /// possible.
    fn put_in_hand(&mut self, kind: ShipKind, heading: Heading) {
        let from = self.cursor.unwrap_or_default();
        let mut starts: Vec<Cell> = self.draft.size().cells().collect();
        starts.sort_by_key(|cell| (distance(*cell, from), *cell < from));
        let mut headings = self.shape(kind).headings().to_vec();
        headings.sort_by_key(|&other| other != heading);
        let mut poses =
            headings.iter().flat_map(|&heading| starts.iter().map(move |&start| (start, heading)));
        let fitting = poses.find(|&(start, heading)| self.draft.placement(kind, start, heading).is_ok());
        let (start, heading) = fitting.unwrap_or((from, headings[0]));
        self.hand = Some(ShipInHand { kind, heading, cursor_offset: (0, 0), origin: None });
        self.cursor = Some(start);
    }
}

/// The steps from one cell to another.
fn distance(a: Cell, b: Cell) -> usize {
    a.row().abs_diff(b.row()) + a.column().abs_diff(b.column())
}
