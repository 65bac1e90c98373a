//! What the games so far show of one player, and what they are expected to do next.

use std::collections::VecDeque;

use super::contact::Touches;
use super::forecast::{Clue, Forecast};
use super::place::Place;
use super::repertoire::{self, Evidence, FLEETS_KEPT};
use super::style::Style;
use super::trail::{Trail, Trend, earliness, marked};
use super::{Dossier, PastGame};
use crate::engine::{Cell, CellSet, Rules, Size};

/// Players change their style, and change back. So after each game these shares of all trust are dealt afresh:
/// as they were at first, and by each style's record.
const DEALT_AS_AT_FIRST: f64 = 0.05;
const DEALT_BY_RECORD: f64 = 0.1;
/// What is left of a game's weight in a record after the next.
const RECORD_KEPT: f64 = 0.95;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Habits {
    pub rules: Rules,
    pub size: Size,
    pub games: usize,
    pub theirs: Trail,
    pub own: Trail,
    /// The cells of the player's latest fleets, the newest first.
    pub fleets: VecDeque<CellSet>,
    /// For each style of the repertoire.
    standings: Vec<Standing>,
    touches: Touches,
    hiding: Forecast,
    firing: Forecast,
}

#[derive(Clone, Debug, PartialEq)]
struct Standing {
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
            theirs: Trail::new(size),
            own: Trail::new(size),
            fleets: VecDeque::new(),
            standings: Vec::new(),
            touches: Touches::default(),
            hiding: Forecast::default(),
            firing: Forecast::default(),
        };
        let styles = habits.styles();
        habits.standings = styles.iter().map(|&(_, trust)| Standing { trust, record: trust }).collect();
        habits
    }

    fn styles(&self) -> Vec<(Style, f64)> {
        let evidence = Evidence {
            forecast: self.next_ships(),
            theirs: &self.theirs,
            own: &self.own,
            fleets: &self.fleets,
        };
        repertoire::for_player(&self.rules, self.size, evidence)
    }

    pub(super) fn apply_to(&self, rules: &Rules, size: Size) -> bool {
        self.size == size && self.rules.plays_like(rules)
    }

    pub(super) fn dossier(&self) -> Dossier {
        let styles = self.styles().into_iter().zip(&self.standings);
        Dossier::new(styles.map(|((style, _), standing)| (style, standing.trust)), self.touches.contact())
    }

    /// By cell, how much likelier than most it is to hold one of the player's ships in the next game.
    pub(super) fn next_ships(&self) -> Vec<f64> {
        self.hiding.predict(&self.clues_to_hiding(), self.size.area())
    }

    /// By cell, how much earlier than most the player will fire at it in the next game.
    pub(super) fn next_shots(&self) -> Vec<f64> {
        self.firing.predict(&self.clues_to_firing(), self.size.area())
    }

    fn clues_to_hiding(&self) -> Vec<Clue> {
        self.clues(&[&self.theirs.ships, &self.own.early_shots, &self.own.shots])
    }

    fn clues_to_firing(&self) -> Vec<Clue> {
        self.clues(&[&self.theirs.early_shots, &self.own.ships])
    }

    fn clues(&self, trends: &[&Trend]) -> Vec<Clue> {
        let outward: Vec<f64> = self.size.cells().map(|cell| repertoire::people(cell, self.size)).collect();
        trends.iter().flat_map(|trend| trend.views()).chain([&outward[..]]).map(Clue::new).collect()
    }

    /// Each forecast and style is judged before the game joins the trails that it was made from.
    pub(super) fn learn(&mut self, lesson: PastGame) {
        let size = self.size;
        let is_revealed = lesson.their_fleet.len() == self.rules.ship_count();
        if is_revealed && cells_of(lesson.their_fleet).is_subset(&CellSet::full(size)) {
            self.learn_fleet(lesson.their_fleet);
        }
        if !lesson.their_shots.is_empty() {
            let early_shots = earliness(lesson.their_shots, lesson.own_fleet, size);
            self.firing.learn(&self.clues_to_firing(), &early_shots);
            self.theirs.early_shots.add(&early_shots);
            self.own.ships.add(&marked(cells_of(lesson.own_fleet), size));
        }
        let own_shots: Vec<Cell> = lesson.chart.shots().iter().map(|shot| shot.cell).collect();
        self.own.early_shots.add(&earliness(&own_shots, &[], size));
        self.own.shots.add(&marked(own_shots.into_iter().collect(), size));
        self.games += 1;
    }

    fn learn_fleet(&mut self, ships: &[CellSet]) {
        let places = Place::all(&self.rules, self.size);
        let fleet: Vec<Place> = ships.iter().map(|&cells| Place::new(cells, self.size)).collect();
        self.judge_styles(&fleet, &places);
        self.touches.learn(&fleet, &self.rules, &places);
        let map = marked(cells_of(ships), self.size);
        self.hiding.learn(&self.clues_to_hiding(), &map);
        self.theirs.ships.add(&map);
        self.fleets.push_front(cells_of(ships));
        self.fleets.truncate(FLEETS_KEPT);
    }

    /// By Bayes's rule: a style earns trust in proportion to the chance that it gave `fleet`.
    fn judge_styles(&mut self, fleet: &[Place], places: &[Vec<Place>]) {
        let styles = self.styles();
        for (standing, (style, _)) in self.standings.iter_mut().zip(&styles) {
            standing.trust *= style.likelihood(fleet, &self.rules, places);
        }
        let total: f64 = self.standings.iter().map(|standing| standing.trust).sum();
        for (Standing { trust, record }, (_, at_first)) in self.standings.iter_mut().zip(&styles) {
            let earned = *trust / total;
            *record = RECORD_KEPT * *record + (1.0 - RECORD_KEPT) * earned;
            *trust = (1.0 - DEALT_AS_AT_FIRST - DEALT_BY_RECORD) * earned
                + DEALT_AS_AT_FIRST * at_first
                + DEALT_BY_RECORD * *record;
        }
    }
}

fn cells_of(fleet: &[CellSet]) -> CellSet {
    fleet.iter().fold(CellSet::EMPTY, |all, &ship| all | ship)
}
