//! Pictures from `assets/art`, where each letter is a pixel in one of the theme's colours.

use ratatui::layout::Rect;

use super::pixels::Pixels;
use crate::tui::canvas::{Canvas, Phrase, cells, centred, row};
use crate::tui::theme::Role;

#[derive(Clone, Copy, Debug)]
pub(in crate::tui) struct Art(&'static str);

pub(in crate::tui) const VICTORY: Art = Art(include_str!("../../../assets/art/victory.txt"));
pub(in crate::tui) const DEFEAT: Art = Art(include_str!("../../../assets/art/defeat.txt"));
const LOGO: Art = Art(include_str!("../../../assets/art/logo.txt"));
const SHIP: Art = Art(include_str!("../../../assets/art/ship.txt"));

impl Art {
    pub(in crate::tui) fn width(self) -> u16 {
        cells(self.0.lines().map(str::len).max().unwrap_or(0))
    }

    pub(in crate::tui) fn height(self) -> u16 {
        cells(self.0.lines().count().div_ceil(2))
    }

    /// Without half blocks a pixel is twice as tall as it is wide, so small pictures cannot be drawn.
    pub(in crate::tui) fn is_drawable(canvas: &Canvas<'_>) -> bool {
        !canvas.look.ascii
    }

    pub(in crate::tui) fn draw(self, canvas: &mut Canvas<'_>, area: Rect) {
        let mut pixels = Pixels::new(centred(area, self.width(), self.height()));
        self.paint(&mut pixels, 0, 0, 1);
        pixels.draw(canvas);
    }

    fn paint(self, pixels: &mut Pixels, left: i32, top: i32, zoom: i32) {
        for (line, y) in self.0.lines().zip(0..) {
            for (role, x) in line.chars().zip(0..).filter_map(|(letter, x)| Some((role_of(letter)?, x))) {
                pixels.square(left + x * zoom, top + y * zoom, zoom, role);
            }
        }
    }
}

fn role_of(letter: char) -> Option<Role> {
    let roles = [
        Role::Text,
        Role::Accent,
        Role::Highlight,
        Role::Hit,
        Role::Wreck,
        Role::Hull,
        Role::Muted,
        Role::Border,
    ];
    "tayxwhmb".find(letter).map(|index| roles[index])
}

/// The rows that [`title`] takes at `zoom`.
pub(in crate::tui) fn title_height(zoom: u16) -> u16 {
    (SHIP.height() + 1) * zoom
}

/// The largest zoom at which [`title`] fits `area`: at least 1.
pub(in crate::tui) fn title_zoom(area: Rect) -> u16 {
    (area.width / (LOGO.width() + SHIP.width() + 3)).min(area.height / title_height(1)).clamp(1, 3)
}

/// The logo, and a ship at sea beside it if there is room.
pub(in crate::tui) fn title(canvas: &mut Canvas<'_>, area: Rect, zoom: u16) {
    if zoom == 1 && !Art::is_drawable(canvas) {
        return ascii_title(canvas, area);
    }
    let mut pixels = Pixels::new(area);
    let (columns, scale) = (i32::from(area.width), i32::from(zoom));
    let horizon = 2 * i32::from(SHIP.height()) * scale;
    let logo_width = i32::from(LOGO.width()) * scale;
    let with_ship = logo_width + (i32::from(SHIP.width()) + 2) * scale;
    let has_ship = with_ship < columns;
    let left = (columns - if has_ship { with_ship } else { logo_width }) / 2;
    LOGO.paint(&mut pixels, left, 2 * scale, scale);
    for wave in 0..=columns / scale {
        let crest = matches!(wave % 11, 0 | 1 | 2 | 6 | 7);
        if crest {
            pixels.square(wave * scale, horizon - scale, scale, Role::Foam);
        }
        pixels.square(wave * scale, horizon, scale, if crest { Role::WaterAlt } else { Role::Foam });
        pixels.square(wave * scale, horizon + scale, scale, Role::Water);
    }
    if has_ship {
        SHIP.paint(&mut pixels, left + logo_width + 2 * scale, 0, scale);
    }
    pixels.draw(canvas);
}

fn ascii_title(canvas: &mut Canvas<'_>, area: Rect) {
    let ship = [
        r"                 |\  ||             ",
        r"      ===[]    _|##|_||_    []===   ",
        r" \--------------------------------/ ",
    ];
    for (line, index) in ship.into_iter().zip(1..) {
        canvas.write_centred(row(area, index), &Phrase::new(line, Role::Hull));
    }
    let name = Phrase::new(r"  \     ", Role::Hull)
        .and("B A T T L E S H I P", Role::Accent.text().bold())
        .and("      /  ", Role::Hull);
    canvas.write_centred(row(area, 4), &name);
    canvas.write(row(area, 5), &Phrase::new("~".repeat(area.width.into()), Role::Accent));
}
