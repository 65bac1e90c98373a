//! The result of a daily challenge, drawn as it is shared: a coloured square for each shot.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Padding, StatefulWidget, Widget};

use super::verdict::{card, card_place, footnote, new_best_line, par_line};
use crate::engine::Answer;
use crate::live::GameReport;
use crate::narration::daily::SQUARES_IN_A_LINE;
use crate::narration::{self, Verdict, ending};
use crate::session::daily::DailyResult;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::Command;
use crate::tui::theme::{Role, Theme};
use crate::tui::widgets::panel::{CHROME_HEIGHT, framed};
use crate::tui::widgets::text::{cells, flowed};

/// The columns of the frame. The first line is too long to leave room for padding on the smallest screen.
const BORDERS: u16 = 2;

/// The card of a finished daily challenge. A click on it copies the result.
pub(super) struct DailyCard<'a> {
    pub result: &'a DailyResult,
    pub verdict: &'a Verdict,
    pub report: &'a GameReport,
    pub theme: &'a Theme,
}

impl DailyCard<'_> {
    /// The rows that it needs in `room`.
    pub(super) fn height(&self, room: Size) -> u16 {
        cells(self.text(room).height()) + CHROME_HEIGHT
    }

    /// The card's text in the most spacious form that fits: the blank rows go first, and then the gaps between the
    /// squares.
    fn text(&self, room: Size) -> Text<'static> {
        let columns = room.width.saturating_sub(BORDERS);
        let mut score =
            vec![Line::from(Span::styled(narration::daily::score(self.result), Role::Text.bold()))];
        score.extend(par_line(self.report, ending::par));
        let mut head = vec![Line::styled(narration::daily::title(self.result), Role::Accent.bold())];
        head.extend(flowed(score, columns, 3));
        let mut foot = vec![Line::from(narration::daily::streak(self.result))];
        foot.extend(new_best_line(self.report));
        let foot = flowed(foot, columns, 3);

        let spaced = self.squares(SQUARES_IN_A_LINE, " ");
        let rows = usize::from(room.height.saturating_sub(CHROME_HEIGHT));
        let spare_rows = rows.checked_sub(head.len() + spaced.len() + foot.len());
        let squares = match spare_rows {
            Some(2..) => [vec![Line::default()], spaced, vec![Line::default()]].concat(),
            Some(_) => spaced,
            None => self.squares(2 * SQUARES_IN_A_LINE, ""),
        };
        Text::from([head, squares, foot].concat()).centered()
    }

    /// The rows of squares, one square for each shot.
    fn squares(&self, in_a_line: usize, gap: &str) -> Vec<Line<'static>> {
        let answers = &self.result.answers;
        let line = |shots: &[Answer]| {
            let mut line: Line<'_> = shots.iter().map(|&answer| self.square(answer, gap)).collect();
            // A short last line starts under the others.
            let missing = in_a_line.min(answers.len()) - shots.len();
            line.push_span(" ".repeat(missing * (1 + gap.len())));
            line
        };
        answers.chunks(in_a_line).map(line).collect()
    }

    /// One shot's square, or its letter where colours cannot tell the answers apart.
    fn square(&self, answer: Answer, gap: &str) -> Span<'static> {
        let glyph = if self.theme.shows_art() { '■' } else { narration::daily::letter(answer) };
        let role = match answer {
            Answer::Miss => Role::Foam,
            Answer::Hit(_) => Role::Flame,
            Answer::Sunk(_) => Role::Bad,
        };
        Span::styled(format!("{glyph}{gap}"), role)
    }
}

impl StatefulWidget for &DailyCard<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let next = self.report.next_daily.map(narration::daily::next_in);
        let (place, above) = card_place(area, self.height(area.as_size()));
        let frame = footnote(card(self.verdict, None), next).padding(Padding::vertical(above));
        self.text(area.as_size()).render(framed(frame, place, buf), buf);
        hotspots.on_click(place, Command::Copy);
    }
}
