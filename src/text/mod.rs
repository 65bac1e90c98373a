//! String helpers: making outside text safe to show, reading typed answers, and wording counts and lists.

mod parsing;
mod safety;
mod typed;
mod wording;

pub(crate) use self::parsing::{in_plain_words, line_at, parse_toml};
pub(crate) use self::safety::{MAX_NAME, check_name, check_text, is_control, printable, quoted, slug};
pub(crate) use self::typed::{in_ascii_forms, letters_and_digits, menu_choice, number, tidy};
pub(crate) use self::wording::{
    alternatives, counted, grouped, joined, listed, padded, percent, plural, whole_percent,
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_are_spelled_out_and_other_text_is_kept() {
        assert_eq!(printable("é戦\x1b[2J\u{9b}\u{202e}"), "é戦\\u{1b}[2J\\u{9b}\\u{202e}");
    }

    #[test]
    fn names_match_in_any_case_and_spacing() {
        assert_eq!(slug("  Easy as_PIE "), "easy-as-pie");
    }

    #[test]
    fn names_take_their_plural() {
        assert_eq!(
            ["Ship", "Launch", "Ferry", "Buoy", "戦艦"].map(plural),
            ["Ships", "Launches", "Ferries", "Buoys", "戦艦"]
        );
    }

    #[test]
    fn alternatives_read_as_a_sentence() {
        assert_eq!([alternatives([1]), alternatives([1, 2, 3])], ["1", "1, 2 or 3"]);
    }
}
