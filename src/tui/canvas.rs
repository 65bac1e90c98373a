//! The surface that a frame is drawn on. It clips everything, and notes what the mouse can reach.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::widgets::{Block, BorderType, Widget};
use unicode_width::UnicodeWidthStr;

use super::keys::Command;
use super::theme::{Ink, Look, Role};

/// One line of text in several inks.
#[derive(Clone, Debug, Default)]
pub(super) struct Phrase(Vec<(String, Ink)>);

impl Phrase {
    pub(super) fn new(text: impl Into<String>, ink: impl Into<Ink>) -> Self {
        Self::default().and(text, ink)
    }

    pub(super) fn and(mut self, text: impl Into<String>, ink: impl Into<Ink>) -> Self {
        self.0.push((text.into(), ink.into()));
        self
    }

    pub(super) fn then(mut self, rest: Self) -> Self {
        self.0.extend(rest.0);
        self
    }

    pub(super) fn width(&self) -> u16 {
        self.0.iter().fold(0, |total: u16, (text, _)| total.saturating_add(width(text)))
    }
}

/// The columns that `text` takes.
pub(super) fn width(text: &str) -> u16 {
    cells(if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) { text.len() } else { text.width() })
}

/// A count as a number of terminal cells.
pub(super) fn cells(count: usize) -> u16 {
    count.try_into().unwrap_or(u16::MAX)
}

/// A box of at most this size in the middle of `area`.
pub(super) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// The top `rows` of `area`, and the rest.
pub(super) fn split_top(area: Rect, rows: u16) -> (Rect, Rect) {
    let rows = rows.min(area.height);
    (Rect { height: rows, ..area }, Rect { y: area.y + rows, height: area.height - rows, ..area })
}

/// The left `columns` of `area`, and the rest.
pub(super) fn split_left(area: Rect, columns: u16) -> (Rect, Rect) {
    let columns = columns.min(area.width);
    (Rect { width: columns, ..area }, Rect { x: area.x + columns, width: area.width - columns, ..area })
}

/// Row `index` of `area`: empty if there is none.
pub(super) fn row(area: Rect, index: u16) -> Rect {
    split_top(split_top(area, index).1, 1).0
}

/// A part of the screen that answers the mouse.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hotspot {
    pub area: Rect,
    pub hover: Option<Command>,
    pub click: Command,
}

pub(super) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub look: &'a Look,
    pub hotspots: Vec<Hotspot>,
    /// What a question about a move must not cover.
    pub target_area: Rect,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(buffer: &'a mut Buffer, look: &'a Look) -> Self {
        buffer.content.fill_with(|| look.inked(Cell::EMPTY, Role::Text.text()));
        Self { buffer, look, hotspots: Vec::new(), target_area: Rect::ZERO }
    }

    pub(super) fn area(&self) -> Rect {
        self.buffer.area
    }

    pub(super) fn hotspot(&mut self, area: Rect, hover: Option<Command>, click: Command) {
        self.hotspots.push(Hotspot { area, hover, click });
    }

    pub(super) fn glyph(&mut self, at: Position, glyph: char, ink: Ink) {
        if let Some(cell) = self.buffer.cell_mut(at) {
            // The commonest need no encoding.
            let plain = match glyph {
                ' ' => Cell::EMPTY,
                '▀' => Cell::new("▀"),
                '▄' => Cell::new("▄"),
                '─' => Cell::new("─"),
                '.' => Cell::new("."),
                _ => Cell::from(glyph),
            };
            *cell = self.look.inked(plain, ink);
        }
    }

    pub(super) fn clear(&mut self, area: Rect, ink: Ink) {
        let area = area.intersection(self.area());
        area.positions().for_each(|at| self.glyph(at, ' ', ink));
        // A wide character just outside would spill over the edge.
        for y in area.top()..area.bottom() {
            let outside = area.x.checked_sub(1).and_then(|x| self.buffer.cell_mut((x, y)));
            if let Some(cell) = outside.filter(|cell| cell.symbol().width() > 1) {
                cell.set_char(' ');
            }
        }
    }

    /// Writes on the first row of `area`, as much as fits.
    pub(super) fn write(&mut self, area: Rect, phrase: &Phrase) {
        let area = area.intersection(self.area());
        let mut x = area.x;
        for (text, ink) in phrase.0.iter().filter(|_| !area.is_empty()) {
            let room = usize::from(area.right().saturating_sub(x));
            // Finding graphemes is slow, and nearly all text has one in each character.
            if text.chars().all(|glyph| matches!(glyph, ' '..='~' | '─' | '■' | '·')) {
                for glyph in text.chars().take(room) {
                    self.glyph(Position { x, y: area.y }, glyph, *ink);
                    x += 1;
                }
            } else {
                x = self.buffer.set_stringn(x, area.y, text, room, self.look.style(*ink)).0;
            }
        }
    }

    pub(super) fn write_centred(&mut self, area: Rect, phrase: &Phrase) {
        self.write(centred(row(area, 0), phrase.width(), 1), phrase);
    }

    pub(super) fn write_lines(&mut self, area: Rect, lines: &[Phrase]) {
        area.rows().zip(lines).for_each(|(row, line)| self.write(row, line));
    }

    /// Clears `area` and frames it. Gives the inside, less a column of margin each side.
    pub(super) fn frame(&mut self, area: Rect, title: &str, role: Role) -> Rect {
        self.clear(area, Role::Text.text());
        let border =
            Block::bordered().border_type(BorderType::Rounded).border_style(self.look.style(role.text()));
        let inside = border.inner(area);
        border.render(area, self.buffer);
        if !title.is_empty() {
            self.write_centred(area, &Phrase::new(format!(" {title} "), Role::Accent.text().bold()));
        }
        centred(inside, inside.width.saturating_sub(2), inside.height)
    }

    /// Ends the frame. Where only ASCII will do, this is the one place that sees to it.
    pub(super) fn finish(self) -> Vec<Hotspot> {
        for cell in self.buffer.content.iter_mut().filter(|cell| self.look.ascii && !cell.symbol().is_ascii())
        {
            cell.set_char(ascii_stand_in(cell.symbol()));
        }
        self.hotspots
    }
}

fn ascii_stand_in(symbol: &str) -> char {
    match symbol {
        "─" => '-',
        "│" => '|',
        "╭" | "╮" | "╰" | "╯" => '+',
        "■" | "█" | "▒" => '#',
        "·" => '.',
        "▲" => '^',
        "▼" => 'v',
        "◄" => '<',
        "►" => '>',
        _ => '?',
    }
}
