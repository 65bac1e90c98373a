//! Taking the terminal over, and giving it back however the program ends.

mod abilities;
mod backend;
mod input;
mod linux_console;
mod pen;
mod reader;
mod signals;

use std::io::{self, Stdout};
use std::{panic, process};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::ResetColor;
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};
use ratatui::Frame;

pub(super) use self::abilities::{Abilities, Depth};
use self::backend::EscapeBackend;
pub(super) use self::input::{Direction, Input, Key};
pub(super) use self::reader::forward_input;
pub(super) use self::signals::Signals;

/// The status that Rust itself gives a panic.
const PANICKED: i32 = 101;

pub(super) struct Terminal {
    screen: ratatui::Terminal<EscapeBackend<Stdout>>,
    mouse: bool,
}

impl Terminal {
    pub(super) fn open(abilities: Abilities) -> io::Result<Self> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore();
            report(info);
            // A panic on another thread would leave the game running on a restored terminal.
            process::exit(PANICKED);
        }));
        let mut terminal = Self {
            screen: ratatui::Terminal::new(EscapeBackend::new(io::stdout(), abilities.linux_console))?,
            mouse: false,
        };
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
        queue!(self.screen.backend_mut().pending(), EnterAlternateScreen, cursor::Hide)?;
        // Optional, and some Windows consoles refuse it.
        let _ = queue!(self.screen.backend_mut().pending(), EnableBracketedPaste);
        self.mouse = false;
        self.repaint()
    }

    pub(super) fn capture_mouse(&mut self, wanted: bool) {
        let _ = match (std::mem::replace(&mut self.mouse, wanted), wanted) {
            (false, true) => queue!(self.screen.backend_mut().pending(), EnableMouseCapture),
            (true, false) => queue!(self.screen.backend_mut().pending(), DisableMouseCapture),
            _ => Ok(()),
        };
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
