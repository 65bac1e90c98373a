//! What lies on the water and the ships: fires, rings, and the character that tells each state.

use super::Grid;
use super::drawings::{FIRE, RING, SpriteSheet, letter_colour};
use super::hull::Hull;
use super::scale::{Scale, Viewport};
use super::sea::CLEARED;
use crate::engine::{Cell, CellSet, Marks, Play, Tile};
use crate::tui::theme::Role;
use crate::tui::widgets::pixels::Pixels;

/// The side of the smallest cell in which a miss gets a ring. In a smaller one it would be a smudge.
const SMALLEST_RING: i32 = 6;

impl Grid<'_> {
    /// Paints each cell's shot and mark, and then brackets around the latest shots.
    pub(super) fn paint_marks(&self, pixels: &mut Pixels, viewport: &Viewport, hulls: &[Hull]) {
        let lettered = self.lettered(hulls);
        for cell in viewport.cells() {
            let tile = self.tile(cell);
            self.paint_shot(pixels, viewport, cell, tile, hulls);
            if !matches!(tile, Tile::Ship(_)) || lettered.contains(cell) {
                self.write_mark(pixels, viewport, cell, tile);
            }
        }
        self.bracket_latest_shots(pixels, viewport);
    }

    fn bracket_latest_shots(&self, pixels: &mut Pixels, viewport: &Viewport) {
        // On the compact board the brackets of a salvo would run together.
        let is_crowded = viewport.scale == Scale::COMPACT && self.latest.len() > 1;
        for cell in self.latest.iter().filter(|&cell| viewport.shows(cell) && !is_crowded) {
            let style = match self.view.tile(cell) {
                Tile::Sunk => continue,
                Tile::Hit if viewport.scale.side() > 4 && self.theme.shows_art() => Role::Flame.fill().bold(),
                Tile::Hit => Role::Hit.fill().bold(),
                _ => Role::Text.bold(),
            };
            let (x, y) = viewport.middle(cell);
            pixels.write((x - 1, y), '(', style);
            pixels.write((x + 1, y), ')', style);
        }
    }

    /// The cells where a ship shows its letter: wherever the art cannot name it, and all over a hunt's key.
    fn lettered(&self, hulls: &[Hull]) -> CellSet {
        let rules = self.view.chart().rules();
        let letters = |hull: &Hull| {
            let count = match rules.play() {
                _ if !self.theme.shows_art() => usize::MAX,
                Play::Hunt => usize::MAX,
                _ => usize::from(!hull.is_recognisable && rules.ship_types().len() > 1),
            };
            hull.cells.iter().filter(|&cell| matches!(self.view.tile(cell), Tile::Ship(_))).take(count)
        };
        hulls
            .iter()
            .flat_map(letters)
            .chain(self.ghosts().iter().flat_map(|ghost| ghost.cells.iter()))
            .collect()
    }

    /// Paints the fire on a hit, the ring on a miss, or the patch on a cell that is marked for a salvo.
    fn paint_shot(&self, pixels: &mut Pixels, viewport: &Viewport, cell: Cell, tile: Tile, hulls: &[Hull]) {
        let is_drawn = self.theme.shows_art() && !viewport.scale.is_flat();
        match tile {
            _ if self.targets().contains(&cell) => paint_patch(pixels, viewport, cell, Role::Accent),
            Tile::Hit if is_drawn => paint_sprite(pixels, viewport, cell, &FIRE),
            Tile::Hit => paint_patch(pixels, viewport, cell, Role::Hit),
            Tile::Miss if is_drawn && viewport.scale.side() >= SMALLEST_RING => {
                paint_sprite(pixels, viewport, cell, &RING)
            }
            Tile::Sunk if !hulls.iter().any(|hull| hull.cells.contains(cell)) => {
                paint_patch(pixels, viewport, cell, Role::Wreck);
            }
            _ => {}
        }
    }

    /// The character in the middle of a cell.
    pub(super) fn mark(&self, cell: Cell, tile: Tile) -> char {
        match self.ghosts().iter().find(|ghost| ghost.cells.contains(cell)) {
            Some(ghost) => ghost.mark,
            None if self.targets().contains(&cell) => self.target_mark(),
            None if tile == Tile::Cleared => CLEARED,
            None => shown_mark(self.view.mark(tile), tile, self.theme.ascii),
        }
    }

    fn write_mark(&self, pixels: &mut Pixels, viewport: &Viewport, cell: Cell, tile: Tile) {
        let at = viewport.middle(cell);
        let shows_art = self.theme.shows_art();
        let background = pixels.get(at).main;
        let style = match (self.ghosts().iter().find(|ghost| ghost.cells.contains(cell)), tile) {
            (Some(ghost), _) => ghost.role().fill().bold(),
            _ if self.targets().contains(&cell) => Role::Accent.fill().bold(),
            (_, Tile::Unplayed) => background.fill(),
            (_, Tile::Cleared) => return,
            (_, Tile::Land) if shows_art => return,
            (_, Tile::Land) => background.fill().bold(),
            (_, Tile::Miss) => Role::Text.bold(),
            (_, Tile::Hit) if shows_art => Role::Flame.fill().bold(),
            (_, Tile::Hit) => Role::Hit.fill().bold(),
            (_, Tile::Sunk) if shows_art => {
                Role::WreckText.bold().bg(Role::Shadow.mixed(Role::Wreck, 70).into())
            }
            (_, Tile::Sunk) => Role::WreckText.bold().bg(Role::Shadow.into()),
            (_, Tile::Ship(_)) => Role::Hull.fill().bold(),
        };
        match self.number(viewport, cell) {
            Some((left, number)) => pixels.write_text((left, at.1), &number, style),
            None => pixels.write(at, self.mark(cell, tile), style),
        }
    }

    /// The heat map's number that takes the place of a cell's mark, and the column where it starts.
    pub(super) fn number(&self, viewport: &Viewport, cell: Cell) -> Option<(i32, String)> {
        let value = self.heat_at(cell, viewport.scale).filter(|_| !self.targets().contains(&cell))?;
        let number = value.number.to_string();
        // Like the column numbers, two digits end in the middle of a flat cell, and start there in a square.
        let digits_from_middle = if viewport.scale.is_flat() { 1 } else { 2 };
        let starts_early = number.len() > digits_from_middle;
        Some((viewport.middle(cell).0 - i32::from(starts_early), number))
    }
}

