//! Pictures from `assets/art`, where each letter is a pixel in one of the theme's colours.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::pixels::Pixels;
use super::text::cells;
use crate::tui::theme::{Role, Theme};

#[derive(Clone, Copy, Debug)]
struct Art(&'static str);

const LOGO: Art = Art(include_str!("../../../assets/art/logo.txt"));
const SHIP: Art = Art(include_str!("../../../assets/art/ship.txt"));

const NAME: &str = "B A T T L E S H I P";

impl Art {
    fn width(self) -> u16 {
        cells(self.0.lines().map(str::len).max().unwrap_or(0))
    }

    fn height(self) -> u16 {
        cells(self.0.lines().count().div_ceil(2))
    }

    fn paint(self, pixels: &mut Pixels, left: i32, top: i32, zoom: i32) {
        for (line, y) in self.0.lines().zip(0..) {
            for (letter, x) in line.chars().zip(0..) {
                if let Some(role) = role_of(letter) {
                    pixels.fill((left + x * zoom, top + y * zoom), (zoom, zoom), role);
                }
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

/// The logo, and a ship at sea beside it if there is room.
#[derive(Clone, Copy, Debug)]
pub(in crate::tui) enum Title {
    Picture {
        zoom: u16,
    },
    Ascii,
    /// The name alone, and a blank row.
    Name,
}

impl Title {
    /// The largest that fits `room`, if any does.
    pub(in crate::tui) fn fitting(room: Size, theme: &Theme) -> Option<Self> {
        let least = Self::Ascii.height();
        let zoom = (room.width / (LOGO.width() + SHIP.width() + 3))
            .min(room.height.saturating_sub(2) / least)
            .clamp(1, 3);
        let title = if zoom == 1 && theme.ascii { Self::Ascii } else { Self::Picture { zoom } };
        [title, Self::Name].into_iter().find(|title| title.height() <= room.height)
    }

    pub(in crate::tui) fn height(self) -> u16 {
        match self {
            Self::Picture { zoom } => (SHIP.height() + 1) * zoom,
            Self::Ascii => SHIP.height() + 1,
            Self::Name => 2,
        }
    }
}

impl Widget for Title {
    fn render(self, area: Rect, buf: &mut Buffer) {
        match self {
            Self::Picture { zoom } => seascape(area, zoom.into()).render(area, buf),
            Self::Name => Line::styled(NAME, Role::Accent.bold()).centered().render(area, buf),
            Self::Ascii => ascii_title(area.width).render(area, buf),
        }
    }
}

fn seascape(area: Rect, zoom: i32) -> Pixels {
    let mut pixels = Pixels::new(area);
    let columns = i32::from(area.width);
    let horizon = 2 * i32::from(SHIP.height()) * zoom;
    let logo_width = i32::from(LOGO.width()) * zoom;
    let with_ship = logo_width + (i32::from(SHIP.width()) + 2) * zoom;
    let has_ship = with_ship <= columns;
    let left = (columns - if has_ship { with_ship } else { logo_width }) / 2;
    LOGO.paint(&mut pixels, left, 2 * zoom, zoom);
    for wave in 0..=columns / zoom {
        let column = match wave % 11 {
            0 | 1 | 2 | 6 | 7 => [Role::Foam, Role::WaterAlt, Role::Water],
            _ => [Role::Background, Role::Foam, Role::Water],
        };
        for (role, depth) in column.into_iter().zip(-1..) {
            pixels.fill((wave * zoom, horizon + depth * zoom), (zoom, zoom), role);
        }
    }
    if has_ship {
        SHIP.paint(&mut pixels, left + logo_width + 2 * zoom, 0, zoom);
    }
    pixels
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
