//! Square pixels, two to a character, drawn with half blocks, and characters written among them.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::Widget;

use crate::tui::theme::{Role, Shade};

/// A pixel's column and row.
pub(super) type PixelPosition = (i32, i32);

/// One character's two pixels, and what is written over both.
#[derive(Clone, Copy)]
struct PixelPair {
    /// The upper pixel, and then the lower.
    shades: [Shade; 2],
    glyph: Option<(char, Style)>,
}

/// A picture that covers an area. What is painted outside it is dropped.
pub(super) struct Pixels {
    /// The columns left of the area that may be painted too.
    margin: u16,
    width: i32,
    height: i32,
    pairs: Vec<PixelPair>,
}

impl Pixels {
    pub(super) fn new(area: Rect) -> Self {
        Self::blank(area, 0)
    }

    /// A picture that also covers column -1, left of `area`.
    pub(super) fn with_margin(area: Rect) -> Self {
        Self::blank(area, area.x.min(1))
    }

    fn blank(area: Rect, margin: u16) -> Self {
        let blank = PixelPair { shades: [Role::Background.into(); 2], glyph: None };
        let pairs = vec![blank; usize::from(margin + area.width) * usize::from(area.height)];
        Self { margin, width: area.width.into(), height: 2 * i32::from(area.height), pairs }
    }

    pub(super) fn width(&self) -> i32 {
        self.width
    }

    pub(super) fn height(&self) -> i32 {
        self.height
    }

    /// The index in `pairs` of the character that holds a pixel, if that is in the picture.
    fn index(&self, (x, y): PixelPosition) -> Option<usize> {
        let margin = i32::from(self.margin);
        let is_inside = (-margin..self.width).contains(&x) && (0..self.height).contains(&y);
        is_inside.then(|| (y / 2 * (margin + self.width) + margin + x) as usize)
    }

    pub(super) fn get(&self, at: PixelPosition) -> Shade {
        self.index(at).map_or(Role::Background.into(), |index| self.pairs[index].shades[at.1 as usize % 2])
    }

    /// Paints a pixel, which rubs out any character there.
    pub(super) fn set(&mut self, at: PixelPosition, shade: impl Into<Shade>) {
        if let Some(index) = self.index(at) {
            self.pairs[index].shades[at.1 as usize % 2] = shade.into();
            self.pairs[index].glyph = None;
        }
    }

    pub(super) fn fill(
        &mut self,
        (left, top): PixelPosition,
        (width, height): (i32, i32),
        shade: impl Into<Shade>,
    ) {
        let shade = shade.into();
        for y in top..top + height {
            for x in left..left + width {
                self.set((x, y), shade);
            }
        }
    }

    /// Lays `role` over a painted pixel, at a `strength` from 0 to 1. A character shows through a weak tint.
    pub(super) fn tint(&mut self, at: PixelPosition, role: Role, strength: f32) {
        // Few steps make few changes from one frame to the next, and so few bytes to send.
        let percent = (strength.clamp(0.0, 1.0) * 5.0).round() as u8 * 20;
        let under = self.get(at).main;
        let shows = percent > 50 || (percent > 0 && !self.has_glyph(at));
        if under != Role::Background && shows {
            self.set(at, under.mixed(role, percent));
        }
    }

    pub(super) fn has_glyph(&self, at: PixelPosition) -> bool {
        self.index(at).is_some_and(|index| self.pairs[index].glyph.is_some())
    }

    /// Writes a character over the pair of pixels that holds `at`. If `style` has no background, the pixel's colour
    /// is used.
    pub(super) fn write(&mut self, at: PixelPosition, symbol: char, style: impl Into<Style>) {
        let style = style.into();
        let background = style.bg.and_then(Shade::decode).unwrap_or(self.get(at));
        if let Some(index) = self.index(at) {
            self.pairs[index] = PixelPair { shades: [background; 2], glyph: Some((symbol, style)) };
        }
    }

    pub(super) fn write_text(&mut self, (x, y): PixelPosition, text: &str, style: Style) {
        for (symbol, x) in text.chars().zip(x..) {
            self.write((x, y), symbol, style);
        }
    }
}

impl Widget for &Pixels {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let area = Rect { x: area.x.saturating_sub(self.margin), width: area.width + self.margin, ..area };
        for (at, &PixelPair { shades: [upper, lower], glyph }) in area.positions().zip(&self.pairs) {
            let Some(cell) = buf.cell_mut(at) else { continue };
            // The stronger colour is the block, so that the gaps which some fonts leave show the weaker.
            let is_lower_stronger =
                (lower.main.is_solid() && !upper.main.is_solid()) || upper.main == Role::Background;
            match glyph {
                Some((symbol, style)) => cell.set_char(symbol).set_style(style).set_bg(upper.into()),
                None if upper == lower => cell.set_bg(upper.into()),
                None if is_lower_stronger => cell.set_symbol("▄").set_fg(lower.into()).set_bg(upper.into()),
                None => cell.set_symbol("▀").set_fg(upper.into()).set_bg(lower.into()),
            };
        }
    }
}
