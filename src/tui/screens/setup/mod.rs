//! The questions between choosing a game and its board: size, level, two people's names, and on request a seed.

mod names;
mod seed;
mod size;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::{Line, Text};
use ratatui::widgets::{StatefulWidget, Widget};

use self::names::NamesForm;
use self::seed::SeedForm;
use self::size::SizeForm;
use super::rules_help::rules_sections;
use crate::engine::{Level, Play};
use crate::narration;
use crate::narration::{level_blurb, outline};
use crate::session::{Choices, Moment, Question, Seats};
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, Typed, bind};
use crate::tui::popup::HelpText;
use crate::tui::route::Goal;
use crate::tui::screen::Screen;
use crate::tui::theme::Role;
use crate::tui::widgets::list::{Caption, Picker};
use crate::tui::widgets::page::Page;
use crate::tui::widgets::panel::CHROME_WIDTH;
use crate::tui::widgets::text::{rows, width, wrapped};

const WIDTH: u16 = 72;

pub(super) struct SetupScreen {
    choices: Choices,
    goal: Goal,
    chosen_at: Moment,
    /// The open question, unless only the seed is left to ask for.
    form: Option<Form>,
    /// The question for the seed, while it stands in front of that.
    seed: Option<SeedForm>,
    /// Why the last answer was not taken.
    refusal: Option<String>,
}

enum Form {
    Size(SizeForm),
    /// Each level with its number.
    Level(Picker<(usize, Level)>),
    Names(NamesForm),
}

impl Form {
    /// The form for the first open question.
    fn next(choices: &Choices) -> Option<Self> {
        Some(match choices.next_question()? {
            Question::Size => Self::Size(SizeForm::new(choices.rules.sizes()[0])),
            Question::Level => Self::Level(Picker::new((1..).zip(choices.rules.levels().iter().cloned()))),
        })
    }
}

impl SetupScreen {
    /// The screen for the first open question, if there is one.
    pub(super) fn new(choices: &Choices, goal: &Goal, chosen_at: Moment) -> Option<Self> {
        let form = Some(Form::next(choices)?);
        Some(Self {
            choices: choices.clone(),
            goal: goal.clone(),
            chosen_at,
            form,
            seed: None,
            refusal: None,
        })
    }

    /// The screen that first asks two people for their names.
    pub(super) fn with_names(choices: Choices, chosen_at: Moment) -> Self {
        let form = Some(Form::Names(NamesForm::new()));
        Self { choices, goal: Goal::Play, chosen_at, form, seed: None, refusal: None }
    }

    /// The screen that first asks for a seed.
    pub(super) fn with_seed(choices: Choices, goal: Goal, chosen_at: Moment) -> Self {
        let form = match choices.seats {
            Seats::Shared(..) => Some(Form::Names(NamesForm::new())),
            _ => Form::next(&choices),
        };
        let seed = Some(SeedForm::new(choices.seed));
        Self { choices, goal, chosen_at, form, seed, refusal: None }
    }

    /// Gives a command to the question on view, and moves on to the next if that answers it.
    fn answer(&mut self, command: Command, context: &Context) -> anyhow::Result<()> {
        let choices = &mut self.choices;
        match (&mut self.seed, &mut self.form) {
            (Some(form), _) if command == Command::Accept => {
                choices.seed = form.seed()?.unwrap_or_else(|| context.next_seed());
                self.seed = None;
            }
            (Some(form), _) => form.edit(command)?,
            (None, Some(Form::Size(form))) => {
                if let Some(size) = form.run(command, &choices.rules)? {
                    choices.size = Some(size);
                    self.form = Form::next(choices);
                }
            }
            (None, Some(Form::Level(levels))) => {
                if let Some(level) = pick(levels, command)? {
                    choices.level = Some(level);
                    self.form = Form::next(choices);
                }
            }
            (None, Some(Form::Names(form))) => {
                if let Some(seats) = form.run(command)? {
                    choices.seats = seats;
                    self.form = Form::next(choices);
                }
            }
            (None, None) => {}
        }
        Ok(())
    }

    /// The open question, unless the seed's stands in front of it.
    fn shown_form(&self) -> Option<&Form> {
        self.form.as_ref().filter(|_| self.seed.is_none())
    }

    /// Says at the right of `row` which seed the game has. A click there changes it.
    fn render_seed(&self, row: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let seed = self.choices.seed;
        let (text, role) = if seed.chosen {
            (format!("With seed {}", seed.value), Role::Highlight)
        } else {
            ("Random seed".into(), Role::Muted)
        };
        let [_, place] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(width(&text))]).areas(row);
        Line::styled(text, role).render(place, buf);
        hotspots.on_click(place, Command::Seed);
    }
}

