//! All that one viewer may see of a session. The battle's widgets get only this, so they cannot show a hidden ship.

use std::time::Duration;

use crate::engine::{
    BoardView, BySide, CellSet, Phase, Play, Readiness, Rematch, Rules, Shot, Side, Size, Skill,
};
use crate::narration::shots::{TurnSentence, latest_turns, turn_sentence};
use crate::narration::{self, Verdict};
use crate::odds;
use crate::session::{Moment, Seats, Session};

/// Which ships are on view before the game ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ShipVisibility {
    /// The viewer's own.
    #[default]
    Own,
    /// The viewer's own and the hidden ones, provided that the use of the key (the aid) is on record.
    Key,
    /// No ships, only the answers to shots.
    Answers,
}

impl ShipVisibility {
    /// The visibility that the key (the aid) switches to. In a defence it hides the player's own ships.
    pub(crate) fn toggled(self, session: &Session) -> Self {
        match self {
            Self::Own if session.is_defence() => Self::Answers,
            Self::Own => Self::Key,
            Self::Key | Self::Answers => Self::Own,
        }
    }
}

/// The facts that a battle is drawn from, as one viewer sees them at one moment.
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
    /// The same shots in their volleys, newest first. A weapon's shots are one volley.
    pub volleys: Vec<&'a [(Side, Shot)]>,
    /// The turns that are worth retelling, the earlier first.
    pub latest_turns: Vec<TurnSentence>,
    /// The time on the game's clock. `None` in the middle of a replay, as moves carry no time.
    pub elapsed: Option<Duration>,
    /// The round's number, from 1, if the game may have several.
    pub round: Option<usize>,
    /// The score in words, if there is one worth showing.
    pub score: Option<String>,
    pub guarantee: Option<Guarantee>,
    /// The chance that the computer sinks the fleet in this round, where that is known exactly.
    pub computers_chance: Option<f64>,
    pub verdict: Option<Verdict>,
}

/// One side's part of a [`Scene`].
#[derive(Clone, Debug)]
pub(crate) struct SideView<'a> {
    pub name: &'a str,
    /// The board that this side's own fleet is on.
    pub board: BoardView<'a>,
    /// The cells of that board that the latest turn fired at.
    pub latest: CellSet,
    pub plays: usize,
    pub missiles: Option<Missiles>,
    pub charges: usize,
    /// The state of each of the rules' weapons, in their order.
    pub weapons: Vec<Readiness>,
}

/// A side's missiles: how many are left, out of how many it began the round with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Missiles {
    pub left: usize,
    pub loaded: usize,
}

/// The count to the next guaranteed hit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guarantee {
    /// The number of shots from one guaranteed hit to the next.
    pub every: usize,
    /// The shots until it comes, where 1 is the next shot. `None` if the missiles run out first.
    pub due_in: Option<usize>,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(session: &'a Session, viewer: Side, visibility: ShipVisibility, now: Moment) -> Self {
        let game = session.game();
        let counted = session.counted_shooter(viewer);
        let volleys: Vec<_> = game.volleys().collect();
        let shots_this_round: usize = volleys.iter().map(|volley| volley.len()).sum();
        let shooter = if let Phase::Firing(side) = game.phase() { Some(side) } else { None };
        let guarantee = |every| Guarantee { every, due_in: game.certain_hit_in(counted) };
        let verdict = narration::verdict(session);
        let has_rounds = session.rules().rematch() == Rematch::SameBoard;
        let has_score = match session.rules().play() {
            Play::Hunt => has_rounds,
            Play::Defend => true,
            Play::Duel => session.score() != BySide::default(),
        };
        Self {
            rules: session.rules(),
            size: game.size(),
            heading: narration::heading(session),
            viewer,
            you: matches!(session.seats(), Seats::Solo | Seats::Remote(_)).then_some(Side::Player),
            counted,
            shooter,
            sides: BySide::from_fn(|side| side_view(session, side, viewer, visibility)),
            shots: &game.log()[game.log().len() - shots_this_round..],
            volleys,
            latest_turns: latest_turns(game).into_iter().map(|turn| turn_sentence(session, turn)).collect(),
            elapsed: Some(session.clock().elapsed(now)),
            round: has_rounds.then(|| game.rounds().len() + usize::from(verdict.is_none())),
            score: has_score
                .then(|| narration::score_line(session, |side| narration::title_of(session, side))),
            guarantee: game.setup().certain_hit_every().map(guarantee),
            computers_chance: computers_chance(session),
            verdict,
        }
    }

    pub(crate) fn is_duel(&self) -> bool {
        self.rules.play() == Play::Duel
    }

    /// Whether there are weapons that may yet be fired.
    pub(crate) fn shows_weapons(&self) -> bool {
        self.rules.has_weapons() && self.verdict.is_none()
    }

    /// The side whose figures a duel shows. Between two named sides it is the one on turn, or else the last to fire.
    pub(crate) fn on_turn(&self) -> Side {
        let last = self.shots.last().map(|&(side, _)| side);
        self.you.or(self.shooter).or(last).unwrap_or(self.counted)
    }

    /// The owner of the board that the plays fall on.
    pub(crate) fn target(&self) -> Side {
        self.counted.other()
    }

    /// How many cells of the owner's fleet have been hit.
    pub(crate) fn damage(&self, owner: Side) -> usize {
        self.sides[owner].board.chart().hits().len()
    }
}

fn side_view(session: &Session, owner: Side, viewer: Side, visibility: ShipVisibility) -> SideView<'_> {
    let game = session.game();
    let board = match visibility {
        ShipVisibility::Own => game.view(owner, viewer),
        ShipVisibility::Key => game.key(owner).unwrap_or(game.view(owner, viewer)),
        ShipVisibility::Answers => game.view(owner, owner.other()),
    };
    let is_incoming = |volley: &&[(Side, Shot)]| volley[0].0 != owner;
    // The volleys come newest first.
    let turn = game.volleys().skip_while(|volley| !is_incoming(volley)).take_while(is_incoming);
    // A lone shooter's turn never ends, so only its last volley counts as the latest.
    let volleys = if session.rules().play() == Play::Duel { usize::MAX } else { 1 };
    let missiles = game.missiles_left(owner).zip(game.setup().missiles());
    SideView {
        name: narration::title_of(session, owner),
        board,
        latest: turn.take(volleys).flatten().map(|(_, shot)| shot.cell).collect(),
        plays: game.plays(owner),
        missiles: missiles.map(|(left, loaded)| Missiles { left, loaded }),
        charges: game.charges(owner),
        weapons: game.rules().weapons().iter().map(|weapon| game.readiness(owner, weapon)).collect(),
    }
}

/// The exact chance that the computer sinks the fleet in this round, where it alone fires, at random.
fn computers_chance(session: &Session) -> Option<f64> {
    let setup = session.game().setup();
    let chart = session.game().chart(Side::Opponent);
    // Where ships may not touch, the water that a wreck clears depends on where it lies.
    let clears_water = !session.rules().touching() && session.rules().announces_sinkings();
    if !session.is_defence() || session.skill() != Skill::Cadet || clears_water {
        return None;
    }
    let fired = session.game().plays_this_round(Side::Opponent);
    let is_certain = |shot: usize| setup.certain_hit_every().is_some_and(|every| shot.is_multiple_of(every));
    let coming = (fired + 1..=setup.missiles()?).map(is_certain);
    let unhit = session.rules().fleet_area() - chart.hits().len();
    Some(odds::chance_to_sink(unhit, chart.targets().len(), coming))
}
