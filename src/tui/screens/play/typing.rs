//! The box that a cell is typed into, and the word KEY.

use crate::text::is_control;
use crate::tui::keys::Command;

/// Enough for a salvo.
const LONGEST: usize = 40;

#[derive(Clone, Debug, Default)]
pub(super) struct Typing {
    /// None while the box is closed.
    text: Option<String>,
    last: Last,
}

/// What came just before, as far as it changes the meaning of the next key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Last {
    #[default]
    Other,
    /// The hotkey, which may be the first letter of KEY.
    Hotkey,
    /// The end of KEY, which many will follow with Enter.
    Word,
}

/// What is left of a command once the box has seen it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Heard {
    Nothing,
    Edited,
    Entered(String),
    Command(Command),
}

impl Typing {
    pub(super) fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    pub(super) fn paste(&mut self, pasted: &str) {
        let text = self.text.get_or_insert_default();
        let room = LONGEST.saturating_sub(text.chars().count());
        text.extend(pasted.trim().chars().map(|c| if is_control(c) { ' ' } else { c }).take(room));
    }

    pub(super) fn hear(&mut self, command: Command) -> Heard {
        let last = std::mem::take(&mut self.last);
        match (command, self.text.take()) {
            (Command::Type(typed), text) => self.add(text.unwrap_or_default(), typed, last),
            (Command::StartTyping, _) => {
                self.text = Some(String::new());
                Heard::Edited
            }
            (Command::Erase, Some(mut text)) => {
                text.pop();
                self.text = Some(text).filter(|text| !text.is_empty());
                Heard::Edited
            }
            (Command::Accept, Some(text)) if ends_with_key(&text) => Heard::Command(Command::ToggleKey),
            (Command::Accept, Some(text)) if !text.trim().is_empty() => Heard::Entered(text),
            (Command::Accept | Command::Back, Some(_)) => Heard::Nothing,
            (Command::Accept, None) if last == Last::Word => Heard::Nothing,
            // A mouse that drifts must not undo the typing.
            (Command::Point(_), text @ Some(_)) => {
                (self.text, self.last) = (text, last);
                Heard::Nothing
            }
            _ => {
                self.last = if command == Command::ToggleKey { Last::Hotkey } else { Last::Other };
                Heard::Command(command)
            }
        }
    }

    fn add(&mut self, mut text: String, typed: char, last: Last) -> Heard {
        text.extend((text.chars().count() < LONGEST).then_some(typed));
        let follows_hotkey = last == Last::Hotkey;
        if ends_with_key(&text) || (follows_hotkey && text.eq_ignore_ascii_case("ey")) {
            self.last = Last::Word;
            // After the hotkey, the K of the word has already done the toggling.
            return if ends_with_key(&text) { Heard::Command(Command::ToggleKey) } else { Heard::Nothing };
        }
        self.last = if follows_hotkey && text.len() == 1 { last } else { Last::Other };
        self.text = Some(text);
        Heard::Edited
    }
}

fn ends_with_key(text: &str) -> bool {
    text.to_lowercase().ends_with("key")
}
