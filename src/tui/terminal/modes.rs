//! The terminal's modes: set for the game, and undone however the program ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{panic, process};

use crossterm::style::ResetColor;
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, queue};

use super::platform;

/// The status that Rust itself gives a panic.
const PANICKED: i32 = 101;

/// Restoring twice would clear the shell's screen.
static ARE_SET: AtomicBool = AtomicBool::new(false);

/// Raw mode starts at once, and the rest when `output` reaches the terminal.
pub(super) fn set(output: &mut impl Write) -> io::Result<()> {
    // After a stop that could not be caught, crossterm thinks that raw mode is still on.
    terminal::disable_raw_mode()?;
    terminal::enable_raw_mode()?;
    ARE_SET.store(true, Ordering::SeqCst);
    // Without wrapping, a glyph that is wider than expected cannot push rows off the screen.
    queue!(output, EnterAlternateScreen, ResetColor, DisableLineWrap, cursor::Hide)?;
    platform::set_bracketed_paste(output, true)
}

/// Errors are ignored, as the terminal may be gone.
pub(super) fn restore() {
    if !ARE_SET.swap(false, Ordering::SeqCst) {
        return;
    }
    let mut output = io::stdout().lock();
    let _ = platform::set_mouse_capture(&mut output, false);
    let _ = platform::set_bracketed_paste(&mut output, false);
    // GNU screen and the Linux console may have no alternate screen, and would keep the board.
    let _ = queue!(output, ResetColor, cursor::MoveTo(0, 0), Clear(ClearType::FromCursorDown));
    let _ = queue!(output, EnableLineWrap, LeaveAlternateScreen, cursor::Show);
    let _ = output.flush();
    let _ = terminal::disable_raw_mode();
}

/// Has a panic on any thread restore the terminal, say why, and end the program.
pub(super) fn restore_on_panic() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        // Held to the end, so that no frame is drawn over the report.
        let _screen = io::stdout().lock();
        restore();
        report(info);
        process::exit(PANICKED);
    }));
}
