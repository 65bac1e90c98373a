//! The weapon in the player's hand: where it is aimed, its keys, and the hints that lead to it.

use super::state::PlayState;
use crate::engine::{Cell, CellSet, Chart, Heading, Order, Pattern, Readiness, Size, Weapon, WeaponKind};
use crate::narration;
use crate::text::counted;
use crate::tui::keys::{Binding, bind};
use crate::tui::widgets::grid::{Ghost, Overlay};

/// A weapon that has been taken in hand, and the way that it points.
#[derive(Clone, Copy)]
pub(super) struct WeaponInHand {
    pub kind: WeaponKind,
    pub heading: Heading,
}

/// The cells from which `weapon`, so headed, stays on the board.
fn aims(weapon: &Weapon, heading: Heading, size: Size) -> CellSet {
    match &weapon.pattern {
        Pattern::Shape(shape) => shape.starts(heading, &CellSet::full(size)),
        Pattern::Run => CellSet::full(size),
    }
}

/// The headings in which `weapon` fits on the board. The rules have checked that there is one.
fn headings(weapon: &Weapon, size: Size) -> impl Iterator<Item = Heading> {
    weapon.headings().iter().copied().filter(move |&heading| !aims(weapon, heading, size).is_empty())
}

impl WeaponInHand {
    pub(super) fn new(weapon: &Weapon, size: Size) -> Self {
        Self { kind: weapon.kind, heading: headings(weapon, size).next().unwrap_or_default() }
    }

    pub(super) fn rotated(self, chart: &Chart) -> Self {
        let weapon = chart.rules().weapon(self.kind);
        let next = headings(weapon, chart.size()).skip_while(|&heading| heading != self.heading).nth(1);
        next.map_or_else(|| Self::new(weapon, chart.size()), |heading| Self { heading, ..self })
    }

    /// The order that aims it at `cursor`. A shape slides the shortest way that leaves none of it off the board.
    pub(super) fn order(self, cursor: Cell, chart: &Chart) -> Order {
        let weapon = chart.rules().weapon(self.kind);
        let distance =
            |cell: &Cell| cell.row().abs_diff(cursor.row()) + cell.column().abs_diff(cursor.column());
        let nearest = aims(weapon, self.heading, chart.size()).iter().min_by_key(distance);
        weapon.aimed_at(nearest.unwrap_or(cursor), self.heading)
    }
}

/// The arrow that points this way, and the edge that a run enters by.
fn arrow_and_edge(heading: Heading) -> (char, &'static str) {
    match heading {
        Heading::Right => ('►', "left"),
        Heading::Down => ('▼', "top"),
        Heading::Left => ('◄', "right"),
        Heading::Up => ('▲', "bottom"),
    }
}

/// Marks what `order` would fire at. A run has arrows, and its entry stands out.
pub(super) fn show_order(order: Order, chart: &Chart, overlay: &mut Overlay<'_>) {
    let path = order.path(chart);
    let ghost = |cell, mark, fits| Ghost { cells: CellSet::from_iter([cell]), mark, fits };
    match (order.targets(chart), &chart.rules().weapon(order.weapon).pattern) {
        (Err(_), _) => overlay.ghosts.extend(path.into_iter().map(|cell| ghost(cell, '!', false))),
        (Ok(targets), Pattern::Shape(_)) => overlay.weapon = Some((targets, '+')),
        (Ok(mut targets), Pattern::Run) => {
            let (arrow, _) = arrow_and_edge(order.heading);
            targets.retain(|cell| Some(cell) != path.first());
            overlay.ghosts.extend(path.first().map(|&entry| ghost(entry, arrow, true)));
            overlay.weapon = Some((targets, arrow));
        }
    }
}

/// A sentence that says what `order` would do, or why it would be refused.
fn describe(order: Order, chart: &Chart) -> String {
    let text = chart.rules().order_text(order);
    match (order.targets(chart), &chart.rules().weapon(order.weapon).pattern) {
        (Err(refusal), _) => format!("{refusal}."),
        (Ok(targets), Pattern::Shape(_)) => format!("{text} fires at {}.", counted(targets.len(), "cell")),
        (Ok(_), Pattern::Run) => {
            let (_, edge) = arrow_and_edge(order.heading);
            format!("{text}, from the {edge} edge.")
        }
    }
}

