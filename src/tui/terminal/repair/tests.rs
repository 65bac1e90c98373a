//! Tables of what arrives, and of what the game is given.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::{Repair, sequence};
use crate::tui::input::{Input, Key};

/// Sequences without their first byte, and what each means.
const SEQUENCES: [(&str, &str); 35] = [
    ("[A", "Up"),
    ("[B", "Down"),
    ("OC", "Right"),
    ("OD", "Left"),
    ("[1;5B", "Down"),
    ("[H", "Home"),
    ("[1~", "Home"),
    ("OF", "End"),
    ("[4~", "End"),
    ("[5~", "PgUp"),
    ("[6;2~", "PgDn"),
    ("[3~", "Delete"),
    ("[Z", "Shift-Tab"),
    ("OP", "F1"),
    ("[11~", "F1"),
    ("[[A", "F1"),
    ("[99;5u", "Interrupt"),
    ("[<35;12;7M", "Hover(11,6)"),
    ("[<0;12;7M", "Click(11,6)"),
    ("[<16;12;7M", "Click(11,6)"),
    ("[<32;12;7M", "Drag(11,6)"),
    ("[<0;12;7m", "Release(11,6)"),
    ("[<2;12;7M", "RightClick(11,6)"),
    ("[<65;12;7M", "Wheel(Down)"),
    ("[200~k\rq\x1b[201~", "Paste(\"k\\rq\")"),
    ("[<2;12;7m", ""),
    ("[<0;0;0M", ""),
    ("[<0;99999;1M", ""),
    ("[MCk\x7f", ""),
    ("[67;12;7M", ""),
    ("[I", ""),
    ("[O", ""),
    ("[15~", ""),
    ("[?1;2c", ""),
    ("Oq", ""),
];

/// The event that crossterm makes of a character that stands alone.
fn key(character: char) -> Event {
    Event::Key(match character {
        '\x1b' => KeyCode::Esc.into(),
        '\r' => KeyCode::Enter.into(),
        '\x7f' => KeyCode::Backspace.into(),
        '\x01'..='\x1a' => {
            KeyEvent::new(KeyCode::Char((character as u8 | 0x60).into()), KeyModifiers::CONTROL)
        }
        'A'..='Z' => KeyEvent::new(KeyCode::Char(character), KeyModifiers::SHIFT),
        _ => KeyCode::Char(character).into(),
    })
}

fn describe(input: &Input) -> String {
    match input {
        Input::Key(Key::Char(character)) => character.to_string(),
        Input::Key(key) => key.to_string(),
        other => format!("{other:?}").replace("Position { x: ", "").replace(" y: ", "").replace(" }", ""),
    }
}

