use proptest::prelude::*;
use ratatui::layout::Position;

use super::decoder::InputDecoder;
use crate::engine::testing::cases;
use crate::tui::terminal::{Direction, Input, Key};

const ESC: Input = Input::Key(Key::Esc);
const UP: Input = Input::Key(Key::Arrow(Direction::Up));

fn typed(character: char) -> Input {
    Input::Key(Key::Char(character))
}

/// Each piece is followed by a silence as long as the decoder will wait.
fn decoded(pieces: &[&[u8]]) -> Vec<Input> {
    let mut decoder = InputDecoder::default();
    let mut inputs = Vec::new();
    for piece in pieces {
        inputs.extend(decoder.feed(piece));
        if decoder.patience().is_some() {
            inputs.extend(decoder.time_out());
        }
    }
    assert_eq!(decoder.patience(), None, "an idle program would wake");
    inputs
}

/// Whole keys and reports, as xterm, rxvt, screen and the Linux console send them.
fn vocabulary() -> Vec<(&'static [u8], Option<Input>)> {
    let key = |key| Some(Input::Key(key));
    let at = Position::new(9, 4);
    vec![
        (b"q", Some(typed('q'))),
        ("é".as_bytes(), Some(typed('é'))),
        ("戦".as_bytes(), Some(typed('戦'))),
        (b"\r", key(Key::Enter)),
        (b"\n", key(Key::Enter)),
        (b"\x08", key(Key::Backspace)),
        (b"\x7f", key(Key::Backspace)),
        (b"\t", key(Key::Tab)),
        (b"\x03", Some(Input::Interrupt)),
        (b"\x0c", Some(Input::Repaint)),
        (b"\x1a", Some(Input::Suspend)),
        (b"\x11", None),
        (b"\xff", None),
        (b"\xc2\x9b", None),
        (b"\x1b[A", Some(UP)),
        (b"\x1bOA", Some(UP)),
        (b"\x1b[1;5A", Some(UP)),
        (b"\x1b[Z", key(Key::BackTab)),
        (b"\x1b[H", key(Key::Home)),
        (b"\x1b[1~", key(Key::Home)),
        (b"\x1b[8~", key(Key::End)),
        (b"\x1b[3;2~", key(Key::Delete)),
        (b"\x1b[5~", key(Key::PageUp)),
        (b"\x1b[6~", key(Key::PageDown)),
        (b"\x1bOP", Some(typed('?'))),
        (b"\x1b[11~", Some(typed('?'))),
        (b"\x1b[[A", Some(typed('?'))),
        (b"\x1b[[B", None),
        (b"\x1bOQ", None),
        (b"\x1b[24~", None),
        (b"\x1b[2$", None),
        (b"\x1b[I", None),
        (b"\x1b[?62;4c", None),
        (b"\x1b[201~", None),
        (b"\x1b]11;rgb:0a/14/20\x07", None),
        (b"\x1b]11;rgb:0a/14/20\x1b\\", None),
        (b"\x1b[<0;10;5M", Some(Input::Click(at))),
        (b"\x1b[<16;10;5M", Some(Input::Click(at))),
        (b"\x1b[<0;10;5m", Some(Input::Release(at))),
        (b"\x1b[<2;10;5M", Some(Input::RightClick(at))),
        (b"\x1b[<2;10;5m", None),
        (b"\x1b[<32;10;5M", Some(Input::Drag(at))),
        (b"\x1b[<35;10;5M", Some(Input::Hover(at))),
        (b"\x1b[<65;10;5M", Some(Input::Wheel(Direction::Down))),
        (b"\x1b[<0;0;0M", None),
        (b"\x1b[<0;99999;5M", None),
        (b"\x1b[M *%", Some(Input::Click(at))),
        (b"\x1b[M#*%", Some(Input::Release(at))),
        (b"\x1b[M \0%", None),
        (b"\x1b[200~q\x03\x1b[A\r\x1b[201~", Some(Input::Paste("q\x03\x1b[A\r".into()))),
    ]
}

#[test]
fn each_key_and_report_is_known_alone_and_joined_to_an_esc() {
    for (bytes, meaning) in vocabulary() {
        let expected = Vec::from_iter(meaning);
        assert_eq!(InputDecoder::default().feed(bytes), expected, "{}", bytes.escape_ascii());
        let joined = [b"\x1b", bytes].concat();
        assert_eq!(decoded(&[&joined]), [vec![ESC], expected].concat(), "{}", joined.escape_ascii());
    }
}

#[test]
fn keys_that_could_start_a_sequence_are_keys_when_none_follows() {
    assert_eq!(decoded(&[b"\x1b\x1b"]), [ESC, ESC]);
    assert_eq!(decoded(&[b"\x1bO", b"\x1b["]), [ESC, typed('O'), ESC, typed('[')]);
    assert_eq!(decoded(&[b"\x1bO5"]), [ESC, typed('O'), typed('5')]);
    assert_eq!(decoded(&[b"\x1b", b"[", b"A"]), [ESC, typed('['), typed('A')]);
}

#[test]
fn a_tail_that_comes_late_is_not_typed() {
    assert_eq!(decoded(&[b"\x1b", b"[A"]), [ESC, UP]);
    assert_eq!(decoded(&[b"\x1b", b"[200~q\x1b[201~"]), [ESC, Input::Paste("q".into())]);
}

#[test]
fn keys_work_again_after_something_that_never_ends() {
    assert_eq!(decoded(&[b"\x1b[1", b"q"]), [typed('q')]);
    assert_eq!(decoded(&[b"\xe6q"]), [typed('q')]);
    assert_eq!(decoded(&[b"\x1b[200~b7", b"q"]), [Input::Paste("b7".into()), typed('q')]);
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn it_makes_no_difference_where_reads_end(
        words in prop::collection::vec(prop::sample::select(vocabulary()), 0..20),
        read_size in 1_usize..12,
    ) {
        let (bytes, meanings): (Vec<_>, Vec<_>) = words.into_iter().unzip();
        let mut decoder = InputDecoder::default();
        let inputs: Vec<Input> = bytes.concat().chunks(read_size).flat_map(|read| decoder.feed(read)).collect();
        prop_assert_eq!(inputs, meanings.into_iter().flatten().collect::<Vec<_>>());
    }

    #[test]
    fn ctrl_c_works_after_any_broken_input(
        scraps in prop::collection::vec((prop::sample::select(vocabulary()), 0_usize..8), 0..6),
    ) {
        let mut bytes: Vec<u8> = scraps.iter().flat_map(|((word, _), kept)| word.iter().take(*kept)).copied().collect();
        bytes.push(0x03);
        prop_assert_eq!(decoded(&[&bytes]).pop(), Some(Input::Interrupt));
    }
}
