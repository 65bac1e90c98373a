//! The card that shows how a game ended. Its sentences come from [`ending`].

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Padding, Paragraph, Widget, Wrap};

use crate::analysis::review::Par;
use crate::fair_play::Fairness;
use crate::live::GameReport;
use crate::narration::{Mood, Verdict, WinDifficulty, ending};
use crate::tui::scene::Scene;
use crate::tui::theme::Role;
use crate::tui::widgets::panel::{CHROME_HEIGHT, CHROME_WIDTH, framed, panel};
use crate::tui::widgets::stars;
use crate::tui::widgets::text::{cells, flowed, inline, rows, width, wrapped};

/// The most rows that a card stretches to, in filling the room of the shot list.
const TALLEST_CARD: u16 = 16;

/// Returns par as `wording` puts it, or a line that keeps its place while it is worked out.
pub(super) fn par_line(report: &GameReport, wording: fn(Par) -> String) -> Option<Line<'static>> {
    let Some(par) = report.par else {
        return report.is_par_pending.then(|| Span::styled("Finding par...", Role::Muted).into());
    };
    let role = if par.margin.is_some_and(|margin| margin <= 0) { Role::Good } else { Role::Text };
    Some(Span::styled(wording(par), role).into())
}

/// Returns the line that announces a personal best, if the game set one.
pub(super) fn new_best_line(report: &GameReport) -> Option<Line<'static>> {
    let best = report.achievements.new_best?;
    Some(Span::styled(ending::new_best(best), Role::Highlight.bold()).into())
}

fn role_of(mood: Mood) -> Role {
    match mood {
        Mood::Won(WinDifficulty::Hard) => Role::Highlight,
        Mood::Won(_) => Role::Good,
        Mood::Lost => Role::Bad,
        Mood::Neutral => Role::Accent,
    }
}

/// Returns the result on a coloured background. It names the `round`, since a score of several may favour the side
/// that lost the last.
fn headline(verdict: &Verdict, round: Option<usize>) -> Line<'static> {
    let round = round.map(|round| format!("Round {round}: ")).unwrap_or_default();
    Span::styled(format!(" {round}{} ", verdict.headline), role_of(verdict.mood).fill().bold()).into()
}

/// A frame in the colour of the result, under its headline.
pub(super) fn card(verdict: &Verdict, round: Option<usize>) -> Block<'static> {
    panel("").border_style(role_of(verdict.mood)).title(headline(verdict, round).centered())
}

/// Where a card that needs `height` rows goes in `room`, and the blank rows above its text that centre it there.
pub(super) fn card_place(room: Rect, height: u16) -> (Rect, u16) {
    let place = Rect { height: room.height.min(height.max(TALLEST_CARD)), ..room };
    (place, place.height.saturating_sub(height) / 2)
}

