//! The questions between choosing a game and its board: size, and level or opponent.

use ratatui::layout::Rect;

use super::play::Play;
use super::{Next, Screen, page};
use crate::engine::{self, Level, Size};
use crate::session::{Choices, Moment, Question, Seats, briefing, level_blurb};
use crate::text::alternatives;
use crate::tui::canvas::{Canvas, Phrase, cells, row, split_left, split_top};
use crate::tui::context::Context;
use crate::tui::keys::{Command, Keymap, Typed, bind};
use crate::tui::popup::Briefing;
use crate::tui::terminal::Direction;
use crate::tui::theme::Role;
use crate::tui::widgets::list::{Item, List};
use crate::tui::widgets::wrap;

const WIDTH: u16 = 70;
const FIELD_LENGTH: usize = 5;

/// The first open question, or the game itself if there is none.
pub(super) fn begin(choices: Choices, context: &mut Context) -> Box<dyn Screen> {
    ask(choices, context.now, context)
}

fn ask(choices: Choices, chosen_at: Moment, context: &mut Context) -> Box<dyn Screen> {
    let form = match choices.next_question() {
        None => return Box::new(Play::new(choices.start(chosen_at), context)),
        Some(Question::Size) => Form::Size(SizeForm::filled(choices.rules.sizes()[0])),
        Some(Question::Level) => Form::Level(level_list(&choices)),
    };
    Box::new(Setup { choices, chosen_at, form })
}

struct Setup {
    choices: Choices,
    chosen_at: Moment,
    form: Form,
}

enum Form {
    Size(SizeForm),
    /// No level stands for a friend at the keyboard.
    Level(List<Option<Level>>),
}

fn level_list(choices: &Choices) -> List<Option<Level>> {
    let rules = &choices.rules;
    let mut items: Vec<_> = rules
        .levels()
        .iter()
        .map(|level| (level.title.clone(), level_blurb(rules, level), Some(level.clone())))
        .collect();
    if rules.play() == engine::Play::Duel && choices.seats == Seats::Solo {
        items.push(("A friend".into(), "two people at this keyboard".into(), None));
    }
    List::new(
        items
            .into_iter()
            .zip(1..)
            .map(|((title, blurb, level), number)| Item::new(format!("{number}. {title}"), blurb, level))
            .collect(),
    )
}

struct SizeForm {
    /// Rows, then columns.
    fields: [String; 2],
    focus: usize,
    /// Whether the field in focus has been typed in. The first character replaces what was filled in.
    edited: bool,
    refusal: Option<String>,
}

impl SizeForm {
    fn filled(size: Size) -> Self {
        Self {
            fields: [size.rows(), size.columns()].map(|side| side.to_string()),
            focus: 0,
            edited: false,
            refusal: None,
        }
    }

    fn focus_on(&mut self, field: usize) {
        (self.focus, self.edited) = (field, false);
    }

    fn run(&mut self, command: Command, rules: &engine::Rules) -> Option<Size> {
        let [rows, columns] = self.fields.each_ref().map(|field| field.trim().parse().unwrap_or(0));
        let field = &mut self.fields[self.focus];
        match command {
            Command::Type('x' | 'X' | ' ' | ',') if self.focus == 0 && self.edited => self.focus_on(1),
            Command::Type(typed) => {
                field.truncate(if self.edited { field.len() } else { 0 });
                field.extend((field.chars().count() < FIELD_LENGTH).then_some(typed));
                self.edited = true;
            }
            Command::Erase => self.edited = field.pop().is_some() || self.edited,
            Command::Choose(field) => self.focus_on(field.min(1)),
            Command::Move(Direction::Left | Direction::Right) => self.focus_on(1 - self.focus),
            Command::Move(direction) => {
                let sizes = rules.sizes();
                let shown =
                    sizes.iter().position(|&size| Some(size) == Size::new(rows, columns)).unwrap_or(0);
                *self = Self::filled(sizes[page::cycled(shown, direction.step().0, 0..=sizes.len() - 1)]);
            }
            Command::Accept
                if self.focus == 0 && self.edited && rules.sizes().iter().any(|size| size.rows() == rows) =>
            {
                self.focus_on(1)
            }
            Command::Accept => match rules.check_size(rows, columns) {
                Ok(size) => return Some(size),
                Err(refusal) => {
                    *self = Self { refusal: Some(format!("{refusal}.")), ..Self::filled(rules.sizes()[0]) }
                }
            },
            _ => {}
        }
        None
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, sizes: &[Size]) {
        let mut rest = row(area, 0);
        for (index, label) in ["Number of rows ", "Number of columns "].into_iter().enumerate() {
            let (pointer, ink) = if index == self.focus {
                ("► ", Role::Accent.fill().bold())
            } else {
                ("  ", Role::Foam.fill())
            };
            let field = Phrase::new(pointer, Role::Accent)
                .and(label, Role::Text)
                .and(format!(" {:<FIELD_LENGTH$}", self.fields[index]), ink);
            let place;
            (place, rest) = split_left(rest, field.width() + 3);
            canvas.write(place, &field);
            canvas.hotspot(place, None, Command::Choose(index));
        }
        let lead = if sizes.len() == 1 { "The one alternative is" } else { "The board may be" };
        canvas.write(row(area, 2), &Phrase::new(format!("  {lead} {}.", alternatives(sizes)), Role::Muted));
    }
}

