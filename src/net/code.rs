//! The three words that a host reads out.

use std::str::FromStr;
use std::sync::LazyLock;
use std::{fmt, io};

use crate::system;
use crate::text::{counted, joined, quoted, slug};

/// 256 of them, so that a word is a byte.
static WORDS: LazyLock<Vec<&str>> =
    LazyLock::new(|| include_str!("../../assets/code-words.txt").split_whitespace().collect());

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Code([u8; 3]);

impl Code {
    pub(crate) fn random() -> io::Result<Self> {
        system::secret_bytes().map(Self)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&joined(self.0.map(|index| WORDS[usize::from(index)]), "-"))
    }
}

/// Reads the words in any letter case, with spaces or hyphens. A slip caught here costs none of the tries.
impl FromStr for Code {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = slug(text);
        let words: Vec<&str> = text.split_terminator('-').collect();
        let [first, second, third] = words[..] else {
            return Err(format!("A code is three words, and that is {}", counted(words.len(), "word")));
        };
        Ok(Self([index_of(first)?, index_of(second)?, index_of(third)?]))
    }
}

fn index_of(word: &str) -> Result<u8, String> {
    let found = (0..=u8::MAX).find(|&index| WORDS[usize::from(index)] == word);
    found.ok_or_else(|| format!("{} is in no code: ask your friend to spell it", quoted(word)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_256_different_words_of_small_letters() {
        assert_eq!(WORDS.len(), 256);
        assert!(WORDS.is_sorted_by(|earlier, later| earlier < later));
        assert!(WORDS.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_lowercase())));
    }

    #[test]
    fn a_code_is_read_in_any_case_with_spaces_or_hyphens() {
        for text in ["amber-otter-reef", "Amber Otter REEF", "  amber - otter\treef "] {
            assert_eq!(text.parse::<Code>().unwrap().to_string(), "amber-otter-reef");
        }
    }

    #[test]
    fn a_slip_is_refused_by_its_cause() {
        let cause = |text: &str| text.parse::<Code>().unwrap_err();
        assert_eq!(cause(""), "A code is three words, and that is 0 words");
        assert_eq!(cause("amber otter"), "A code is three words, and that is 2 words");
        assert_eq!(cause("amber oter reef"), "\"oter\" is in no code: ask your friend to spell it");
    }
}
