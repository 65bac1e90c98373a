//! House rules without an editor.

mod form;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::StatefulWidget;

use self::form::{Row, RulesForm};
use super::new_game;
use super::preview::{self, Preview};
use crate::engine::{Rules, RulesError, Setup};
use crate::session::Choices;
use crate::text::printable;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, Typed, bind};
use crate::tui::popup::{HelpText, Popup};
use crate::tui::route::{Goal, Route};
use crate::tui::screen::{Attention, Screen};
use crate::tui::tasks::{Task, WorkQueue, finished};
use crate::tui::terminal::Key;
use crate::tui::theme::Role;
use crate::tui::widgets::field::{Field, TooLong};
use crate::tui::widgets::list::Picker;
use crate::tui::widgets::page::{Page, placeholder};

type Checked = Result<Option<Preview>, RulesError>;

/// The form for a custom game, beside a picture of its board.
pub(super) struct CustomScreen {
    form: RulesForm,
    /// The form as it was at first, or when it was last saved.
    kept: RulesForm,
    rows: Picker<Row>,
    /// The number that the digits just typed make. It may be below the row's least, as the 1 of 12 rows is.
    typed: Option<usize>,
    checked: Checked,
    checking: Option<Task<Checked>>,
}

impl CustomScreen {
    pub(super) fn new(context: &mut Context) -> Self {
        let (form, rows) = (RulesForm::classic(), Picker::grouped(Row::groups()));
        let mut screen =
            Self { kept: form.clone(), form, rows, typed: None, checked: Ok(None), checking: None };
        screen.recheck(context);
        screen
    }

    fn is_naming(&self) -> bool {
        self.rows.selected() == Some(&Row::Name)
    }

    fn selected_count(&self) -> Option<Row> {
        self.rows.selected().copied().filter(|row| row.is_count())
    }

    /// Sets a count to what has been typed so far.
    fn type_count(&mut self, row: Row, number: usize, context: &mut Context) -> Effects {
        self.form.set(row, number);
        self.typed = Some(number.min(self.form.value(row)));
        self.recheck(context);
        Effects::none()
    }

    fn recheck(&mut self, context: &mut Context) {
        let file = self.form.rule_file();
        let check = move || Rules::new(file).map(|rules| Preview::new(Setup::new(&rules, 1), 0));
        self.checking = Some(context.workers.spawn(WorkQueue::Files, check));
    }

    /// Plays or saves the form. It is checked afresh, as the check in the background may be of an earlier one.
    fn finish(&mut self, row: Row, context: &mut Context) -> Effects {
        let rules = match Rules::new(self.form.rule_file()) {
            Ok(rules) => rules,
            Err(error) => return Effects::notify(error),
        };
        if row == Row::Start {
            return new_game::play(Choices::new(rules, context.next_seed())).into();
        }
        match context.storage.rule_files().add(&rules) {
            Ok(path) => {
                self.kept = self.form.clone();
                Effects::notify(format!(
                    "Saved, and added to the menu: {}",
                    printable(&path.to_string_lossy())
                ))
            }
            Err(fault) => Effects::notify(format!("Not saved. {fault}")),
        }
    }

    fn play_with_seed(&self, context: &Context) -> Effects {
        Rules::new(self.form.rule_file()).map_or_else(Effects::notify, |rules| {
            Effect::Open(Route::Seed(Box::new(Choices::new(rules, context.next_seed())), Goal::Play)).into()
        })
    }

    fn edit_name(
        &mut self,
        context: &mut Context,
        edit: impl FnOnce(&mut Field) -> Result<(), TooLong>,
    ) -> Effects {
        let outcome = edit(&mut self.form.name);
        self.recheck(context);
        outcome.err().map(Effects::notify).unwrap_or_default()
    }
}

impl Screen for CustomScreen {
    fn keymap(&self) -> Keymap {
        if self.is_naming() {
            return Keymap::new([bind::BROWSE, bind::ERASE, bind::CARET, bind::BACK, bind::HELP])
                .typing(Typed::Everything);
        }
        let arrows = bind::BROWSE.worded("choose and change", "Up and Down choose; Left and Right change");
        let erase = bind::ERASE.unlisted();
        let digits = ('0'..='9').map(|digit| (Key::Char(digit), Command::Type(digit)));
        Keymap::new([arrows, bind::SELECT, erase, bind::SEED, bind::BACK, bind::HELP, bind::QUIT])
            .with_shortcuts(digits.collect())
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Effects {
        if self.is_naming() && Field::takes(command) {
            return self.edit_name(context, |name| name.run(command));
        }
        let typed = self.typed.take();
        match (command, self.selected_count()) {
            (Command::Type(digit), Some(row)) => {
                let digit = digit.to_digit(10).unwrap_or(0) as usize;
                return self.type_count(row, 10 * typed.unwrap_or(0) + digit, context);
            }
            (Command::Erase, Some(row)) => {
                let number = typed.unwrap_or_else(|| self.form.value(row));
                return self.type_count(row, number / 10, context);
            }
            // Enter ends the number, and must not step it up.
            (Command::Accept, _) if typed.is_some() => return Effects::none(),
            _ => {}
        }
        match (command, self.rows.adjust(command).map(|(&row, step)| (row, step))) {
            (Command::Back, _) => {
                let ask = |loss| Effect::Ask(Popup::question("Leave?", loss, Command::MainMenu)).into();
                return self.loss().map_or(Effect::Back.into(), ask);
            }
            (Command::Accept | Command::Choose(_), Some((row @ (Row::Start | Row::Save), _))) => {
                return self.finish(row, context);
            }
            (Command::Seed, _) => return self.play_with_seed(context),
            (_, Some((row, step))) => self.form.adjust(row, step),
            _ => return Effects::none(),
        }
        self.recheck(context);
        Effects::none()
    }

    fn paste(&mut self, text: &str, context: &mut Context) -> Effects {
        if self.is_naming() { self.edit_name(context, |name| name.insert(text)) } else { Effects::none() }
    }

    fn advance(&mut self, _: &mut Context, _: Attention) -> Effects {
        if let Some(checked) = finished(&mut self.checking) {
            self.checked = checked;
        }
        Effects::none()
    }

    fn loss(&self) -> Option<&'static str> {
        (self.form != self.kept).then_some("These rules are not saved.")
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let hint = match &self.checked {
            Err(error) => Line::styled(error.to_string(), Role::Bad),
            Ok(_) if self.is_naming() => Line::styled("Type a name.", Role::Muted),
            Ok(_) if self.selected_count().is_some() => {
                Line::styled("Type a number, or change it with Left and Right.", Role::Muted)
            }
            Ok(_) => Line::styled("Left and Right change a value.", Role::Muted),
        };
        let size = preview::page_size(area, self.rows.height());
        let inside = Page { title: "Custom game", size, hint, theme: &context.theme }.render(area, buf);
        let [list, picture] = preview::split(inside, self.rows.height());
        self.rows.list(|&row| self.form.caption(row, self.is_naming())).render(list, buf, hotspots);
        match &self.checked {
            Ok(Some(preview)) => preview.render(picture, buf, &context.theme),
            Ok(None) => {}
            Err(_) => placeholder("Cannot be played", picture, buf),
        }
    }

    fn help_text(&self) -> HelpText {
        HelpText::new(
            "Custom game",
            &[
                "Set the board, the fleet and the turns. The picture shows one random layout.",
                "Saving puts a rule file in your rules folder. Edit it for shaped ships, marks and levels.",
            ],
        )
    }
}
