//! The board with its odds and, beside it, the call, the figures, the fleet and the shots.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{StatefulWidget, Widget};

use super::{AssistScreen, Call, OWNER, Stage};
use crate::analysis::Reply;
use crate::engine::{Answer, BoardView, CellSet, Shot};
use crate::text::{counted, percent};
use crate::tui::context::Context;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::Command;
use crate::tui::screens::odds_legend::certainty;
use crate::tui::theme::{Role, Theme};
use crate::tui::widgets::battle::ChartLog;
use crate::tui::widgets::board::{BoardLayout, FramedGrid};
use crate::tui::widgets::dialog::{Button, Dialog};
use crate::tui::widgets::fleet::{FleetList, fleet_tally};
use crate::tui::widgets::grid::{Grid, Heat, Overlay};
use crate::tui::widgets::input_line::Caret;
use crate::tui::widgets::list::{Caption, Picker};
use crate::tui::widgets::panel::{CHROME_HEIGHT, CHROME_WIDTH, framed, panel, take_top};
use crate::tui::widgets::text::{cells, figure, shortened};

const fn replies(hit_key: char) -> [Button; 3] {
    [
        Button { key: 'M', label: "Miss", command: Command::Reply(Reply::Miss) },
        Button { key: hit_key, label: "Hit", command: Command::Reply(Reply::Hit) },
        Button { key: 'S', label: "Sunk", command: Command::Reply(Reply::Sunk) },
    ]
}

const REPLIES: [Button; 3] = replies('H');
/// The replies for a player whose H moves the aim.
const REPLIES_WITH_HJKL: [Button; 3] = replies('X');
/// A focus that is on no button, since Enter gives no reply.
const NO_FOCUS: usize = usize::MAX;
const ENDINGS: [Button; 2] = [
    Button { key: 'N', label: "Next game", command: Command::Restart },
    Button { key: 'U', label: "Undo", command: Command::Undo },
];

impl AssistScreen {
    pub(super) fn render_page(
        &self,
        area: Rect,
        buf: &mut Buffer,
        hotspots: &mut Hotspots,
        context: &Context,
    ) {
        let [body, foot] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        let layout = BoardLayout::new(body, self.assistant.chart().size(), 0);
        self.render_board(&layout, buf, hotspots, context);
        // A mouse that drifts must not change which cell an answer is for.
        hotspots.ignore_hovering();
        if let Some(&last) = self.assistant.chart().shots().last() {
            Line::from(self.last_shot(last)).centered().render(foot, buf);
        }
        let mut side = layout.side;
        self.render_figures(&mut side, buf);
        match &self.stage {
            Stage::Naming(call, answers) => self.render_ships(*call, answers, &mut side, buf, hotspots),
            _ => {
                let (dialog, caret) =
                    self.dialog(side.width.saturating_sub(CHROME_WIDTH), context.settings.hjkl);
                let height = dialog.height(side.width);
                let place = take_top(&mut side, height);
                dialog.render(place, buf, hotspots);
                if let Some(caret) = caret {
                    let draw = |lines: Vec<_>, buf: &mut Buffer| {
                        Dialog { text: lines.into(), ..dialog }.render(place, buf, &mut Hotspots::default());
                    };
                    hotspots.record_caret(caret.position(&dialog.text.lines, place, draw));
                }
            }
        }
        self.render_fleet(&mut side, buf, hotspots, &context.theme);
        if side.height > CHROME_HEIGHT {
            ChartLog(self.assistant.chart()).render(side, buf);
        }
    }

    fn render_board(
        &self,
        layout: &BoardLayout,
        buf: &mut Buffer,
        hotspots: &mut Hotspots,
        context: &Context,
    ) {
        let chart = self.assistant.chart();
        let called = Vec::from_iter(self.call().map(|call| call.called));
        let overlay = Overlay {
            cursor: self.call().map(|call| call.aim),
            takes_mouse: true,
            targets: &called,
            heat: self.odds.as_ref().map(|odds| Heat::new(chart.targets(), |cell| odds.at(cell))),
            ..Overlay::default()
        };
        let grid = Grid::new(BoardView::of(chart), &context.theme)
            .scroll(&self.scroll)
            .latest(CellSet::from_iter(chart.shots().last().map(|shot| shot.cell)))
            .animations(self.animations.frames(OWNER, context.now.running))
            .overlay(&overlay);
        layout.render_board(FramedGrid { grid, frame: panel("Enemy waters") }, buf, hotspots);
    }

