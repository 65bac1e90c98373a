//! Taking the terminal over, and giving it back however the program ends.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::{panic, process};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::ResetColor;
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

/// Holds a whole frame, so that it reaches the terminal in one write.
const OUTPUT_BUFFER: usize = 64 << 10;
/// The status that Rust itself gives a panic.
const PANICKED: i32 = 101;

pub(super) struct Terminal {
    /// Never dropped: that prints on failure, which aborts once the terminal is closed.
    inner: ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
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
        let output = BufWriter::with_capacity(OUTPUT_BUFFER, io::stdout());
        let inner = ManuallyDrop::new(ratatui::Terminal::new(CrosstermBackend::new(output))?);
        let mut terminal = Self { inner, mouse: false };
        terminal.enter()?;
        Ok(terminal)
    }

    /// Sets the terminal up again, after a shell has had it.
    #[cfg(unix)]
    pub(super) fn reenter(&mut self) -> io::Result<()> {
        // Otherwise crossterm may think that raw mode is still on, and do nothing.
        terminal::disable_raw_mode()?;
        self.enter()?;
        self.repaint()
    }

    fn enter(&mut self) -> io::Result<()> {
        terminal::enable_raw_mode()?;
        queue!(self.inner.backend_mut(), EnterAlternateScreen, terminal::Clear(terminal::ClearType::All))?;
        // Optional, and some Windows consoles refuse it.
        let _ = queue!(self.inner.backend_mut(), EnableBracketedPaste);
        self.mouse = false;
        Ok(())
    }

    pub(super) fn capture_mouse(&mut self, wanted: bool) {
        let output = self.inner.backend_mut();
        let _ = match (std::mem::replace(&mut self.mouse, wanted), wanted) {
            (false, true) => queue!(output, EnableMouseCapture),
            (true, false) => queue!(output, DisableMouseCapture),
            _ => Ok(()),
        };
    }

    /// Has the next frame drawn in full.
    pub(super) fn repaint(&mut self) -> io::Result<()> {
        // Not `clear`, which asks the terminal for its cursor and would race the input thread for the answer.
        let area = Rect::from(self.inner.size()?);
        self.inner.resize(area)
    }

    pub(super) fn draw(&mut self, paint: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        self.inner.draw(|frame| paint(frame.buffer_mut())).map(drop)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Undoes every mode. Errors are ignored, as the terminal may be gone.
pub(super) fn restore() {
    let mut output = io::stdout();
    let _ = execute!(output, DisableMouseCapture);
    let _ = execute!(output, DisableBracketedPaste);
    let _ = execute!(output, ResetColor, LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}
