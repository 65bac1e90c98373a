//! One large board, with the status panel, the fleet and the log beside it: the three modes, and placing.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Padding, StatefulWidget, Widget};

use super::BattleView;
use super::daily::DailyCard;
use super::log::Log;
use super::status::StatusPanel;
use super::verdict::{VerdictPanel, balanced, card, card_place};
use crate::engine::{BoardView, ShipKind};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::Command;
use crate::tui::theme::Role;
use crate::tui::widgets::board::{BoardLayout, FramedGrid};
use crate::tui::widgets::buttons::ButtonRow;
use crate::tui::widgets::dialog::Dialog;
use crate::tui::widgets::fleet::{FleetList, fleet_tally};
use crate::tui::widgets::grid::Grid;
use crate::tui::widgets::panel::{CHROME_HEIGHT, CHROME_WIDTH, framed, panel, take_top};
use crate::tui::widgets::text::{flowed, rows, shortened, width, wrapped};

/// The rows at the top of the status panel: its border, and three figures.
const FIGURE_ROWS: u16 = 4;
/// The rows of the side column that the fleet leaves to the status and a message, so that neither changes its form.
const KEPT_ROWS: u16 = 9;
/// The weapons take at most one in this many of the side column's rows.
const WEAPONS_SHARE: u16 = 5;

/// The viewer's fleet, as it is being arranged.
#[derive(Clone, Copy)]
pub(in crate::tui) struct PlacingView<'a> {
    /// The board that is drawn. It has no ships if the player has hidden them.
    pub board: BoardView<'a>,
    /// The board with its ships, for the fleet list.
    pub fleet: BoardView<'a>,
    pub in_hand: Option<ShipKind>,
}

