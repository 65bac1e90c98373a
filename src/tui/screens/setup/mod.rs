//! The questions between choosing a game and its board: size, level or opponent, and two people's names.

mod names;
mod size;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::{Line, Text};
use ratatui::widgets::{StatefulWidget, Widget};

use self::names::NamesForm;
use self::size::SizeForm;
use crate::engine::{Level, Play};
use crate::narration::{briefing, level_blurb, outline};
use crate::session::{Choices, Moment, Question, Seats};
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, Typed, bind};
use crate::tui::popup::Briefing;
use crate::tui::route::Goal;
use crate::tui::screen::Screen;
use crate::tui::theme::Role;
use crate::tui::widgets::list::{Caption, Picker};
use crate::tui::widgets::page::Page;
use crate::tui::widgets::panel::CHROME_WIDTH;
use crate::tui::widgets::text::{rows, wrapped};

const WIDTH: u16 = 72;

pub(super) struct SetupScreen {
    choices: Choices,
    goal: Goal,
    chosen_at: Moment,
    form: Form,
    /// Why the last answer was not taken.
    refusal: Option<String>,
}

enum Form {
    Size(SizeForm),
    Level(Picker<(usize, Rival)>),
    Names(NamesForm),
}

#[derive(Clone)]
enum Rival {
    Level(Level),
    Friend,
}

impl Form {
    /// The form for the first open question.
    fn next(choices: &Choices) -> Option<Self> {
        Some(match choices.next_question()? {
            Question::Size => Self::Size(SizeForm::new(choices.rules.sizes()[0])),
            Question::Level => {
                let mut rivals: Vec<Rival> =
                    choices.rules.levels().iter().cloned().map(Rival::Level).collect();
                if choices.rules.play() == Play::Duel && choices.seats == Seats::Solo {
                    rivals.push(Rival::Friend);
                }
                Self::Level(Picker::new((1..).zip(rivals)))
            }
        })
    }
}

impl SetupScreen {
    /// The screen for the first open question, if there is one.
    pub(super) fn new(choices: &Choices, goal: &Goal, chosen_at: Moment) -> Option<Self> {
        let form = Form::next(choices)?;
        Some(Self { choices: choices.clone(), goal: goal.clone(), chosen_at, form, refusal: None })
    }

    /// The screen that first asks two people for their names.
    pub(super) fn with_names(choices: Choices, chosen_at: Moment) -> Self {
        Self { choices, goal: Goal::Play, chosen_at, form: Form::Names(NamesForm::new()), refusal: None }
    }

    /// Whether the command answered the question.
    fn answer(&mut self, command: Command) -> Result<bool, String> {
        match &mut self.form {
            Form::Size(form) => self.choices.size = form.run(command, &self.choices.rules)?,
            Form::Names(form) => {
                let Some(seats) = form.run(command)? else { return Ok(false) };
                self.choices.seats = seats;
                return Ok(true);
            }
            Form::Level(rivals) => match pick(rivals, command)? {
                Some(Rival::Level(level)) => self.choices.level = Some(level),
                Some(Rival::Friend) => {
                    self.form = Form::Names(NamesForm::new());
                    return Ok(false);
                }
                None => {}
            },
        }
        Ok(match self.form {
            Form::Size(_) => self.choices.size.is_some(),
            _ => self.choices.level.is_some(),
        })
    }

    fn caption(&self, (number, rival): &(usize, Rival)) -> Caption {
        match rival {
            Rival::Level(level) => {
                Caption::new(format!("{number}. {}", level.title), level_blurb(&self.choices.rules, level))
            }
            Rival::Friend => Caption::new(format!("{number}. A friend"), "two people at this keyboard"),
        }
    }
}

/// A row is picked in the usual ways, or by its number.
fn pick(rivals: &mut Picker<(usize, Rival)>, command: Command) -> Result<Option<Rival>, String> {
    let count = rivals.height();
    let command = match command {
        Command::Type(typed) => match typed.to_digit(10).filter(|number| (1..=count.into()).contains(number))
        {
            Some(number) => Command::Choose(number as usize - 1),
            None => return Err(format!("Invalid input. Choose 1 to {count}.")),
        },
        other => other,
    };
    Ok(rivals.run(command).map(|(_, rival)| rival.clone()))
}

impl Screen for SetupScreen {
    fn keymap(&self) -> Keymap {
        let (own, typed) = match &self.form {
            Form::Size(_) => {
                (vec![bind::SUBMIT, bind::BROWSE, bind::NEXT_FIELD, bind::ERASE, bind::CARET], Typed::Unbound)
            }
            Form::Level(_) => (vec![bind::BROWSE, bind::SELECT], Typed::Unbound),
            Form::Names(form) => (form.bindings(), form.typed()),
        };
        Keymap::new(own.into_iter().chain([bind::BACK, bind::HELP, bind::QUIT])).typing(typed)
    }

    fn run(&mut self, command: Command, _: &mut Context) -> Effects {
        if command == Command::Back {
            return Effect::Back.into();
        }
        let outcome = self.answer(command);
        let is_answered = matches!(outcome, Ok(true));
        self.refusal = outcome.err();
        if !is_answered {
            return Effects::none();
        }
        match Form::next(&self.choices) {
            Some(form) => self.form = form,
            None => {
                return Effect::Replace(self.goal.clone().route(&self.choices, self.chosen_at)).into();
            }
        }
        Effects::none()
    }

    fn paste(&mut self, text: &str, _: &mut Context) -> Effects {
        self.refusal = match &mut self.form {
            Form::Size(form) => form.paste(text.trim()).err(),
            Form::Names(form) => form.paste(text.trim()).err(),
            Form::Level(_) => None,
        };
        Effects::none()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let rules = &self.choices.rules;
        let (question, form_height) = match &self.form {
            Form::Size(_) => ("How large is the board?", SizeForm::HEIGHT),
            Form::Level(rivals) if rules.play() == Play::Duel => ("Who is your opponent?", rivals.height()),
            Form::Level(rivals) => ("Pick a level.", rivals.height()),
            Form::Names(_) => ("Who is playing?", NamesForm::HEIGHT),
        };
        let about = wrapped(Text::from_iter(outline(rules))).style(Role::Muted);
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
        match &self.form {
            Form::Size(form) => form.render(bottom, buf, hotspots, rules.sizes()),
            Form::Level(rivals) => rivals.list(|rival| self.caption(rival)).render(bottom, buf, hotspots),
            Form::Names(form) => form.render(bottom, buf, hotspots),
        }
    }

    fn briefing(&self) -> Briefing {
        let level = match &self.form {
            Form::Level(rivals) => rivals.selected().and_then(|(_, rival)| match rival {
                Rival::Level(level) => Some(level),
                Rival::Friend => None,
            }),
            Form::Size(_) | Form::Names(_) => None,
        };
        Briefing {
            title: self.choices.rules.title().into(),
            paragraphs: briefing(&self.choices.rules, level),
        }
    }
}
