//! Orders to fire a weapon as text, such as `air strike B2 right` or `torpedo 7 down`.

use super::{Cell, Heading, Order, Pattern, Refusal, Rules, Size, Weapon};
use crate::text::{MAX_NAME, alternatives, letters_and_digits, tidy};

impl Rules {
    /// Reads an order such as `barrage E5`, for a board of `size`. `None` if the text does not begin with the name
    /// of one of these rules' weapons.
    pub fn parse_order(&self, text: &str, size: Size) -> Option<Result<Order, Refusal>> {
        let text = tidy(text);
        let is_separator = |c: char| matches!(c, ' ' | ',' | ':' | '-');
        let words: Vec<&str> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
        // One weapon's name may begin with another's, so the longest comes first.
        let readings = (1..=words.len().min(MAX_NAME)).rev().filter_map(|length| {
            let (name, aim) = words.split_at(length);
            Some(self.weapon_named(&name.concat())?.parse_aim(aim, size))
        });
        readings.reduce(|longer, shorter| longer.or_else(|refusal| shorter.map_err(|_| refusal)))
    }

    /// The weapon of this name, whatever its letter case, spaces and punctuation.
    pub(crate) fn weapon_named(&self, name: &str) -> Option<&Weapon> {
        let name = letters_and_digits(name);
        self.weapons().iter().find(|weapon| letters_and_digits(&weapon.name) == name)
    }

    /// An order as [`Self::parse_order`] reads it: `Air strike B2 right`.
    pub(crate) fn order_text(&self, order: Order) -> String {
        let weapon = self.weapon(order.weapon);
        format!("{} {}", weapon.name, weapon.aim_text(order))
    }
}

impl Weapon {
    /// Where an order aims this weapon: `B2 right`, `7 down` or `E5`.
    pub(crate) fn aim_text(&self, Order { cell, heading, .. }: Order) -> String {
        match self.pattern {
            Pattern::Run if heading.is_along_row() => format!("{} {heading}", cell.row_letter()),
            Pattern::Run => format!("{} {heading}", cell.column() + 1),
            Pattern::Shape(_) if self.headings() == [heading] => cell.to_string(),
            Pattern::Shape(_) => format!("{cell} {heading}"),
        }
    }

    /// What has to follow its name in an order, with an example.
    pub(crate) fn usage(&self) -> String {
        let name = self.name.to_lowercase();
        match self.pattern {
            Pattern::Run => {
                format!("a row or a column and a direction, like {name} B right or {name} 2 down")
            }
            Pattern::Shape(_) if self.headings().len() == 1 => format!("a cell, like {name} B2"),
            Pattern::Shape(_) => {
                format!("a cell and then {}, like {name} B2 right", alternatives(self.headings()))
            }
        }
    }

    /// Reads the words that follow its name in an order.
    fn parse_aim(&self, words: &[&str], size: Size) -> Result<Order, Refusal> {
        let usage = || self.refusal(format!("takes {}", self.usage()));
        let words = words.strip_prefix(&["at"]).unwrap_or(words);
        // A last word that completes a cell, as in `7 d`, is no direction.
        let is_only_a_cell = size.parse_cell(&words.join(" ")).is_ok() && self.pattern != Pattern::Run;
        let typed_heading =
            words.last().and_then(|word| Heading::from_word(word)).filter(|_| !is_only_a_cell);
        let (place, heading) = match (typed_heading, self.headings()) {
            (Some(heading), _) => (words[..words.len() - 1].join(" "), heading),
            (None, &[only]) => (words.join(" "), only),
            (None, _) => return Err(usage()),
        };
        let is_run = self.pattern == Pattern::Run;
        let row = Size::LARGEST.parse_row(&place).ok().filter(|_| is_run && heading.is_along_row());
        let column = Size::LARGEST.parse_column(&place).ok().filter(|_| is_run && !heading.is_along_row());
        let cell = match (row, column, size.parse_cell(&place)) {
            (Some(row), _, _) => size.check(Cell::at(row, 0))?,
            (_, Some(column), _) => size.check(Cell::at(0, column))?,
            (_, _, Err(Refusal::NotACell(_))) => return Err(usage()),
            (_, _, cell) => cell?,
        };
        Ok(self.aimed_at(cell, heading))
    }
}