impl BattleView<'_> {
    pub(super) fn render_solo(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let scene = self.scene;
        let has_menu_row =
            scene.rules.has_turn_menu() && scene.rules.fires(scene.viewer) && self.placing.is_none();
        let (layout, foot) = BoardLayout::with_message(area, scene.size, if has_menu_row { 2 } else { 0 });
        let owner = if self.placing.is_some() { scene.viewer } else { scene.target() };
        let grid = match self.placing {
            Some(PlacingView { board, in_hand, .. }) => {
                let scroll = &self.boards.scrolls[owner];
                Grid::new(board, self.theme).scroll(scroll).overlay(&self.overlay).in_hand(in_hand)
            }
            None => self.grid(owner),
        };
        let frame = panel(&self.caption(owner, layout.board().width.saturating_sub(CHROME_WIDTH)));
        layout.render_board(FramedGrid { grid, frame }, buf, hotspots);
        self.render_victory_banner(layout.board(), buf);
        if self.has_turn_menu {
            render_turn_menu(layout.under, buf, hotspots);
        }

        let status = StatusPanel::new(scene, self.shows_chance, &self.figures, layout.side.width);
        let mut side = layout.side;
        let place = take_top(&mut side, status.height());
        status.render(place, buf);
        hotspots.figures = Rect { height: FIGURE_ROWS, ..place };
        if scene.shows_weapons() && self.placing.is_none() {
            let room = Size::new(side.width.saturating_sub(CHROME_WIDTH), layout.side.height / WEAPONS_SHARE);
            let weapons = self.weapon_list(scene.counted, room);
            let title = if scene.counted == scene.viewer { "Your weapons" } else { "Enemy weapons" };
            let inside = framed(panel(title), take_top(&mut side, weapons.height() + CHROME_HEIGHT), buf);
            weapons.render(inside, buf, hotspots);
        }
        if let Some(caret) = self.caret {
            let mut side = side;
            let draw = |message, buf: &mut Buffer| Self::render_message(message, foot, &mut side, buf);
            hotspots.record_caret(caret.position(&self.message, area, draw));
        }
        Self::render_message(self.message.clone(), foot, &mut side, buf);

        self.render_side(side, layout.side.height.saturating_sub(KEPT_ROWS), buf, hotspots);
    }

    /// Draws the message in `row`. If it is too long, it takes the foot of the `side` column, clear of the board.
    fn render_message(message: Vec<Line<'_>>, row: Rect, side: &mut Rect, buf: &mut Buffer) {
        match flowed(message, row.width, 1).as_slice() {
            [] => {}
            [line] if line.width() <= row.width.into() => line.clone().centered().render(row, buf),
            lines => {
                let text = wrapped(lines.to_vec()).centered();
                let column = Rect { height: row.bottom().saturating_sub(side.y), ..*side };
                let [rest, place] =
                    Layout::vertical([Constraint::Fill(1), Constraint::Length(rows(&text, side.width))])
                        .areas(column);
                text.render(place, buf);
                *side = side.intersection(rest);
            }
        }
    }

    /// The fleet panel's title while ships are placed. With two people at one screen, it names the owner.
    fn placing_title(&self, placed: usize, columns: u16) -> String {
        let scene = self.scene;
        let progress = format!(": {placed} of {} placed", scene.rules.ship_count());
        let owner = if scene.you.is_some() { "Fleet" } else { scene.sides[scene.viewer].name };
        shortened(owner, columns.saturating_sub(CHROME_WIDTH + width(&progress))).into_owned() + &progress
    }

    /// Draws the fleet, in at most `fleet_rows`, and under it the log. A result takes the log's room, and the
    /// fleet's too if it needs that.
    fn render_side(&self, side: Rect, fleet_rows: u16, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let scene = self.scene;
        let mut under_fleet =
            |needed: u16, buf: &mut Buffer| self.render_fleet_panel(side, fleet_rows, needed, buf, hotspots);
        match (&scene.verdict, &self.question, &self.report.daily) {
            (Some(verdict), Some(question), _) => {
                let columns = side.width.saturating_sub(CHROME_WIDTH);
                let text = question.text.iter().flat_map(|line| balanced(line.clone(), columns)).collect();
                let dialog = Dialog { text, ..*question };
                let height = dialog.height(columns + CHROME_WIDTH);
                // Given the room, a blank row parts the question from its buttons.
                let (place, above) = card_place(under_fleet(height, buf), height + 1);
                let frame = card(verdict, scene.round).padding(Padding::symmetric(1, above));
                dialog.render_in(frame, place, buf, hotspots);
            }
            (Some(verdict), None, Some(result)) => {
                let card = DailyCard { result, verdict, report: &self.report, theme: self.theme };
                let room = under_fleet(card.height(side.as_size()), buf);
                card.render(room, buf, hotspots);
            }
            (Some(verdict), None, None) if verdict.summary.is_some() => {
                let card = VerdictPanel { scene, verdict, report: &self.report };
                card.render(under_fleet(card.height(side.as_size()), buf), buf);
            }
            _ => {
                let room = under_fleet(0, buf);
                if room.height > CHROME_HEIGHT && self.placing.is_none() {
                    Log(scene).render(room, buf);
                }
            }
        }
    }

    /// Draws the fleet in at most `most` rows of `side`, if that leaves the `needed` rows. Returns what is left.
    fn render_fleet_panel(
        &self,
        mut side: Rect,
        most: u16,
        needed: u16,
        buf: &mut Buffer,
        hotspots: &mut Hotspots,
    ) -> Rect {
        let scene = self.scene;
        let (title, fleet) = match self.placing {
            Some(PlacingView { fleet, in_hand, .. }) => {
                let title = self.placing_title(fleet.hulls().len(), side.width);
                (title, FleetList::while_placing(fleet, in_hand, self.theme))
            }
            None => {
                let board = scene.sides[scene.target()].board;
                let whose = if scene.target() == scene.viewer { "Your" } else { "Enemy" };
                let short = fleet_tally(board);
                let title = format!("{whose} fleet: {short}");
                let title = if width(&title) + CHROME_WIDTH <= side.width { title } else { short };
                (title, FleetList::in_battle(board, self.theme))
            }
        };
        let rows = side.height.min(most).saturating_sub(CHROME_HEIGHT);
        let height = fleet.height(Size::new(side.width.saturating_sub(CHROME_WIDTH), rows)) + CHROME_HEIGHT;
        if rows > 0 && height + needed <= side.height {
            let inside = framed(panel(&title), take_top(&mut side, height), buf);
            fleet.render(inside, buf, hotspots);
        }
        side
    }
}

fn render_turn_menu(area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
    let button = |label, role: Role, command| (Span::styled(label, role.fill().bold()).into(), Some(command));
    let buttons = vec![
        button(" 1. Fire Shot ", Role::Accent, Command::FireShot),
        button(" 2. Quit ", Role::Foam, Command::AskToQuit),
    ];
    if let Some(row) = area.rows().next_back() {
        ButtonRow { buttons, gap: 1 }.render(row, buf, hotspots);
    }
}
