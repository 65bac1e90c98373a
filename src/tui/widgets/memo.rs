//! Drawing a part of the screen again only when what it shows has changed.

use std::cell::RefCell;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::pixels::cells_of;

/// A picture, with the key that it was drawn for.
#[derive(Debug)]
pub(super) struct Memo<K>(RefCell<Option<(K, Buffer)>>);

impl<K> Default for Memo<K> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<K: PartialEq> Memo<K> {
    /// Fills `area` with what `draw` makes of it. Beside the area, that must depend on `key` alone.
    pub(super) fn render(&self, key: K, area: Rect, buf: &mut Buffer, draw: impl FnOnce(&mut Buffer)) {
        let area = area.intersection(buf.area);
        let mut kept = self.0.borrow_mut();
        kept.take_if(|(old_key, picture)| *old_key != key || picture.area != area);
        let (_, picture) = kept.get_or_insert_with(|| {
            let mut picture = Buffer::empty(area);
            draw(&mut picture);
            (key, picture)
        });
        for row in area.rows() {
            cells_of(row, buf).clone_from_slice(cells_of(row, picture));
        }
    }
}

#[cfg(test)]
mod tests {
    use ratatui::widgets::Widget;

    use super::*;

    #[test]
    fn it_draws_again_only_for_another_key_or_area() {
        let memo = Memo::default();
        let shown = |key: u8, width: u16, text: &str| {
            let (area, mut buf) = (Rect::new(1, 0, width, 1), Buffer::empty(Rect::new(0, 0, 5, 1)));
            memo.render(key, area, &mut buf, |picture| text.render(area, picture));
            buf.content.iter().map(|cell| cell.symbol()).collect::<String>()
        };
        assert_eq!([shown(1, 3, "one"), shown(1, 3, "two")], [" one ", " one "]);
        assert_eq!(
            [shown(2, 3, "two"), shown(2, 9, "three"), shown(2, 0, "none")],
            [" two ", " thre", "     "]
        );
    }
}
