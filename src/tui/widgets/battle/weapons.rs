//! One side's charges and weapons, in the fullest words that fit.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::BattleView;
use crate::engine::{MAX_CHARGES, Readiness, Side, Weapon};
use crate::text::padded;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::Command;
use crate::tui::theme::Role;
use crate::tui::widgets::text::{cells, shortened, width};

const CHARGES: &str = "Charges";

/// How much the list says.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// `Torpedo costs 3`
    Words,
    /// `Tor:3`, with at most this many letters of the name.
    Brief(usize),
}

const FORMS: [Form; 4] = [Form::Words, Form::Brief(usize::MAX), Form::Brief(3), Form::Brief(1)];

/// The charges or a weapon, with its place relative to the list's corner.
struct Entry {
    line: Line<'static>,
    place: Rect,
    click: Option<Command>,
}

/// The list of a side's charges and weapons, laid out.
pub(super) struct WeaponList(Vec<Entry>);

impl WeaponList {
    pub(super) fn height(&self) -> u16 {
        self.0.last().map_or(0, |entry| entry.place.bottom())
    }

    pub(super) fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        for Entry { line, place, click } in self.0 {
            let place = Rect { x: area.x + place.x, y: area.y + place.y, ..place }.intersection(area);
            line.render(place, buf);
            if let Some(click) = click {
                hotspots.on_click(place, click);
            }
        }
    }

    fn fits(&self, room: Size) -> bool {
        self.height() <= room.height && self.0.iter().all(|entry| entry.place.right() <= room.width)
    }
}

impl BattleView<'_> {
    /// The owner's list, in the fullest form that fits in `room`.
    pub(super) fn weapon_list(&self, owner: Side, room: Size) -> WeaponList {
        let mut lists = FORMS.into_iter().map(|form| self.weapon_list_in(form, owner, room.width));
        lists
            .find(|list| list.fits(room))
            .unwrap_or_else(|| self.weapon_list_in(Form::Brief(1), owner, room.width))
    }

    fn weapon_list_in(&self, form: Form, owner: Side, columns: u16) -> WeaponList {
        let side = &self.scene.sides[owner];
        let is_viewers = owner == self.scene.viewer && self.overlay.takes_mouse;
        // In a duel the two lists are alike, so any but the player's own goes by its side's name.
        let is_named = self.scene.is_duel() && self.scene.you != Some(owner);
        let label = if is_named { side.name } else { CHARGES };
        let charges = charges_line(label, side.charges, form);
        let mut entries =
            vec![Entry { place: Rect::new(0, 0, cells(charges.width()), 1), line: charges, click: None }];
        // Each weapon has room for its longest state, so that none moves as the states change.
        let (gap, after_name) = if form == Form::Words { (2, " costs 1".len()) } else { (1, ":ok".len()) };
        for (weapon, &readiness) in self.scene.rules.weapons().iter().zip(&side.weapons) {
            let line =
                weapon_line(weapon, readiness, is_viewers && self.weapon_in_hand == Some(weapon.kind), form);
            let width = cells(line.spans[0].width() + after_name);
            let last = entries[entries.len() - 1].place;
            let place = if last.right() + gap + width <= columns {
                Rect::new(last.right() + gap, last.y, width, 1)
            } else {
                Rect::new(0, last.bottom(), width, 1)
            };
            entries.push(Entry {
                line,
                place,
                click: is_viewers.then_some(Command::TakeWeapon(weapon.kind)),
            });
        }
        WeaponList(entries)
    }
}

fn charges_line(label: &str, charges: usize, form: Form) -> Line<'static> {
    let count = |text: String| Span::styled(text, Role::Highlight.bold());
    match form {
        Form::Words => {
            let label = padded(&shortened(label, width(CHARGES)), CHARGES.len() + 1);
            Line::from(vec![Span::styled(label, Role::Muted), count(format!("{charges} of {MAX_CHARGES}"))])
        }
        Form::Brief(1) => count(charges.to_string()).into(),
        Form::Brief(_) => count(format!("{charges}/{MAX_CHARGES}")).into(),
    }
}

/// A weapon's name and its state, as two spans.
fn weapon_line(weapon: &Weapon, readiness: Readiness, is_in_hand: bool, form: Form) -> Line<'static> {
    let (words, brief, style) = match readiness {
        _ if is_in_hand => ("in hand".into(), "on".into(), Role::Highlight.fill().bold()),
        Readiness::Ready => ("ready".into(), "ok".into(), Role::Good.bold()),
        Readiness::Short(_) => {
            (format!("costs {}", weapon.cost), weapon.cost.to_string(), Role::Muted.into())
        }
        Readiness::Lost => ("lost".into(), "x".into(), Role::Bad.into()),
    };
    let parts = match form {
        Form::Words => [weapon.name.clone(), format!(" {words}")],
        Form::Brief(letters) => [weapon.name.chars().take(letters).collect(), format!(":{brief}")],
    };
    parts.into_iter().map(|part| Span::styled(part, style)).collect()
}
