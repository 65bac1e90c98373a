use std::io::Read;
use std::{env, thread};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use super::{Abilities, Terminal};

/// Tells a copy of the test program where to panic.
const PANIC_ON: &str = "BATTLESHIP_TEST_PANIC_ON";

fn draw_and_panic(place: &str) {
    let mut terminal = Terminal::open(Abilities::detect()).unwrap();
    terminal.capture_mouse(true);
    terminal.draw(|frame| frame.render_widget("the board", frame.area())).unwrap();
    if place == "worker" {
        thread::spawn(|| panic!("sprung a leak")).join().ok();
    } else {
        terminal.draw(|_| panic!("sprung a leak")).unwrap();
    }
}

/// The game has no way to make it panic, so this test runs itself in a pty.
#[test]
fn a_panic_on_any_thread_restores_the_terminal_and_can_be_read() {
    if let Ok(place) = env::var(PANIC_ON) {
        return draw_and_panic(&place);
    }
    for place in ["loop", "worker"] {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_on_any_thread_restores_the_terminal"]);
        command.env(PANIC_ON, place);
        command.env("RUST_BACKTRACE", "0");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut written = String::new();
        pty.master.try_clone_reader().unwrap().read_to_string(&mut written).unwrap();
        assert_eq!(child.wait().unwrap().exit_code(), 101);

        let mut parser = vt100::Parser::default();
        parser.process(written.as_bytes());
        let screen = parser.screen();
        assert!(written.contains("board") && screen.contents().contains("sprung a leak"), "{written:?}");
        assert_eq!([screen.alternate_screen(), screen.hide_cursor(), screen.bracketed_paste()], [false; 3]);
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert!(format!("{:?}", pty.master.get_termios().unwrap().local_flags).contains("ICANON"));
    }
}
