//! The title picture: the logo, over a convoy of the board's own ships.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::grid::Portrait;
use super::pixels::Pixels;
use crate::tui::theme::{Role, Theme};

/// Every character but `.` is a pixel.
const LOGO: &str = include_str!("../../../assets/logo.txt");
const LOGO_PIXELS: (i32, i32) = (46, 6);
const NAME: &str = "B A T T L E S H I P";

/// The sizes of the picture, the largest first.
const SEASCAPES: [Seascape; 4] = [
    Seascape { logo_zoom: 3, side: 10, columns: 160 },
    Seascape { logo_zoom: 2, side: 8, columns: 100 },
    Seascape { logo_zoom: 1, side: 8, columns: 90 },
    Seascape { logo_zoom: 1, side: 6, columns: 50 },
];

#[derive(Clone, Copy, Debug)]
pub(super) enum Title {
    Seascape(Seascape),
    Logo,
    Ascii,
    /// The name alone, and a blank row.
    Name,
}

impl Title {
    /// The largest that fits `room`, if any does.
    pub(super) fn fitting(room: Size, theme: &Theme) -> Option<Self> {
        let seascapes =
            SEASCAPES.into_iter().filter(|seascape| theme.shows_art() && seascape.columns <= room.width);
        // Without the board's colours, the ships would be mere blots.
        let plainer = [(Self::Ascii, theme.ascii), (Self::Logo, !theme.ascii), (Self::Name, true)];
        let plainer = plainer.into_iter().filter_map(|(title, suits)| suits.then_some(title));
        seascapes.map(Self::Seascape).chain(plainer).find(|title| title.height() <= room.height)
    }

    pub(super) fn height(self) -> u16 {
        match self {
            Self::Seascape(seascape) => {
                (seascape.shore() + seascape.depth()).unsigned_abs().div_ceil(2) as u16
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

#[derive(Clone, Copy, Debug)]
pub(super) struct Seascape {
    logo_zoom: i32,
    /// The size of cell whose drawings it uses.
    side: i32,
    /// The least width that it needs.
    columns: u16,
}

impl Seascape {
    /// The first row of pixels that is sea.
    fn shore(self) -> i32 {
        (LOGO_PIXELS.1 + 2) * self.logo_zoom
    }

    fn depth(self) -> i32 {
        self.side + 2 * self.logo_zoom.max(2) - 2
    }

    fn paint(self, pixels: &mut Pixels) {
        paint_logo(pixels, self.logo_zoom);
        self.paint_sea(pixels);
        let (width, cell) = (pixels.size().0, self.side);
        let [carrier, battleship, cruiser, submarine, destroyer] = Portrait::fleet(self.side);
        let length = |convoy: &[Portrait]| convoy.iter().map(|ship| ship.width() + cell).sum::<i32>();
        let convoys: [&[Portrait]; 6] = [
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
        let [fire, ring] = Portrait::shots(self.side);
        let (mut left, top) =
            ((width - length(convoy) - cell) / 2, self.shore() + (self.depth() - self.side) / 2);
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

    /// Rippled water, which fades out at both ends.
    fn paint_sea(self, pixels: &mut Pixels) {
        let width = pixels.size().0;
        for (x, y) in (0..width).flat_map(|x| (0..self.depth()).map(move |y| (x, y))) {
            let is_ripple = (x / 3 + 7 * y + y * y) % 13 == 0;
            let shade = match x.min(width - 1 - x) * 100 / self.side {
                percent @ ..100 => Role::Background.mixed(Role::Water, percent as u8),
                _ => Role::Water.mixed(Role::Foam, if is_ripple { 14 } else { 0 }),
            };
            pixels.set((x, self.shore() + y), shade);
        }
    }

    /// Foam that spreads and thins behind the stern of a ship whose drawing starts at `stern` and `top`.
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

/// The logo, centred and shading from the colour of text down to the accent.
fn paint_logo(pixels: &mut Pixels, zoom: i32) {
    let left = (pixels.size().0 - LOGO_PIXELS.0 * zoom) / 2;
    for (line, row) in LOGO.lines().zip(0..) {
        let shade = Role::Text.mixed(Role::Accent, (100 * row / (LOGO_PIXELS.1 - 1)) as u8);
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
