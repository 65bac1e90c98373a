//! What Nemesis has learnt of one player under one rule set.

use std::collections::VecDeque;

use super::contact::Touches;
use super::place::Place;
use super::repertoire::{self, FLEETS_KEPT};
use super::tally::Tally;
use super::{Dossier, hiding};
use crate::engine::{Cell, CellSet, Chance, Chart, Rules, Size};

/// What is left of a game's weight after the next, in the long view and the short.
const LONG_VIEW: f64 = 0.95;
const SHORT_VIEW: f64 = 0.6;
/// After each game, this share of the trust goes back to where it started, since players change.
const FRESH_START: f64 = 0.05;
const RECORD_SHARE: f64 = 0.1;
/// A shot counts as early until this share of the board has been fired at.
const EARLY: f64 = 0.6;

/// A finished game, from Nemesis's seat. A fleet is each ship's cells, in the rules' order.
#[derive(Clone, Copy)]
pub(crate) struct Lesson<'a> {
    /// Nemesis's shots at the player's fleet.
    pub chart: &'a Chart,
    /// Empty if it was never revealed.
    pub their_fleet: &'a [CellSet],
    /// Empty if Nemesis had none, or it is not known.
    pub own_fleet: &'a [CellSet],
    /// The player's shots, in order.
    pub their_shots: &'a [Cell],
}

/// The default knows nothing. Its size does not grow with the games learnt.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Memory(Option<Habits>);

impl Memory {
    /// Older games than the latest so many have next to no weight.
    pub(crate) const GAMES_THAT_MATTER: usize = 48;

    /// Games must come oldest first. One with another board or fleet starts the memory afresh.
    pub(crate) fn learn(&mut self, lesson: Lesson) {
        let (rules, size) = (lesson.chart.rules(), lesson.chart.size());
        self.0.take_if(|habits| !habits.apply_to(rules, size));
        self.0.get_or_insert_with(|| Habits::new(rules, size)).learn(lesson);
    }

    /// How many games it has learnt from.
    pub(crate) fn games(&self) -> usize {
        self.0.as_ref().map_or(0, |habits| habits.games)
    }

    /// What the next game's shots are to go by.
    pub(crate) fn dossier(&self) -> Dossier {
        let Some(habits) = self.0.as_ref().filter(|habits| !habits.fleets.is_empty()) else {
            return Dossier::default();
        };
        let styles = repertoire::for_player(habits).into_iter().map(|(style, _)| style);
        Dossier::new(styles.zip(habits.trust.iter().copied()), habits.touches.contact())
    }

    /// A fleet for the next game, or `None` if the board is so crowded that it is best scattered.
    pub(crate) fn hide(&self, rules: &Rules, size: Size, chance: &mut Chance) -> Option<Vec<CellSet>> {
        match &self.0 {
            Some(habits) if habits.apply_to(rules, size) => hiding::hide(habits, chance),
            _ => hiding::hide(&Habits::new(rules, size), chance),
        }
    }

    /// From 0 to 1, how often the player has had a ship on `cell`.
    pub(crate) fn hides_at(&self, cell: Cell) -> f64 {
        self.seen(cell, |habits| &habits.haunts)
    }

    /// From 0 to 1, how early the player fires at `cell`: 1 is always first.
    pub(crate) fn fires_early_at(&self, cell: Cell) -> f64 {
        self.seen(cell, |habits| &habits.fired_early)
    }

