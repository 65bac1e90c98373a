//! The question for the level.

use anyhow::bail;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::StatefulWidget;

use super::Row;
use crate::analysis::Record;
use crate::engine::{Level, Rules};
use crate::narration::{self, level_blurb};
use crate::session::Seat;
use crate::text::padded;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::Command;
use crate::tui::widgets::form::Form;
use crate::tui::widgets::list::{Caption, Picker};

pub(super) fn form(rules: &Rules) -> Form<Row> {
    Form::new(Picker::new((0..rules.levels().len()).map(Row::Level)), [])
}

/// Returns the level that `row` stands for, if it stands for one.
pub(super) fn of_row(row: Row, rules: &Rules) -> Option<&Level> {
    match row {
        Row::Level(index) => rules.levels().get(index),
        _ => None,
    }
}

/// Handles a command, and returns the level if it picks one. Typing a level's number also picks it.
pub(super) fn run(form: &mut Form<Row>, command: Command, rules: &Rules) -> anyhow::Result<Option<Level>> {
    let count = u32::from(form.rows.height());
    let command = match command {
        Command::Type(typed) => match typed.to_digit(10) {
            Some(number) if (1..=count).contains(&number) => Command::Choose(number as usize - 1),
            _ => bail!(narration::invalid(format!("Choose 1 to {count}."))),
        },
        other => other,
    };
    Ok(form.rows.run(command).and_then(|&row| of_row(row, rules)).cloned())
}

/// The player's wins and losses without aids against the computer at `level`, if there are any.
fn score(records: &[Record], rules: &Rules, level: &Level) -> String {
    let against_level = records.iter().filter(|Record { category, .. }| {
        let is_unaided_solo = category.opponent == Seat::Computer && !category.assisted;
        is_unaided_solo && category.level.as_ref() == Some(level) && category.has_rules(rules)
    });
    let totals =
        against_level.map(|record| (record.wins, record.losses)).reduce(|a, b| (a.0 + b.0, a.1 + b.1));
    totals.map(|(wins, losses)| format!("won {wins}, lost {losses}  ")).unwrap_or_default()
}

pub(super) fn render(
    form: &Form<Row>,
    rules: &Rules,
    records: &[Record],
    area: Rect,
    buf: &mut Buffer,
    hotspots: &mut Hotspots,
) {
    let scores: Vec<String> = rules.levels().iter().map(|level| score(records, rules, level)).collect();
    let widest = scores.iter().map(String::len).max().unwrap_or(0);
    let caption = |row: &Row| match *row {
        Row::Level(index) => {
            let level = &rules.levels()[index];
            Caption::new(
                format!("{}. {}", index + 1, level.title),
                padded(&scores[index], widest) + &level_blurb(rules, level),
            )
        }
        _ => Caption::new("", ""),
    };
    form.rows.list(caption).render(area, buf, hotspots);
}
