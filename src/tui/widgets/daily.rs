//! The result of a daily challenge, which takes the place of all that is beside the board.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Clear, Padding, StatefulWidget, Widget};

use super::art;
use super::panel::{CHROME_HEIGHT, CHROME_WIDTH, framed, panel};
use super::text::{cells, rows, wrapped};
use crate::analysis::NewBest;
use crate::narration;
use crate::narration::{Mood, Verdict};
use crate::session::daily::DailyResult;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::Command;
use crate::tui::theme::{Role, Theme};

const WAITING: &str = "The Admiral is hunting the same fleet, many times over...";

pub(in crate::tui) struct DailyCard<'a> {
    pub result: &'a DailyResult,
    pub verdict: &'a Verdict,
    /// A personal best that the game has set.
    pub new_best: Option<NewBest>,
    pub theme: &'a Theme,
}

impl DailyCard<'_> {
    fn summary(&self) -> Text<'_> {
        let role = if self.verdict.mood == Mood::Lost { Role::Bad } else { Role::Good };
        let mut text = Text::from(Span::styled(format!("► {} ◄", self.verdict.headline), role.fill().bold()));
        text.push_line(match narration::daily::comparison(self.result) {
            Some(comparison) => Line::from(comparison),
            None => Line::styled(WAITING, Role::Muted),
        });
        if let Some(best) = self.new_best.map(narration::records::new_best) {
            text.push_line(Line::styled(best, Role::Highlight.bold()));
        }
        text
    }
}

impl StatefulWidget for &DailyCard<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let summary = wrapped(self.summary()).centered();
        let lines = Text::from_iter(narration::daily::lines_to_share(self.result));
        let (summary_rows, card_rows) = (rows(&summary, area.width), cells(lines.height()) + CHROME_HEIGHT);
        let spare = area.height.saturating_sub(summary_rows + card_rows);
        let has_banner = self.verdict.mood != Mood::Lost
            && art::VICTORY.fits(area.as_size(), self.theme)
            && spare >= art::VICTORY.height() + 3;
        let banner_rows = if has_banner { art::VICTORY.height() + 1 } else { 0 };
        let [banner, top, card] =
            Layout::vertical([banner_rows, summary_rows, card_rows].map(Constraint::Length))
                .spacing(u16::from(spare >= 2))
                .areas(area);
        Clear.render(area, buf);
        if has_banner {
            art::VICTORY.render(banner, buf);
        }
        summary.render(top, buf);
        let mut frame = panel("To share");
        if cells(lines.width()) + CHROME_WIDTH > card.width {
            frame = frame.padding(Padding::ZERO);
        }
        lines.render(framed(frame, card, buf), buf);
        hotspots.on_click(card, Command::Copy);
    }
}
