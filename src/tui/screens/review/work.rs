//! A review as it is worked out off the event loop. What is ready can be read while the rest is on its way.

use std::ops::Range;
use std::sync::Arc;

use crate::analysis::review::{AdmiralMean, JudgedShot, JudgedVolley, Review, Score};
use crate::tui::tasks::{Lane, Task, Workers, finished};

pub(super) struct Work {
    review: Arc<Review>,
    volleys: Vec<Range<usize>>,
    judged: Vec<JudgedVolley>,
    /// Those of `judged`, in one list.
    shots: Vec<JudgedShot>,
    judging: Option<Task<JudgedVolley>>,
    admiral: Admiral,
}

enum Admiral {
    NotAsked,
    Playing(Option<Task<Option<AdmiralMean>>>),
    Done(Option<AdmiralMean>),
}

impl Work {
    pub(super) fn new(review: Review) -> Self {
        Self {
            volleys: review.volleys(),
            review: Arc::new(review),
            judged: Vec::new(),
            shots: Vec::new(),
            judging: None,
            admiral: Admiral::NotAsked,
        }
    }

    /// Takes in what is done, and starts what comes next.
    pub(super) fn advance(&mut self, workers: &mut Workers) {
        if let Some(volley) = finished(&mut self.judging) {
            self.shots.extend(&volley.shots);
            self.judged.push(volley);
        }
        if self.judging.is_none()
            && let Some(next) = self.volleys.get(self.judged.len()).cloned()
        {
            let review = Arc::clone(&self.review);
            self.judging = Some(workers.spawn(Lane::Odds, move || review.judge(next)));
        }
        match &mut self.admiral {
            Admiral::NotAsked => {
                let review = Arc::clone(&self.review);
                let task = workers.spawn(Lane::WholeGames, move || review.admiral_mean());
                self.admiral = Admiral::Playing(Some(task));
            }
            Admiral::Playing(task) => {
                if let Some(mean) = finished(task) {
                    self.admiral = Admiral::Done(mean);
                }
            }
            Admiral::Done(_) => {}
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
        if let Admiral::Done(mean) = &self.admiral { mean.as_ref() } else { None }
    }

    pub(super) fn is_admiral_playing(&self) -> bool {
        !self.review.is_luck_alone() && !matches!(self.admiral, Admiral::Done(_))
    }
}
