//! The code with which a guest first joins a host.

use std::ops::Range;
use std::str::FromStr;
use std::sync::LazyLock;
use std::{fmt, io};

use anyhow::bail;

use crate::system;
use crate::text::{counted, joined, quoted, tidy};

/// The 256 words of codes, so that a word is a byte. None begins another, so letters can be split into them in only
/// one way.
static WORDS: LazyLock<Vec<&str>> =
    LazyLock::new(|| include_str!("../../assets/code-words.txt").split_whitespace().collect());
const ROOMS: Range<u64> = 10_000..100_000;

/// The code that a host reads out: three secret words, after the number of its room if it waits at a relay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Code {
    /// The number under which a host waits at a relay. It is no secret, as the relay can work it out.
    pub room: Option<u64>,
    words: [u8; 3],
}

impl Code {
    pub(crate) fn random() -> io::Result<Self> {
        Ok(Self { room: None, words: system::secret_bytes()? })
    }

    pub(crate) fn random_with_room() -> io::Result<Self> {
        let room = ROOMS.start + system::entropy() % (ROOMS.end - ROOMS.start);
        Ok(Self { room: Some(room), ..Self::random()? })
    }

    /// New words for the same room.
    pub(super) fn renewed(self) -> io::Result<Self> {
        Ok(Self { room: self.room, ..Self::random()? })
    }

    /// The words alone, which are what a guest proves to know.
    pub(super) fn password(self) -> String {
        joined(self.words.map(|index| WORDS[usize::from(index)]), "-")
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.room {
            Some(room) => write!(f, "{room}-{}", self.password()),
            None => f.write_str(&self.password()),
        }
    }
}

/// Reads a code in any letter case, with any punctuation or none. A typo that is caught here costs no attempt.
impl FromStr for Code {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let text = tidy(text);
        let (number, words) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let digits: String = number.chars().filter(char::is_ascii_digit).collect();
        let room = digits.parse().ok().filter(|&room| room >= ROOMS.start);
        if room.is_none() && !digits.is_empty() {
            bail!("{} is no room: its number has five digits", quoted(&digits));
        }
        let typed: Vec<&str> = words.split(|c: char| !c.is_alphanumeric()).collect();
        let letters = typed.concat();
        let (words, unread) = split_words(&letters);
        if let Some(typo) = word_at(&typed, letters.len() - unread.len()) {
            bail!("{} is in no code: ask your friend to spell it", quoted(typo));
        }
        let [first, second, third] = words[..] else {
            bail!("A code is three words, and that is {}", counted(words.len(), "word"));
        };
        Ok(Self { room, words: [first, second, third] })
    }
}

/// The indices of the words that `letters` begins with, and the letters after them.
fn split_words(mut letters: &str) -> (Vec<u8>, &str) {
    let mut indices = Vec::new();
    while let Some((word, index)) =
        WORDS.iter().zip(0..=u8::MAX).find(|(word, _)| letters.starts_with(**word))
    {
        indices.push(index);
        letters = &letters[word.len()..];
    }
    (indices, letters)
}

/// The word that holds the byte at `offset`, when `words` are run together.
fn word_at<'a>(words: &[&'a str], offset: usize) -> Option<&'a str> {
    let mut end = 0;
    words.iter().copied().find(|word| {
        end += word.len();
        offset < end
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_256_words_of_small_letters_and_none_begins_another() {
        assert_eq!(WORDS.len(), 256);
        assert!(WORDS.is_sorted_by(|earlier, later| earlier < later && !later.starts_with(earlier)));
        assert!(WORDS.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_lowercase())));
    }

    #[test]
    fn a_code_is_read_in_any_case_with_spaces_or_hyphens() {
        for text in ["amber-otter-reef", "Amber Otter REEF", "  amber - otter\treef ", "Amber, otter, reef."]
        {
            assert_eq!(text.parse::<Code>().unwrap().to_string(), "amber-otter-reef");
        }
    }

    #[test]
    fn a_code_is_read_with_its_words_run_together_or_split() {
        for text in ["48213zigzagdoorbellreef", "48213 zig zag door-bell reef", "48213 ZigzagDoorbell reef"] {
            assert_eq!(text.parse::<Code>().unwrap().to_string(), "48213-zigzag-doorbell-reef");
        }
        for index in 0..=u8::MAX {
            let code = Code { room: None, words: [index, !index, index] };
            assert_eq!(code.password().replace('-', "").parse::<Code>().unwrap(), code);
        }
    }

    #[test]
    fn a_room_comes_before_the_words_and_is_no_part_of_the_password() {
        for text in ["48213-amber-otter-reef", "48,213 Amber otter reef.", "48 213amber otter reef"] {
            let code: Code = text.parse().unwrap();
            assert_eq!([code.to_string(), code.password()], ["48213-amber-otter-reef", "amber-otter-reef"]);
        }
    }

    #[test]
    fn a_slip_is_refused_by_its_cause() {
        let error = |text: &str| text.parse::<Code>().unwrap_err().to_string();
        assert_eq!(error(""), "A code is three words, and that is 0 words");
        assert_eq!(error("4821 amber otter reef"), "\"4821\" is no room: its number has five digits");
        assert_eq!(error("amber otter"), "A code is three words, and that is 2 words");
        assert_eq!(error("amberotter reefreef"), "A code is three words, and that is 4 words");
        assert_eq!(error("amber otters reef"), "\"otters\" is in no code: ask your friend to spell it");
        assert_eq!(error("zig zag otter réef"), "\"réef\" is in no code: ask your friend to spell it");
        assert_eq!(error("amber oter reef"), "\"oter\" is in no code: ask your friend to spell it");
    }
}
