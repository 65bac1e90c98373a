//! What a test does to a terminal, beyond typing at it.

use std::fs::File;
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::sys::termios::{FlowArg, tcflow};
use nix::unistd::Pid;
use portable_pty::PtySize;

use crate::player::{PROGRAM, Player};
use crate::pty::{Line, Pty};

/// The codes between which a terminal shows no change.
pub const BEGIN_FRAME: &str = "\x1b[?2026h";
pub const END_FRAME: &str = "\x1b[?2026l";

impl Player {
    pub fn in_terminal(&self, arguments: &str) -> Pty {
        Pty::start(PROGRAM, arguments, self.home.path(), &[])
    }

    /// Runs `script` in a shell with no job control, where `$GAME` is the program.
    pub fn in_script(&self, script: &str) -> Pty {
        Pty::start_words(&["/bin/sh", "-c", script], self.home.path(), &[("GAME", PROGRAM)])
    }

    /// The same, with each command as a job of its own, as at a prompt.
    pub fn in_script_with_jobs(&self, script: &str) -> Pty {
        self.in_script(&format!("set -m; {script}"))
    }
}

impl Pty {
    pub fn text(&self) -> String {
        self.parser.screen().contents()
    }

    /// All that the program has written, escape codes included.
    pub fn codes(&self) -> String {
        String::from_utf8_lossy(&self.written).into_owned()
    }

    /// Reads until the frame that is being written has ended.
    #[track_caller]
    pub fn finish_frame(&mut self) -> &mut Self {
        while !self.written.ends_with(END_FRAME.as_bytes()) {
            assert!(self.read(Duration::from_secs(60)).is_some(), "a frame never ended:\n{}", self.text());
        }
        self
    }

    /// Sends `keys`, and gives the codes of the frame that answers them. The screen must be at rest.
    #[track_caller]
    pub fn frame_after(&mut self, keys: &str) -> String {
        let start = self.finish_frame().written.len();
        assert!(self.send(keys).read(Duration::from_secs(60)).is_some(), "{keys:?} drew nothing");
        String::from_utf8_lossy(&self.finish_frame().written[start..]).into_owned()
    }

    /// Fires at one cell or a salvo, and waits until the panel counts `plays` or the game has ended.
    #[track_caller]
    pub fn fire(&mut self, cells: &str, plays: usize) -> &mut Self {
        let counted = format!("Plays {plays} ");
        let is_shown = |screen: &vt100::Screen| {
            let text = screen.contents().split_whitespace().collect::<Vec<_>>().join(" ");
            text.contains(&counted) || text.contains("Accuracy")
        };
        self.send(&format!("/{cells}\ry")).wait_until(&counted, is_shown)
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.line.as_ref().unwrap().master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    fn pid(&self) -> Pid {
        Pid::from_raw(self.child.process_id().unwrap().cast_signed())
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill(self.pid(), signal).unwrap();
        self
    }

    /// Closes the terminal, as closing its window does.
    pub fn hang_up(&mut self) -> &mut Self {
        let Line { mut keyboard, output, reader, master } = self.line.take().unwrap();
        // The reader lets go of the terminal at its next output, which Ctrl-L brings.
        drop(output);
        keyboard.write_all(b"\x0c").unwrap();
        reader.join().unwrap();
        drop((keyboard, master));
        self
    }

    /// Has the terminal take no more output, so that every write blocks.
    pub fn stall(&mut self) -> &mut Self {
        let path = self.line.as_ref().unwrap().master.tty_name().unwrap();
        let terminal = File::options().write(true).custom_flags(nix::libc::O_NOCTTY).open(path).unwrap();
        tcflow(terminal, FlowArg::TCOOFF).unwrap();
        self
    }

    pub fn is_raw(&self) -> bool {
        let modes = self.line.as_ref().unwrap().master.get_termios().unwrap().local_flags;
        !format!("{modes:?}").contains("ICANON")
    }

    /// Waits for the program to end, and takes the rest of its output.
    #[track_caller]
    pub fn exit_status(&mut self) -> u32 {
        loop {
            if let Some(status) = self.child.try_wait().unwrap() {
                while self.read(Duration::from_secs(5)).is_some() {}
                return status.exit_code();
            }
            assert!(
                Instant::now() < self.started + Duration::from_secs(300),
                "still running:\n{}",
                self.text()
            );
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// Asserts that a shell would find the terminal as it left it.
    #[track_caller]
    pub fn assert_restored(&mut self) -> &mut Self {
        self.wait_until("restored screen", |screen| {
            let modes = [screen.alternate_screen(), screen.hide_cursor(), screen.bracketed_paste()];
            modes == [false; 3] && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
        });
        assert!(!self.is_raw(), "the terminal is still raw");
        let last = |code: &[u8]| self.written.windows(code.len()).rposition(|bytes| bytes == code);
        assert!(last(b"\x1b[?7h") > last(b"\x1b[?7l"), "lines no longer wrap");
        assert!(last(b"\x1b[?1004l") > last(b"\x1b[?1004h"), "the focus is still reported");
        self
    }
}
