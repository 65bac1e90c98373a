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
    /// Where a popup would cover neither the board in play nor the figures.
    pub aside: Rect,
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
    }

    /// What has been drawn so far answers clicks alone.
    pub(super) fn ignore_hovering(&mut self) {
        for spot in &mut self.spots {
            spot.hover = None;
        }
    }

    /// What was drawn last is on top.
    pub(super) fn at(&self, position: Position) -> Option<Hotspot> {
        self.spots.iter().rev().find(|spot| spot.area.contains(position)).copied()
    }
}
