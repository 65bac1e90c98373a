//! The coloured grid: one board, its labels, and all that is drawn over it.
//!
//! It is painted in layers: the sea and the land, the ships, the marks, the cursor and then the animations.

mod animations;
mod cursor;
mod drawings;
mod heat;
mod hull;
mod illustration;
mod labels;
mod land;
mod marks;
mod scale;
mod sea;
mod ships;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::{StatefulWidget, Widget};

use self::animations::AnimationFrame;
pub(in crate::tui) use self::animations::Animations;
use self::heat::HeatValue;
pub(in crate::tui) use self::heat::{HEAT, Heat};
use self::hull::Hull;
pub(in crate::tui) use self::hull::ship_colour;
pub(super) use self::illustration::Illustration;
pub(super) use self::land::{GRASS, SAND};
pub(in crate::tui) use self::marks::shown_mark;
pub(in crate::tui) use self::scale::Scale;
use self::scale::Viewport;
use super::pixels::Pixels;
use crate::engine::{BoardView, Cell, CellSet, ShipKind, Size, Tile};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::Command;
use crate::tui::theme::{Role, Theme};

/// The first cell on view, which drawing moves when a board has to scroll.
pub(in crate::tui) type Scroll = std::cell::Cell<Cell>;

/// A ship that is not placed yet.
#[derive(Clone, Copy, Debug)]
pub(in crate::tui) struct Ghost {
    pub cells: CellSet,
    pub mark: char,
    /// Whether it may be placed where it is.
    pub fits: bool,
}

impl Ghost {
    fn role(&self) -> Role {
        if self.fits { Role::Good } else { Role::Bad }
    }
}

/// What the player is doing on a board: the cursor, a salvo, ships in hand or a heat map.
#[derive(Default)]
pub(in crate::tui) struct Overlay<'a> {
    pub cursor: Option<Cell>,
    pub takes_mouse: bool,
    /// The cells marked for a salvo.
    pub targets: &'a [Cell],
    /// The cells that a weapon would fire at, and their mark. They take the place of `targets`.
    pub weapon: Option<(Vec<Cell>, char)>,
    pub ghosts: Vec<Ghost>,
    pub heat: Option<Heat<'a>>,
}

/// The widget for one board. It takes the largest scale that fits its area, and scrolls if none does.
pub(in crate::tui) struct Grid<'a> {
    view: BoardView<'a>,
    theme: &'a Theme,
    scroll: Option<&'a Scroll>,
    /// The shots of the latest turn.
    latest: CellSet,
    overlay: Option<&'a Overlay<'a>>,
    /// The kind of ship that the overlay's ghosts are.
    in_hand: Option<ShipKind>,
    /// The animations that are running, as they are at this instant.
    animations: Vec<AnimationFrame>,
}

impl<'a> Grid<'a> {
    pub(in crate::tui) fn new(view: BoardView<'a>, theme: &'a Theme) -> Self {
        Self {
            view,
            theme,
            scroll: None,
            latest: CellSet::EMPTY,
            overlay: None,
            in_hand: None,
            animations: Vec::new(),
        }
    }

    pub(in crate::tui) fn scroll(self, scroll: &'a Scroll) -> Self {
        Self { scroll: Some(scroll), ..self }
    }

    pub(in crate::tui) fn latest(self, latest: CellSet) -> Self {
        Self { latest, ..self }
    }

    pub(in crate::tui) fn overlay(self, overlay: &'a Overlay<'a>) -> Self {
        Self { overlay: Some(overlay), ..self }
    }

    pub(in crate::tui) fn in_hand(self, in_hand: Option<ShipKind>) -> Self {
        Self { in_hand, ..self }
    }

    pub(in crate::tui) fn animations(self, animations: Vec<AnimationFrame>) -> Self {
        Self { animations, ..self }
    }

    pub(in crate::tui) fn size(&self) -> Size {
        self.view.chart().size()
    }

