//! After the game: each shot's odds beside the best on offer, and what the Admiral would have needed.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Padding, StatefulWidget, Widget};

use super::{Attention, Next, Screen};
use crate::engine::{BoardView, Play, Side};
use crate::session::Session;
use crate::session::review::{self, AdmiralMean, JudgedShot, JudgedVolley};
use crate::text::{counted, percent};
use crate::tui::context::Context;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, bind};
use crate::tui::popup::Briefing;
use crate::tui::tasks::{Lane, Task, finished};
use crate::tui::terminal::Direction;
use crate::tui::theme::Role;
use crate::tui::widgets::board::{Board, BoardLayout};
use crate::tui::widgets::grid::{Grid, Heat, Overlay, Scroll};
use crate::tui::widgets::list::{Caption, Picker};
use crate::tui::widgets::page::hint;
use crate::tui::widgets::panel::{CHROME_HEIGHT, framed, panel};
use crate::tui::widgets::text::{cells, figure};

const COSTLIEST: usize = 3;
/// Giving up less than this is no mistake worth the name.
const NOTABLE_COST: f64 = 0.05;

pub(super) struct ReviewScreen {
    session: Session,
    shooter: Side,
    volleys: Vec<Range<usize>>,
    /// Grows a volley at a time, so that the first can be read while the rest are worked out.
    judged: Vec<JudgedVolley>,
    judging: Option<Task<JudgedVolley>>,
    admiral: Option<AdmiralMean>,
    admiral_playing: Option<Task<Option<AdmiralMean>>>,
    list: Picker<(usize, usize, JudgedShot)>,
    scroll: Scroll,
}

impl ReviewScreen {
    pub(super) fn new(session: &Session, viewer: Side, context: &mut Context) -> Self {
        let (shooter, copy) = (session.counted_shooter(viewer), session.clone());
        Self {
            session: session.clone(),
            shooter,
            volleys: review::volleys(session, shooter),
            judged: Vec::new(),
            judging: None,
            admiral: None,
            admiral_playing: Some(
                context
                    .workers
                    .spawn(Lane::WholeGames, move || review::admiral_mean(copy.game(), shooter.other())),
            ),
            list: Picker::new([]),
            scroll: Scroll::default(),
        }
    }

    /// Each judged shot with its number, from 1, and the index of its volley.
    fn shots(&self) -> impl Iterator<Item = (usize, usize, JudgedShot)> {
        let shots = self
            .judged
            .iter()
            .enumerate()
            .flat_map(|(index, volley)| volley.shots.iter().map(move |shot| (index, shot)));
        shots.zip(1..).map(|((index, shot), number)| (number, index, *shot))
    }

    fn figures(&self) -> Text<'static> {
        let (game, name) = (self.session.game(), self.session.title_of(self.shooter));
        let shots = counted(game.plays(self.shooter), "shot");
        let mut text = Text::from(Line::styled(name.to_owned(), Role::Text.bold()));
        text.push_line(figure(
            if game.chart(self.shooter).is_fleet_sunk() { "Sank the fleet" } else { "Stopped after" },
            shots,
        ));
        text.push_line(figure(
            "Admiral",
            self.admiral.as_ref().map_or("...".into(), |mean| {
                format!("{:.1} in {}", mean.shots(), counted(mean.games, "game"))
            }),
        ));
        text
    }

    fn costliest(&self) -> Text<'static> {
        let mut costly: Vec<_> = self.shots().filter(|(.., shot)| shot.cost() >= NOTABLE_COST).collect();
        costly.sort_by(|a, b| b.2.cost().total_cmp(&a.2.cost()));
        if costly.is_empty() && self.judged.len() == self.volleys.len() {
            return Text::styled("None was costly. Well shot!", Role::Good);
        }
        let line = |(number, _, shot): &(usize, usize, JudgedShot)| {
            let Caption { label, detail, role } = describe(*number, shot);
            Line::from(vec![Span::styled(label + " ", role.bold()), Span::styled(detail, Role::Muted)])
        };
        costly.iter().take(COSTLIEST).map(line).collect()
    }

    fn comment(&self) -> String {
        let Some(&(_, index, judged)) = self.list.selected() else { return String::new() };
        let is_exact = self.judged[index].odds.as_ref().is_some_and(|odds| odds.is_exact());
        let rival = if judged.best == judged.shot.cell {
            "none was better".into()
        } else {
            format!("{} had {}", judged.best, percent(judged.best_chance))
        };
        let estimated = if is_exact { "" } else { " (estimated)" };
        format!("{} had {} to hit; {rival}{estimated}.", judged.shot.cell, percent(judged.chance))
    }
}