/// Puts a quiet `note` in the foot of a frame.
pub(super) fn footnote(frame: Block<'static>, note: Option<String>) -> Block<'static> {
    let Some(note) = note else { return frame };
    frame.title_bottom(Line::from(Span::styled(format!(" {note} "), Role::Muted)).centered())
}

/// Wraps a sentence of one style onto as few rows of `columns` as hold it, and evens their lengths, so that no word
/// is left alone on the last. A number stays with the word that it counts.
pub(super) fn balanced(sentence: Line<'_>, columns: u16) -> Vec<Line<'_>> {
    let [Span { content, style }] = sentence.spans.as_slice() else { return vec![sentence] };
    let words: Vec<&str> = content.split_whitespace().collect();
    let phrases =
        words.chunk_by(|word, _| word.chars().all(|letter| letter.is_ascii_digit() || letter == '.'));
    let words: Vec<Line<'_>> = phrases.map(|phrase| Span::styled(phrase.join(" "), *style).into()).collect();
    let fewest = flowed(words.clone(), columns, 1).len();
    let narrowest = cells(sentence.width() / fewest).min(columns);
    let mut layouts = (narrowest..=columns).map(|columns| flowed(words.clone(), columns, 1));
    layouts.find(|lines| lines.len() == fewest).unwrap_or_default()
}

/// The card of a finished game: its verdict, its report and a few figures. On a small screen it has no frame.
pub(super) struct VerdictPanel<'a> {
    pub scene: &'a Scene<'a>,
    pub verdict: &'a Verdict,
    pub report: &'a GameReport,
}

impl VerdictPanel<'_> {
    /// The rows that it needs in `room`.
    pub(super) fn height(&self, room: Size) -> u16 {
        self.card_height(room).unwrap_or_else(|| rows(&self.frameless_text(room.width), room.width))
    }

    /// The rows of the card. `None` if its frame would cut the text or break a word.
    fn card_height(&self, room: Size) -> Option<u16> {
        let columns = room.width.saturating_sub(CHROME_WIDTH);
        let height = rows(&self.card_text(columns), columns) + CHROME_HEIGHT;
        let text: Vec<String> = self.lines(columns).iter().map(Line::to_string).collect();
        let words = text.iter().flat_map(|line| line.split(' ')).map(width);
        let titles = [
            cells(headline(self.verdict, self.scene.round).width()),
            self.seed().map_or(0, |seed| width(&seed) + 2),
        ];
        let is_wide_enough = words.max() <= Some(columns) && titles.iter().all(|&title| title <= columns + 2);
        (is_wide_enough && height <= room.height).then_some(height)
    }

    fn card_text(&self, columns: u16) -> Paragraph<'_> {
        wrapped(self.lines(columns)).centered()
    }

    /// The card's text with a blank row after each sentence, for a card that has the room.
    fn spaced_text(&self, columns: u16) -> Paragraph<'_> {
        let sentences = self.sentences().into_iter().map(|sentence| balanced(sentence, columns));
        let mut parts = Vec::from_iter(sentences);
        parts.push(self.figure_lines(columns));
        wrapped(parts.join(&Line::default())).centered()
    }

    /// The headline and all the text, for a screen that is too small for the frame.
    fn frameless_text(&self, columns: u16) -> Paragraph<'_> {
        let mut pieces = [self.sentences(), self.figures()].concat();
        pieces.extend(self.seed().map(|seed| Span::styled(seed, Role::Muted).into()));
        let headline = headline(self.verdict, self.scene.round);
        // Trimming would take the margin off the headline's background.
        wrapped([vec![headline], flowed(pieces, columns, 3)].concat()).wrap(Wrap { trim: false }).centered()
    }

    /// The card's sentences and figures, wrapped to `columns`.
    fn lines(&self, columns: u16) -> Vec<Line<'_>> {
        let sentences = flowed(self.sentences(), columns, 1).into_iter();
        sentences.flat_map(|line| balanced(line, columns)).chain(self.figure_lines(columns)).collect()
    }

    /// The figures, wrapped to `columns`. One that is too long for a row has its label above its value.
    fn figure_lines(&self, columns: u16) -> Vec<Line<'_>> {
        let lines = flowed(self.figures(), columns, 3).into_iter();
        let pieces = lines.flat_map(|line| {
            if line.width() <= columns.into() {
                vec![line]
            } else {
                line.spans.into_iter().map(Line::from).collect()
            }
        });
        pieces.flat_map(|line| balanced(line, columns)).collect()
    }

    /// The sentences, with the most important first, as the rest gives way on a small screen.
    fn sentences(&self) -> Vec<Line<'_>> {
        let mut sentences: Vec<Line<'_>> = Vec::new();
        if let Some(summary) = &self.verdict.summary
            && let Some((fairness, sentence)) = &summary.fairness
        {
            let role = match fairness {
                Fairness::Verified => Role::Good,
                Fairness::Unverified => Role::Highlight,
                Fairness::Cheating(_) => Role::Bad,
            };
            sentences.push(Span::styled(sentence, role.bold()).into());
        }
        if let Some((count, sentence)) =
            self.verdict.summary.as_ref().and_then(|summary| summary.stars.as_ref())
        {
            sentences.push(
                Span::styled(format!("{} {sentence}", stars::out_of_three(*count)), Role::Highlight.bold())
                    .into(),
            );
        }
        if let Some(habit_summary) = self.report.habit_summary {
            sentences.push(Span::styled(ending::habit_summary(habit_summary), Role::Highlight).into());
        }
        sentences.push(Span::styled(&self.verdict.sentence, Role::Text.bold()).into());
        sentences.extend(par_line(self.report, ending::par_in_words));
        sentences
    }

    fn figures(&self) -> Vec<Line<'_>> {
        let Some(summary) = &self.verdict.summary else { return Vec::new() };
        let label = if self.scene.counted == self.scene.viewer { "Accuracy" } else { "Its accuracy" };
        let mut figures = vec![inline(label, summary.accuracy.clone())];
        let unranked = summary.unranked.as_ref().map(|reason| Span::styled(reason, Role::Muted).into());
        figures.extend(new_best_line(self.report).or(unranked));
        figures
    }

    /// The seed, if somebody chose it. The help tells any other.
    fn seed(&self) -> Option<String> {
        let summary = self.verdict.summary.as_ref().filter(|summary| summary.is_seed_chosen)?;
        Some(format!("Seed {}", summary.seed?))
    }
}

impl Widget for &VerdictPanel<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        if self.card_height(area.as_size()).is_none() {
            return self.frameless_text(area.width).render(area, buf);
        }
        let columns = area.width.saturating_sub(CHROME_WIDTH);
        let spaced = self.spaced_text(columns);
        let has_room = rows(&spaced, columns) + CHROME_HEIGHT + 2 <= area.height;
        let text = if has_room { spaced } else { self.card_text(columns) };
        let (place, above) = card_place(area, rows(&text, columns) + CHROME_HEIGHT);
        let frame = footnote(card(self.verdict, self.scene.round), self.seed());
        text.render(framed(frame.padding(Padding::symmetric(1, above)), place, buf), buf);
    }
}