    fn render_figures(&self, side: &mut Rect, buf: &mut Buffer) {
        let chart = self.assistant.chart();
        let mut text = Text::from(figure("Shots", chart.shots().len().to_string()));
        if !matches!(self.stage, Stage::Over) {
            let odds = self.odds.as_ref().filter(|_| self.next_odds.is_none());
            let chance = odds.zip(self.call()).map(|(odds, call)| percent(odds.at(call.aim)));
            text.push_line(figure("Chance to hit", chance.unwrap_or("...".into())));
            text.push_line(Line::styled(
                format!("Odds: {}", odds.map_or("...".into(), certainty)),
                Role::Muted,
            ));
        }
        let title = format!("Assist: {}, {}", chart.rules().title(), self.assistant.skill().title());
        let frame = panel(&shortened(&title, side.width.saturating_sub(CHROME_WIDTH)));
        let place = take_top(side, cells(text.height()) + CHROME_HEIGHT);
        text.render(framed(frame, place, buf), buf);
    }

    /// The call and the replies to it, or the result.
    fn dialog(&self, columns: u16, hjkl: bool) -> (Dialog<'_>, Option<Caret>) {
        let banner =
            |text: &str, role: Role| Text::from(Span::styled(format!("► {text} ◄"), role.fill().bold()));
        if matches!(self.stage, Stage::Over) {
            let text = match self.assistant.result() {
                Some(result) => banner(&result, Role::Good),
                None => banner("No cell is left", Role::Bad),
            };
            return (Dialog { text, buttons: &ENDINGS, focus: 0 }, None);
        }
        let mut text = match self.call() {
            None => Text::styled("Thinking...", Role::Muted),
            Some(Call { aim, .. }) => banner(&format!("Fire at {aim}"), Role::Highlight),
        };
        if let Some(Call { called, .. }) = self.call().filter(|call| call.aim != call.called) {
            text.push_line(Line::styled(format!("instead of {called}"), Role::Muted));
        }
        let prompt = self.typing.line(self.assistant.chart().size(), columns);
        let caret = prompt.and_then(|prompt| prompt.append_to(&mut text.lines));
        if let Some((remark, role)) = &self.remark {
            text.push_line(Line::styled(remark.as_str(), *role));
        }
        let all: &[Button] = if hjkl { &REPLIES_WITH_HJKL } else { &REPLIES };
        let replies = if self.assistant.chart().rules().announces_sinkings() { all } else { &all[..2] };
        // While a cell is typed, their keys are letters.
        let buttons: &[Button] = if self.typing.is_under_way() { &[] } else { replies };
        (Dialog { text, buttons, focus: NO_FOCUS }, caret)
    }

    fn render_ships(
        &self,
        call: Call,
        answers: &Picker<(usize, Answer)>,
        side: &mut Rect,
        buf: &mut Buffer,
        hotspots: &mut Hotspots,
    ) {
        let rules = self.assistant.chart().rules();
        let question = match answers.selected() {
            Some((_, Answer::Sunk(_))) => format!("Which ship sank at {}?", call.aim),
            _ => format!("Which ship is at {}?", call.aim),
        };
        let caption = |&(number, answer): &(usize, Answer)| match answer.ship().map(|kind| rules.ship(kind)) {
            Some(ship) => Caption::new(format!("{number}. {}", ship.name), counted(ship.shape.len(), "cell")),
            None => Caption::new("", ""),
        };
        let place = take_top(side, answers.height() + CHROME_HEIGHT);
        let inside = framed(panel(&question).border_style(Role::Highlight), place, buf);
        answers.list(caption).render(inside, buf, hotspots);
    }

    fn render_fleet(&self, side: &mut Rect, buf: &mut Buffer, hotspots: &mut Hotspots, theme: &Theme) {
        if side.height <= CHROME_HEIGHT {
            return;
        }
        let chart = self.assistant.chart();
        let fleet = FleetList::in_battle(BoardView::of(chart), theme);
        let title = fleet_tally(BoardView::of(chart));
        let room = Size::new(side.width.saturating_sub(CHROME_WIDTH), side.height - CHROME_HEIGHT);
        let place = take_top(side, fleet.height(room) + CHROME_HEIGHT);
        fleet.render(framed(panel(&title), place, buf), buf, hotspots);
    }

    fn last_shot(&self, shot: Shot) -> String {
        let rules = self.assistant.chart().rules();
        match shot.answer.ship().filter(|_| rules.ship_types().len() > 1) {
            Some(kind) => format!("Last shot: {} {} {}.", shot.cell, shot.answer, rules.ship(kind).name),
            None => format!("Last shot: {} {}.", shot.cell, shot.answer),
        }
    }
}
