//! All that one viewer may see of a session. Screens are drawn from this, so none can show a hidden ship.

use std::time::Duration;

use super::{Moment, Seat, Seats, Session, Verdict};
use crate::engine::{BoardView, BySide, CellSet, Phase, Play, Rematch, Rules, Shot, Side, Size};

/// Which ships are on view before the game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sight {
    /// The viewer's own.
    Own,
    /// Those and the hidden ones, provided that the use of the key is on record.
    Key,
    /// None: only the answers.
    Answers,
}

#[derive(Clone, Debug)]
pub(crate) struct Scene<'a> {
    pub rules: &'a Rules,
    pub size: Size,
    pub heading: String,
    pub viewer: Side,
    /// The side that is spoken to as "you". Two people at one screen go by their names.
    pub you: Option<Side>,
    /// The side whose shots are counted as the plays.
    pub counted: Side,
    /// Who fires now.
    pub shooter: Option<Side>,
    pub sides: BySide<SideView<'a>>,
    /// The shots of this round, oldest first.
    pub shots: &'a [(Side, Shot)],
    pub elapsed: Duration,
    /// Counted from 1, where a game may have several.
    pub round: Option<usize>,
    /// Left out where it says nothing.
    pub score: Option<String>,
    pub guarantee: Option<Guarantee>,
    /// That the computer sinks the fleet in this round, where that is known exactly.
    pub computers_chance: Option<f64>,
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Debug)]
pub(crate) struct SideView<'a> {
    pub name: &'a str,
    /// This side's own waters.
    pub board: BoardView<'a>,
    /// Where the latest turn fell on them.
    pub latest: CellSet,
    pub plays: usize,
    pub missiles: Option<Missiles>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Missiles {
    pub left: usize,
    pub loaded: usize,
}

/// The count to the next guaranteed hit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guarantee {
    pub every: usize,
    /// From 1 for the next shot. `None` if the missiles run out first.
    pub due_in: Option<usize>,
}

impl<'a> Scene<'a> {
    pub(crate) fn is_duel(&self) -> bool {
        self.rules.play() == Play::Duel
    }

    /// The owner of the board that the plays fall on.
    pub(crate) fn target(&self) -> Side {
        self.counted.other()
    }

    /// The turns of this round, newest first: in a duel, each unbroken run of one side's shots.
    pub(crate) fn turns(&self) -> impl Iterator<Item = &'a [(Side, Shot)]> {
        self.shots.chunk_by(|(one, _), (next, _)| one == next).rev()
    }

    /// How many cells of the owner's fleet have been hit.
    pub(crate) fn damage(&self, owner: Side) -> usize {
        self.sides[owner].board.chart().hits().len()
    }
}

impl Session {
    pub(crate) fn scene(&self, viewer: Side, sight: Sight, now: Moment) -> Scene<'_> {
        let (game, counted) = (&self.game, self.counted_shooter(viewer));
        let in_round: usize = game.volleys().map(<[_]>::len).sum();
        let shooter = if let Phase::Firing(side) = game.phase() { Some(side) } else { None };
        let guarantee = |every| Guarantee { every, due_in: game.certain_hit_in(counted) };
        let verdict = self.verdict();
        let has_rounds = self.rules().rematch() == Rematch::SameBoard;
        let has_score = match self.rules().play() {
            Play::Hunt => has_rounds,
            Play::Defend => true,
            Play::Duel => self.score() != BySide::default(),
        };
        Scene {
            rules: self.rules(),
            size: game.size(),
            heading: self.heading(),
            viewer,
            you: matches!(self.seats(), Seats::Solo | Seats::Remote(_)).then_some(Side::Player),
            counted,
            shooter,
            sides: BySide::from_fn(|side| self.side_view(side, viewer, sight)),
            shots: &game.log()[game.log().len() - in_round..],
            elapsed: self.clock.elapsed(now),
            round: has_rounds.then(|| game.rounds().len() + usize::from(verdict.is_none())),
            score: has_score.then(|| self.score_line(|side| self.title_of(side))),
            guarantee: game.setup().certain_hit_every().map(guarantee),
            computers_chance: self.computers_chance(),
            verdict,
        }
    }

    /// What the key switches `sight` to. In a defence it hides the player's own ships.
    pub(crate) fn toggled(&self, sight: Sight) -> Sight {
        match sight {
            Sight::Own if self.is_defence() => Sight::Answers,
            Sight::Own => Sight::Key,
            Sight::Key | Sight::Answers => Sight::Own,
        }
    }

    /// A side's name on the screen. In a duel the computer goes by its level, if that is a rank.
    pub(crate) fn title_of(&self, side: Side) -> &str {
        let has_rank = self.seats().at(side) == Seat::Computer
            && self.rules().play() == Play::Duel
            && !self.rules().has_own_levels();
        match self.level() {
            Some(level) if has_rank && *self.seats() == Seats::Solo => &level.title,
            _ => self.name_of(side),
        }
    }

    fn side_view(&self, owner: Side, viewer: Side, sight: Sight) -> SideView<'_> {
        let game = &self.game;
        let board = match sight {
            Sight::Own => game.view(owner, viewer),
            Sight::Key => game.key(owner).unwrap_or(game.view(owner, viewer)),
            Sight::Answers => game.view(owner, owner.other()),
        };
        let incoming = |volley: &&[(Side, Shot)]| volley[0].0 != owner;
        let turn = game.volleys().skip_while(|volley| !incoming(volley)).take_while(incoming);
        // A lone shooter's turn never ends.
        let volleys = if self.rules().play() == Play::Duel { usize::MAX } else { 1 };
        let missiles = game.missiles_left(owner).zip(game.setup().missiles());
        SideView {
            name: self.title_of(owner),
            board,
            latest: turn.take(volleys).flatten().map(|(_, shot)| shot.cell).collect(),
            plays: game.plays(owner),
            missiles: missiles.map(|(left, loaded)| Missiles { left, loaded }),
        }
    }
}
