//! The blocks of text that a fleet list is made of, and setting them side by side.

use ratatui::layout::{Position, Rect, Size};
use ratatui::text::{Line, Span};

use crate::engine::ShipKind;
use crate::tui::widgets::text::cells;

/// The least columns between two entries on a row.
pub(super) const GAP: u16 = 2;

/// The block of text for one ship, or for all those of one kind.
pub(super) struct FleetEntry {
    pub kind: ShipKind,
    /// Each line, and where it starts within the entry.
    pub lines: Vec<(Position, Line<'static>)>,
    pub size: Size,
}

impl FleetEntry {
    pub(super) fn new(kind: ShipKind, name: Span<'static>) -> Self {
        let mut entry = Self { kind, lines: Vec::new(), size: Size::ZERO };
        entry.add(0, vec![name.into()]);
        entry
    }

    /// Adds `lines` under each other, from the top row and from `column`.
    pub(super) fn add(&mut self, column: usize, lines: Vec<Line<'static>>) {
        for (line, y) in lines.into_iter().zip(0..) {
            self.size.width = self.size.width.max(cells(column + line.width()));
            self.size.height = self.size.height.max(y + 1);
            self.lines.push((Position::new(cells(column), y), line));
        }
    }
}

/// Sets entries side by side while they fit `columns`, the second of a row no further left than `tab`.
pub(super) fn flow(entries: Vec<FleetEntry>, columns: u16, tab: u16) -> Vec<(Rect, FleetEntry)> {
    let mut placed: Vec<(Rect, FleetEntry)> = Vec::new();
    for entry in entries {
        let Size { width, height } = entry.size;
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

/// The row below the lowest entry.
pub(super) fn bottom(placed: &[(Rect, FleetEntry)]) -> u16 {
    placed.iter().map(|(place, _)| place.bottom()).max().unwrap_or(0)
}
