//! Pastes on Windows, where the console reports them as keys.
//!
//! Input is read as it comes, however busy the game is, so keys that arrive together were not typed.

use super::{Input, Key};

/// The fewest characters that count as a paste. Two keys can be struck at once.
const SHORTEST_PASTE: usize = 3;

/// Whether `burst` ends in what could be the start of a paste.
pub(super) fn may_go_on(burst: &[Input]) -> bool {
    matches!(burst, [.., before, last] if before != last && is_text(before) && is_text(last))
}

/// Replaces each run of text in `burst` with a paste, unless it is short or comes from one held key.
pub(super) fn find_pastes(burst: Vec<Input>) -> Vec<Input> {
    let mut inputs = Vec::new();
    for run in burst.chunk_by(|before, next| is_text(before) && is_text(next)) {
        let is_held_key = run.iter().all(|input| *input == run[0]);
        if run.len() >= SHORTEST_PASTE && !is_held_key {
            inputs.push(Input::Paste(run.iter().filter_map(character).collect()));
        } else {
            inputs.extend_from_slice(run);
        }
    }
    inputs
}

fn is_text(input: &Input) -> bool {
    character(input).is_some()
}

fn character(input: &Input) -> Option<char> {
    match input {
        Input::Key(Key::Char(character)) => Some(*character),
        Input::Key(Key::Enter) => Some('\n'),
        Input::Key(Key::Tab) => Some('\t'),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::terminal::Direction;

    fn keys(text: &str) -> Vec<Input> {
        text.chars().filter_map(Input::from_char).collect()
    }

    #[test]
    fn text_that_arrives_at_once_is_a_paste_and_ctrl_c_still_works() {
        assert_eq!(find_pastes(keys("quit\rb7\x03")), [Input::Paste("quit\nb7".into()), Input::Interrupt]);
        assert!(may_go_on(&keys("qu")));
    }

    #[test]
    fn quick_fingers_held_keys_and_arrows_stay_keys_and_are_not_held_back() {
        let arrows = [Direction::Up, Direction::Left, Direction::Up].map(|way| Input::Key(Key::Arrow(way)));
        for burst in [keys("b"), keys("llll"), [&arrows[..], &keys("\r")].concat()] {
            assert!(!may_go_on(&burst));
            assert_eq!(find_pastes(burst.clone()), burst);
        }
        assert_eq!(find_pastes(keys("7\r")), keys("7\r"));
    }
}
