//! How the game ended: a banner if there is room, the headline, and the figures.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use crate::analysis::NewBest;
use crate::fair_play::Fairness;
use crate::narration;
use crate::narration::{Feat, Mood, Verdict};
use crate::tui::scene::Scene;
use crate::tui::theme::{Role, Theme};
use crate::tui::widgets::art::{self, Art};
use crate::tui::widgets::text::{flowed, inline, rows, wrapped};

/// The least width of the text, for a banner to go beside it.
const TEXT_BESIDE_BANNER: u16 = 40;

pub(super) struct VerdictPanel<'a> {
    pub scene: &'a Scene<'a>,
    pub verdict: &'a Verdict,
    pub new_best: Option<NewBest>,
    pub theme: &'a Theme,
}

impl VerdictPanel<'_> {
    /// The rows that it takes in `room`.
    pub(super) fn height(&self, room: Size) -> u16 {
        let (banner, text) = self.areas(Rect::new(0, 0, room.width, room.height));
        banner.map_or(0, |(_, place)| place.bottom()).max(text.y + rows(&self.text(text.width), text.width))
    }

    /// The banner goes beside the text or above it, whichever leaves the text whole.
    fn areas(&self, area: Rect) -> (Option<(Art, Rect)>, Rect) {
        let art = match self.verdict.mood {
            Mood::Won(_) => Some(art::VICTORY),
            // Whoever loses a later round has won the earlier ones.
            Mood::Lost if self.scene.round.is_none_or(|round| round == 1) => Some(art::DEFEAT),
            Mood::Lost | Mood::Neutral => None,
        };
        let Some(art) = art.filter(|art| art.fits(area.as_size(), self.theme)) else { return (None, area) };
        let [banner, text] = if area.width >= art::VICTORY.width() + TEXT_BESIDE_BANNER {
            let [left, right] = Layout::horizontal([Constraint::Fill(1); 2]).spacing(2).areas(area);
            [
                Rect {
                    height: art.height().max(rows(&self.text(right.width), right.width)).min(left.height),
                    ..left
                },
                right,
            ]
        } else {
            Layout::vertical([Constraint::Length(art.height()), Constraint::Fill(1)]).spacing(1).areas(area)
        };
        if rows(&self.text(text.width), text.width) <= text.height {
            (Some((art, banner)), text)
        } else {
            (None, area)
        }
    }

    fn text(&self, columns: u16) -> Paragraph<'_> {
        let Verdict { headline, sentence, mood, summary } = self.verdict;
        let role = match mood {
            Mood::Won(Feat::Hard) => Role::Highlight,
            Mood::Won(_) => Role::Good,
            Mood::Lost => Role::Bad,
            Mood::Neutral => Role::Accent,
        };
        // A score of several rounds may favour the side that lost the last.
        let headline = match self.scene.round {
            Some(round) => format!("Round {round}: {headline}"),
            None => headline.clone(),
        };
        let headline = Line::from(Span::styled(format!("► {headline} ◄"), role.fill().bold()));
        let mut pieces = vec![Line::from(sentence.as_str())];
        if let Some(summary) = summary {
            if let Some((fairness, sentence)) = &summary.fairness {
                let role = match fairness {
                    Fairness::Verified => Role::Good,
                    Fairness::Unverified => Role::Highlight,
                    Fairness::Cheating(_) => Role::Bad,
                };
                // Before the rest, which gives way on a small screen.
                pieces.insert(0, Span::styled(sentence, role.bold()).into());
            }
            pieces.push(inline(
                if self.scene.counted == self.scene.viewer { "Accuracy" } else { "Its accuracy" },
                summary.accuracy.clone(),
            ));
            if let Some(seed) = summary.seed {
                pieces.push(inline("Seed", seed.to_string()));
            }
            match (self.new_best.map(narration::records::new_best), &summary.unranked) {
                (Some(best), _) => pieces.push(Span::styled(best, Role::Highlight.bold()).into()),
                (None, Some(reason)) => pieces.push(Span::styled(reason, Role::Muted).into()),
                (None, None) => {}
            }
        }
        wrapped([vec![headline], flowed(pieces, columns, 3)].concat()).centered()
    }
}

impl Widget for &VerdictPanel<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let (banner, text) = self.areas(area);
        if let Some((art, place)) = banner {
            art.render(place, buf);
        }
        self.text(text.width).render(text, buf);
    }
}
