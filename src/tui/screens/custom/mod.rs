//! The screen on which a player makes their own rules, without editing a rule file.

mod rules;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::StatefulWidget;

use self::rules::{CustomRules, Row};
use super::new_game;
use super::preview::{self, Preview};
use crate::engine::Setup;
use crate::session::Choices;
use crate::text::{MAX_NAME, printable};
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
use crate::tui::widgets::field::Field;
use crate::tui::widgets::form::Form;
use crate::tui::widgets::list::Picker;
use crate::tui::widgets::page::{Page, placeholder};

/// The result of checking the rules: a picture of their board, or why they cannot be played.
type Checked = anyhow::Result<Option<Preview>>;

/// The form for a custom game, beside a picture of its board.
pub(super) struct CustomScreen {
    rules: CustomRules,
    /// The rules as they were at first, or when they were last saved.
    saved: CustomRules,
    form: Form<Row>,
    /// The number that the digits just typed make. It may be below the row's minimum, as the 1 of 12 rows is.
    typed: Option<usize>,
    checked: Checked,
    checking: Option<Task<Checked>>,
}

impl CustomScreen {
    pub(super) fn new(context: &mut Context) -> Self {
        let rules = CustomRules::classic();
        let form =
            Form::new(Picker::grouped(Row::groups()), [(Row::Name, Field::new(&rules.name, MAX_NAME))]);
        let mut screen =
            Self { saved: rules.clone(), rules, form, typed: None, checked: Ok(None), checking: None };
        screen.recheck(context);
        screen
    }

    fn is_naming(&self) -> bool {
        self.form.has_focus(Row::Name)
    }

    /// Returns the selected row, if its value is a count.
    fn selected_count(&self) -> Option<Row> {
        self.form.rows.selected().copied().filter(|row| row.is_count())
    }

    /// Sets a count to what has been typed so far.
    fn type_count(&mut self, row: Row, number: usize, context: &mut Context) -> Effects {
        self.rules.set(row, number);
        self.typed = Some(number.min(self.rules.value(row)));
        self.recheck(context);
        Effects::none()
    }

    /// Starts checking the rules in the background.
    fn recheck(&mut self, context: &mut Context) {
        let rules = self.rules.clone();
        let check = move || rules.checked().map(|rules| Preview::new(Setup::new(&rules, 1), 0));
        self.checking = Some(context.workers.spawn(WorkQueue::Files, check));
    }

    /// Plays or saves the rules. They are checked afresh, as the check in the background may be out of date.
    fn finish(&mut self, row: Row, context: &mut Context) -> Effects {
        let rules = match self.rules.checked() {
            Ok(rules) => rules,
            Err(error) => return Effects::notify(error),
        };
        if row == Row::Start {
            return new_game::play(Choices::new(rules, context.next_seed())).into();
        }
        match context.storage.rule_files().add(&rules) {
            Ok(path) => {
                self.saved = self.rules.clone();
                Effects::notify(format!(
                    "Saved, and added to the menu: {}",
                    printable(&path.to_string_lossy())
                ))
            }
            Err(error) => Effects::notify(format!("Not saved. {error:#}")),
        }
    }

    fn play_with_seed(&self, context: &Context) -> Effects {
        match self.rules.checked() {
            Ok(rules) => {
                let choices = Choices::new(rules, context.next_seed());
                Effect::Open(Route::Seed(Box::new(choices), Goal::Play)).into()
            }
            Err(error) => Effects::notify(error),
        }
    }

    /// Copies the edited name into the rules, and shows any error from the edit as a notice.
    fn apply_name(&mut self, context: &mut Context) -> Effects {
        self.rules.name = self.form[Row::Name].text().into();
        self.recheck(context);
        self.form.take_error().map(Effect::Notify).into()
    }

    /// Goes back, but asks first if there are unsaved changes.
    fn leave(&self) -> Effects {
        match self.loss() {
            Some(loss) => Effect::Ask(Popup::question("Leave?", loss, Command::MainMenu)).into(),
            None => Effect::Back.into(),
        }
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
        if self.form.edit(command) {
            return self.apply_name(context);
        }
        let typed = self.typed.take();
        match (command, self.selected_count()) {
            (Command::Type(digit), Some(row)) => {
                let digit = digit.to_digit(10).unwrap_or(0) as usize;
                return self.type_count(row, 10 * typed.unwrap_or(0) + digit, context);
            }
            (Command::Erase, Some(row)) => {
                let number = typed.unwrap_or_else(|| self.rules.value(row));
                return self.type_count(row, number / 10, context);
            }
            // Enter ends the number, and must not step it up.
            (Command::Accept, _) if typed.is_some() => return Effects::none(),
            _ => {}
        }
        let adjusted = self.form.rows.adjust(command).map(|(&row, step)| (row, step));
        match (command, adjusted) {
            (Command::Back, _) => return self.leave(),
            (Command::Accept | Command::Choose(_), Some((row @ (Row::Start | Row::Save), _))) => {
                return self.finish(row, context);
            }
            (Command::Seed, _) => return self.play_with_seed(context),
            (_, Some((row, step))) => self.rules.adjust(row, step),
            _ => return Effects::none(),
        }
        self.recheck(context);
        Effects::none()
    }

    fn paste(&mut self, text: &str, context: &mut Context) -> Effects {
        if !self.is_naming() {
            return Effects::none();
        }
        self.form.paste(text);
        self.apply_name(context)
    }

    fn advance(&mut self, _: &mut Context, _: Attention) -> Effects {
        if let Some(checked) = finished(&mut self.checking) {
            self.checked = checked;
        }
        Effects::none()
    }

    fn loss(&self) -> Option<&'static str> {
        (self.rules != self.saved).then_some("These rules are not saved.")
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
        let size = preview::page_size(area, self.form.rows.height());
        let inside = Page { title: "Custom game", size, hint, theme: &context.theme }.render(area, buf);
        let [list, picture] = preview::split(inside, self.form.rows.height());
        self.form.rows.list(|&row| self.rules.caption(row, &self.form)).render(list, buf, hotspots);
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
