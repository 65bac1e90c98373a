//! A random fleet to look at, beside a list of settings.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::widgets::StatefulWidget;

use crate::engine::{Action, Game, Setup, Side};
use crate::tui::hotspots::Hotspots;
use crate::tui::theme::Theme;
use crate::tui::widgets::grid::{Grid, Scale};

const LIST_WIDTH: u16 = 40;
const SMALL: u16 = 33;
const LARGE: Size = Size::new(44, 22);

/// The size of a page that holds a list of `rows` and a preview, which is drawn larger where there is room.
pub(super) fn page_size(area: Rect, rows: u16) -> Size {
    if area.width >= LIST_WIDTH + LARGE.width + 6 && area.height >= LARGE.height + 12 {
        Size::new(LIST_WIDTH + 1 + LARGE.width, LARGE.height)
    } else {
        Size::new(LIST_WIDTH + 1 + SMALL, rows.max(11))
    }
}

/// The places of the list and of the preview. A preview that would be squeezed has none.
pub(super) fn split(inside: Rect, rows: u16) -> [Rect; 2] {
    let width = if inside.width < LIST_WIDTH + SMALL { inside.width } else { LIST_WIDTH };
    let [list, preview] =
        Layout::horizontal([Constraint::Length(width), Constraint::Fill(1)]).spacing(1).areas(inside);
    [list.centered_vertically(Constraint::Length(rows)), preview]
}

/// A board with a random fleet and a few shots, to show what some rules or a theme look like.
pub(super) struct Preview(Game);

impl Preview {
    /// A preview with `shots` cells fired at, in a pattern that both hits and misses. `None` if no fleet fits.
    pub(super) fn new(setup: Setup, shots: usize) -> Option<Self> {
        let mut game = Game::new(Setup { rules: setup.rules.for_trial(), ..setup });
        game.apply(Action::Scatter).and_then(|_| game.apply(Action::Ready)).ok()?;
        let hulls = game.view(Side::Player, Side::Player).hulls();
        let struck = hulls.last()?.1.iter().chain(hulls.first()?.1.first());
        for cell in struck.chain(game.rules().water(game.size()).iter().step_by(7)).take(shots) {
            let _ = game.apply(Action::Fire(vec![cell]));
        }
        Some(Self(game))
    }

    pub(super) fn render(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let extent = Scale::fitting(self.0.size(), area.as_size()).extent(self.0.size());
        let place = area.centered(Constraint::Length(extent.width), Constraint::Length(extent.height));
        Grid::new(self.0.view(Side::Player, Side::Player), theme).render(
            place,
            buf,
            &mut Hotspots::default(),
        );
    }
}
