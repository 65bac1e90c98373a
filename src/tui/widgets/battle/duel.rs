//! The duel: two equal framed boards side by side, with their fleets under them or in a column beside them.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, Clear, Paragraph, StatefulWidget, Widget};

use super::BattleView;
use super::log::Log;
use super::status::elapsed;
use super::verdict::VerdictPanel;
use crate::engine::{Side, Turn};
use crate::tui::hotspots::Hotspots;
use crate::tui::scene::Scene;
use crate::tui::theme::Role;
use crate::tui::widgets::board::{FramedGrid, framed_extent};
use crate::tui::widgets::fleet::{FleetList, list_rows};
use crate::tui::widgets::panel::{CHROME_HEIGHT, CHROME_WIDTH, framed, gauge, panel, take_top};
use crate::tui::widgets::text::{cells, flowed, inline, rows, shortened, width, wrapped};

const HEADER_ROWS: u16 = 2;
const MESSAGE_ROWS: u16 = 2;
/// The rows for the headline of a result, and its sentence on fair play.
const VERDICT_ROWS: u16 = 3;
/// The fewest rows under each board, for its gauge and its fleet.
const LEAST_UNDER: u16 = 2;
/// The rows that are kept there if the board then still does not scroll.
const ROOMY_UNDER: u16 = 6;
/// A frame is no narrower than this while there is room, so that its titles and the fleet fit.
const LEAST_FRAME_WIDTH: u16 = 37;
const LEAST_LOG_WIDTH: u16 = 22;
const MOST_LOG_WIDTH: u16 = 34;
/// The rows for the gauge under each board.
const GAUGE_ROWS: u16 = 1;
/// The most rows under each board for the charges and weapons of the side that fires at it.
const WEAPON_ROWS: u16 = 2;
/// A fleet list gives up no row that would leave it fewer than these.
const LEAST_LIST_ROWS: u16 = 3;

/// Where each part of a duel goes on the screen.
struct DuelLayout {
    header: Rect,
    /// The board that the left side fires at, and then the other.
    boards: [Rect; 2],
    /// The rows straight under the boards, for the charges and weapons. Most rules need none.
    weapons: Rect,
    /// The rest of the area between the boards and the message.
    under: Rect,
    /// The rows for a gauge, which gives way to the weapons.
    gauge_rows: u16,
    /// The rows that a fleet list may take. A message that outgrows its own rows covers the list.
    list_rows: u16,
    /// The column beside the boards.
    side: Option<Rect>,
    /// Whether that column holds the fleets, which lets the boards have larger cells.
    are_fleets_beside: bool,
    /// Whether that column is wide enough for the result's card, which otherwise goes under the boards.
    is_card_beside: bool,
    message: Rect,
}

