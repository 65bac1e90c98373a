//! Pictures from `assets/art`, where each letter is a pixel in one of the theme's colours.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::widgets::Widget;

use super::pixels::Pixels;
use super::text::cells;
use crate::tui::theme::{Role, Theme};

#[derive(Clone, Copy, Debug)]
pub(in crate::tui) struct Art(&'static str);

pub(in crate::tui) const VICTORY: Art = Art(include_str!("../../../assets/art/victory.txt"));
pub(in crate::tui) const DEFEAT: Art = Art(include_str!("../../../assets/art/defeat.txt"));

impl Art {
    pub(in crate::tui) fn width(self) -> u16 {
        cells(self.0.lines().map(str::len).max().unwrap_or(0))
    }

    pub(in crate::tui) fn height(self) -> u16 {
        cells(self.0.lines().count().div_ceil(2))
    }

    /// Without half blocks a pixel is twice as tall as it is wide, so small pictures cannot be drawn.
    pub(in crate::tui) fn fits(self, room: Size, theme: &Theme) -> bool {
        !theme.ascii && self.width() <= room.width && self.height() <= room.height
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

impl Widget for Art {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let place = area.centered(Constraint::Length(self.width()), Constraint::Length(self.height()));
        let mut pixels = Pixels::new(place);
        self.paint(&mut pixels, 0, 0, 1);
        pixels.render(place, buf);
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
