//! The questions between choosing a game and its board: size, level, two people's names, and on request a seed.

mod level;
mod names;
mod seed;
mod size;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use super::rules_help::rules_sections;
use crate::analysis::Record;
use crate::engine::{Play, Side};
use crate::narration::outline;
use crate::session::{Choices, Moment, Seats, Secrecy, Seed, SetupQuestion};
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, Typed, bind};
use crate::tui::popup::HelpText;
use crate::tui::route::Goal;
use crate::tui::screen::{Attention, Screen};
use crate::tui::tasks::{Task, WorkQueue, finished};
use crate::tui::theme::Role;
use crate::tui::widgets::form::Form;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::panel::CHROME_WIDTH;
use crate::tui::widgets::text::{rows, width, wrapped};

const WIDTH: u16 = 74;

/// The screen that asks a game's open questions, one at a time.
pub(super) struct SetupScreen {
    choices: Choices,
    goal: Goal,
    chosen_at: Moment,
    /// The open question, unless only the seed is left to ask for.
    step: Option<Step>,
    /// The question for the seed, while it is shown in place of that.
    seed_step: Option<Step>,
    /// The secrecy that is shown beside two people's names.
    secrecy: Secrecy,
    /// The records, which give the score against each level of a duel. `None` until they have been read.
    records: Option<Vec<Record>>,
    loading: Option<Task<Vec<Record>>>,
}

/// One question, and the form for its answer.
struct Step {
    topic: Topic,
    form: Form<Row>,
}

#[derive(Clone, Copy)]
enum Topic {
    Seed,
    Size,
    Level,
    Names,
}

/// A row of one of the questions' forms.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Seed,
    /// The board's number of rows.
    Height,
    /// The board's number of columns.
    Width,
    /// The level with this index in the rules.
    Level(usize),
    Name(Side),
    Secrecy,
}

impl Step {
    /// Returns the first question that `choices` leave open.
    fn next(choices: &Choices) -> Option<Self> {
        Some(match choices.next_question()? {
            SetupQuestion::Size => Self { topic: Topic::Size, form: size::form(choices.rules.sizes()[0]) },
            SetupQuestion::Level => Self { topic: Topic::Level, form: level::form(&choices.rules) },
        })
    }

    fn names() -> Self {
        Self { topic: Topic::Names, form: names::form() }
    }

    fn seed(seed: Seed) -> Self {
        Self { topic: Topic::Seed, form: seed::form(seed) }
    }
}

impl SetupScreen {
    /// Makes the screen for the first open question, if there is one.
    pub(super) fn new(choices: &Choices, goal: &Goal, chosen_at: Moment) -> Option<Self> {
        let step = Step::next(choices)?;
        Some(Self::starting_at(Some(step), choices.clone(), goal.clone(), chosen_at))
    }

    /// Makes the screen that first asks two people for their names.
    pub(super) fn with_names(choices: Choices, chosen_at: Moment) -> Self {
        Self::starting_at(Some(Step::names()), choices, Goal::Play, chosen_at)
    }

    /// Makes the screen that first asks for a seed.
    pub(super) fn with_seed(choices: Choices, goal: Goal, chosen_at: Moment) -> Self {
        let step = match choices.seats {
            Seats::Shared(..) => Some(Step::names()),
            _ => Step::next(&choices),
        };
        let seed_step = Some(Step::seed(choices.seed));
        Self { seed_step, ..Self::starting_at(step, choices, goal, chosen_at) }
    }

    fn starting_at(step: Option<Step>, choices: Choices, goal: Goal, chosen_at: Moment) -> Self {
        Self {
            choices,
            goal,
            chosen_at,
            step,
            seed_step: None,
            secrecy: Secrecy::default(),
            records: None,
            loading: None,
        }
    }

    /// Returns the question on view. There is none once all are answered.
    fn shown(&self) -> Option<&Step> {
        self.seed_step.as_ref().or(self.step.as_ref())
    }

    fn shown_mut(&mut self) -> Option<&mut Step> {
        self.seed_step.as_mut().or(self.step.as_mut())
    }

