//! A review as it is worked out off the event loop. What is ready can be read while the rest is on its way.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use crate::analysis::review::{AdmiralMean, JudgedShot, JudgedVolley, JudgingBudget, Review, Score};
use crate::tui::tasks::{Task, WorkQueue, Workers, finished};

/// A review and its results so far. Dropping it stops the work within one volley.
pub(super) struct ReviewProgress {
    review: Arc<Review>,
    volleys: Vec<Range<usize>>,
    judged: Vec<JudgedVolley>,
    /// The shots of `judged`, in one list.
    shots: Vec<JudgedShot>,
    judging: Option<Task<(JudgedVolley, JudgingBudget)>>,
    budget: JudgingBudget,
    admiral: AdmiralGames,
    /// How many hits the Admiral has made, over all its games.
    admirals_hits: Arc<AtomicUsize>,
    is_cancelled: Arc<AtomicBool>,
}

/// How far the Admiral's games against the same fleet have come.
enum AdmiralGames {
    NotAsked,
    Playing(Option<Task<Option<AdmiralMean>>>),
    Done(Option<AdmiralMean>),
}

impl ReviewProgress {
    pub(super) fn new(review: Review) -> Self {
        Self {
            volleys: review.volleys(),
            budget: review.judging_budget(),
            review: Arc::new(review),
            judged: Vec::new(),
            shots: Vec::new(),
            judging: None,
            admiral: AdmiralGames::NotAsked,
            admirals_hits: Arc::default(),
            is_cancelled: Arc::default(),
        }
    }

    /// Takes in what is done, and starts what comes next.
    pub(super) fn advance(&mut self, workers: &mut Workers) {
        if let Some((volley, budget)) = finished(&mut self.judging) {
            self.budget = budget;
            self.shots.extend(&volley.shots);
            self.judged.push(volley);
        }
        if self.judging.is_none()
            && let Some(next) = self.volleys.get(self.judged.len()).cloned()
        {
            let review = Arc::clone(&self.review);
            let mut budget = self.budget;
            self.judging =
                Some(workers.spawn(WorkQueue::Odds, move || (review.judge(next, &mut budget), budget)));
        }
        match &mut self.admiral {
            AdmiralGames::NotAsked => {
                let review = Arc::clone(&self.review);
                let is_cancelled = Arc::clone(&self.is_cancelled);
                let hits = Arc::clone(&self.admirals_hits);
                let fleet = review.chart().rules().fleet_area();
                let watch = move |games: f64| {
                    hits.store((games * fleet as f64) as usize, Ordering::Relaxed);
                    if is_cancelled.load(Ordering::Relaxed) {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                };
                let task = workers.spawn(WorkQueue::WholeGames, move || review.admiral_mean(watch));
                self.admiral = AdmiralGames::Playing(Some(task));
            }
            AdmiralGames::Playing(task) => {
                if let Some(mean) = finished(task) {
                    self.admiral = AdmiralGames::Done(mean);
                }
            }
            AdmiralGames::Done(_) => {}
        }
    }

    pub(super) fn review(&self) -> &Review {
        &self.review
    }

    /// The shots that have been judged so far.
    pub(super) fn shots(&self) -> &[JudgedShot] {
        &self.shots
    }

    pub(super) fn volley_of(&self, shot: &JudgedShot) -> Option<&JudgedVolley> {
        self.judged.get(self.volleys.partition_point(|volley| volley.end < shot.number))
    }

    /// `None` until every shot has been judged.
    pub(super) fn score(&self) -> Option<Score> {
        (self.judged.len() == self.volleys.len()).then(|| Score::of(&self.shots))
    }

    pub(super) fn admiral(&self) -> Option<&AdmiralMean> {
        if let AdmiralGames::Done(mean) = &self.admiral { mean.as_ref() } else { None }
    }

    /// The share of its games that the Admiral has played. `None` unless it is playing.
    pub(super) fn admirals_progress(&self) -> Option<f64> {
        let all_hits = self.review.admiral_games() * self.review.chart().rules().fleet_area();
        let is_playing = all_hits > 0 && !matches!(self.admiral, AdmiralGames::Done(_));
        is_playing.then(|| self.admirals_hits.load(Ordering::Relaxed) as f64 / all_hits as f64)
    }
}

impl Drop for ReviewProgress {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}
