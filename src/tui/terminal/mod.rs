//! The terminal's plumbing: its modes, its input and signals, and the escape codes that draw a frame.

mod abilities;
mod backend;
mod input;
mod linux_console;
mod modes;
mod pen;
#[cfg(unix)]
mod unix;
#[cfg(any(windows, test))]
mod windows;

use std::io::{self, Stdout};
use std::sync::mpsc::Sender;

use crossterm::clipboard::CopyToClipboard;
use crossterm::queue;
use ratatui::Frame;

pub(super) use self::abilities::{Abilities, Depth};
use self::backend::EscapeBackend;
pub(super) use self::input::{Direction, Input, Key};
pub(super) use self::platform::Signals;
#[cfg(unix)]
use self::unix as platform;
#[cfg(windows)]
use self::windows as platform;
use super::inbox::Message;

/// The terminal while the game has it. Dropping it gives it back.
pub(super) struct Terminal {
    screen: ratatui::Terminal<EscapeBackend<Stdout>>,
    captures_mouse: bool,
}

impl Terminal {
    pub(super) fn open(abilities: Abilities) -> io::Result<Self> {
        modes::restore_on_panic();
        let backend = EscapeBackend::new(io::stdout(), abilities.linux_console);
        let mut terminal = Self { screen: ratatui::Terminal::new(backend)?, captures_mouse: false };
        terminal.take_over()?;
        Ok(terminal)
    }

    /// Sets the terminal up, at first and whenever a shell has had it.
    pub(super) fn take_over(&mut self) -> io::Result<()> {
        modes::set(self.screen.backend_mut().pending())?;
        self.captures_mouse = false;
        self.repaint()
    }

    /// Gives the terminal to the shell until the game is brought back.
    #[cfg(unix)]
    pub(super) fn suspend(&mut self) -> io::Result<()> {
        modes::restore();
        unix::while_suspended(crate::system::suspend_job);
        self.take_over()
    }

    pub(super) fn capture_mouse(&mut self, wanted: bool) {
        if self.captures_mouse != wanted {
            self.captures_mouse = wanted;
            // The game can be played without it.
            let _ = platform::set_mouse_capture(self.screen.backend_mut().pending(), wanted);
        }
    }

    /// Rings the bell with the next frame.
    pub(super) fn ring(&mut self) {
        self.screen.backend_mut().pending().push(b'\x07');
    }

    /// Asks the terminal to copy `text`, with the next frame. Not every one does, and none answers.
    pub(super) fn copy(&mut self, text: &str) {
        let _ = queue!(self.screen.backend_mut().pending(), CopyToClipboard::to_clipboard_from(text));
    }

    /// Has the next frame drawn in full.
    pub(super) fn repaint(&mut self) -> io::Result<()> {
        self.screen.clear()
    }

    pub(super) fn draw(&mut self, render: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        self.screen.draw(render)?;
        Ok(())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        modes::restore();
    }
}

/// Starts the threads that turn input and signals into messages.
pub(super) fn listen(signals: Signals, inbox: Sender<Message>) {
    signals.forward(inbox.clone());
    platform::forward_input(inbox);
}

#[cfg(test)]
#[cfg(unix)]
mod tests;