/// Plays `script` as the reader would, and describes the inputs. A word such as `5ms` is a pause, `=[B` is a
/// sequence that crossterm read whole, `resize` is a resize, and any other word is one event a character.
fn play(script: &str) -> String {
    let mut repair = Repair::default();
    let mut inputs = Vec::new();
    let mut pause = Duration::ZERO;
    for word in script.split(' ') {
        if let Some(milliseconds) = word.strip_suffix("ms") {
            pause += Duration::from_millis(milliseconds.parse().unwrap());
            if let Some(timeout) = repair.timeout().filter(|&timeout| timeout <= pause) {
                inputs.extend(repair.step(timeout, None));
                pause -= timeout;
            }
            continue;
        }
        let events = match word.strip_prefix('=') {
            Some(whole) => vec![sequence::decode(whole).unwrap()],
            None if word == "resize" => vec![Event::Resize(80, 24)],
            None => word.chars().map(key).collect(),
        };
        for event in events {
            inputs.extend(repair.step(std::mem::take(&mut pause), Some(event)));
        }
    }
    inputs.iter().map(describe).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(table: &[(&str, &str)]) {
    for (script, meant) in table {
        assert_eq!(play(script), meant.split_whitespace().collect::<Vec<_>>().join(" "), "{script:?}");
    }
}

#[test]
fn a_sequence_is_whole_however_it_follows_esc_and_wherever_it_is_split() {
    for (text, meant) in SEQUENCES {
        let alone = format!("{meant} x");
        let after_esc = format!("Esc {meant} x");
        check(&[(&format!("\x1b 200ms {text} x"), &after_esc)]);
        for split in 1..=text.len() {
            let (head, tail) = text.split_at(split);
            check(&[
                (&format!("\x1b{head} 5ms {tail} x"), &after_esc),
                (&format!("\x1b 5ms {head} 5ms {tail} x"), &alone),
            ]);
        }
    }
}

#[test]
fn only_esc_waits() {
    check(&[
        ("k[O\r", "k [ O Enter"),
        ("\x1b 30ms", ""),
        ("\x1b 50ms", "Esc"),
        ("\x1bk", "Esc k"),
        ("\x1b 5ms =[B", "Esc Down"),
        ("\x1b 5ms \x1b 50ms", "Esc Esc"),
        ("\x1b 5ms \x1b 5ms [B", "Esc Down"),
        ("\x1b 200ms O 1ms", "Esc O"),
        ("\x1b 200ms O5\r", "Esc O 5 Enter"),
        ("\x1b 2000ms [a", "Esc [ a"),
    ]);
}

#[test]
fn nothing_is_waited_for_once_esc_has_been_passed_on() {
    let mut repair = Repair::default();
    assert_eq!(repair.step(Duration::ZERO, Some(key('\x1b'))), []);
    assert_eq!(repair.step(repair.timeout().unwrap(), None), [Input::Key(Key::Esc)]);
    assert_eq!(repair.timeout(), None);
}

#[test]
fn an_unfinished_sequence_gives_way_to_control_keys_but_not_to_time_or_a_resize() {
    check(&[
        ("\x1b[<35;1 \x03", "Esc Interrupt"),
        ("\x1b 5ms O \x03", "Interrupt"),
        ("\x1b[200~k \x03", "Esc Interrupt"),
        ("\x1b[1; =[A k", "Esc Up k"),
        ("\x1b[1; \x1b 5ms [A", "Esc Up"),
        ("\x1b[<35;1 5000ms ;1M", "Esc Hover(0,0)"),
        ("\x1b 5ms resize 5ms [ resize B", "Repaint Repaint Down"),
    ]);
}

#[test]
fn a_paste_whose_closing_mark_is_lost_ends_in_silence() {
    check(&[
        ("\x1b[200~k 300ms m\n =[A q", "Esc"),
        ("\x1b[200~k 300ms m\n =[A q 500ms x", "Esc Paste(\"km\\nq\") x"),
    ]);
}

#[test]
fn cr_lf_is_one_enter() {
    check(&[
        ("\r\n", "Enter"),
        ("\r 5ms \n", "Enter"),
        ("\r\n\r\n", "Enter Enter"),
        ("\r\r", "Enter Enter"),
        ("\n\n", "Enter Enter"),
        ("\r 1000ms \n", "Enter Enter"),
    ]);
}

#[test]
fn a_notch_of_the_wheel_is_one_step() {
    check(&[
        ("=[<65;1;1M =[<65;1;1M 1ms =[<65;1;1M", "Wheel(Down)"),
        ("=[<65;1;1M =[<64;1;1M", "Wheel(Down) Wheel(Up)"),
        ("=[<65;1;1M 10ms =[<65;1;1M 10ms =[<65;1;1M", "Wheel(Down) Wheel(Down)"),
    ]);
}

#[test]
fn a_click_that_raises_the_window_only_aims() {
    check(&[
        ("=[I 20ms =[<0;1;1M =[<32;2;1M 900ms =[<0;2;1m", "Hover(0,0) Hover(1,0)"),
        ("=[I =[<0;1;1M =[<0;1;1m =[<0;1;1M =[<0;1;1m", "Hover(0,0) Click(0,0) Release(0,0)"),
        ("=[I =[<2;1;1M", "Hover(0,0)"),
        ("=[O 5000ms =[<0;1;1M =[I =[<0;1;1m", "Hover(0,0)"),
        ("=[O =[I 500ms =[<0;1;1M =[<0;1;1m", "Click(0,0) Release(0,0)"),
        ("\x1b[I =[<0;1;1M", "Esc Hover(0,0)"),
        ("=[I \r", "Enter"),
    ]);
}