fn describe(number: usize, judged: &JudgedShot) -> Caption {
    let label = format!(
        "{number:>3} {:<3} {:<4} {:>3.0}%",
        judged.shot.cell,
        judged.shot.answer.word(),
        100.0 * judged.chance
    );
    let detail = match judged.cost() {
        _ if judged.shot.certain => "guaranteed".into(),
        ..0.0005 => "the best".into(),
        ..0.01 => "near best".into(),
        _ => format!("{:<3} had {:.0}%", judged.best, 100.0 * judged.best_chance),
    };
    Caption::new(label, detail).in_role(if judged.cost() >= NOTABLE_COST { Role::Bad } else { Role::Text })
}

impl Screen for ReviewScreen {
    fn keymap(&self) -> Keymap {
        let mut bindings = vec![bind::BROWSE.worded("choose a shot", "Choose a shot"), bind::LIST_ENDS];
        if self.session.rules().play() == Play::Duel {
            bindings.push(bind::OTHER_SIDE);
        }
        bindings.extend([bind::BACK, bind::HELP, bind::QUIT]);
        Keymap::new(bindings)
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Next {
        match command {
            Command::Back => return Next::Back,
            Command::OtherSide => *self = Self::new(&self.session, self.shooter.other(), context),
            Command::Move(Direction::Left) => drop(self.list.run(Command::Move(Direction::Up))),
            Command::Move(Direction::Right) => drop(self.list.run(Command::Move(Direction::Down))),
            _ => drop(self.list.run(command)),
        }
        Next::Stay
    }

    fn advance(&mut self, context: &mut Context, _: Attention) -> Next {
        if let Some(mean) = finished(&mut self.admiral_playing) {
            self.admiral = mean;
        }
        if let Some(volley) = finished(&mut self.judging) {
            self.judged.push(volley);
            self.list.refill(self.shots().collect::<Vec<_>>());
        }
        if let Some(next) = self.volleys.get(self.judged.len()).filter(|_| self.judging.is_none()).cloned() {
            let chart = self.session.game().chart(self.shooter).clone();
            self.judging = Some(context.workers.spawn(Lane::Odds, move || review::judge(&chart, next)));
        }
        Next::Stay
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let layout = BoardLayout::new(hint(self.comment().into(), area, buf), self.session.game().size(), 0);
        let figures = self.figures();
        let heights =
            [cells(figures.height()), cells(COSTLIEST)].map(|rows| Constraint::Length(rows + CHROME_HEIGHT));
        let [top, middle, bottom] =
            Layout::vertical([heights[0], heights[1], Constraint::Fill(1)]).areas(layout.side);
        figures.render(framed(panel("Review"), top, buf), buf);
        self.costliest().render(framed(panel("Costliest choices"), middle, buf), buf);
        let inside = framed(panel("Each shot's odds").padding(Padding::ZERO), bottom, buf);
        self.list.list(|(number, _, shot)| describe(*number, shot)).render(inside, buf, hotspots);

        let Some(&(_, index, judged)) = self.list.selected() else { return };
        let JudgedVolley { chart, odds, .. } = &self.judged[index];
        let heat = odds.as_ref().map(|odds| Heat::new(chart.targets(), |cell| odds.at(cell)));
        let overlay = Overlay { cursor: Some(judged.shot.cell), heat, ..Overlay::default() };
        let grid = Grid::new(BoardView::of(chart), &context.look).scroll(&self.scroll).overlay(&overlay);
        layout.render_board(Board { grid, frame: panel("Odds before the shot") }, buf, hotspots);
    }

    fn briefing(&self) -> Briefing {
        Briefing::new(
            "Review",
            &[
                "The board shows what was known before each shot, with the chance of a ship on every cell.",
                "A costly choice is one that passed over a cell at least 5 points likelier. The Admiral plays the same fleet without \
                 seeing it. One game is mostly luck, so you will sometimes beat it.",
            ],
        )
    }
}
