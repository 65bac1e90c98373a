//! What a frame leaves behind for the mouse and for popups. It is the state of every widget that takes a click.

use ratatui::layout::{Position, Rect};

use super::keys::Command;

/// A part of the screen that answers the mouse.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hotspot {
    pub area: Rect,
    pub hover: Option<Command>,
    pub click: Command,
}

#[derive(Debug, Default)]
pub(super) struct Hotspots {
    spots: Vec<Hotspot>,
    /// The cell under a board's cursor.
    pub cursor: Rect,
    /// The plays, the time and the missiles, which a popup leaves in view.
    pub figures: Rect,
    /// The start of the chosen line or button.
    pub focus: Option<Position>,
}

impl Hotspots {
    pub(super) fn on_click(&mut self, area: Rect, click: Command) {
        self.spots.push(Hotspot { area, hover: None, click });
    }

    pub(super) fn on_hover_and_click(&mut self, area: Rect, hover: Command, click: Command) {
        self.spots.push(Hotspot { area, hover: Some(hover), click });
    }

    /// Nothing that has been drawn so far answers any more.
    pub(super) fn cover(&mut self) {
        self.spots.clear();
        self.focus = None;
    }

    /// What has been drawn so far answers clicks alone.
    pub(super) fn ignore_hovering(&mut self) {
        for spot in &mut self.spots {
            spot.hover = None;
        }
    }

    /// The topmost hotspot whose click gives `command`.
    pub(super) fn area_of(&self, command: Command) -> Option<Rect> {
        self.spots.iter().rfind(|spot| spot.click == command).map(|spot| spot.area)
    }

    pub(super) fn focus_on(&mut self, command: Command) {
        self.focus = self.area_of(command).map(Rect::as_position);
    }

    /// The middle of the cell under a board's cursor, if there is one.
    pub(super) fn aimed_cell(&self) -> Option<Position> {
        let Rect { x, y, width, height } = self.cursor;
        (!self.cursor.is_empty()).then(|| Position::new(x + (width - 1) / 2, y + height / 2))
    }

    #[cfg(test)]
    pub(super) fn all(&self) -> &[Hotspot] {
        &self.spots
    }

    /// The topmost hotspot at `position`.
    pub(super) fn at(&self, position: Position) -> Option<Hotspot> {
        self.spots.iter().rev().find(|spot| spot.area.contains(position)).copied()
    }
}
