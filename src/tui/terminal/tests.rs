//! Tests of what the game gives no way to bring about. Each runs a copy of itself in a pty.

use std::io::Read;
use std::time::Duration;
use std::{env, thread};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::widgets::Widget;

use super::{Capabilities, Signals, Terminal};

/// The variable that tells a copy of the test program which part to play.
const PART: &str = "BATTLESHIP_TEST_PART";

/// Runs the test called `name` in a pty, checks that it leaves raw mode, and gives its status and its output.
fn run_in_pty(name: &str, part: &str) -> (u32, String) {
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(env::current_exe().unwrap());
    command.args(["--nocapture", name]);
    command.env(PART, part);
    command.env("RUST_BACKTRACE", "0");
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let mut written = String::new();
    pty.master.try_clone_reader().unwrap().read_to_string(&mut written).unwrap();
    let status = child.wait().unwrap().exit_code();
    assert!(format!("{:?}", pty.master.get_termios().unwrap().local_flags).contains("ICANON"));
    (status, written)
}

fn the_board(buffer: &mut Buffer) -> Position {
    "the board".render(buffer.area, buffer);
    Position::new(12, 7)
}

fn draw_and_panic(place: &str) {
    let mut terminal = Terminal::open(Capabilities::detect()).unwrap();
    terminal.capture_mouse(true);
    terminal.draw(the_board).unwrap();
    if place == "worker" {
        thread::spawn(|| panic!("sprung a leak")).join().ok();
    } else {
        terminal.draw(|_| panic!("sprung a leak")).unwrap();
    }
}

#[test]
fn a_panic_on_any_thread_restores_the_terminal_and_can_be_read() {
    if let Ok(place) = env::var(PART) {
        return draw_and_panic(&place);
    }
    for place in ["loop", "worker"] {
        let (status, written) = run_in_pty("a_panic_on_any_thread_restores_the_terminal", place);
        assert_eq!(status, 101);

        let mut parser = vt100::Parser::default();
        parser.process(written.as_bytes());
        let screen = parser.screen();
        assert!(written.contains("board") && screen.contents().contains("sprung a leak"), "{written:?}");
        assert_eq!([screen.alternate_screen(), screen.hide_cursor(), screen.bracketed_paste()], [false; 3]);
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert!(written.contains("\x1b[?1004l"), "the focus is still reported");
    }
}

#[test]
fn a_frame_can_end_with_the_hidden_cursor_in_a_given_place() {
    if env::var(PART).is_ok() {
        let mut terminal = Terminal::open(Capabilities::detect()).unwrap();
        let drawn = terminal.draw(the_board);
        return drawn.unwrap();
    }
    let (status, written) = run_in_pty("a_frame_can_end_with_the_hidden_cursor", "draw");
    let (first_frame, _) = written.split_once("\x1b[?2026l").unwrap();
    let mut parser = vt100::Parser::default();
    parser.process(first_frame.as_bytes());
    assert_eq!((status, parser.screen().cursor_position()), (0, (7, 12)));
    assert!(parser.screen().hide_cursor() && !first_frame.contains("\x1b[?25h"));
}

#[test]
fn a_slow_exit_is_not_cut_short_while_the_terminal_reads() {
    if env::var(PART).is_ok() {
        let _signals = Signals::catch().unwrap();
        let _terminal = Terminal::open(Capabilities::detect()).unwrap();
        signal_hook::low_level::raise(signal_hook::consts::SIGTERM).unwrap();
        // Longer than a stalled terminal is given.
        return thread::sleep(Duration::from_secs(3));
    }
    let (status, _) = run_in_pty("a_slow_exit_is_not_cut_short", "wait");
    assert_eq!(status, 0);
}
