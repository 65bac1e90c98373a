//! The coloured grid: one board, its labels, and all that is drawn over it.
//!
//! The water and the hulls are painted as pixels. `marks` then writes each cell's character over them.

mod effects;
mod heat;
mod labels;
mod marks;
mod scale;
mod sprites;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::{StatefulWidget, Widget};

use self::effects::Burst;
pub(in crate::tui) use self::effects::Effects;
pub(in crate::tui) use self::heat::{HEAT, Heat};
pub(in crate::tui) use self::scale::Scale;
use self::scale::Window;
use super::pixels::Pixels;
use crate::engine::{BoardView, Cell, CellSet, Size, Tile};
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
    pub fits: bool,
}

/// What the player is doing on a board.
#[derive(Default)]
pub(in crate::tui) struct Overlay<'a> {
    pub cursor: Option<Cell>,
    pub takes_mouse: bool,
    /// The cells marked for a salvo.
    pub targets: &'a [Cell],
    pub ghosts: Vec<Ghost>,
    pub heat: Option<Heat<'a>>,
}

/// It takes the largest scale that fits its area, and scrolls if none does.
pub(in crate::tui) struct Grid<'a> {
    view: BoardView<'a>,
    theme: &'a Theme,
    scroll: Option<&'a Scroll>,
    /// The shots of the latest turn.
    latest: CellSet,
    overlay: Option<&'a Overlay<'a>>,
    bursts: Vec<Burst>,
}

impl<'a> Grid<'a> {
    pub(in crate::tui) fn new(view: BoardView<'a>, theme: &'a Theme) -> Self {
        Self { view, theme, scroll: None, latest: CellSet::EMPTY, overlay: None, bursts: Vec::new() }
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

    pub(in crate::tui) fn bursts(self, bursts: Vec<Burst>) -> Self {
        Self { bursts, ..self }
    }

    pub(in crate::tui) fn size(&self) -> Size {
        self.view.chart().size()
    }

    fn cursor(&self) -> Option<Cell> {
        self.overlay?.cursor
    }

    fn targets(&self) -> &[Cell] {
        self.overlay.map_or(&[], |overlay| overlay.targets)
    }

    fn ghosts(&self) -> &[Ghost] {
        self.overlay.map_or(&[], |overlay| &overlay.ghosts)
    }

    /// The heat map, and the chance that it gives `cell`.
    fn heat_at(&self, cell: Cell) -> Option<(&Heat<'a>, f64)> {
        let heat = self.overlay?.heat.as_ref()?;
        Some((heat, heat.at(cell)?))
    }

    fn water(&self, cell: Cell, tile: Tile, scale: Scale) -> Role {
        match self.heat_at(cell) {
            Some((heat, chance)) => heat.role(chance),
            None if tile == Tile::Cleared => Role::Background,
            None if scale != Scale::COMPACT && (cell.row() + cell.column()) % 2 == 1 => Role::WaterAlt,
            None => Role::Water,
        }
    }

    fn paint(&self, window: &Window, tiles: &[(Cell, Tile)]) -> Pixels {
        let mut pixels = Pixels::new(window.water);
        pixels.fill((0, 0), (window.scale.lead().into(), 2 * i32::from(window.water.height)), Role::Water);
        let hulls = self.view.hulls();
        let on_hulls = hulls.iter().fold(CellSet::EMPTY, |all, (_, cells)| all | *cells);
        for &(cell, tile) in tiles {
            pixels.fill(window.origin(cell), window.scale.pixels(), self.water(cell, tile, window.scale));
            if let Some(role) = tile_role(tile).filter(|_| !on_hulls.contains(cell)) {
                sprites::spot(&mut pixels, window, cell, role);
            }
        }
        for (_, cells) in &hulls {
            let flares = self.bursts.iter().filter_map(Burst::flaring_cell).any(|cell| cells.contains(cell));
            let role = |cell| tile_role(self.view.tile(cell)).filter(|_| !flares).unwrap_or(Role::Highlight);
            sprites::hull(&mut pixels, window, cells, role);
        }
        for ghost in self.ghosts() {
            let role = if ghost.fits { Role::Good } else { Role::Bad };
            sprites::hull(&mut pixels, window, &ghost.cells, |_| role);
        }
        for &target in self.targets() {
            sprites::spot(&mut pixels, window, target, Role::Accent);
        }
        if let Some(cursor) = self.cursor() {
            sprites::sight(&mut pixels, window, cursor);
        }
        for burst in &self.bursts {
            burst.paint(&mut pixels, window);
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
        let focus = self.cursor().or(self.latest.first());
        let Some(window) = Window::new(area, scale, self.size(), corner, focus) else { return };
        if let Some(scroll) = self.scroll {
            scroll.set(window.corner());
        }
        let tiles: Vec<(Cell, Tile)> = window.cells().map(|cell| (cell, self.view.tile(cell))).collect();
        let pixels = self.paint(&window, &tiles);
        pixels.render(window.water, buf);
        if scale.is_flat() {
            sprites::widen(&pixels, &window, buf);
        }
        self.write_marks(&window, &pixels, &tiles, buf);
        labels::write(&window, self.cursor(), buf);
        let arrows = labels::write_scroll_arrows(&window, self.size(), buf);

        if let Some(cursor) = self.cursor() {
            let cell = window.area_of(cursor);
            hotspots.cursor = Rect { height: cell.height | 1, ..cell };
        }
        if self.overlay.is_some_and(|overlay| overlay.takes_mouse) {
            for cell in window.cells() {
                hotspots.on_hover_and_click(
                    window.area_of(cell),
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

/// How a state becomes a colour.
fn tile_role(tile: Tile) -> Option<Role> {
    match tile {
        Tile::Unplayed | Tile::Cleared => None,
        Tile::Miss => Some(Role::Foam),
        Tile::Hit => Some(Role::Hit),
        Tile::Sunk => Some(Role::Wreck),
        Tile::Ship(_) => Some(Role::Hull),
    }
}
