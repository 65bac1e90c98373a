//! The picture of a game, in play and in replays. It is drawn from a [`Scene`], which holds no hidden ship.

mod daily;
mod duel;
mod log;
mod solo;
mod status;
pub(in crate::tui) mod turns;
mod verdict;
mod weapons;

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Text};
use ratatui::widgets::{BorderType, StatefulWidget, Widget};

pub(in crate::tui) use self::log::ChartLog;
pub(in crate::tui) use self::solo::PlacingView;
use super::dialog::Dialog;
use super::grid::{Animations, Grid, Overlay, Scroll};
use super::input_line::Caret;
use super::panel::{overlay, panel};
use super::text::{cells, shortened, width};
use crate::engine::{BySide, Side, WeaponKind};
use crate::live::GameReport;
use crate::narration::{Mood, WinDifficulty};
use crate::tui::hotspots::Hotspots;
use crate::tui::scene::Scene;
use crate::tui::theme::{Role, Theme};

/// The boards' state that lasts from one frame to the next: their scroll positions and animations.
#[derive(Debug, Default)]
pub(in crate::tui) struct BoardsState {
    scrolls: BySide<Scroll>,
    pub animations: Animations,
}

/// The widget for a whole game: its boards, figures, fleets, log and message. A screen makes one for each frame,
/// and sets the fields that it needs.
pub(in crate::tui) struct BattleView<'a> {
    pub scene: &'a Scene<'a>,
    pub boards: &'a BoardsState,
    pub theme: &'a Theme,
    pub now: Duration,
    /// What is drawn over the board that the viewer's plays fall on.
    pub overlay: Overlay<'a>,
    /// The weapon that the viewer is aiming.
    pub weapon_in_hand: Option<WeaponKind>,
    /// The side whose target is on the left in a duel.
    pub left: Side,
    /// The message under the boards, in parts that share a row if they fit.
    pub message: Vec<Line<'a>>,
    /// The caret, if a part of the message is being typed.
    pub caret: Option<Caret>,
    /// More figures for the status panel.
    pub figures: Vec<Line<'a>>,
    /// Whether `1. Fire Shot` and `2. Quit` are on offer.
    pub has_turn_menu: bool,
    /// Whether the status panel gives the computer's chance to sink the fleet, which can give the ending away.
    pub shows_chance: bool,
    /// What is known so far of a game that is over.
    pub report: GameReport,
    /// What is asked between rounds, on the card that gives the round's result.
    pub question: Option<Dialog<'a>>,
    /// Set while the viewer's fleet is being placed, which is then all that is drawn.
    pub placing: Option<PlacingView<'a>>,
}

impl<'a> BattleView<'a> {
    pub(in crate::tui) fn new(
        scene: &'a Scene<'a>,
        boards: &'a BoardsState,
        theme: &'a Theme,
        now: Duration,
    ) -> Self {
        Self {
            scene,
            boards,
            theme,
            now,
            overlay: Overlay::default(),
            weapon_in_hand: None,
            left: scene.viewer,
            message: Vec::new(),
            caret: None,
            figures: Vec::new(),
            has_turn_menu: false,
            shows_chance: false,
            report: GameReport::default(),
            question: None,
            placing: None,
        }
    }

    fn grid(&self, owner: Side) -> Grid<'_> {
        let side = &self.scene.sides[owner];
        let grid = Grid::new(self.boards.animations.revealed(owner, side.board), self.theme)
            .scroll(&self.boards.scrolls[owner])
            .latest(side.latest)
            .animations(self.boards.animations.frames(owner, self.now));
        if owner == self.scene.target() { grid.overlay(&self.overlay) } else { grid }
    }

    /// The title of a board, in at most `room` columns.
    fn caption(&self, owner: Side, room: u16) -> String {
        if self.scene.you == Some(owner.other()) {
            "Enemy waters".into()
        } else {
            self.possessive(owner, "fleet", room)
        }
    }

    /// A phrase like `Your turn` or `Ann's fleet`. The name is shortened to fit it in `room` columns.
    fn possessive(&self, owner: Side, thing: &str, room: u16) -> String {
        if self.scene.you == Some(owner) {
            return format!("Your {thing}");
        }
        let ending = format!("'s {thing}");
        shortened(self.scene.sides[owner].name, room.saturating_sub(width(&ending))).into_owned() + &ending
    }

    /// Draws a banner over the middle of `area`, while the fireworks for a hard win last.
    fn render_victory_banner(&self, area: Rect, buf: &mut Buffer) {
        let is_hard_win =
            self.scene.verdict.as_ref().is_some_and(|verdict| verdict.mood == Mood::Won(WinDifficulty::Hard));
        if is_hard_win && self.boards.animations.is_celebrating() {
            let text = Text::from(vec![
                Line::styled("A famous victory!", Role::Highlight.bold()),
                self.scene.heading.as_str().into(),
            ]);
            let place = area.centered(Constraint::Length(cells(text.width()) + 8), Constraint::Length(4));
            let frame = panel("").border_type(BorderType::Double).border_style(Role::Highlight);
            text.centered().render(overlay(frame, place, buf), buf);
        }
    }
}

impl StatefulWidget for &BattleView<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        if self.scene.is_duel() && self.placing.is_none() {
            self.render_duel(area, buf, hotspots);
        } else {
            self.render_solo(area, buf, hotspots);
        }
    }
}