/// A row is picked in the usual ways, or by its number.
fn pick(levels: &mut Picker<(usize, Level)>, command: Command) -> anyhow::Result<Option<Level>> {
    let count = levels.height();
    let command = match command {
        Command::Type(typed) => match typed.to_digit(10).filter(|number| (1..=count.into()).contains(number))
        {
            Some(number) => Command::Choose(number as usize - 1),
            None => anyhow::bail!(narration::invalid(format!("Choose 1 to {count}."))),
        },
        other => other,
    };
    Ok(levels.run(command).map(|(_, level)| level.clone()))
}

impl Screen for SetupScreen {
    fn keymap(&self) -> Keymap {
        let (own, typed) = match self.shown_form() {
            None => (vec![bind::SUBMIT, bind::ERASE, bind::CARET], Typed::Unbound),
            Some(Form::Size(_)) => (
                vec![bind::SUBMIT, bind::BROWSE, bind::NEXT_FIELD, bind::SEED, bind::ERASE, bind::CARET],
                Typed::Unbound,
            ),
            Some(Form::Level(_)) => (vec![bind::BROWSE, bind::SELECT, bind::SEED], Typed::Unbound),
            Some(Form::Names(form)) => ([form.bindings(), vec![bind::SEED]].concat(), form.typed()),
        };
        Keymap::new(own.into_iter().chain([bind::BACK, bind::HELP, bind::QUIT])).typing(typed)
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Effects {
        self.refusal = None;
        match command {
            Command::Back if self.seed.is_some() && self.form.is_some() => self.seed = None,
            Command::Back => return Effect::Back.into(),
            Command::Seed => self.seed = Some(SeedForm::new(self.choices.seed)),
            _ => self.refusal = self.answer(command, context).err().map(|error| error.to_string()),
        }
        let is_done = self.form.is_none() && self.seed.is_none();
        is_done.then(|| Effect::Replace(self.goal.clone().route(&self.choices, self.chosen_at))).into()
    }

    fn paste(&mut self, text: &str, _: &mut Context) -> Effects {
        self.refusal = match (&mut self.seed, &mut self.form) {
            (Some(form), _) => form.paste(text.trim()).err().map(|error| error.to_string()),
            (None, Some(Form::Size(form))) => form.paste(text.trim()).err().map(|error| error.to_string()),
            (None, Some(Form::Names(form))) => form.paste(text.trim()).err().map(|error| error.to_string()),
            (None, Some(Form::Level(_)) | None) => None,
        };
        Effects::none()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let rules = &self.choices.rules;
        let (question, form_height) = match self.shown_form() {
            None => ("Which game shall it be?", SeedForm::HEIGHT),
            Some(Form::Size(_)) => ("How large is the board?", SizeForm::HEIGHT),
            Some(Form::Level(levels)) if rules.play() == Play::Duel => {
                ("Who is your opponent?", levels.height())
            }
            Some(Form::Level(levels)) => ("Pick a level.", levels.height()),
            Some(Form::Names(_)) => ("Who is playing?", NamesForm::HEIGHT),
        };
        let about = wrapped(Text::from_iter(outline(rules, None).summary())).style(Role::Muted);
        let about_height = rows(&about, WIDTH.min(area.width.saturating_sub(CHROME_WIDTH)));
        let page = Page {
            title: rules.title(),
            size: Size::new(WIDTH, about_height + 3 + form_height),
            hint: Line::styled(self.refusal.as_deref().unwrap_or_default(), Role::Bad),
            theme: &context.theme,
        };
        let parts = [Constraint::Fill(1), Constraint::Length(1), Constraint::Length(form_height)];
        let [top, middle, bottom] = Layout::vertical(parts).spacing(1).areas(page.render(area, buf));
        about.render(top, buf);
        Line::styled(question, Role::Text.bold()).render(middle, buf);
        if let Some(form) = &self.seed {
            return form.render(bottom, buf);
        }
        self.render_seed(middle, buf, hotspots);
        let caption = |(number, level): &(usize, Level)| {
            Caption::new(format!("{number}. {}", level.title), level_blurb(rules, level))
        };
        match &self.form {
            Some(Form::Size(form)) => form.render(bottom, buf, hotspots, rules.sizes()),
            Some(Form::Level(levels)) => levels.list(caption).render(bottom, buf, hotspots),
            Some(Form::Names(form)) => form.render(bottom, buf, hotspots),
            None => {}
        }
    }

    fn help_text(&self) -> HelpText {
        let level = match &self.form {
            Some(Form::Level(levels)) => levels.selected().map(|(_, level)| level),
            _ => None,
        };
        rules_sections(HelpText::titled(self.choices.rules.title()), &self.choices.rules, level)
    }
}