    fn cursor(&self) -> Option<Cell> {
        self.overlay?.cursor
    }

    fn targets(&self) -> &[Cell] {
        self.overlay
            .map_or(&[], |overlay| overlay.weapon.as_ref().map_or(overlay.targets, |(cells, _)| cells))
    }

    fn target_mark(&self) -> char {
        self.overlay.and_then(|overlay| overlay.weapon.as_ref()).map_or('+', |&(_, mark)| mark)
    }

    fn ghosts(&self) -> &[Ghost] {
        self.overlay.map_or(&[], |overlay| &overlay.ghosts)
    }

    fn heat_at(&self, cell: Cell, scale: Scale) -> Option<HeatValue> {
        self.overlay?.heat.as_ref()?.at(cell, scale).filter(|_| self.view.tile(cell) != Tile::Land)
    }

    fn paint(&self, viewport: &Viewport, hulls: &[Hull]) -> Pixels {
        let mut pixels = Pixels::with_margin(viewport.water);
        self.paint_sea(&mut pixels, viewport);
        self.paint_ships(&mut pixels, viewport, hulls);
        self.paint_marks(&mut pixels, viewport, hulls);
        if let Some(cursor) = self.cursor().filter(|&cursor| viewport.shows(cursor)) {
            self.paint_cursor(&mut pixels, viewport, cursor);
        }
        for animation in &self.animations {
            animation.paint(&mut pixels, viewport, self.view, self.theme);
        }
        pixels
    }
}

impl StatefulWidget for &Grid<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let area = area.intersection(buf.area);
        let scale = Scale::fitting(self.size(), area.as_size());
        let corner = self.scroll.map(Scroll::get).unwrap_or_default();
        let focus =
            self.animations.iter().find_map(AnimationFrame::target).or(self.cursor()).or(self.latest.first());
        let Some(viewport) = Viewport::new(area, scale, self.size(), corner, focus) else { return };
        if let Some(scroll) = self.scroll {
            scroll.set(viewport.corner());
        }
        let rules = self.view.chart().rules();
        let hulls = self.view.hulls().into_iter().map(|(kind, cells)| Hull::new(rules, Some(kind), cells));
        let hulls = Vec::from_iter(hulls);
        self.paint(&viewport, &hulls).render(viewport.water, buf);
        for (kind, struck) in self.animations.iter().filter_map(AnimationFrame::sunk_ship) {
            let wreck = hulls.iter().map(|hull| hull.cells).find(|cells| cells.contains(struck));
            let wreck = wreck.unwrap_or(CellSet::from_iter([struck]));
            labels::write_sinking(&viewport, &rules.ship(kind).name, &wreck, self.cursor(), buf);
        }
        labels::write(&viewport, self.cursor(), buf);
        let arrows = labels::write_scroll_arrows(&viewport, self.size(), buf);

        if let Some(cursor) = self.cursor().filter(|&cursor| viewport.shows(cursor)) {
            let cell = viewport.area_of(cursor);
            hotspots.board_cursor = Rect { height: cell.height | 1, ..cell };
        }
        if self.overlay.is_some_and(|overlay| overlay.takes_mouse) {
            for cell in viewport.cells() {
                hotspots.on_hover_and_click(
                    viewport.area_of(cell),
                    Command::Point(cell),
                    Command::ClickCell(cell),
                );
            }
            for (place, beyond) in arrows {
                hotspots.on_click(place, Command::Point(beyond));
            }
        }
    }
}

/// Returns a number from 0 up to 1 that looks random, and is always the same for one `seed`.
pub(super) fn noise(seed: usize) -> f32 {
    let hash = (seed as u32).wrapping_add(1).wrapping_mul(0x9E37_79B9);
    let hash = (hash ^ hash >> 15).wrapping_mul(0x85EB_CA6B);
    (hash >> 16) as f32 / 65536.0
}
