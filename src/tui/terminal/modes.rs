//! The terminal's modes: set for the game, and undone however the program ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{panic, process};

use crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableBracketedPaste, EnableFocusChange,
};
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, queue};

/// The code that has the keypad type digits. A killed program can leave it sending escape sequences.
const NUMERIC_KEYPAD: &str = "\x1b>";
/// The status that Rust itself gives a panic.
const PANICKED: i32 = 101;

/// Whether the modes are set. Restoring them twice would clear the shell's screen.
static ARE_SET: AtomicBool = AtomicBool::new(false);

/// Puts the terminal in the modes that the game needs.
pub(super) fn set() -> io::Result<()> {
    // After a stop that could not be caught, crossterm thinks that raw mode is still on.
    terminal::disable_raw_mode()?;
    terminal::enable_raw_mode()?;
    ARE_SET.store(true, Ordering::SeqCst);
    let mut output = io::stdout().lock();
    // Without wrapping, a glyph that is wider than expected cannot push rows off the screen.
    queue!(output, EnterAlternateScreen, ResetColor, DisableLineWrap, cursor::Hide)?;
    // The Windows console reports keys and not bytes, so none of these modes applies there.
    if cfg!(unix) {
        queue!(output, EnableBracketedPaste, EnableFocusChange, Print(NUMERIC_KEYPAD))?;
    }
    output.flush()
}

/// Undoes every mode. Errors are ignored, as the terminal may be gone.
pub(super) fn restore() {
    if !ARE_SET.swap(false, Ordering::SeqCst) {
        return;
    }
    let mut output = io::stdout().lock();
    // A panic can come in the middle of a frame.
    let _ = queue!(output, EndSynchronizedUpdate);
    let _ = queue!(output, DisableMouseCapture);
    let _ = queue!(output, DisableBracketedPaste);
    let _ = queue!(output, DisableFocusChange);
    // GNU screen and the Linux console may have no alternate screen, and would keep the board.
    let _ = queue!(output, ResetColor, cursor::MoveTo(0, 0), Clear(ClearType::FromCursorDown));
    let _ = queue!(output, EnableLineWrap, LeaveAlternateScreen, cursor::Show);
    let _ = output.flush();
    let _ = terminal::disable_raw_mode();
}

/// Makes a panic on any thread restore the terminal, say why, and end the program.
pub(super) fn restore_on_panic() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        // The lock is kept to the end, so that no frame is drawn over the report.
        let _screen = io::stdout().lock();
        restore();
        report(info);
        process::exit(PANICKED);
    }));
}
