//! The terminal. crossterm reads it and ratatui draws on it; this module adds its modes, signals and abilities.

mod bursts;
mod capabilities;
mod events;
mod linux_console;
mod modes;
mod reader;
mod repair;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod watchdog;

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::mpsc::Sender;

use crossterm::clipboard::CopyToClipboard;
use crossterm::cursor::MoveTo;
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::queue;
use crossterm::terminal::{BeginSynchronizedUpdate, EndSynchronizedUpdate};
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::{TerminalOptions, Viewport};

pub(super) use self::capabilities::{Capabilities, ColourDepth};
#[cfg(unix)]
pub(super) use self::signals::Signals;
use super::inbox::LoopEvent;
pub(super) use super::input::{Direction, Input, Key};

/// The most rows or columns that are used. A terminal may claim any size, and a frame must fit in memory.
const LARGEST_SIDE: u16 = 1000;
/// The size of the output buffer, which holds a whole frame of a large terminal.
const BUFFER_BYTES: usize = 256 << 10;

/// The terminal, in the modes that the game needs. Dropping it restores them.
pub(super) struct Terminal {
    screen: ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>,
    /// The area of the frame that is on the screen, or `None` if the next one must be drawn in full.
    drawn_area: Option<Rect>,
    captures_mouse: bool,
    /// Whether the mouse may be captured. While it is, GNU screen holds a lone Esc back until the next key.
    allows_mouse: bool,
    is_linux_console: bool,
}

impl Terminal {
    pub(super) fn open(capabilities: Capabilities) -> io::Result<Self> {
        modes::restore_on_panic();
        reader::prepare()?;
        // The theme obeys `NO_COLOR`. If crossterm did too, it would cancel bold and reverse.
        crossterm::style::force_color_output(true);
        let backend = CrosstermBackend::new(BufWriter::with_capacity(BUFFER_BYTES, io::stdout()));
        // Each frame sets the viewport's size.
        let options = TerminalOptions { viewport: Viewport::Fixed(Rect::ZERO) };
        let mut terminal = Self {
            screen: ratatui::Terminal::with_options(backend, options)?,
            drawn_area: None,
            captures_mouse: false,
            allows_mouse: !capabilities::is_gnu_screen(),
            is_linux_console: capabilities.linux_console,
        };
        terminal.take_over()?;
        Ok(terminal)
    }

    /// Sets the modes and clears the screen with the next frame, at first and whenever a shell has had the terminal.
    pub(super) fn take_over(&mut self) -> io::Result<()> {
        modes::set()?;
        self.captures_mouse = false;
        self.repaint();
        Ok(())
    }

    /// Gives the terminal to the shell until the game is brought back.
    #[cfg(unix)]
    pub(super) fn suspend(&mut self) -> io::Result<()> {
        modes::restore();
        signals::while_suspended(crate::system::suspend_job);
        self.take_over()
    }

    /// Turns mouse reports on or off with the next frame.
    pub(super) fn capture_mouse(&mut self, wanted: bool) {
        if self.allows_mouse && self.captures_mouse != wanted {
            self.captures_mouse = wanted;
            let output = self.screen.backend_mut();
            // An error is ignored, as the game can be played without the mouse.
            let _ =
                if wanted { queue!(output, EnableMouseCapture) } else { queue!(output, DisableMouseCapture) };
        }
    }

    /// Rings the bell with the next frame.
    pub(super) fn ring(&mut self) {
        let _ = self.screen.backend_mut().write_all(b"\x07");
    }

    /// Asks the terminal to copy `text`, with the next frame. Not every one does, and none answers.
    pub(super) fn copy(&mut self, text: &str) {
        let _ = queue!(self.screen.backend_mut(), CopyToClipboard::to_clipboard_from(text));
    }

    /// Makes the next frame draw in full.
    pub(super) fn repaint(&mut self) {
        self.drawn_area = None;
    }

    /// Draws a frame, and leaves the terminal's cursor at the position that `render` returns. The cursor stays
    /// hidden, but screen readers and braille displays follow it.
    pub(super) fn draw(&mut self, render: impl FnOnce(&mut Buffer) -> Position) -> io::Result<()> {
        let (columns, rows) = crossterm::terminal::size()?;
        let area = Rect::new(0, 0, columns.min(LARGEST_SIDE), rows.min(LARGEST_SIDE));
        queue!(self.screen.backend_mut(), BeginSynchronizedUpdate)?;
        if self.drawn_area != Some(area) {
            self.drawn_area = Some(area);
            // This clears the screen. `clear` would ask where the cursor is, and the reader would take the answer.
            self.screen.resize(area)?;
        }
        // ratatui's own `draw` cannot place the cursor without showing it.
        let Position { x, y } = render(self.screen.current_buffer_mut());
        if self.is_linux_console {
            linux_console::replace_missing_glyphs(self.screen.current_buffer_mut());
        }
        self.screen.flush()?;
        self.screen.swap_buffers();
        let output = self.screen.backend_mut();
        queue!(output, MoveTo(x, y), EndSynchronizedUpdate)?;
        output.flush()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // Whatever is still in the buffer must not reach the shell's screen.
        let _ = self.screen.backend_mut().flush();
        modes::restore();
    }
}

/// Starts the threads that turn input and signals into [`LoopEvent`]s.
pub(super) fn listen(signals: Signals, inbox: Sender<LoopEvent>) {
    signals.forward(inbox.clone());
    reader::forward(inbox);
}

/// The signals of a system that has none. On Windows, Ctrl-C comes as a key.
#[cfg(not(unix))]
pub(super) struct Signals;

#[cfg(not(unix))]
impl Signals {
    pub(super) fn catch() -> io::Result<Self> {
        Ok(Self)
    }

    fn forward(self, _: Sender<LoopEvent>) {}
}

#[cfg(test)]
#[cfg(unix)]
mod tests;
