//! The coloured grid: one board, its labels, and all that is drawn over it.

use ratatui::layout::{Position, Rect};

use super::effects::Burst;
use super::pixels::{Pixels, halves};
use super::scale::{Scale, Window};
use super::sprites;
use crate::engine::{BoardView, Cell, CellSet, Marks, Tile};
use crate::odds::Odds;
use crate::text::whole_percent;
use crate::tui::canvas::{Canvas, Phrase, row};
use crate::tui::keys::Command;
use crate::tui::theme::{Ink, Role};

/// From no chance to the best chance on the board.
pub(in crate::tui) const HEAT: [Role; 5] = [Role::Water, Role::Heat1, Role::Heat2, Role::Heat3, Role::Heat4];

/// The first cell on view, which drawing moves when a board has to scroll.
pub(in crate::tui) type Scroll = std::cell::Cell<Cell>;

/// A ship that is not placed yet.
#[derive(Clone, Copy, Debug)]
pub(in crate::tui) struct Ghost {
    pub cells: CellSet,
    pub mark: char,
    pub fits: bool,
}

pub(in crate::tui) struct Grid<'a> {
    pub view: BoardView<'a>,
    pub scroll: &'a Scroll,
    pub cursor: Option<Cell>,
    pub takes_mouse: bool,
    /// The last shot, or the shots of the last salvo.
    pub latest: CellSet,
    /// The cells marked for a salvo.
    pub targets: &'a [Cell],
    pub ghosts: Vec<Ghost>,
    pub heat: Option<&'a Odds>,
    pub bursts: Vec<Burst>,
}

impl<'a> Grid<'a> {
    pub(in crate::tui) fn new(view: BoardView<'a>, scroll: &'a Scroll) -> Self {
        let (ghosts, bursts) = (Vec::new(), Vec::new());
        Self {
            view,
            scroll,
            cursor: None,
            takes_mouse: false,
            latest: CellSet::EMPTY,
            targets: &[],
            ghosts,
            heat: None,
            bursts,
        }
    }

