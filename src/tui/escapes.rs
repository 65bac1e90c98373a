//! The difference between two frames, as escape codes.
//!
//! crossterm writes even the sixteen basic colours as 256-colour codes, which a 16-colour terminal does not
//! know, and under `NO_COLOR` its colour commands cancel bold and reverse.

use std::io::{self, Write};

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};

use super::canvas::width;
use super::theme::basic_code;

/// Writes what turns a screen that shows `before` into one that shows `after`, and leaves the style plain.
pub(super) fn write_changes(output: &mut impl Write, before: &Buffer, after: &Buffer) -> io::Result<()> {
    let (mut cursor, mut pen) = (None, &Cell::EMPTY);
    for (x, y, cell) in changes(before, after) {
        if cursor != Some(Position { x, y }) {
            write!(output, "\x1b[{};{}H", y + 1, x + 1)?;
        }
        write_style(output, pen, cell)?;
        output.write_all(cell.symbol().as_bytes())?;
        // Terminals disagree on how far anything else moves the cursor.
        let is_plain = cell.symbol().chars().count() == 1 && width(cell.symbol()) == 1;
        (cursor, pen) = (is_plain.then_some(Position { x: x + 1, y }), cell);
    }
    write_style(output, pen, &Cell::EMPTY)
}

/// The cells to write, with their columns and rows. Unlike `Buffer::diff`, it measures only what changed.
fn changes<'a>(before: &Buffer, after: &'a Buffer) -> Vec<(u16, u16, &'a Cell)> {
    let is_wide = |cell: &Cell| width(cell.symbol()) > 1;
    let columns = usize::from(after.area.width).max(1);
    let mut changes = Vec::new();
    for ((old_row, new_row), y) in before.content.chunks(columns).zip(after.content.chunks(columns)).zip(0..)
    {
        // Writing over a wide character wipes its second column too.
        let mut wiped = false;
        for ((old, new), x) in old_row.iter().zip(new_row).zip(0_u16..) {
            if std::mem::take(&mut wiped) || !look_alike(old, new) {
                wiped = is_wide(old);
                let is_covered = new_row[..x.into()].last().is_some_and(is_wide);
                changes.extend((!is_covered).then_some((x, y, new)));
            }
        }
    }
    changes
}

fn look_alike(old: &Cell, new: &Cell) -> bool {
    (old.fg, old.bg, old.modifier) == (new.fg, new.bg, new.modifier)
        && old.symbol().bytes().eq(new.symbol().bytes())
}

fn write_style(output: &mut impl Write, from: &Cell, to: &Cell) -> io::Result<()> {
    let mut lead = "\x1b[";
    let mut code =
        |code: std::fmt::Arguments<'_>| write!(output, "{}{code}", std::mem::replace(&mut lead, ";"));
    for (modifier, on, off) in [(Modifier::BOLD, 1, 22), (Modifier::REVERSED, 7, 27)] {
        if from.modifier.contains(modifier) != to.modifier.contains(modifier) {
            code(format_args!("{}", if to.modifier.contains(modifier) { on } else { off }))?;
        }
    }
    for (old, new, layer) in [(from.fg, to.fg, 0), (from.bg, to.bg, 10)] {
        match new {
            _ if new == old => {}
            Color::Rgb(red, green, blue) => code(format_args!("{};2;{red};{green};{blue}", 38 + layer))?,
            Color::Indexed(index) => code(format_args!("{};5;{index}", 38 + layer))?,
            basic => code(format_args!("{}", basic_code(basic).unwrap_or(39) + layer))?,
        }
    }
    if lead == ";" { output.write_all(b"m") } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use ratatui::layout::Rect;
    use ratatui::style::Style;

    use super::*;
    use crate::engine::testing::cases;

    #[test]
    fn only_changes_are_written_and_each_colour_keeps_its_depth() {
        let before = Buffer::empty(Rect::new(0, 0, 8, 2));
        let mut after = before.clone();
        after.set_string(1, 0, "ab", Style::new().fg(Color::LightRed).bg(Color::Blue).bold());
        after.set_string(3, 0, "戦c", Style::new().fg(Color::Indexed(81)).bg(Color::Blue));
        after.set_string(0, 1, "d", Style::new().bg(Color::Rgb(1, 2, 3)));
        let mut output = Vec::new();
        write_changes(&mut output, &before, &after).unwrap();
        let written = String::from_utf8(output).unwrap().replace('\x1b', "^");
        assert_eq!(written, "^[1;2H^[1;91;44mab^[22;38;5;81m戦^[1;6Hc^[2;1H^[39;48;2;1;2;3md^[49m");
    }

    proptest! {
        #![proptest_config(cases(200))]

        #[test]
        fn a_terminal_that_gets_the_changes_shows_the_new_frame(frames in prop::collection::vec("[ ab戦艦]{0,8}", 1..6)) {
            let area = Rect::new(0, 0, 8, 1);
            let (mut shown, mut terminal) = (Buffer::empty(area), vt100::Parser::default());
            for text in frames {
                let (mut frame, mut output) = (Buffer::empty(area), Vec::new());
                frame.set_string(0, 0, &text, Style::new());
                write_changes(&mut output, &shown, &frame).unwrap();
                terminal.process(&output);
                let fitting = (1..=text.chars().count()).map(|count| text.chars().take(count).collect::<String>());
                let expected = fitting.take_while(|start| width(start) <= 8).last().unwrap_or_default();
                let contents = terminal.screen().contents();
                prop_assert_eq!(contents.trim_end(), expected.trim_end());
                shown = frame;
            }
        }
    }
}
