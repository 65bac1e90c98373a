//! The title picture: the logo, over a convoy of the board's own ships.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::grid::Illustration;
use super::pixels::Pixels;
use crate::tui::theme::{Role, Theme};

/// The logo as text, in which every character but `.` is a pixel.
const LOGO: &str = include_str!("../../../assets/logo.txt");
const LOGO_WIDTH: i32 = 46;
const LOGO_HEIGHT: i32 = 6;
const NAME: &str = "B A T T L E S H I P";

/// The sizes of the picture, the largest first.
const SEASCAPES: [Seascape; 4] = [
    Seascape { logo_zoom: 3, side: 10, columns: 160 },
    Seascape { logo_zoom: 2, side: 8, columns: 100 },
    Seascape { logo_zoom: 1, side: 8, columns: 90 },
    Seascape { logo_zoom: 1, side: 6, columns: 50 },
];

/// The picture above a menu, in one of its forms.
#[derive(Clone, Copy, Debug)]
pub(super) enum Title {
    Seascape(Seascape),
    Logo,
    Ascii,
    /// The name alone, and a blank row.
    Name,
}

impl Title {
    /// The largest form that fits `room` and suits the theme, if any does.
    pub(super) fn fitting(room: Size, theme: &Theme) -> Option<Self> {
        let seascapes =
            SEASCAPES.into_iter().filter(|seascape| theme.shows_art() && seascape.columns <= room.width);
        let logo = if theme.ascii { Self::Ascii } else { Self::Logo };
        seascapes.map(Self::Seascape).chain([logo, Self::Name]).find(|title| title.height() <= room.height)
    }

    pub(super) fn height(self) -> u16 {
        match self {
            Self::Seascape(seascape) => {
                (seascape.sea_top() + seascape.sea_height()).unsigned_abs().div_ceil(2) as u16
            }
            Self::Logo => 4,
            Self::Ascii => 6,
            Self::Name => 2,
        }
    }
}

impl Widget for Title {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let mut pixels = Pixels::new(area);
        match self {
            Self::Seascape(seascape) => seascape.paint(&mut pixels),
            Self::Logo => paint_logo(&mut pixels, 1),
            Self::Name => return Line::styled(NAME, Role::Accent.bold()).centered().render(area, buf),
            Self::Ascii => return ascii_title(area.width).render(area, buf),
        }
        pixels.render(area, buf);
    }
}

/// The measurements of the full picture: the logo over a strip of sea with ships on it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seascape {
    logo_zoom: i32,
    /// The side, in pixels, of the cells whose ship drawings it uses.
    side: i32,
    /// The least width that it needs.
    columns: u16,
}

impl Seascape {
    /// The first row of pixels that is sea.
    fn sea_top(self) -> i32 {
        (LOGO_HEIGHT + 2) * self.logo_zoom
    }

    fn sea_height(self) -> i32 {
        self.side + 2 * self.logo_zoom.max(2) - 2
    }

    fn paint(self, pixels: &mut Pixels) {
        paint_logo(pixels, self.logo_zoom);
        self.paint_sea(pixels);
        let width = pixels.width();
        let cell = self.side;
        let [carrier, battleship, cruiser, submarine, destroyer] = Illustration::fleet(self.side);
        let length = |convoy: &[Illustration]| convoy.iter().map(|ship| ship.width() + cell).sum::<i32>();
        // The longest of these that fits is drawn.
        let convoys: [&[Illustration]; 6] = [
            &[submarine, cruiser, battleship, carrier, destroyer],
            &[submarine, battleship, carrier, destroyer],
            &[carrier, battleship, destroyer],
            &[submarine, battleship, destroyer],
            &[battleship, destroyer],
            &[battleship],
        ];
        let Some(convoy) = convoys.into_iter().find(|convoy| length(convoy) + 2 * cell <= width) else {
            return;
        };
        let [fire, ring] = Illustration::shots(self.side);
        let mut left = (width - length(convoy) - cell) / 2;
        let top = self.sea_top() + (self.sea_height() - self.side) / 2;
        for (index, ship) in convoy.iter().enumerate() {
            self.paint_wake(pixels, left + cell, top);
            ship.paint(pixels, (left + cell, top));
            if index == convoy.len() - 1 {
                fire.paint(pixels, (left + cell, top));
            }
            left += cell + ship.width();
        }
        ring.paint(pixels, (left + 1, top));
    }

    /// Paints rippled water, which fades out at both ends.
    fn paint_sea(self, pixels: &mut Pixels) {
        let width = pixels.width();
        for (x, y) in (0..width).flat_map(|x| (0..self.sea_height()).map(move |y| (x, y))) {
            let is_ripple = (x / 3 + 7 * y + y * y) % 13 == 0;
            let shade = match x.min(width - 1 - x) * 100 / self.side {
                percent @ ..100 => Role::Background.mixed(Role::Water, percent as u8),
                _ => Role::Water.mixed(Role::Foam, if is_ripple { 14 } else { 0 }),
            };
            pixels.set((x, self.sea_top() + y), shade);
        }
    }

    /// Paints foam that spreads and thins behind a ship whose drawing starts at `stern` and `top`.
    fn paint_wake(self, pixels: &mut Pixels, stern: i32, top: i32) {
        let keel = top + (self.side - 2) / 2;
        for behind in 1..self.side {
            let foam = Role::Water.mixed(Role::Foam, (70 - 60 * behind / self.side) as u8);
            for across in [-1, 1].map(|way| way * (1 + behind / 3)) {
                pixels.set((stern - behind, keel + across), foam);
            }
        }
    }
}

/// Paints the logo, centred and shading from the colour of text down to the accent.
fn paint_logo(pixels: &mut Pixels, zoom: i32) {
    let left = (pixels.width() - LOGO_WIDTH * zoom) / 2;
    for (line, row) in LOGO.lines().zip(0..) {
        let shade = Role::Text.mixed(Role::Accent, (100 * row / (LOGO_HEIGHT - 1)) as u8);
        for (_, column) in line.chars().zip(0..).filter(|(letter, _)| *letter != '.') {
            pixels.fill((left + column * zoom, (row + 1) * zoom), (zoom, zoom), shade);
        }
    }
}

fn ascii_title(columns: u16) -> Text<'static> {
    let name = Span::styled(NAME, Role::Accent.bold());
    let lines = vec![
        Line::default(),
        Line::from(r"                 |\  ||             "),
        Line::from(r"      ===[]    _|##|_||_    []===   "),
        Line::from(r" \--------------------------------/ "),
        Line::from(vec![r"  \     ".into(), name, "      /   ".into()]),
        Line::styled("~".repeat(columns.into()), Role::Accent),
    ];
    Text::from(lines).style(Role::Hull).centered()
}
