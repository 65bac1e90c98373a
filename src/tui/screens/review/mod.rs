//! After the game: was it skill or luck, and which shots could have been better?

mod chart;
mod render;
mod work;

use std::mem;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use self::work::ReviewProgress;
use crate::analysis::review::{JudgedShot, Review, costly_choices};
use crate::narration;
use crate::session::retry;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, bind};
use crate::tui::popup::HelpText;
use crate::tui::route::Route;
use crate::tui::screen::{Attention, Screen};
use crate::tui::terminal::Direction;
use crate::tui::widgets::grid::Scroll;
use crate::tui::widgets::list::Picker;

/// How often the Admiral's progress is redrawn.
const PROGRESS_TICK: Duration = Duration::from_millis(200);

/// The review of a finished game, one side at a time.
pub(super) struct ReviewScreen {
    shown: ReviewProgress,
    /// The other side of a duel, once it has been looked at, with its place.
    put_aside: Option<(ReviewProgress, Picker<JudgedShot>)>,
    /// The shots that have been judged so far.
    shots: Picker<JudgedShot>,
    shows_all_odds: bool,
    scroll: Scroll,
}

impl ReviewScreen {
    pub(super) fn new(review: Review) -> Self {
        Self {
            shown: ReviewProgress::new(review),
            put_aside: None,
            shots: Picker::new([]),
            shows_all_odds: false,
            scroll: Scroll::default(),
        }
    }

    fn switch_sides(&mut self) {
        let review = self.shown.review();
        let rivals =
            || Some((ReviewProgress::new(Review::new(review.session(), review.rival()?)?), Picker::new([])));
        if let Some((work, shots)) = self.put_aside.take().or_else(rivals) {
            self.put_aside =
                Some((mem::replace(&mut self.shown, work), mem::replace(&mut self.shots, shots)));
        }
    }

    /// Goes from the costliest choice to the next costliest, and round again.
    fn select_next_costly(&mut self) {
        let costly = costly_choices(self.shown.shots());
        let selected = self.shots.selected();
        let place = costly.iter().position(|judged| Some(judged.number) == selected.map(|shot| shot.number));
        if let Some(next) = place.and_then(|place| costly.get(place + 1)).or(costly.first()) {
            self.shots.select(|judged| judged.number == next.number);
        }
    }

    fn retry(&self) -> Option<Route> {
        let review = self.shown.review();
        let volley = self.shown.volley_of(self.shots.selected()?)?;
        let session = retry::from_shot(review.session(), review.shooter(), volley.chart.shots().len())?;
        Some(Route::Play(Box::new(session)))
    }
}

impl Screen for ReviewScreen {
    fn keymap(&self) -> Keymap {
        let review = self.shown.review();
        let mut bindings = vec![bind::BROWSE.worded("shot", "Choose a shot"), bind::LIST_ENDS, bind::PAGES];
        if retry::is_offered(review.session(), review.shooter()) && self.shots.selected().is_some() {
            bindings.push(bind::TRY_AGAIN.worded("try again", bind::TRY_AGAIN.help));
        }
        if review.rival().is_some() {
            bindings.push(bind::OTHER_SIDE);
        }
        if self.shown.shots().iter().any(JudgedShot::is_costly) {
            bindings.push(bind::NEXT_COSTLY.worded("mistakes", "Go to the next biggest mistake"));
        }
        bindings.extend([bind::HEAT_MAP, bind::BACK, bind::HELP, bind::QUIT]);
        Keymap::new(bindings)
    }

    fn run(&mut self, command: Command, _: &mut Context) -> Effects {
        match command {
            Command::Back => return Effect::Back.into(),
            Command::TryAgain => return Effect::DropGame { question: "Try again?", command }.into(),
            Command::Aid(_) => self.shows_all_odds = !self.shows_all_odds,
            Command::OtherSide => self.switch_sides(),
            Command::NextCostly => self.select_next_costly(),
            Command::Move(Direction::Left) => drop(self.shots.run(Command::Move(Direction::Up))),
            Command::Move(Direction::Right) => drop(self.shots.run(Command::Move(Direction::Down))),
            _ => drop(self.shots.run(command)),
        }
        Effects::none()
    }

    fn run_irreversible(&mut self, _: Command, _: &mut Context) -> Effects {
        self.retry().map(Effect::Replace).into()
    }

    fn advance(&mut self, context: &mut Context, _: Attention) -> Effects {
        let judged = self.shown.shots().len();
        self.shown.advance(&mut context.workers);
        if self.shown.shots().len() > judged {
            self.shots.refill(self.shown.shots().to_vec());
            // It opens on the costliest shot, unless the reader has moved on meanwhile.
            if self.shown.score().is_some()
                && self.shots.selected().is_some_and(|judged| judged.number == 1)
                && let Some(costliest) = costly_choices(self.shown.shots()).first()
            {
                self.shots.select(|judged| judged.number == costliest.number);
            }
        }
        Effects::none()
    }

    fn deadline(&self, context: &Context) -> Option<Duration> {
        self.shown.admirals_progress().map(|_| context.now.running + PROGRESS_TICK)
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        self.render_review(area, buf, hotspots, &context.theme);
    }

    fn help_text(&self) -> HelpText {
        let about = [
            "The board shows what was known before the shot in brackets. A number on a cell is its chance of a hit.",
            "The chart shows how the hits came, and where it is level the shots missed. The expert is the Admiral, \
             the computer's third level, over many games against the same fleet.",
            "Trying again starts a practice game at that shot. It is not saved, and counts for nothing.",
        ];
        let findings = (self.shown.score().into_iter())
            .flat_map(|score| narration::review::findings(self.shown.review(), &score, self.shown.admiral()))
            .map(|finding| format!("{} {}: {}.", finding.label, finding.value, finding.meaning));
        HelpText::new("Review", &about).section("Figures", findings)
    }
}
