//! Taking the terminal over, and giving it back however the program ends.

use std::io::{self, Write};
use std::{panic, process};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::ResetColor;
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::escapes;

/// The status that Rust itself gives a panic.
const PANICKED: i32 = 101;
/// A terminal may claim any size, and a frame of that size must still fit the memory.
const LARGEST_SIDE: u16 = 1000;

pub(super) struct Terminal {
    /// Holds a whole frame, so that it reaches the terminal in one write.
    output: Vec<u8>,
    /// What is on the screen. Of no size while that is not known.
    shown: Buffer,
    /// The frame before that, whose memory the next is painted over.
    spare: Buffer,
    mouse: bool,
}

impl Terminal {
    pub(super) fn open() -> io::Result<Self> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore();
            report(info);
            // A panic on another thread would leave the game running on a restored terminal.
            process::exit(PANICKED);
        }));
        let mut terminal =
            Self { output: Vec::new(), shown: Buffer::default(), spare: Buffer::default(), mouse: false };
        terminal.enter()?;
        Ok(terminal)
    }

    /// Sets the terminal up again, after a shell has had it.
    #[cfg(unix)]
    pub(super) fn reenter(&mut self) -> io::Result<()> {
        // Otherwise crossterm may think that raw mode is still on, and do nothing.
        terminal::disable_raw_mode()?;
        self.enter()
    }

    fn enter(&mut self) -> io::Result<()> {
        terminal::enable_raw_mode()?;
        queue!(self.output, EnterAlternateScreen, cursor::Hide)?;
        // Optional, and some Windows consoles refuse it.
        let _ = queue!(self.output, EnableBracketedPaste);
        self.mouse = false;
        self.repaint();
        Ok(())
    }

    pub(super) fn capture_mouse(&mut self, wanted: bool) {
        let _ = match (std::mem::replace(&mut self.mouse, wanted), wanted) {
            (false, true) => queue!(self.output, EnableMouseCapture),
            (true, false) => queue!(self.output, DisableMouseCapture),
            _ => Ok(()),
        };
    }

    /// Has the next frame drawn in full.
    pub(super) fn repaint(&mut self) {
        self.shown = Buffer::default();
    }

    /// `paint` must paint every cell.
    pub(super) fn draw(&mut self, paint: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        let (columns, rows) = size()?;
        let area = Rect::new(0, 0, columns.min(LARGEST_SIDE), rows.min(LARGEST_SIDE));
        if self.shown.area != area {
            queue!(self.output, terminal::Clear(terminal::ClearType::All))?;
            self.shown = Buffer::empty(area);
        }
        self.spare.resize(area);
        paint(&mut self.spare);
        escapes::write_changes(&mut self.output, &self.shown, &self.spare)?;
        std::mem::swap(&mut self.shown, &mut self.spare);
        let mut screen = io::stdout().lock();
        screen.write_all(&std::mem::take(&mut self.output)).and_then(|()| screen.flush())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Columns and rows. It is asked for every frame, and crossterm opens the terminal afresh to answer.
fn size() -> io::Result<(u16, u16)> {
    #[cfg(unix)]
    if let Ok(size) = rustix::termios::tcgetwinsize(io::stdout())
        && size.ws_col > 0
        && size.ws_row > 0
    {
        return Ok((size.ws_col, size.ws_row));
    }
    terminal::size()
}

/// Undoes every mode. Errors are ignored, as the terminal may be gone.
pub(super) fn restore() {
    let mut output = io::stdout();
    let _ = execute!(output, DisableMouseCapture);
    let _ = execute!(output, DisableBracketedPaste);
    let _ = execute!(output, ResetColor, LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}