impl DuelLayout {
    fn new(area: Rect, scene: &Scene<'_>, message_rows: u16) -> Self {
        let size = scene.size;
        let body_rows = area.height.saturating_sub(HEADER_ROWS + MESSAGE_ROWS);
        let half = area.width.saturating_sub(2) / 2;
        let within = |under: u16| framed_extent(size, Size::new(half, body_rows.saturating_sub(under)));
        // The fleets give way only to keep a board from scrolling.
        let shows_whole_board = body_rows >= cells(size.rows()) + 3 + ROOMY_UNDER;
        let board = within(if shows_whole_board { ROOMY_UNDER } else { LEAST_UNDER });
        // A verdict in the column must not break a name.
        let names = Side::BOTH.map(|side| width(scene.sides[side].name) + width("'s"));
        let least_column_width = names.into_iter().fold(LEAST_LOG_WIDTH, u16::max);
        let beside_column = area.width.saturating_sub(least_column_width + 2) / 2;
        let tall = framed_extent(size, Size::new(beside_column, body_rows.saturating_sub(GAUGE_ROWS)));
        let are_fleets_beside = tall.height > board.height && tall.width > board.width;
        let board = if are_fleets_beside { tall } else { board };
        let board_width = board.width.max(LEAST_FRAME_WIDTH.min(half));

        let spare = area.width - 2 * board_width;
        let (widths, gap) = if spare >= LEAST_LOG_WIDTH + 2 {
            let gap = ((spare - LEAST_LOG_WIDTH) / 4).clamp(1, 3);
            (vec![board_width, board_width, (spare - 2 * gap).min(MOST_LOG_WIDTH)], gap)
        } else {
            (vec![board_width, board_width], spare.min(4))
        };
        let columns = Layout::horizontal(widths).spacing(gap).flex(Flex::Center).split(area);

        // A gauge, a row for each ship, and a blank row.
        let wanted =
            if are_fleets_beside { GAUGE_ROWS } else { (list_rows(scene.rules) + 2).max(ROOMY_UNDER + 2) };
        let wanted = wanted + if scene.rules.has_weapons() { WEAPON_ROWS } else { 0 };
        let under_rows = (body_rows - board.height).min(wanted);
        let whole = area
            .centered_vertically(Constraint::Length(HEADER_ROWS + board.height + under_rows + MESSAGE_ROWS));
        let [header, boards, under, message] = Layout::vertical([
            Constraint::Length(HEADER_ROWS),
            Constraint::Length(board.height),
            Constraint::Fill(1),
            Constraint::Length(message_rows.min(under_rows + MESSAGE_ROWS)),
        ])
        .areas(whole);
        let least_list_rows = u16::from(!are_fleets_beside);
        let spare_rows = under_rows.saturating_sub(least_list_rows);
        let weapon_rows = if scene.shows_weapons() { spare_rows.min(WEAPON_ROWS) } else { 0 };
        let gauge_rows = if weapon_rows > 0 && weapon_rows == spare_rows { 0 } else { GAUGE_ROWS };
        let under_gauge = under_rows.saturating_sub(weapon_rows + gauge_rows);
        let list_rows = if are_fleets_beside {
            ((board.height + under_rows) / 2).saturating_sub(CHROME_HEIGHT)
        } else if scene.rules.turn() == Turn::Salvo && under_gauge > LEAST_LIST_ROWS {
            // Two salvos and a count of the targets often take a third row to tell.
            under_gauge - 1
        } else {
            under_gauge
        };
        let across = columns[0].union(columns[columns.len() - 1]);
        let mut under_boards = Rect { x: columns[0].x, width: columns[1].right() - columns[0].x, ..under };
        let weapons = take_top(&mut under_boards, weapon_rows);
        Self {
            header: header.intersection(across),
            boards: [0, 1].map(|index| boards.intersection(columns[index])),
            weapons,
            under: under_boards,
            gauge_rows,
            list_rows,
            are_fleets_beside,
            is_card_beside: are_fleets_beside
                || columns.get(2).is_some_and(|side| side.width >= least_column_width),
            side: columns.get(2).map(|&column| boards.union(under).intersection(column)),
            message,
        }
    }
}

