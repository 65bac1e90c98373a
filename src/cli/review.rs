//! `review`: skill or luck in a finished game, as text or JSON.

use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::path::PathBuf;
use std::thread;

use anyhow::{Context, Result, bail};
use serde::Serialize;

use super::games::named_or_last_finished;
use super::progress::ProgressLine;
use super::{print, print_json};
use crate::analysis::review::{AdmiralMean, JudgedShot, Review, Score, costly_choices};
use crate::engine::Side;
use crate::narration;
use crate::storage::{FileError, Storage, read_game};

/// The number of costly choices that the text lists.
const MAX_COSTLY_CHOICES: usize = 3;

/// A review with all its work done.
struct CompletedReview {
    review: Review,
    shots: Vec<JudgedShot>,
    score: Score,
    admiral: Option<AdmiralMean>,
}

/// The output of `--json` for one side.
#[derive(Serialize)]
struct Report<'a> {
    shooter: &'a str,
    verdict: &'a str,
    skill: Option<f64>,
    luck: f64,
    admiral_mean: Option<f64>,
    admiral_games: Option<usize>,
    shots: usize,
    fleet_sunk: bool,
    costly_choices: Vec<CostlyChoice>,
    estimated_shots: Vec<usize>,
    unjudged_shots: Vec<usize>,
    opponent: Option<Box<Self>>,
}

#[derive(Serialize)]
struct CostlyChoice {
    shot: usize,
    cell: String,
    chance: f64,
    tip: String,
    tip_chance: f64,
}

/// Reviews `file`, or else the last finished game. In a duel, the other side is reviewed on a second thread.
pub(super) fn run(storage: &Storage, file: Option<PathBuf>, json: bool) -> Result<()> {
    let (path, _errors) = named_or_last_finished(storage, file);
    let path = path.context("there is no finished game to review")?;
    let session = read_game(&path)?;
    let Some(own) = Review::new(&session, session.counted_shooter(Side::Player)) else {
        bail!(FileError::new(&path, "the game is not finished, and a review would give its fleet away"));
    };
    let rival = own.rival().and_then(|side| Review::new(&session, side));
    let mut progress = ProgressLine::new(own.admiral_games() as u64);
    let rival_thread = thread::spawn(|| rival.map(|review| CompletedReview::compute(review, |_| {})));
    let own = CompletedReview::compute(own, |games| progress.update(games));
    let rival = rival_thread.join().unwrap_or_else(|panic| resume_unwind(panic));
    drop(progress);

    if json {
        let opponent = rival.as_ref().map(|rival| Box::new(rival.report()));
        return print_json(&Report { opponent, ..own.report() });
    }
    let mut text = format!("{}\n\n{}", narration::heading(&session), own.describe());
    if let Some(rival) = rival {
        text += &format!("\n{}", rival.describe());
    }
    print(&text)
}

impl CompletedReview {
    /// Judges the shots on one thread while the Admiral plays on another. `on_progress` is called with the number
    /// of its games that are done.
    fn compute(review: Review, mut on_progress: impl FnMut(f64)) -> Self {
        let (shots, admiral) = thread::scope(|scope| {
            let judging = scope.spawn(|| review.judge_all());
            let admiral = review.admiral_mean(|games| {
                on_progress(games);
                ControlFlow::Continue(())
            });
            let shots = judging.join().unwrap_or_else(|panic| resume_unwind(panic));
            (shots, admiral)
        });
        Self { score: Score::of(&shots), admiral, shots, review }
    }

    fn report(&self) -> Report<'_> {
        let Self { review, shots, score, admiral } = self;
        let costly_choice = |judged: JudgedShot| {
            Some(CostlyChoice {
                shot: judged.play,
                cell: judged.shot.cell.to_string(),
                chance: judged.chance?,
                tip: judged.tip?.cell.to_string(),
                tip_chance: judged.tip?.chance,
            })
        };
        let numbers = |is_wanted: fn(&JudgedShot) -> bool| {
            let mut plays: Vec<usize> =
                shots.iter().filter(|judged| is_wanted(judged)).map(|judged| judged.play).collect();
            plays.dedup();
            plays
        };
        Report {
            shooter: narration::title_of(review.session(), review.shooter()),
            verdict: narration::review::verdict(review, score),
            skill: score.skill,
            luck: score.luck(),
            admiral_mean: admiral.as_ref().map(AdmiralMean::shots),
            admiral_games: admiral.as_ref().map(|mean| mean.games),
            shots: review.shots(),
            fleet_sunk: review.chart().is_fleet_sunk(),
            costly_choices: costly_choices(shots).into_iter().filter_map(costly_choice).collect(),
            estimated_shots: numbers(|judged| judged.is_estimate),
            unjudged_shots: numbers(JudgedShot::is_unjudged),
            opponent: None,
        }
    }

    fn describe(&self) -> String {
        let Self { review, shots, score, admiral } = self;
        let mut text =
            format!("{}\n{}\n", narration::review::title(review), narration::review::verdict(review, score));
        for finding in narration::review::findings(review, score, admiral.as_ref()) {
            text += &format!("  {:<5} {:>5}  {}\n", finding.label, finding.value, finding.meaning);
        }
        if admiral.is_none() && review.admiral_games() > 0 {
            text += &format!("{}\n", narration::review::NO_ADMIRAL_MEAN);
        }
        let costly = costly_choices(shots);
        if !costly.is_empty() {
            text += "Costliest choices\n";
        }
        for judged in costly.iter().take(MAX_COSTLY_CHOICES) {
            text += &format!("  {}\n", narration::review::comment(review.chart().rules(), judged));
        }
        text
    }
}
