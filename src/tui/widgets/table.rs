//! A session's boards and panel as one seat sees them, in play and in replays.

use std::time::Duration;

use super::arena::{self, Arena};
use super::art::{self, Art};
use super::effects::Effects;
use super::grid::{Grid, Scroll};
use super::panel;
use crate::engine::{BoardView, BySide, Play, Side};
use crate::session::Session;
use crate::tui::canvas::{Canvas, Phrase, split_top};

/// What is remembered of the boards from one frame to the next.
#[derive(Debug, Default)]
pub(in crate::tui) struct Boards {
    scrolls: BySide<Scroll>,
    pub effects: Effects,
    /// Whether the main board has its hidden ships shown, or the viewer's own ships hidden.
    pub key_toggled: bool,
}

pub(in crate::tui) struct Table<'a> {
    pub session: &'a Session,
    pub boards: &'a Boards,
    pub viewer: Side,
    pub now: Duration,
}

impl<'a> Table<'a> {
    /// Whose board is drawn large: the one that the viewer's plays fall on.
    pub(in crate::tui) fn main_owner(&self) -> Side {
        self.session.counted_shooter(self.viewer).other()
    }

    fn view(&self, owner: Side) -> BoardView<'a> {
        let game = self.session.game();
        let usual = game.view(owner, self.viewer);
        match self.boards.key_toggled && owner == self.main_owner() {
            true if owner == self.viewer => game.view(owner, owner.other()),
            true => game.key(owner).unwrap_or(usual),
            false => usual,
        }
    }

    pub(in crate::tui) fn grid(&self, owner: Side) -> Grid<'a> {
        let volley = self.session.game().volleys().find(|volley| volley[0].0 != owner);
        Grid {
            latest: volley.into_iter().flatten().map(|(_, shot)| shot.cell).collect(),
            bursts: self.boards.effects.on(owner, self.now),
            ..Grid::new(self.view(owner), &self.boards.scrolls[owner])
        }
    }

    pub(in crate::tui) fn caption(&self, owner: Side) -> String {
        match owner == self.viewer {
            _ if (self.session.seats().opponent() == crate::session::Seat::Person) => {
                format!("{}'s fleet", self.session.name_of(owner))
            }
            true => "Your fleet".into(),
            false => "Enemy waters".into(),
        }
    }

    /// The figures, the verdict and the fleet; then the second board, or else the log.
    pub(in crate::tui) fn draw_panel(
        &self,
        canvas: &mut Canvas<'_>,
        arena: &Arena,
        status: Vec<Phrase>,
        verdict: Vec<Phrase>,
    ) {
        let (owner, is_duel) = (self.main_owner(), self.session.rules().play() == Play::Duel);
        let mut rows = usize::from(arena.panel.height).saturating_sub(status.len() + verdict.len());
        let fleet_rows = self.session.rules().ship_count() + 1;
        let fits = |art: &Art| {
            art.width() <= arena.panel.width && usize::from(art.height()) + fleet_rows + 3 <= rows
        };
        let banner = self.banner().filter(|_| Art::is_drawable(canvas) && !verdict.is_empty()).filter(fits);
        let banner_rows = banner.map_or(0, |art| usize::from(art.height()));
        rows -= banner_rows;
        let title = if owner == self.viewer { "Your fleet" } else { "Enemy fleet" };
        let fleet = panel::fleet(title, &self.view(owner), arena.panel.width, rows);
        // A heading alone says less than the verdict does.
        let fleet = if fleet.len() > 1 || verdict.is_empty() { fleet } else { Vec::new() };
        let places =
            arena.draw_sections(canvas, &[status, vec![Phrase::default(); banner_rows], verdict, fleet]);
        match banner {
            Some(art) => art.draw(canvas, split_top(places[1], art.height()).0),
            None if self.boards.effects.is_celebrating() => arena.draw_banner(canvas, art::VICTORY),
            None => {}
        }
        if is_duel {
            arena.draw_inset(canvas, &self.caption(owner.other()), &self.grid(owner.other()), self.session);
        } else {
            arena::draw_log(canvas, places[4], self.session);
        }
    }

    fn banner(&self) -> Option<Art> {
        let winner = self.session.game().rounds().last()?.winner;
        winner.map(|_| if self.session.is_celebrated() { art::VICTORY } else { art::DEFEAT })
    }
}
