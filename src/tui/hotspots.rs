//! The places that are recorded while a frame is drawn, for the mouse, for popups and for the terminal's cursor.

use ratatui::layout::{Position, Rect};

use super::keys::Command;

/// A part of the screen, with the commands that the mouse gives there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hotspot {
    pub area: Rect,
    pub hover: Option<Command>,
    pub click: Command,
}

/// The places that widgets have recorded in one frame. It is the state of every widget that records any.
#[derive(Debug, Default)]
pub(super) struct Hotspots {
    spots: Vec<Hotspot>,
    /// The cell under a board's cursor.
    pub board_cursor: Rect,
    /// The area of the plays, the time and the missiles, which a popup leaves in view.
    pub figures: Rect,
    /// The start of the chosen line or button.
    pub focus: Option<Position>,
    /// The caret of the text that is being typed.
    caret: Option<Position>,
}

impl Hotspots {
    pub(super) fn on_click(&mut self, area: Rect, click: Command) {
        self.spots.push(Hotspot { area, hover: None, click });
    }

    pub(super) fn on_hover_and_click(&mut self, area: Rect, hover: Command, click: Command) {
        self.spots.push(Hotspot { area, hover: Some(hover), click });
    }

    /// Records the cell of a caret, if one has been drawn.
    pub(super) fn record_caret(&mut self, caret: Option<Position>) {
        self.caret = self.caret.or(caret);
    }

    /// Returns the place for the terminal's cursor: the caret, or else the focus, or else the aimed cell.
    pub(super) fn terminal_cursor(&self) -> Option<Position> {
        self.caret.or(self.focus).or(self.aimed_cell())
    }

    /// Forgets the hotspots, the focus and the caret recorded so far, as a popup is about to cover them.
    pub(super) fn cover(&mut self) {
        self.spots.clear();
        self.focus = None;
        self.caret = None;
    }

    /// Makes the hotspots recorded so far respond only to clicks.
    pub(super) fn ignore_hovering(&mut self) {
        for spot in &mut self.spots {
            spot.hover = None;
        }
    }

    /// Returns the area of the topmost hotspot whose click gives `command`.
    pub(super) fn area_of(&self, command: Command) -> Option<Rect> {
        self.spots.iter().rfind(|spot| spot.click == command).map(|spot| spot.area)
    }

    /// Puts the focus on the hotspot whose click gives `command`.
    pub(super) fn focus_on(&mut self, command: Command) {
        self.focus = self.area_of(command).map(Rect::as_position);
    }

    /// Returns the middle of the cell under a board's cursor, if there is one.
    fn aimed_cell(&self) -> Option<Position> {
        let Rect { x, y, width, height } = self.board_cursor;
        (!self.board_cursor.is_empty()).then(|| Position::new(x + (width - 1) / 2, y + height / 2))
    }

    #[cfg(test)]
    pub(super) fn all(&self) -> &[Hotspot] {
        &self.spots
    }

    /// Returns the topmost hotspot at `position`.
    pub(super) fn at(&self, position: Position) -> Option<Hotspot> {
        self.spots.iter().rev().find(|spot| spot.area.contains(position)).copied()
    }
}
