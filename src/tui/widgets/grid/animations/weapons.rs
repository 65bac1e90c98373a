//! The pictures of weapons: a plane and its bombs, a torpedo and its wake, and shells.

use super::{Canvas, Point, between, flight, pixel_at};
use crate::engine::{Cell, Heading};
use crate::tui::theme::Role;

/// A plane from above, flying to the right: `#` is its body, `+` a wing, `o` the cockpit and `*` the exhaust.
const PLANE: [&str; 7] =
    ["    +    ", "    ++   ", " +  +++  ", "*######o#", " +  +++  ", "    ++   ", "    +    "];
const ASCII_PLANE_RIGHT: [&str; 3] = [r"  \\   ", ">=====>", "  //   "];
const ASCII_PLANE_DOWN: [&str; 3] = ["  -+-  ", "===#===", "   V   "];

/// One moving part of a weapon's effect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum WeaponPart {
    /// A plane that flies `distance` cells, and is over its cell after `run_up` of them.
    Plane {
        heading: Heading,
        run_up: f32,
        distance: f32,
    },
    Bomb(Heading),
    /// A torpedo on its way from the cell before.
    Torpedo(Heading),
    /// The foam that a torpedo has left on its way from the cell before.
    Wake(Heading),
    Shell,
}

impl WeaponPart {
    /// Whether it strikes its cell as it ends.
    pub(super) fn strikes(self) -> bool {
        matches!(self, Self::Bomb(_) | Self::Torpedo(_) | Self::Shell)
    }

    pub(super) fn paint(self, canvas: &mut Canvas<'_>, cell: Cell, progress: f32) {
        match self {
            Self::Plane { heading, run_up, distance } => {
                plane(canvas, ahead(canvas, cell, heading, progress * distance - run_up), heading);
            }
            Self::Bomb(heading) => {
                let at = ahead(canvas, cell, heading, -(1.0 - progress).powi(2));
                projectile(canvas, at, 'o', canvas.unit() * (0.3 - 0.15 * progress));
            }
            Self::Torpedo(heading) => torpedo(canvas, cell, heading, progress),
            Self::Wake(heading) => wake(canvas, cell, heading, progress),
            Self::Shell => shell(canvas, cell, progress),
        }
    }
}

/// The point that is `cells` past the centre of `cell`, or before it if that is negative.
fn ahead(canvas: &Canvas<'_>, cell: Cell, heading: Heading, cells: f32) -> Point {
    let (x, y) = canvas.centre(cell);
    let (width, height) = canvas.viewport.scale.pixels();
    let (down, right) = heading.step();
    (x + cells * right as f32 * width as f32, y - 0.5 + cells * down as f32 * height as f32)
}

/// Paints a plane, and its shadow on the water.
fn plane(canvas: &mut Canvas<'_>, centre: Point, heading: Heading) {
    let (x, y) = pixel_at(centre);
    if canvas.theme.ascii {
        let rows = if heading.is_along_row() { ASCII_PLANE_RIGHT } else { ASCII_PLANE_DOWN };
        for (row, y) in rows.into_iter().zip([y - 2, y, y + 2]) {
            for (symbol, x) in row.chars().zip(x - 3..).filter(|&(symbol, _)| symbol != ' ') {
                canvas.pixels.write((x, y), symbol, Role::Spray.bold().bg(Role::Water.into()));
            }
        }
        return;
    }
    let zoom = (canvas.viewport.scale.side() / 4).max(1);
    let mut body = Vec::new();
    for (row, across) in PLANE.into_iter().zip(-3..) {
        for (letter, along) in row.chars().zip(-4..) {
            let role = match letter {
                '#' => Role::Spray,
                '+' => Role::Hull,
                'o' => Role::Accent,
                '*' => Role::Flame,
                _ => continue,
            };
            let (right, down) = if heading.is_along_row() { (along, across) } else { (across, along) };
            let block = (0..zoom * zoom).map(|index| (index % zoom, index / zoom));
            body.extend(block.map(|(dx, dy)| ((x + right * zoom + dx, y + down * zoom + dy), role)));
        }
    }
    for &((x, y), _) in &body {
        canvas.pixels.tint((x - zoom, y + 2 * zoom), Role::Shadow, 0.4);
    }
    for (at, role) in body {
        canvas.pixels.tint(at, role, 1.0);
    }
}