    pub(in crate::tui) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, scale: Scale) {
        let focus = self.cursor.or(self.latest.first());
        let window = Window::new(area, scale, self.view.chart().size(), self.scroll.get(), focus);
        self.scroll.set(window.corner());
        let hottest = self.heat.map_or(0.0, |odds| {
            self.view.chart().targets().iter().map(|cell| odds.at(cell)).fold(0.0, f64::max)
        });
        let pixels = self.paint(&window, hottest, canvas.look.has_colour());
        pixels.draw(canvas);
        if scale == Scale::COMPACT {
            widen_hulls(canvas, &window, &pixels);
        }
        window.cells().for_each(|cell| self.draw_mark(canvas, &window, &pixels, cell, hottest));
        self.draw_brackets(canvas, &window);
        self.draw_labels(canvas, &window);
        self.draw_scroll_arrows(canvas, &window);
        for cell in window.cells().filter(|_| self.takes_mouse) {
            canvas.hotspot(window.area_of(cell), Some(Command::Point(cell)), Command::ClickCell(cell));
        }
        if let Some(cursor) = self.cursor.filter(|&cursor| window.shows(cursor)) {
            let cell = window.area_of(cursor);
            canvas.target_area =
                if self.targets.len() > 1 { window.water } else { Rect { height: cell.height | 1, ..cell } };
        }
    }

    /// The odds to show on `cell`.
    fn chance(&self, cell: Cell) -> Option<f64> {
        self.heat.filter(|_| self.view.tile(cell) == Tile::Unplayed).map(|odds| odds.at(cell))
    }

    fn paint(&self, window: &Window, hottest: f64, has_colour: bool) -> Pixels {
        let mut pixels = Pixels::new(window.water);
        let (side, compact) = (window.scale.side(), window.scale == Scale::COMPACT);
        for cell in window.cells() {
            let (x, y) = window.origin(cell);
            let is_alternate = !compact && (cell.row() + cell.column()) % 2 == 1;
            let water = if is_alternate { Role::WaterAlt } else { Role::Water };
            if compact && cell.column() == window.columns.start {
                pixels.square(x - 1, y, side, water);
            }
            pixels.square(x, y, side, self.chance(cell).map_or(water, |chance| heat_role(chance, hottest)));
        }
        let hulls = self.view.hulls();
        let on_hulls = hulls.iter().fold(CellSet::EMPTY, |all, (_, cells)| all | *cells);
        for cell in window.cells().filter(|&cell| !on_hulls.contains(cell)) {
            if let Some(role) =
                tile_role(self.view.tile(cell)).filter(|role| !compact || role.is_solid() && has_colour)
            {
                sprites::spot(&mut pixels, window, cell, role);
            }
        }
        for (_, cells) in &hulls {
            let flares = self.bursts.iter().filter_map(Burst::flaring_cell).any(|cell| cells.contains(cell));
            let role = |cell| tile_role(self.view.tile(cell)).filter(|_| !flares).unwrap_or(Role::Highlight);
            sprites::hull(&mut pixels, window, cells, role);
        }
        for ghost in &self.ghosts {
            sprites::hull(
                &mut pixels,
                window,
                &ghost.cells,
                |_| if ghost.fits { Role::Good } else { Role::Bad },
            );
        }
        for &target in self.targets {
            sprites::spot(&mut pixels, window, target, Role::Accent);
        }
        self.cursor.into_iter().for_each(|cursor| sprites::sight(&mut pixels, window, cursor));
        self.bursts.iter().for_each(|burst| burst.paint(&mut pixels, window));
        pixels
    }

    /// The character of a cell, which tells its state apart without colour.
    fn mark(&self, cell: Cell, ascii: bool) -> char {
        let tile = self.view.tile(cell);
        let own = self.view.mark(tile);
        let stock = Marks::default();
        match (self.ghosts.iter().find(|ghost| ghost.cells.contains(cell)), tile) {
            (Some(ghost), _) => ghost.mark,
            _ if self.targets.contains(&cell) => '+',
            (_, Tile::Cleared) => '-',
            _ if own.is_ascii() || !ascii => own,
            (_, Tile::Unplayed) => stock.unplayed,
            (_, Tile::Miss) => stock.miss,
            (_, Tile::Hit | Tile::Sunk) => stock.hit,
            (_, Tile::Ship(_)) => 'S',
        }
    }

    fn draw_mark(&self, canvas: &mut Canvas<'_>, window: &Window, pixels: &Pixels, cell: Cell, hottest: f64) {
        let (at, tile) = (window.centre(cell), self.view.tile(cell));
        let ink = ink_at(window, pixels, at);
        let ink = match tile {
            Tile::Unplayed | Tile::Cleared => ink,
            Tile::Miss if !ink.back.is_solid() => Ink { fore: Role::Text, ..ink }.bold(),
            _ => ink.bold(),
        };
        let mark = self.mark(cell, canvas.look.ascii);
        match self.chance(cell).filter(|&chance| chance > 0.0 && !self.targets.contains(&cell)) {
            Some(chance) if window.scale == Scale::COMPACT => {
                let tenths = (9.0 * chance / hottest).ceil().clamp(1.0, 9.0);
                canvas.glyph(at, char::from(b'0' + tenths as u8), ink);
            }
            Some(chance) => {
                let percent = whole_percent(chance);
                let start = at.x - u16::from(percent == 100);
                canvas.write(Rect::new(start, at.y, 3, 1), &Phrase::new(percent.to_string(), ink));
            }
            None => canvas.glyph(at, mark, ink),
        }
        if tile == Tile::Sunk {
            let wreckage = Ink { bold: false, ..ink };
            canvas.glyph(Position { x: at.x + 1, ..at }, '#', wreckage);
            if window.scale != Scale::COMPACT {
                canvas.glyph(Position { x: at.x - 1, ..at }, '#', wreckage);
            }
        }
    }

    /// Round brackets on the latest shots, and square ones on the cursor.
    fn draw_brackets(&self, canvas: &mut Canvas<'_>, window: &Window) {
        let latest = self.latest.iter().map(|cell| (cell, ['(', ')'], self.latest_ink(cell)));
        let cursor = self.cursor.map(|cell| (cell, ['[', ']'], Role::Highlight.fill().bold()));
        for (cell, [open, close], ink) in latest.chain(cursor).filter(|(cell, ..)| window.shows(*cell)) {
            let at = window.centre(cell);
            let reach =
                if open == '[' { (window.scale.side() as u16 / 2).saturating_sub(1).clamp(1, 3) } else { 1 };
            let padding = " ".repeat(usize::from(reach) - 1);
            let text = format!("{open}{padding}{}{padding}{close}", self.mark(cell, canvas.look.ascii));
            canvas.write(Rect::new(at.x - reach, at.y, 2 * reach + 1, 1), &Phrase::new(text, ink));
            // The cursor must not hide the colour of the hit that it has just made.
            if matches!(self.view.tile(cell), Tile::Hit | Tile::Sunk) {
                canvas.glyph(at, self.mark(cell, canvas.look.ascii), self.latest_ink(cell));
            }
        }
    }

    fn latest_ink(&self, cell: Cell) -> Ink {
        tile_role(self.view.tile(cell)).filter(|role| role.is_solid()).unwrap_or(Role::Text).fill().bold()
    }

    fn draw_labels(&self, canvas: &mut Canvas<'_>, window: &Window) {
        let ink = |lit: bool| if lit { Role::Highlight.fill().bold() } else { Role::Muted.text() };
        for index in window.rows.clone().filter(|_| !window.columns.is_empty()) {
            let cell = Cell::at(index, window.columns.start);
            let at = Position { x: window.header.x, ..window.centre(cell) };
            canvas.glyph(at, cell.row_letter(), ink(self.cursor.is_some_and(|cursor| cursor.row() == index)));
        }
        for index in window.columns.clone().filter(|_| !window.rows.is_empty()) {
            let x = window.centre(Cell::at(window.rows.start, index)).x;
            let ink = ink(self.cursor.is_some_and(|cursor| cursor.column() == index));
            let number = (index + 1).to_string();
            if window.header.height > 1 {
                let rows = (window.header.y..window.header.bottom()).rev();
                number
                    .chars()
                    .rev()
                    .zip(rows)
                    .for_each(|(digit, y)| canvas.glyph(Position { x, y }, digit, ink));
            } else {
                canvas.write(Rect { x, width: 2, ..window.header }, &Phrase::new(number, ink));
            }
        }
    }

    /// An arrow on each side that has more board beyond it. A click on one brings the next cells into view.
    fn draw_scroll_arrows(&self, canvas: &mut Canvas<'_>, window: &Window) {
        let (size, water) = (self.view.chart().size(), window.water);
        let Some(last) = window.cells().last() else { return };
        let (first, header) = (window.corner(), row(window.header, window.header.height - 1));
        let beyond = [
            ('▲', first.offset(-1, 0), Position::new(water.x - 1, water.y)),
            ('▼', last.offset(1, 0), Position::new(water.x - 1, water.bottom() - 1)),
            ('◄', first.offset(0, -1), Position::new(water.x, header.y)),
            ('►', last.offset(0, 1), Position::new(water.right() - 1, header.y)),
        ];
        for (arrow, next, at) in beyond {
            if let Some(next) = next.filter(|&next| size.contains(next)) {
                canvas.glyph(at, arrow, Role::Accent.text());
                if self.takes_mouse {
                    canvas.hotspot(Rect::new(at.x, at.y, 1, 1), None, Command::Point(next));
                }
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

/// The steps crowd toward the best chance, where the choice is made.
fn heat_role(chance: f64, hottest: f64) -> Role {
    let share = chance / hottest.max(f64::MIN_POSITIVE);
    HEAT[[0.4, 0.65, 0.85, 0.97].iter().filter(|&&step| share >= step).count()]
}

fn ink_at(window: &Window, pixels: &Pixels, at: Position) -> Ink {
    pixels.get(i32::from(at.x - window.water.x), 2 * i32::from(at.y - window.water.y)).fill()
}

/// On the compact board a hull is one column wide. This spreads it half a column into the water each side.
fn widen_hulls(canvas: &mut Canvas<'_>, window: &Window, pixels: &Pixels) {
    let is_hull = |role: Role| role.is_solid() && !HEAT.contains(&role);
    for at in window.water.positions().filter(|at| (at.x - window.water.x).is_multiple_of(2)) {
        let (x, y) = (i32::from(at.x - window.water.x), 2 * i32::from(at.y - window.water.y));
        let (glyph, ink) = match [-1, 0, 1].map(|step| pixels.get(x + step, y)) {
            [_, gap, _] if is_hull(gap) => continue,
            [left, gap, right] if is_hull(left) && !is_hull(right) => halves(canvas, [left, gap], ['▌', '▐']),
            [left, gap, right] if is_hull(right) && !is_hull(left) => {
                halves(canvas, [gap, right], ['▌', '▐'])
            }
            _ => continue,
        };
        canvas.glyph(at, glyph, ink);
    }
}
