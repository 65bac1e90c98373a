//! What the games so far show of one player, and what they are expected to do next.

use std::collections::VecDeque;

use super::contact::TouchCounts;
use super::forecast::{Feature, Forecast};
use super::history::{MovingAverages, SideHistory, earliness, marked};
use super::known_styles::{self, Evidence, FLEETS_KEPT};
use super::place::Place;
use super::style::Style;
use super::{Dossier, PastGame};
use crate::engine::{Cell, CellSet, Rules, Size};

/// The share of all trust that is shared out again after each game, as it was at first. Players change their
/// style, and change back.
const RESET_TO_INITIAL: f64 = 0.05;
/// The share of all trust that is shared out again after each game, by each style's record.
const RESET_TO_RECORD: f64 = 0.1;
/// What a game's weight in a record is multiplied by after each later game.
const RECORD_DECAY: f64 = 0.95;

/// All that has been learnt of one player, under one rule set and size.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Habits {
    pub rules: Rules,
    pub size: Size,
    pub games: usize,
    /// Where the player has hidden and fired.
    pub theirs: SideHistory,
    /// Where Nemesis has hidden and fired.
    pub own: SideHistory,
    /// The cells of the player's latest fleets, the newest first.
    pub fleets: VecDeque<CellSet>,
    /// One for each of [`Self::styles`], in the same order.
    scores: Vec<StyleScore>,
    touches: TouchCounts,
    hiding: Forecast,
    firing: Forecast,
}

/// How well one style has explained the player's fleets.
#[derive(Clone, Debug, PartialEq)]
struct StyleScore {
    trust: f64,
    /// The share of past fleets that were put down to this style.
    record: f64,
}

impl Habits {
    pub(super) fn new(rules: &Rules, size: Size) -> Self {
        let mut habits = Self {
            rules: rules.clone(),
            size,
            games: 0,
            theirs: SideHistory::new(size),
            own: SideHistory::new(size),
            fleets: VecDeque::new(),
            scores: Vec::new(),
            touches: TouchCounts::default(),
            hiding: Forecast::default(),
            firing: Forecast::default(),
        };
        let styles = habits.styles();
        habits.scores = styles.iter().map(|&(_, trust)| StyleScore { trust, record: trust }).collect();
        habits
    }

    /// Every style that the player may hide in next, each with the trust that it starts with.
    fn styles(&self) -> Vec<(Style, f64)> {
        let evidence = Evidence {
            forecast: self.next_ships(),
            theirs: &self.theirs,
            own: &self.own,
            fleets: &self.fleets,
        };
        known_styles::for_player(&self.rules, self.size, evidence)
    }

    /// Whether these habits were learnt under such rules, on a board of this size.
    pub(super) fn apply_to(&self, rules: &Rules, size: Size) -> bool {
        self.size == size && self.rules.plays_like(rules)
    }

    pub(super) fn dossier(&self) -> Dossier {
        let styles = self.styles().into_iter().zip(&self.scores);
        Dossier::new(styles.map(|((style, _), score)| (style, score.trust)), self.touches.contact())
    }

    /// By cell, how much likelier than most it is to hold one of the player's ships in the next game.
    pub(super) fn next_ships(&self) -> Vec<f64> {
        self.hiding.predict(&self.hiding_features(), self.size.area())
    }

    /// By cell, how much earlier than most the player will fire at it in the next game.
    pub(super) fn next_shots(&self) -> Vec<f64> {
        self.firing.predict(&self.firing_features(), self.size.area())
    }

    fn hiding_features(&self) -> Vec<Feature> {
        self.features(&[&self.theirs.ships, &self.own.early_shots, &self.own.shots])
    }

    fn firing_features(&self) -> Vec<Feature> {
        self.features(&[&self.theirs.early_shots, &self.own.ships])
    }

    /// A feature for each average in `maps`, and one for people's preference for the edges.
    fn features(&self, maps: &[&MovingAverages]) -> Vec<Feature> {
        let outward: Vec<f64> =
            self.size.cells().map(|cell| known_styles::usual_preference(cell, self.size)).collect();
        maps.iter()
            .flat_map(|averages| averages.means())
            .chain([&outward[..]])
            .map(|map| self.feature(map))
            .collect()
    }

    /// A map as a feature, with land at the water's mean. Land is never hidden on or fired at, which would
    /// otherwise pass for a habit.
    fn feature(&self, map: &[f64]) -> Feature {
        let water = self.rules.water(self.size);
        let mean = water.iter().map(|cell| map[self.size.index(cell)]).sum::<f64>() / water.len() as f64;
        let mut levelled = map.to_vec();
        for cell in self.rules.land().iter() {
            levelled[self.size.index(cell)] = mean;
        }
        Feature::new(&levelled)
    }

    /// Learns from a game. Each forecast and style is judged before the game joins the histories that it was
    /// made from.
    pub(super) fn learn(&mut self, game: PastGame) {
        let size = self.size;
        let is_revealed = game.their_fleet.len() == self.rules.ship_count();
        if is_revealed && cells_of(game.their_fleet).is_subset(&self.rules.water(size)) {
            self.learn_fleet(game.their_fleet);
        }
        if !game.their_shots.is_empty() {
            let early_shots = earliness(game.their_shots, game.own_fleet, &self.rules, size);
            self.firing.learn(&self.firing_features(), &early_shots);
            self.theirs.early_shots.add(&early_shots);
            self.own.ships.add(&marked(cells_of(game.own_fleet), size));
        }
        let own_shots: Vec<Cell> = game.chart.shots().iter().map(|shot| shot.cell).collect();
        self.own.early_shots.add(&earliness(&own_shots, &[], &self.rules, size));
        self.own.shots.add(&marked(own_shots.into_iter().collect(), size));
        self.games += 1;
    }

    fn learn_fleet(&mut self, ships: &[CellSet]) {
        let places = Place::all(&self.rules, self.size);
        let fleet: Vec<Place> = ships.iter().map(|&cells| Place::new(cells, self.size)).collect();
        self.judge_styles(&fleet, &places);
        self.touches.learn(&fleet, &self.rules, &places);
        let map = marked(cells_of(ships), self.size);
        self.hiding.learn(&self.hiding_features(), &map);
        self.theirs.ships.add(&map);
        self.fleets.push_front(cells_of(ships));
        self.fleets.truncate(FLEETS_KEPT);
    }

    /// Updates the trust by Bayes's rule: a style earns it in proportion to the chance that it gave `fleet`.
    fn judge_styles(&mut self, fleet: &[Place], places: &[Vec<Place>]) {
        let styles = self.styles();
        for (score, (style, _)) in self.scores.iter_mut().zip(&styles) {
            score.trust *= style.likelihood(fleet, &self.rules, places);
        }
        let total: f64 = self.scores.iter().map(|score| score.trust).sum();
        for (StyleScore { trust, record }, (_, initial)) in self.scores.iter_mut().zip(&styles) {
            let earned = *trust / total;
            *record = RECORD_DECAY * *record + (1.0 - RECORD_DECAY) * earned;
            *trust = (1.0 - RESET_TO_INITIAL - RESET_TO_RECORD) * earned
                + RESET_TO_INITIAL * initial
                + RESET_TO_RECORD * *record;
        }
    }
}

fn cells_of(fleet: &[CellSet]) -> CellSet {
    fleet.iter().fold(CellSet::EMPTY, |all, &ship| all | ship)
}