/// The keys for weapons. Where a key's letter is a row, a sign takes its place.
pub(super) fn bindings(in_hand: Option<WeaponInHand>, state: &PlayState) -> Vec<Binding> {
    let rules = state.session().rules();
    let mut bindings = Vec::new();
    if rules.has_weapons() {
        bindings.push(if weapon_key(state) == 'W' { bind::WEAPON } else { bind::WEAPON_ON_TALL_BOARD });
    }
    if let Some(in_hand) = in_hand {
        let rotate = if state.last_row() < 'r' { bind::ROTATE_WEAPON } else { bind::ROTATE_ON_TALL_BOARD };
        let can_rotate = rules.weapon(in_hand.kind).headings().len() > 1;
        bindings.push(if can_rotate { rotate } else { rotate.unlisted() });
    }
    bindings
}

/// The weapons that the viewer has not lost.
fn kept(state: &PlayState) -> impl Iterator<Item = &Weapon> {
    let game = state.session().game();
    game.loadout(state.viewer()).weapons.into_iter().map(|kind| game.rules().weapon(kind))
}

fn cheapest(state: &PlayState) -> Option<&Weapon> {
    kept(state).min_by_key(|weapon| weapon.cost)
}

/// Why the viewer has no weapon to take.
pub(super) fn why_none_is_ready(state: &PlayState) -> String {
    let refusal =
        cheapest(state).and_then(|weapon| state.session().game().check_ready(state.viewer(), weapon).err());
    match refusal {
        Some(refusal) => format!("{refusal}. A miss earns a charge"),
        None => "Your weapons were lost with their ships".into(),
    }
}

/// The weapon that is ready after the one in hand.
pub(super) fn next_ready(in_hand: Option<WeaponKind>, state: &PlayState) -> Option<&Weapon> {
    let mut ready = state.session().game().ready_weapons(state.viewer());
    ready.find(|weapon| Some(weapon.kind.index()) > in_hand.map(WeaponKind::index))
}

fn weapon_key(state: &PlayState) -> char {
    if state.last_row() < 'w' { 'W' } else { '*' }
}

/// A hint that tells what `order` would do, and how to take the next weapon.
pub(super) fn hint_in_hand(order: Order, state: &PlayState) -> String {
    let next = next_ready(Some(order.weapon), state)
        .map(|weapon| format!(" {} takes the {}.", weapon_key(state), weapon.name));
    describe(order, state.session().game().chart(state.viewer())) + &next.unwrap_or_default()
}

/// A hint that tells what the last turn has done to the viewer's weapons, or else that one is ready.
pub(super) fn hint(state: &PlayState) -> Option<String> {
    // The shot in the air has already changed the charges.
    if state.playback.is_behind() {
        return None;
    }
    let game = state.session().game();
    let viewer = state.viewer();
    if let Some(loss) = narration::weapons::latest_loss(game, viewer) {
        return Some(loss);
    }
    let cheapest = cheapest(state)?;
    let last_shot = game.chart(viewer).shots().last();
    let has_earned = last_shot.is_some_and(|shot| shot.order.is_none() && !shot.answer.is_hit());
    let key = weapon_key(state);
    let newly_ready = game
        .ready_weapons(viewer)
        .zip(1..)
        .find(|(weapon, _)| has_earned && weapon.cost == game.charges(viewer));
    let dearer =
        kept(state).filter(|weapon| weapon.cost > game.charges(viewer)).min_by_key(|weapon| weapon.cost);
    let or_save = dearer.map(|weapon| format!(", or save up for the {}", weapon.name)).unwrap_or_default();
    match (newly_ready, game.readiness(viewer, cheapest)) {
        (Some((weapon, presses)), _) => {
            let times = match presses {
                1 => String::new(),
                2 => " twice".into(),
                _ => format!(" {presses} times"),
            };
            Some(format!("{} is ready: press {key}{times}{or_save}.", weapon.name))
        }
        (None, Readiness::Ready) => Some(format!("Press {key} for a weapon.")),
        (None, short) => has_earned.then(|| {
            format!("A miss earns a charge. {} {}.", cheapest.name, narration::weapons::readiness(short))
        }),
    }
}