impl Screen for Setup {
    fn keymap(&self) -> Keymap {
        let closing = [bind::BACK, bind::HELP, bind::QUIT];
        match self.form {
            Form::Size(_) => Keymap::new(
                [bind::SUBMIT, bind::BROWSE, bind::NEXT_FIELD, bind::ERASE].into_iter().chain(closing),
            ),
            Form::Level(_) => Keymap::new([bind::BROWSE, bind::SELECT].into_iter().chain(closing)),
        }
        .typing(Typed::Unbound)
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Next {
        let mut choices = self.choices.clone();
        match &mut self.form {
            _ if command == Command::Back => return Next::Back,
            Form::Size(form) => choices.size = form.run(command, &choices.rules),
            Form::Level(list) => {
                let number = if let Command::Type(typed) = command { typed.to_digit(10) } else { None };
                let by_number =
                    number.and_then(|number| (number as usize).checked_sub(1)).map(Command::Choose);
                match list.run(by_number.unwrap_or(command)) {
                    Some(None) => choices.seats = Seats::two_people(),
                    Some(level) => choices.level = level.clone(),
                    None if matches!(command, Command::Type(_)) => {
                        context.notice = Some(format!("Invalid input. Choose 1 to {}.", list.height()));
                    }
                    None => {}
                }
            }
        }
        let answered =
            choices.next_question() != self.choices.next_question() || choices.seats != self.choices.seats;
        if answered { Next::Become(ask(choices, self.chosen_at, context)) } else { Next::Stay }
    }

    fn paste(&mut self, text: &str) -> bool {
        let Form::Size(form) = &mut self.form else { return false };
        for typed in text.trim().chars().filter(char::is_ascii_graphic).take(2 * FIELD_LENGTH) {
            form.run(Command::Type(typed), &self.choices.rules);
        }
        true
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, _: &Context) {
        let rules = &self.choices.rules;
        let (question, form_height) = match &self.form {
            Form::Size(_) => ("How large is the board?", 3),
            Form::Level(list) if rules.play() == engine::Play::Duel => {
                ("Who is your opponent?", list.height())
            }
            Form::Level(list) => ("Pick a level.", list.height()),
        };
        let paragraphs = briefing(rules, None);
        let lines = paragraphs
            .iter()
            .take(2)
            .flat_map(|paragraph| wrap(paragraph, WIDTH.min(area.width.saturating_sub(4))));
        let mut lines: Vec<Phrase> = lines.take(5).map(|line| Phrase::new(line, Role::Muted)).collect();
        lines.extend([Phrase::default(), Phrase::new(question, Role::Text.text().bold()), Phrase::default()]);
        let inside = page::frame(canvas, area, rules.title(), WIDTH, cells(lines.len()) + form_height);
        canvas.write_lines(inside, &lines);
        let (_, place) = split_top(inside, cells(lines.len()));
        match &self.form {
            Form::Size(form) => {
                form.draw(canvas, place, rules.sizes());
                page::hint(canvas, area, form.refusal.as_deref().unwrap_or_default(), Role::Bad);
            }
            Form::Level(list) => list.draw(canvas, place),
        }
    }

    fn briefing(&self) -> Briefing {
        let level =
            if let Form::Level(list) = &self.form { list.selected().and_then(Option::as_ref) } else { None };
        Briefing {
            title: self.choices.rules.title().into(),
            paragraphs: briefing(&self.choices.rules, level),
        }
    }
}
