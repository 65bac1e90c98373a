//! The frame that the screens outside a game share.

use std::ops::RangeInclusive;

use ratatui::layout::Rect;

use crate::engine::{Action, Game, Setup, Side};
use crate::tui::canvas::{Canvas, Phrase, centred, split_top};
use crate::tui::theme::Role;
use crate::tui::widgets::grid::{Grid, Scroll};
use crate::tui::widgets::scale::Scale;
use crate::tui::widgets::{art, bars};

/// A titled frame for content of up to this size, under the logo if there is room. Gives its inside.
pub(super) fn frame(canvas: &mut Canvas<'_>, area: Rect, title: &str, width: u16, height: u16) -> Rect {
    let (body, _) = split_top(area, area.height.saturating_sub(1));
    let place = under_title(canvas, body, height.saturating_add(4), false);
    let inside = canvas.frame(centred(place, width.saturating_add(4), place.height), title, Role::Border);
    centred(inside, inside.width, height)
}

/// Draws the title picture as large as leaves `height` rows below it, and gives those rows.
/// Unless it is `required`, it is left out where it would cost any of them.
pub(super) fn under_title(canvas: &mut Canvas<'_>, body: Rect, height: u16, required: bool) -> Rect {
    let spare = body.height.saturating_sub(height);
    if spare < art::title_height(1) && !required {
        return centred(body, body.width, height);
    }
    let zoom = art::title_zoom(Rect { height: spare.saturating_sub(2), ..body });
    let gap = spare.saturating_sub(art::title_height(zoom)).min(zoom);
    let whole = centred(body, body.width, height.saturating_add(art::title_height(zoom) + gap));
    let (picture, rest) = split_top(whole, art::title_height(zoom));
    art::title(canvas, picture, zoom);
    split_top(rest, gap).1
}

pub(super) fn hint(canvas: &mut Canvas<'_>, area: Rect, text: &str, role: Role) {
    bars::message(canvas, area, text, role.text());
}

/// One line in the middle of an otherwise empty page.
pub(super) fn placeholder(canvas: &mut Canvas<'_>, area: Rect, text: &str) {
    canvas.write_centred(centred(area, area.width, 1), &Phrase::new(text, Role::Muted));
}

/// `value` moved by `step` within `range`, round from either end to the other.
pub(super) fn cycled(value: usize, step: isize, range: RangeInclusive<usize>) -> usize {
    let wrapped = if step < 0 { *range.end() } else { *range.start() };
    value.checked_add_signed(step).filter(|next| range.contains(next)).unwrap_or(wrapped)
}

/// The size for a list with a [`Preview`] beside it, which is drawn larger where there is room.
pub(super) fn with_preview(area: Rect, list_width: u16, list_height: u16) -> (u16, u16) {
    let roomy = area.width >= list_width + 52 && area.height >= 34;
    if roomy { (list_width + 48, 22) } else { (list_width + 32, list_height) }
}

/// A random fleet to look at.
pub(super) struct Preview(Game);

impl Preview {
    /// Has `shots` of the board's cells fired at, in a pattern that both hits and misses.
    pub(super) fn new(setup: Setup, shots: usize) -> Option<Self> {
        let mut game = Game::new(Setup { rules: setup.rules.for_practice(), ..setup });
        game.apply(Action::Scatter).and_then(|_| game.apply(Action::Ready)).ok()?;
        let hulls = game.view(Side::Player, Side::Player).hulls();
        let struck = hulls.last()?.1.iter().chain(hulls.first()?.1.first());
        for cell in struck.chain(game.size().cells().step_by(7)).take(shots) {
            let _ = game.apply(Action::Fire(vec![cell]));
        }
        Some(Self(game))
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let scale = Scale::fitting(self.0.size(), area.as_size());
        let extent = scale.extent(self.0.size());
        let scroll = Scroll::default();
        Grid::new(self.0.view(Side::Player, Side::Player), &scroll).draw(
            canvas,
            centred(area, extent.width, extent.height),
            scale,
        );
    }
}