/// A rule set's own mark, or the stock one if only ASCII will do.
pub(in crate::tui) fn shown_mark(own: char, tile: Tile, is_ascii: bool) -> char {
    let stock = Marks::default();
    match tile {
        _ if own.is_ascii() || !is_ascii => own,
        Tile::Unplayed => stock.unplayed,
        Tile::Miss | Tile::Cleared => stock.miss,
        Tile::Land => Marks::LAND,
        Tile::Hit | Tile::Sunk => stock.hit,
        Tile::Ship(_) => 'S',
    }
}

fn paint_sprite(pixels: &mut Pixels, viewport: &Viewport, cell: Cell, sheet: &'static SpriteSheet) {
    let side = viewport.scale.side();
    let (left, top) = viewport.origin(cell);
    let sprite = sheet.sprite(side);
    for (x, y) in viewport.scale.positions() {
        if let Some((shade, _)) = letter_colour(sprite.enlarged(x, y, side)) {
            pixels.set((left + x, top + y), shade);
        }
    }
}

/// Paints a rounded patch of one colour over a cell.
fn paint_patch(pixels: &mut Pixels, viewport: &Viewport, cell: Cell, role: Role) {
    let side = viewport.scale.side();
    let (left, top) = viewport.origin(cell);
    if viewport.scale.is_flat() {
        let (x, y) = viewport.middle(cell);
        for (at, edge) in [((x - 1, y), '▐'), ((x + 1, y), '▌')] {
            if pixels.get(at).main.is_solid() {
                pixels.write(at, ' ', role.fill());
            } else {
                pixels.write(at, edge, role);
            }
        }
        return;
    }
    for (x, y) in viewport.scale.positions() {
        let across = x.min(side - 2 - x);
        let down = y.min(side - 2 - y);
        if across.min(down) >= 0 && across + down >= (side - 2) / 3 {
            pixels.set((left + x, top + y), role);
        }
    }
}