/// Paints a torpedo whose nose is `progress` of the way from the cell before to `cell`.
fn torpedo(canvas: &mut Canvas<'_>, cell: Cell, heading: Heading, progress: f32) {
    let nose = ahead(canvas, cell, heading, progress - 1.0);
    let tail = ahead(canvas, cell, heading, progress - 2.2);
    let [body, tip] = match heading {
        Heading::Right => ['=', '>'],
        Heading::Left => ['=', '<'],
        Heading::Down => ['|', 'V'],
        Heading::Up => ['|', 'A'],
    };
    for (at, share) in line(tail, nose) {
        let role = if share > 0.75 { Role::Hit } else { Role::Hull };
        if canvas.theme.ascii {
            canvas.pixels.write(pixel_at(at), if share < 1.0 { body } else { tip }, role.fill().bold());
        } else {
            canvas.dot(at, role, 1.0);
            canvas.disc(at, canvas.unit() / 5.0, |_, _| (role, 1.0));
        }
    }
}

/// Paints two lines of foam that part and fade, behind a torpedo that has reached `cell`.
fn wake(canvas: &mut Canvas<'_>, cell: Cell, heading: Heading, progress: f32) {
    let from = ahead(canvas, cell, heading, -2.0);
    let to = ahead(canvas, cell, heading, -1.2);
    for ((x, y), share) in line(from, to) {
        let age = progress + 0.25 * (1.0 - share);
        let spread = canvas.unit() * (0.2 + 0.5 * age);
        for side in [-spread, spread] {
            let at = if heading.is_along_row() { (x, y + side) } else { (x + side, y) };
            if canvas.theme.shows_art() {
                canvas.dot(at, Role::Spray, 0.9 * (1.0 - age));
            } else if !canvas.pixels.has_glyph(pixel_at(at)) {
                canvas.pixels.write(pixel_at(at), '~', Role::Spray.bold());
            }
        }
    }
}

/// Paints a shell that plunges steeply into a closing sight.
fn shell(canvas: &mut Canvas<'_>, cell: Cell, progress: f32) {
    flight::sight(canvas, None, cell, false, 1.0);
    let end = canvas.centre(cell);
    let start = (end.0 - 2.0 * canvas.unit(), end.1 - 5.0 * canvas.unit());
    let head = between(start, end, progress);
    for (at, share) in line(between(start, end, progress - 0.35), head) {
        if canvas.theme.ascii {
            canvas.pixels.write(pixel_at(at), '\\', Role::Flame.bold());
        } else {
            canvas.dot(at, if share > 0.6 { Role::Flame } else { Role::Hit }, 0.3 + share);
        }
    }
    projectile(canvas, head, '*', canvas.unit() / 6.0);
}

/// Paints a bomb or a shell, which is `symbol` in ASCII.
fn projectile(canvas: &mut Canvas<'_>, at: Point, symbol: char, radius: f32) {
    if canvas.theme.ascii {
        canvas.pixels.write(pixel_at(at), symbol, Role::Flame.fill().bold());
    } else {
        canvas.disc(at, radius.max(0.8), |_, _| (Role::Flame, 1.0));
    }
}

/// Points no more than a pixel apart from one point to another, each with its share of the way.
fn line(from: Point, to: Point) -> impl Iterator<Item = (Point, f32)> {
    let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()).ceil().max(1.0);
    (0..=steps as usize)
        .map(move |step| step as f32 / steps)
        .map(move |share| (between(from, to, share), share))
}
