//! ratatui's `Backend`, as escape codes that reach the terminal in one write for each frame.
//!
//! crossterm writes even the sixteen basic colours as 256-colour codes, which a 16-colour terminal does not
//! know, and under `NO_COLOR` its colour commands cancel bold and reverse.

use std::io::{self, Write};

use ratatui::backend::{Backend, ClearType, WindowSize};
use ratatui::buffer::Cell;
use ratatui::layout::{Position, Size};
use unicode_width::UnicodeWidthStr;

use super::linux_console;
use super::pen::Pen;

/// A terminal may claim any size, and a frame of that size must still fit the memory.
const LARGEST_SIDE: u16 = 1000;

pub(super) struct EscapeBackend<W> {
    device: W,
    linux_console: bool,
    pending: Vec<u8>,
    /// Where the cursor is, if that is certain.
    cursor: Option<Position>,
    cursor_is_shown: bool,
}

impl<W: Write> EscapeBackend<W> {
    pub(super) fn new(device: W, linux_console: bool) -> Self {
        Self { device, linux_console, pending: Vec::new(), cursor: None, cursor_is_shown: false }
    }

    /// What is written here goes out with the next frame.
    pub(super) fn pending(&mut self) -> &mut Vec<u8> {
        &mut self.pending
    }

    fn move_to(&mut self, to: Position) -> io::Result<()> {
        match self.cursor.replace(to) {
            Some(from) if from == to => Ok(()),
            Some(from) if from.y == to.y && from.x < to.x => write!(self.pending, "\x1b[{}C", to.x - from.x),
            _ => write!(self.pending, "\x1b[{};{}H", to.y + 1, to.x + 1),
        }
    }
}

impl<W: Write> Backend for EscapeBackend<W> {
    type Error = io::Error;

    fn draw<'a, I: Iterator<Item = (u16, u16, &'a Cell)>>(&mut self, changes: I) -> io::Result<()> {
        // Anything may have written to the terminal since the last frame.
        self.cursor = None;
        let mut pen = Pen::default();
        for (x, y, cell) in changes {
            self.move_to(Position { x, y })?;
            let (mut symbol, mut style) = (cell.symbol(), Pen::of(cell));
            if self.linux_console {
                symbol = linux_console::stand_in(symbol);
                style = linux_console::restyle(style, symbol);
            }
            pen.change_to(style, &mut self.pending)?;
            self.pending.extend(symbol.as_bytes());
            // Terminals disagree on how far anything else moves the cursor.
            let is_one_column = symbol.len() == 1 || (symbol.chars().count() == 1 && symbol.width() == 1);
            self.cursor = is_one_column.then_some(Position { x: x + 1, y });
        }
        pen.change_to(Pen::default(), &mut self.pending)
    }

    fn hide_cursor(&mut self) -> io::Result<()> {
        if self.cursor_is_shown {
            self.cursor_is_shown = false;
            self.pending.extend(b"\x1b[?25l");
        }
        Ok(())
    }

    fn show_cursor(&mut self) -> io::Result<()> {
        self.cursor_is_shown = true;
        self.pending.write_all(b"\x1b[?25h")
    }

    /// The terminal is never asked: its answer would come in among the keys.
    fn get_cursor_position(&mut self) -> io::Result<Position> {
        Ok(self.cursor.unwrap_or_default())
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> io::Result<()> {
        self.move_to(position.into())
    }

    fn clear(&mut self) -> io::Result<()> {
        self.clear_region(ClearType::All)
    }

    fn clear_region(&mut self, region: ClearType) -> io::Result<()> {
        self.pending.write_all(match region {
            ClearType::All => b"\x1b[2J",
            ClearType::AfterCursor => b"\x1b[J",
            ClearType::BeforeCursor => b"\x1b[1J",
            ClearType::CurrentLine => b"\x1b[2K",
            ClearType::UntilNewLine => b"\x1b[K",
        })
    }

    fn size(&self) -> io::Result<Size> {
        let (columns, rows) = columns_and_rows()?;
        Ok(Size::new(columns.min(LARGEST_SIDE), rows.min(LARGEST_SIDE)))
    }

    fn window_size(&mut self) -> io::Result<WindowSize> {
        Ok(WindowSize { columns_rows: self.size()?, pixels: Size::ZERO })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.device.write_all(&self.pending)?;
        self.pending.clear();
        self.device.flush()
    }
}

/// It is asked for every frame, and crossterm opens the terminal afresh to answer.
fn columns_and_rows() -> io::Result<(u16, u16)> {
    #[cfg(unix)]
    if let Ok(size) = rustix::termios::tcgetwinsize(io::stdout())
        && size.ws_col > 0
        && size.ws_row > 0
    {
        return Ok((size.ws_col, size.ws_row));
    }
    crossterm::terminal::size()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use ratatui::buffer::Buffer;
    use ratatui::layout::Rect;
    use ratatui::style::{Color, Style};

    use super::*;
    use crate::engine::testing::cases;

    fn changes(before: &Buffer, after: &Buffer) -> Vec<u8> {
        let mut backend = EscapeBackend::new(Vec::new(), false);
        backend.draw(before.diff_iter(after)).unwrap();
        backend.flush().unwrap();
        backend.device
    }

    #[test]
    fn only_changes_are_written_and_each_colour_keeps_its_depth() {
        let before = Buffer::empty(Rect::new(0, 0, 8, 2));
        let mut after = before.clone();
        after.set_string(1, 0, "ab", Style::new().fg(Color::LightRed).bg(Color::Blue).bold());
        after.set_string(3, 0, "戦c", Style::new().fg(Color::Indexed(81)).bg(Color::Blue));
        after.set_string(0, 1, "d", Style::new().bg(Color::Rgb(1, 2, 3)));
        after.set_string(5, 1, "e", Style::new().bg(Color::Rgb(1, 2, 3)));
        let written = String::from_utf8(changes(&before, &after)).unwrap().replace('\x1b', "^");
        assert_eq!(written, "^[1;2H^[1;91;44mab^[22;38;5;81m戦^[1;6Hc^[2;1H^[39;48;2;1;2;3md^[4Ce^[m");
    }

    proptest! {
        #![proptest_config(cases(200))]

        #[test]
        fn a_terminal_that_gets_the_changes_shows_the_new_frame(frames in prop::collection::vec("[ ab戦艦]{0,4}", 1..6)) {
            let area = Rect::new(0, 0, 8, 1);
            let (mut shown, mut terminal) = (Buffer::empty(area), vt100::Parser::default());
            for text in frames {
                let mut frame = Buffer::empty(area);
                frame.set_string(0, 0, &text, Style::new());
                terminal.process(&changes(&shown, &frame));
                let contents = terminal.screen().contents();
                prop_assert_eq!(contents.trim_end(), text.trim_end());
                shown = frame;
            }
        }
    }
}
