//! After the game: each shot's odds beside the best on offer, and what the Admiral would have needed.

use std::ops::Range;

use ratatui::layout::Rect;

use super::{Attention, Next, Screen, about, page};
use crate::engine::{BoardView, Play, Side};
use crate::session::Session;
use crate::session::review::{self, JudgedShot, JudgedVolley};
use crate::text::{counted, percent};
use crate::tui::canvas::{Canvas, Phrase, split_top};
use crate::tui::context::Context;
use crate::tui::keys::{Command, Keymap, bind};
use crate::tui::popup::Briefing;
use crate::tui::tasks::{Lane, Task, finished};
use crate::tui::terminal::Direction;
use crate::tui::theme::Role;
use crate::tui::widgets::arena::Arena;
use crate::tui::widgets::grid::{Grid, Scroll};
use crate::tui::widgets::list::{Item, List};
use crate::tui::widgets::{bars, panel};

const COSTLIEST: usize = 3;
/// Giving up less than this is no mistake worth the name.
const NOTABLE_COST: f64 = 0.05;

pub(super) struct Review {
    session: Session,
    shooter: Side,
    volleys: Vec<Range<usize>>,
    /// Grows a volley at a time, so that the first can be read while the rest are worked out.
    judged: Vec<JudgedVolley>,
    judging: Option<Task<JudgedVolley>>,
    admiral: Option<usize>,
    admiral_playing: Option<Task<Option<usize>>>,
    /// Each shot with the index of its volley.
    list: List<(usize, JudgedShot)>,
    scroll: Scroll,
}

impl Review {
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
                context.workers.spawn(Lane::WholeGames, move || review::admirals_shots(&copy, shooter)),
            ),
            list: List::new(Vec::new()),
            scroll: Scroll::default(),
        }
    }

    /// Each judged shot with its number, from 1, and the index of its volley.
    fn shots(&self) -> impl Iterator<Item = (usize, usize, &JudgedShot)> {
        let shots = self
            .judged
            .iter()
            .enumerate()
            .flat_map(|(index, volley)| volley.shots.iter().map(move |shot| (index, shot)));
        shots.zip(1..).map(|((index, shot), number)| (number, index, shot))
    }

    fn summary(&self, columns: u16) -> [Vec<Phrase>; 2] {
        let (game, name) = (self.session.game(), self.session.name_of(self.shooter));
        let unfinished = if game.chart(self.shooter).is_fleet_sunk() { "" } else { ", ships left" };
        let figures = vec![
            Phrase::new(format!("Review: {}", self.session.heading()), Role::Accent.text().bold()),
            panel::figure(name, counted(game.plays(self.shooter), "shot") + unfinished),
            panel::figure(
                "The Admiral",
                self.admiral.map_or("playing...".into(), |shots| counted(shots, "shot") + ", same fleet"),
            ),
        ];
        let mut costly: Vec<_> = self.shots().filter(|(.., shot)| shot.cost() >= NOTABLE_COST).collect();
        costly.sort_by(|a, b| b.2.cost().total_cmp(&a.2.cost()));
        let mut costliest = vec![bars::heading("Costliest choices", columns)];
        costliest.extend(costly.iter().take(COSTLIEST).map(|(number, _, shot)| {
            let (label, detail) = describe(*number, shot);
            Phrase::new(format!("  {label}  "), Role::Bad.text().bold()).and(detail, Role::Muted)
        }));
        let all_judged = self.judged.len() == self.volleys.len();
        costliest.extend(
            (costly.is_empty() && all_judged).then(|| Phrase::new("None was costly. Well shot!", Role::Good)),
        );
        costliest.resize(COSTLIEST + 1, Phrase::default());
        [figures, costliest]
    }
}

fn describe(number: usize, judged: &JudgedShot) -> (String, String) {
    let label = format!(
        "{number:>3} {:<3} {:<4} {:>3.0}%",
        judged.shot.cell,
        judged.shot.answer.word(),
        100.0 * judged.chance
    );
    let detail = match judged.cost() {
        _ if judged.shot.certain => "guaranteed".into(),
        ..0.0005 => "the best".into(),
        ..0.01 => "near the best".into(),
        _ => format!("best {:<3} {:>3.0}%", judged.best, 100.0 * judged.best_chance),
    };
    (label, detail)
}

impl Screen for Review {
    fn keymap(&self) -> Keymap {
        let mut bindings = vec![bind::BROWSE.worded("choose a shot", "Choose a shot"), bind::LIST_ENDS];
        bindings.extend((self.session.rules().play() == Play::Duel).then_some(bind::OTHER_SIDE));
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
        self.admiral = finished(&mut self.admiral_playing).unwrap_or(self.admiral);
        if let Some(volley) = finished(&mut self.judging) {
            self.judged.push(volley);
            let item = |(number, index, shot): (usize, usize, &JudgedShot)| {
                let (label, detail) = describe(number, shot);
                Item::new(label, detail, (index, *shot)).in_role(if shot.cost() >= NOTABLE_COST {
                    Role::Bad
                } else {
                    Role::Text
                })
            };
            self.list.refill(self.shots().map(item).collect());
        }
        if let Some(next) = self.volleys.get(self.judged.len()).filter(|_| self.judging.is_none()).cloned() {
            let chart = self.session.game().chart(self.shooter).clone();
            self.judging = Some(context.workers.spawn(Lane::Odds, move || review::judge(&chart, next)));
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, _: &Context) {
        let arena = Arena::new(area, self.session.game().size(), false, false);
        let [figures, costliest] = self.summary(arena.panel.width);
        let places = arena.draw_sections(canvas, &[figures, costliest]);
        canvas.write(places[2], &bars::heading("Each shot's odds", arena.panel.width));
        self.list.draw(canvas, split_top(places[2], 1).1);
        let Some(&(index, judged)) = self.list.selected() else { return };
        let JudgedVolley { chart, odds, .. } = &self.judged[index];
        let grid = Grid {
            cursor: Some(judged.shot.cell),
            heat: odds.as_ref(),
            ..Grid::new(BoardView::of(chart), &self.scroll)
        };
        arena.draw_board(canvas, "The odds before this shot", &grid);
        let estimated = if odds.as_ref().is_some_and(|odds| odds.is_exact()) { "" } else { " (estimated)" };
        let rival = match judged.best == judged.shot.cell {
            true => "none was better".into(),
            false => format!("{} had {}", judged.best, percent(judged.best_chance)),
        };
        page::hint(
            canvas,
            area,
            &format!("{} had {} to hit; {rival}{estimated}.", judged.shot.cell, percent(judged.chance)),
            Role::Text,
        );
    }

    fn briefing(&self) -> Briefing {
        about(
            "Review",
            &[
                "The board shows what was known before each shot, with the chance of a ship on every cell.",
                "A costly choice is one that passed over a cell at least 5 points likelier. The Admiral plays the same fleet without \
                 seeing it. One game is mostly luck, so you will sometimes beat it.",
            ],
        )
    }
}