impl BattleView<'_> {
    pub(super) fn render_duel(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let scene = self.scene;
        let (message, layout) = self.message_and_layout(&self.message, area);
        self.render_header(layout.header, buf);
        let owners = [self.left.other(), self.left];
        for (owner, place) in owners.into_iter().zip(layout.boards) {
            FramedGrid { grid: self.grid(owner), frame: self.frame(owner, place.width) }
                .render(place, buf, hotspots);
        }
        hotspots.figures = layout.header;
        self.render_victory_banner(layout.boards[0].union(layout.boards[1]), buf);
        let card =
            scene.verdict.as_ref().map(|verdict| VerdictPanel { scene, verdict, report: &self.report });
        let fleets = owners.map(|owner| FleetList::in_battle(scene.sides[owner].board, self.theme));
        let list = Size::new(layout.boards[0].width.saturating_sub(2), layout.list_rows);
        let mut under = layout.under;
        let mut are_fleets_under = !layout.are_fleets_beside;
        if let Some(side) = layout.side {
            self.render_column(&layout, side, card.as_ref().filter(|_| layout.is_card_beside), buf, hotspots);
        }
        if let Some(card) = card.filter(|_| !layout.is_card_beside) {
            // The card takes the room of the lists if it needs any of that, and then the gauges'.
            let spare = under.height.saturating_sub(card.height(under.as_size()));
            let with_lists = GAUGE_ROWS + fleets[0].height(list);
            are_fleets_under = with_lists <= spare;
            let kept = if are_fleets_under { with_lists } else { GAUGE_ROWS.min(spare) };
            let mut place = under;
            // An odd row would put the card's text off centre.
            under = take_top(&mut place, kept + (spare - kept) % 2);
            card.render(place, buf);
        }
        for ((owner, board), fleet) in owners.into_iter().zip(layout.boards).zip(fleets) {
            let under_board = |rows| Rect { x: board.x, width: board.width, ..rows }.inner(Margin::new(1, 0));
            if scene.shows_weapons() {
                let place = under_board(layout.weapons);
                self.weapon_list(owner.other(), place.as_size()).render(place, buf, hotspots);
            }
            let mut place = under_board(under);
            self.render_gauge(owner, take_top(&mut place, layout.gauge_rows), buf);
            if are_fleets_under {
                fleet.render(Rect::from((place.as_position(), list)), buf, hotspots);
            }
        }
        Clear.render(layout.message, buf);
        message.render(layout.message, buf);
        if let Some(caret) = self.caret {
            let draw = |parts: Vec<_>, buf: &mut Buffer| {
                let (message, _) = self.message_and_layout(&parts, area);
                message.render(layout.message, buf);
            };
            hotspots.record_caret(caret.position(&self.message, layout.message, draw));
        }
    }

    /// Draws the column beside the boards: the fleets, if they are there, and then the result's card or the log.
    fn render_column(
        &self,
        layout: &DuelLayout,
        mut side: Rect,
        card: Option<&VerdictPanel<'_>>,
        buf: &mut Buffer,
        hotspots: &mut Hotspots,
    ) {
        if layout.are_fleets_beside {
            let needed = card.map_or(0, |card| card.height(side.as_size()));
            side = self.render_fleet_panels(side, layout.list_rows, needed, buf, hotspots);
        }
        match card {
            Some(card) => card.render(side, buf),
            None if side.height > CHROME_HEIGHT => Log(self.scene).render(side, buf),
            None => {}
        }
    }

    /// Draws both fleets at the top of `side`, each in at most `list_rows`, if that leaves the `needed` rows. Returns
    /// what is left.
    fn render_fleet_panels(
        &self,
        mut side: Rect,
        list_rows: u16,
        needed: u16,
        buf: &mut Buffer,
        hotspots: &mut Hotspots,
    ) -> Rect {
        let scene = self.scene;
        let room = Size::new(side.width - CHROME_WIDTH, list_rows);
        let fleets = [self.left.other(), self.left]
            .map(|owner| (owner, FleetList::in_battle(scene.sides[owner].board, self.theme)));
        let height = fleets[0].1.height(room) + CHROME_HEIGHT;
        if list_rows == 0 || (needed > 0 && 2 * height + needed > side.height) {
            return side;
        }
        for (owner, fleet) in fleets {
            let is_enemy = scene.you == Some(owner.other());
            let title =
                if is_enemy { "Enemy fleet".into() } else { self.possessive(owner, "fleet", room.width) };
            let inside = framed(panel(&title), take_top(&mut side, height), buf);
            fleet.render(inside, buf, hotspots);
        }
        side
    }

    /// The message, and the layout that has room for it. On a small screen, its earliest parts are dropped to leave
    /// room for a verdict.
    fn message_and_layout<'m>(&self, mut parts: &[Line<'m>], area: Rect) -> (Paragraph<'m>, DuelLayout) {
        loop {
            let lines = flowed(parts.to_vec(), area.width, 3);
            // Wrapping is slow, and seldom needed.
            let fits = lines.iter().all(|line| line.width() <= area.width.into());
            let message = if fits { Paragraph::new(lines) } else { wrapped(lines) }.centered();
            let layout = DuelLayout::new(area, self.scene, rows(&message, area.width).max(1));
            let is_verdict_cut =
                self.scene.verdict.is_some() && !layout.is_card_beside && layout.under.height < VERDICT_ROWS;
            if !is_verdict_cut || parts.len() <= 1 {
                return (message, layout);
            }
            parts = &parts[1..];
        }
    }

    /// Draws the heading and the figures, which go on its row as far as they fit, and then on the next.
    fn render_header(&self, area: Rect, buf: &mut Buffer) {
        let scene = self.scene;
        let area = area.inner(Margin::new(1, 0));
        let shooter = &scene.sides[scene.on_turn()];
        let mut figures = vec![inline("Plays", shooter.plays.to_string())];
        figures.extend(elapsed(scene).map(|time| inline("Elapsed", time)));
        // These stay on the heading's row, which gives way to them.
        let leading = figures.len();
        let leading_width =
            |figures: &[Line<'_>]| cells(figures[..leading].iter().map(|figure| figure.width() + 3).sum());
        let whose = format!(" by {}", shooter.name);
        if scene.you.is_none()
            && width(&scene.heading) + leading_width(&figures) + width(&whose) <= area.width
        {
            figures[0].push_span(Span::styled(whose, Role::Muted));
        }
        if let Some(missiles) = shooter.missiles {
            figures.push(inline("Missiles left", missiles.left.to_string()));
        }
        if let Some(wait) = scene.guarantee.and_then(|guarantee| guarantee.due_in) {
            figures.push(inline("Guaranteed hit in", wait.to_string()));
        }
        if let Some(score) = &scene.score {
            figures.push(inline("Score", score.clone()));
        }
        for mut figure in self.figures.iter().cloned() {
            // Its label was padded for the status panel's column.
            if let Some(label) = figure.spans.first_mut() {
                label.content = format!("{} ", label.content.trim_end()).into();
            }
            figures.push(figure);
        }

        let heading = shortened(&scene.heading, area.width.saturating_sub(leading_width(&figures)));
        let beside = area.width.saturating_sub(width(&heading) + 3);
        let fitting =
            (leading..=figures.len()).rfind(|&count| flowed(figures[..count].to_vec(), beside, 3).len() == 1);
        let rest = figures.split_off(fitting.unwrap_or(leading));
        let lines = flowed(figures, u16::MAX, 3).into_iter().chain(flowed(rest, area.width, 3));
        Text::from_iter(lines).right_aligned().render(area, buf);
        Span::styled(heading, Role::Accent.bold()).render(area, buf);
    }

    /// The frame of a board. If the board is under fire, it is highlighted and says whose turn it is.
    fn frame(&self, owner: Side, columns: u16) -> Block<'static> {
        let scene = self.scene;
        let shooter = owner.other();
        let room = columns.saturating_sub(CHROME_WIDTH);
        let caption = self.caption(owner, room);
        let mut frame = panel(&caption);
        // Between two people, the next turn does not begin until the keyboard has been passed.
        let is_handing_over = scene.you.is_none() && scene.viewer != shooter;
        if scene.shooter == Some(shooter) && !is_handing_over {
            let is_threat = scene.you == Some(owner);
            let role = if is_threat { Role::Bad } else { Role::Highlight };
            let turn = self.possessive(shooter, "turn", room);
            let fits_on_top = width(&caption) + width(&turn) + 3 <= room;
            let turn = Line::from(Span::styled(format!(" {turn} "), role.fill().bold())).right_aligned();
            frame = if fits_on_top { frame.title_top(turn) } else { frame.title_bottom(turn) };
            frame = frame.border_style(role);
        }
        frame
    }

    /// Draws how much of the owner's fleet has been hit.
    fn render_gauge(&self, owner: Side, area: Rect, buf: &mut Buffer) {
        let scene = self.scene;
        let (word, role) =
            if scene.you == Some(owner.other()) { ("Hit", Role::Good) } else { ("Lost", Role::Bad) };
        let damage = scene.damage(owner);
        let whole = scene.rules.fleet_area();
        gauge(inline(word, format!("{damage} of {whole}")), damage, whole, role).render(area, buf);
    }
}