    /// Gives a command to the question on view, and moves on to the next if that answers it.
    fn answer(&mut self, command: Command, context: &Context) -> anyhow::Result<()> {
        let Some(Step { topic, form }) = self.seed_step.as_mut().or(self.step.as_mut()) else {
            return Ok(());
        };
        let choices = &mut self.choices;
        match topic {
            Topic::Seed if command == Command::Accept => {
                choices.seed = seed::parse(form)?.unwrap_or_else(|| context.next_seed());
                self.seed_step = None;
            }
            Topic::Seed => {
                form.edit(command);
            }
            Topic::Size => {
                if let Some(size) = size::run(form, command, &choices.rules)? {
                    choices.size = Some(size);
                    self.step = Step::next(choices);
                }
            }
            Topic::Level => {
                if let Some(level) = level::run(form, command, &choices.rules)? {
                    choices.level = Some(level);
                    self.step = Step::next(choices);
                }
            }
            Topic::Names => {
                if let Some(seats) = names::run(form, command, &mut self.secrecy)? {
                    choices.seats = seats;
                    self.step = Step::next(choices);
                }
            }
        }
        Ok(())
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

impl Screen for SetupScreen {
    fn keymap(&self) -> Keymap {
        let (own, typed) = match self.shown() {
            None | Some(Step { topic: Topic::Seed, .. }) => {
                (vec![bind::SUBMIT, bind::ERASE, bind::CARET], Typed::Unbound)
            }
            Some(Step { topic: Topic::Size, .. }) => (
                vec![bind::SUBMIT, bind::BROWSE, bind::NEXT_FIELD, bind::SEED, bind::ERASE, bind::CARET],
                Typed::Unbound,
            ),
            Some(Step { topic: Topic::Level, .. }) => {
                (vec![bind::BROWSE, bind::SELECT, bind::SEED], Typed::Unbound)
            }
            Some(Step { topic: Topic::Names, form }) => (names::bindings(), names::typed(form)),
        };
        Keymap::new(own.into_iter().chain([bind::BACK, bind::HELP, bind::QUIT])).typing(typed)
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Effects {
        if let Some(step) = self.shown_mut() {
            step.form.clear_error();
        }
        match command {
            Command::Back if self.seed_step.is_some() && self.step.is_some() => self.seed_step = None,
            Command::Back => return Effect::Back.into(),
            Command::Seed => self.seed_step = Some(Step::seed(self.choices.seed)),
            _ => {
                if let Err(error) = self.answer(command, context)
                    && let Some(step) = self.shown_mut()
                {
                    step.form.set_error(error);
                }
            }
        }
        if self.shown().is_some() {
            return Effects::none();
        }
        Effect::Replace(self.goal.clone().route(&self.choices, self.chosen_at)).into()
    }

    fn paste(&mut self, text: &str, _: &mut Context) -> Effects {
        match self.shown_mut() {
            Some(Step { topic: Topic::Size, form }) => size::paste(form, text.trim()),
            Some(step) => step.form.paste(text.trim()),
            None => {}
        }
        Effects::none()
    }

    fn advance(&mut self, context: &mut Context, _: Attention) -> Effects {
        let is_solo_duel = self.choices.rules.play() == Play::Duel && self.choices.seats == Seats::Solo;
        if is_solo_duel && self.records.is_none() && self.loading.is_none() {
            let storage = context.storage.clone();
            self.loading =
                Some(context.workers.spawn(WorkQueue::Files, move || storage.games().all().records()));
        }
        if let Some(records) = finished(&mut self.loading) {
            self.records = Some(records);
        }
        Effects::none()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let Some(Step { topic, form }) = self.shown() else { return };
        let rules = &self.choices.rules;
        let (question, form_height) = match topic {
            Topic::Seed => ("Which game shall it be?", seed::HEIGHT),
            Topic::Size => ("How large is the board?", size::HEIGHT),
            Topic::Level if rules.play() == Play::Duel => ("Who is your opponent?", form.rows.height()),
            Topic::Level => ("Pick a level.", form.rows.height()),
            Topic::Names => ("Who is playing?", names::HEIGHT),
        };
        let about = wrapped(Text::from_iter(outline(rules, None).summary())).style(Role::Muted);
        let about_height = rows(&about, WIDTH.min(area.width.saturating_sub(CHROME_WIDTH)));
        let page = Page {
            title: rules.title(),
            size: Size::new(WIDTH, about_height + 3 + form_height),
            hint: form.error_line(),
            theme: &context.theme,
        };
        let parts = [Constraint::Fill(1), Constraint::Length(1), Constraint::Length(form_height)];
        let [top, middle, bottom] = Layout::vertical(parts).spacing(1).areas(page.render(area, buf));
        about.render(top, buf);
        Line::styled(question, Role::Text.bold()).render(middle, buf);
        if self.seed_step.is_none() {
            self.render_seed(middle, buf, hotspots);
        }
        match topic {
            Topic::Seed => seed::render(form, bottom, buf, hotspots),
            Topic::Size => size::render(form, rules.sizes(), bottom, buf, hotspots),
            Topic::Level => {
                level::render(form, rules, self.records.as_deref().unwrap_or_default(), bottom, buf, hotspots)
            }
            Topic::Names => names::render(form, self.secrecy, bottom, buf, hotspots),
        }
    }

    fn help_text(&self) -> HelpText {
        let row = self.step.as_ref().and_then(|step| step.form.rows.selected());
        let level = row.and_then(|&row| level::of_row(row, &self.choices.rules));
        rules_sections(HelpText::titled(self.choices.rules.title()), &self.choices.rules, level)
    }
}
