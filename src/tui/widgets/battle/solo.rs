//! One large board, with the status panel, the fleet and the log beside it: the three modes, and placing.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::Span;
use ratatui::widgets::{StatefulWidget, Widget};

use super::Battle;
use super::daily::DailyCard;
use super::log::Log;
use super::status::StatusPanel;
use super::verdict::{VerdictPanel, balanced, card};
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

/// The top of the status panel: its frame, and the three figures.
const FIGURE_ROWS: u16 = 4;

/// The viewer's fleet, as it is being arranged.
#[derive(Clone, Copy)]
pub(in crate::tui) struct Dock<'a> {
    /// Without its ships, if the player has hidden them.
    pub board: BoardView<'a>,
    pub fleet: BoardView<'a>,
    pub in_hand: Option<ShipKind>,
}

impl Battle<'_> {
    pub(super) fn render_solo(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let scene = self.scene;
        let [body, foot] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        let has_menu_row =
            scene.rules.has_turn_menu() && scene.rules.fires(scene.viewer) && self.placing.is_none();
        let layout = BoardLayout::new(body, scene.size, if has_menu_row { 2 } else { 0 });
        let (owner, grid) = match self.placing {
            Some(Dock { board, in_hand, .. }) => {
                let scroll = &self.boards.scrolls[scene.viewer];
                (
                    scene.viewer,
                    Grid::new(board, self.theme).scroll(scroll).overlay(&self.overlay).in_hand(in_hand),
                )
            }
            None => (scene.target(), self.grid(scene.target())),
        };
        let frame = panel(&self.caption(owner, layout.board().width.saturating_sub(CHROME_WIDTH)));
        layout.render_board(FramedGrid { grid, frame }, buf, hotspots);
        self.render_triumph(layout.board(), buf);
        if self.has_turn_menu {
            render_turn_menu(layout.under, buf, hotspots);
        }

        let status = StatusPanel::new(scene, self.shows_chance, &self.figures, layout.side.width);
        let mut side = layout.side;
        let place = take_top(&mut side, status.height());
        status.render(place, buf);
        hotspots.figures = Rect { height: FIGURE_ROWS, ..place };
        self.render_message(foot, &mut side, buf);

        self.render_side(side, buf, hotspots);
    }

    /// A message that is too long for its row goes at the foot of the side column, clear of the board.
    fn render_message(&self, row: Rect, side: &mut Rect, buf: &mut Buffer) {
        match flowed(self.message.clone(), row.width, 1).as_slice() {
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

    /// Two people at one screen are told whose fleet it is.
    fn dock_title(&self, placed: usize, columns: u16) -> String {
        let scene = self.scene;
        let progress = format!(": {placed} of {} placed", scene.rules.ship_count());
        let owner = if scene.you.is_some() { "Fleet" } else { scene.sides[scene.viewer].name };
        shortened(owner, columns.saturating_sub(CHROME_WIDTH + width(&progress))).into_owned() + &progress
    }

    /// The verdict, the fleet and the log, as far as there is room.
    fn render_side(&self, mut side: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let scene = self.scene;
        if let Some(verdict) = &scene.verdict {
            if let Some(question) = &self.question {
                let columns = side.width.saturating_sub(CHROME_WIDTH);
                let text = question.text.iter().flat_map(|line| balanced(line.clone(), columns)).collect();
                let dialog = Dialog { text, ..*question };
                let place = take_top(&mut side, dialog.height(columns + CHROME_WIDTH));
                dialog.render_in(card(verdict, scene.round), place, buf, hotspots);
            } else if let Some(result) = self.laurels.daily {
                let card = DailyCard { result, verdict, laurels: self.laurels, theme: self.theme };
                let height = card.height(side.as_size());
                card.render(take_top(&mut side, height), buf, hotspots);
            } else if verdict.summary.is_some() {
                let verdict = VerdictPanel { scene, verdict, laurels: self.laurels };
                let height = verdict.height(side.as_size());
                verdict.render(take_top(&mut side, height), buf);
            }
        }
        let (title, fleet) = match self.placing {
            Some(Dock { fleet, in_hand, .. }) => (
                self.dock_title(fleet.hulls().len(), side.width),
                FleetList::in_dock(fleet, in_hand, self.theme),
            ),
            None => {
                let board = scene.sides[scene.target()].board;
                let whose = if scene.target() == scene.viewer { "Your" } else { "Enemy" };
                let short = fleet_tally(board);
                let title = format!("{whose} fleet: {short}");
                (
                    if width(&title) + CHROME_WIDTH <= side.width { title } else { short },
                    FleetList::in_battle(board, self.theme),
                )
            }
        };
        if side.height > CHROME_HEIGHT {
            let room = Size::new(side.width.saturating_sub(CHROME_WIDTH), side.height - CHROME_HEIGHT);
            let place = take_top(&mut side, fleet.height(room) + CHROME_HEIGHT);
            fleet.render(framed(panel(&title), place, buf), buf, hotspots);
        }
        if side.height > CHROME_HEIGHT && self.placing.is_none() {
            Log(scene).render(side, buf);
        }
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