    fn seen(&self, cell: Cell, tally: impl Fn(&Habits) -> &Tally) -> f64 {
        match &self.0 {
            Some(habits) if habits.size.contains(cell) => tally(habits).mean(cell, 0.0, f64::MIN_POSITIVE),
            _ => 0.0,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Habits {
    pub rules: Rules,
    pub size: Size,
    games: usize,
    /// For each style of the repertoire: its share now, and in the long view.
    trust: Vec<f64>,
    record: Vec<f64>,
    /// The cells of the player's latest fleets, the newest first.
    pub fleets: VecDeque<CellSet>,
    touches: Touches,
    /// Where the player's ships have been, in the long view and the short.
    pub haunts: Tally,
    pub late_haunts: Tally,
    /// How early Nemesis has fired at each cell, in the long view and the short.
    pub searched: Tally,
    pub lately_searched: Tally,
    /// How early the player has fired at each cell.
    pub fired_early: Tally,
    /// Where Nemesis's own ships have been.
    pub own_haunts: Tally,
}

impl Habits {
    fn new(rules: &Rules, size: Size) -> Self {
        let (long, short) = (Tally::new(size, LONG_VIEW), Tally::new(size, SHORT_VIEW));
        let mut habits = Self {
            rules: rules.clone(),
            size,
            games: 0,
            trust: Vec::new(),
            record: Vec::new(),
            fleets: VecDeque::new(),
            touches: Touches::default(),
            haunts: long.clone(),
            late_haunts: short.clone(),
            searched: long.clone(),
            lately_searched: short.clone(),
            fired_early: long,
            own_haunts: short,
        };
        habits.trust = repertoire::for_player(&habits).into_iter().map(|(_, trust)| trust).collect();
        habits.record = habits.trust.clone();
        habits
    }

    fn apply_to(&self, rules: &Rules, size: Size) -> bool {
        self.size == size && self.rules.plays_like(rules)
    }

    fn learn(&mut self, lesson: Lesson) {
        self.games += 1;
        let board = CellSet::full(self.size);
        if lesson.their_fleet.len() == self.rules.ship_count()
            && cells_of(lesson.their_fleet).is_subset(&board)
        {
            self.learn_fleet(lesson.their_fleet);
        }
        let own_shots: Vec<Cell> = lesson.chart.shots().iter().map(|shot| shot.cell).collect();
        let size = self.size;
        for tally in [&mut self.searched, &mut self.lately_searched] {
            tally.add(|cell| Some(earliness(cell, &own_shots, size)));
        }
        if !lesson.their_shots.is_empty() {
            // A shot at a ship may only be following up a hit, and says little of the player's habits.
            let own = cells_of(lesson.own_fleet);
            self.fired_early
                .add(|cell| (!own.contains(cell)).then(|| earliness(cell, lesson.their_shots, size)));
            self.own_haunts.add(|cell| Some(own.contains(cell).into()));
        }
    }

    fn learn_fleet(&mut self, ships: &[CellSet]) {
        let places = Place::all(&self.rules, self.size);
        let fleet: Vec<Place> = ships.iter().map(|&cells| Place::new(cells, self.size)).collect();
        let styles = repertoire::for_player(self);
        for (trust, (style, _)) in self.trust.iter_mut().zip(&styles) {
            *trust *= style.likelihood(&fleet, &self.rules, &places);
        }
        let total: f64 = self.trust.iter().sum();
        for ((trust, record), (_, at_first)) in self.trust.iter_mut().zip(&mut self.record).zip(&styles) {
            let earned = *trust / total;
            *record = LONG_VIEW * *record + (1.0 - LONG_VIEW) * earned;
            *trust =
                (1.0 - FRESH_START - RECORD_SHARE) * earned + FRESH_START * at_first + RECORD_SHARE * *record;
        }
        self.touches.learn(&fleet, &self.rules, &places);
        let cells = cells_of(ships);
        for tally in [&mut self.haunts, &mut self.late_haunts] {
            tally.add(|cell| Some(cells.contains(cell).into()));
        }
        self.fleets.push_front(cells);
        self.fleets.truncate(FLEETS_KEPT);
    }
}

fn cells_of(fleet: &[CellSet]) -> CellSet {
    fleet.iter().fold(CellSet::EMPTY, |all, &ship| all | ship)
}

/// 1 for the first of `shots`, falling to 0 for a late one or a cell that was never fired at.
fn earliness(cell: Cell, shots: &[Cell], size: Size) -> f64 {
    let Some(turn) = shots.iter().position(|&shot| shot == cell) else { return 0.0 };
    (1.0 - turn as f64 / (EARLY * size.area() as f64)).max(0.0)
}
