//! Reading the keyboard and the mouse.

use std::sync::mpsc::Sender;
use std::thread;

use super::Input;
use crate::tui::inbox::Message;

/// Reads the terminal on a thread of its own: crossterm may never return from a closed terminal or an
/// unfinished escape sequence, and timers and signals must not depend on it.
pub(in crate::tui) fn forward_input(sender: Sender<Message>) {
    thread::spawn(move || {
        while let Ok(event) = crossterm::event::read() {
            if Input::from_event(event).is_some_and(|input| sender.send(Message::Input(input)).is_err()) {
                return;
            }
        }
        let _ = sender.send(Message::Input(Input::Interrupt));
    });
}
