//! One game: its boards, whose turn it is, and the one way to change it.

mod firing;
mod placing;
mod sealed;
mod weapons;

use std::fmt;

pub(crate) use self::weapons::Readiness;
use super::fleet::Fleet;
use super::{
    Action, BoardView, BySide, CellSet, Chart, Event, Move, Phase, Refusal, Round, Rules, Setup, Shot, Side,
    Size,
};

/// One side's board: its hidden fleet and the visible chart of shots at it. A side that hides no fleet leaves both
/// empty.
#[derive(Clone, PartialEq)]
struct Board {
    /// Empty if it is sealed.
    fleet: Fleet,
    /// Whether the fleet is on another machine, so that only its owner can answer a shot at it.
    is_sealed: bool,
    chart: Chart,
    tally: Tally,
}

/// The counts kept for the side that fires at a board.
#[derive(Clone, Copy, Default, PartialEq)]
struct Tally {
    /// The plays on the chart. A shot is one, and so is a whole weapon.
    plays: usize,
    /// How many of those belong to earlier rounds.
    earlier_plays: usize,
    charges: usize,
}

/// A point in a game's progress, for [`Game::events_since`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Checkpoint {
    shots: usize,
    rounds: usize,
    phase: Phase,
}

/// The state of one game under any rule set: both boards, whose turn it is, and the moves so far.
#[derive(Clone, PartialEq)]
pub struct Game {
    setup: Setup,
    /// Each side's own board.
    boards: BySide<Board>,
    phase: Phase,
    moves: Vec<Move>,
    /// Every shot of every round, with who fired it.
    log: Vec<(Side, Shot)>,
    rounds: Vec<Round>,
    /// How often each side took ships back. It feeds the generator, so a ship placed again can land another way.
    undos: BySide<u32>,
    /// Whether the player has asked for the key, the aid that shows the hidden ships.
    key_granted: bool,
}

/// Leaves out the fleets, and the moves and the seed that would give them away.
impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("rules", &self.rules().name())
            .field("size", &self.size())
            .field("phase", &self.phase)
            .field("shots", &self.log)
            .finish_non_exhaustive()
    }
}

impl Game {
    /// A game that waits for its first fleet.
    pub fn new(setup: Setup) -> Self {
        let Setup { rules, size, .. } = &setup;
        let board = Board {
            fleet: Fleet::empty(rules, *size),
            is_sealed: false,
            chart: Chart::blank(rules, *size),
            tally: Tally::default(),
        };
        let first_to_place = if rules.has_fleet(Side::Player) { Side::Player } else { Side::Opponent };
        Self {
            boards: BySide([board.clone(), board]),
            phase: Phase::Placing(first_to_place),
            moves: Vec::new(),
            log: Vec::new(),
            rounds: Vec::new(),
            undos: BySide::default(),
            key_granted: false,
            setup,
        }
    }

    /// Does `action` for the side whose turn it is. A refusal changes nothing.
    pub fn apply(&mut self, action: Action) -> Result<Vec<Event>, Refusal> {
        let next_move = match action {
            Action::Undo => {
                self.undo()?;
                return Ok(Vec::new());
            }
            Action::Place(start, heading) => {
                self.placement_move(|draft, kind| draft.place(kind, start, heading))?
            }
            Action::PlaceFrom(start) => self.placement_move(|draft, kind| draft.place_from(kind, start))?,
            Action::Scatter => self.placement_move(|draft, _| draft.scatter())?,
            Action::Ready => Move::Ready,
            // A shooter who could try cells on the referee's shot would learn where the ships are.
            Action::Fire(_) if self.is_certain_hit_due() => return Err(Refusal::CertainHitDue),
            Action::Fire(cells) => Move::Fire(cells),
            Action::Launch(order) => Move::Launch(order, self.answers_to_order(order)?),
            Action::CertainHit => Move::Fire(vec![self.pick_certain_hit()?]),
            Action::PlayOn => Move::PlayOn,
            Action::StartOver => Move::StartOver,
            Action::Leave => Move::Leave,
            Action::Resign(side) => Move::Resign(side),
        };
        let before = self.checkpoint();
        self.apply_move(next_move)?;
        Ok(self.events_since(before))
    }

    /// Checks and makes a move. It draws no random numbers, so a stored game can be rebuilt with it.
    pub(crate) fn apply_move(&mut self, next_move: Move) -> Result<(), Refusal> {
        match &next_move {
            Move::Place(placements) => self.place(placements)?,
            Move::Ready => self.ready()?,
            Move::Seal(first) => self.seal(*first)?,
            Move::Fire(cells) => self.fire(cells)?,
            Move::Report(answers) => self.report(answers)?,
            Move::Launch(order, answers) => self.launch(*order, answers)?,
            Move::PlayOn | Move::StartOver | Move::Leave => self.end_break(&next_move)?,
            Move::Resign(side) => self.resign(*side)?,
            Move::Void => self.void()?,
        }
        self.moves.push(next_move);
        Ok(())
    }

    pub(crate) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { shots: self.log.len(), rounds: self.rounds.len(), phase: self.phase }
    }

    /// The events since this same game was at the checkpoint `earlier`.
    pub(crate) fn events_since(&self, earlier: Checkpoint) -> Vec<Event> {
        let shots = self.log.iter().skip(earlier.shots).map(|&(shooter, shot)| Event::Fired(shooter, shot));
        let rounds = self.rounds.iter().skip(earlier.rounds).map(|round| Event::RoundOver(round.winner));
        let phase = (self.phase != earlier.phase).then_some(Event::Entered(self.phase));
        shots.chain(rounds).chain(phase).collect()
    }

    /// This game as it stood after its first `moves` moves.
    pub(crate) fn after(&self, moves: usize) -> Self {
        let mut game = Self { undos: self.undos, ..Self::new(self.setup.clone()) };
        for step in &self.moves[..moves] {
            let accepted = game.apply_move(step.clone());
            debug_assert!(accepted.is_ok(), "the same moves were accepted before");
        }
        game
    }

    /// What the game waits for.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> &Rules {
        &self.setup.rules
    }

    /// The visible board that `shooter` fires at.
    pub fn chart(&self, shooter: Side) -> &Chart {
        &self.boards[shooter.other()].chart
    }

    /// The board of `owner` as `viewer` may see it: with its ships for the owner, and for all at the end.
    pub fn view(&self, owner: Side, viewer: Side) -> BoardView<'_> {
        let board = &self.boards[owner];
        if owner == viewer || self.is_over() {
            BoardView::with_ships(&board.chart, board.fleet.ships())
        } else {
            BoardView::of(&board.chart)
        }
    }

    /// The ships that `owner` has placed, in the fleet's order. This includes hidden ships, so draw a board from
    /// [`Self::view`] instead.
    pub(crate) fn fleet_of(&self, owner: Side) -> Vec<CellSet> {
        self.boards[owner].fleet.placements()
    }

    /// Lets [`Self::key`] show hidden ships. It cannot be taken back, so it is also the record of the key's use.
    pub(crate) fn grant_key(&mut self) {
        self.key_granted = true;
    }

    pub(crate) fn is_key_granted(&self) -> bool {
        self.key_granted
    }

    /// The board of `owner` with its ships, once the key has been granted.
    pub(crate) fn key(&self, owner: Side) -> Option<BoardView<'_>> {
        self.key_granted.then(|| self.view(owner, owner))
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn size(&self) -> Size {
        self.setup.size
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over(_))
    }

    /// The moves that made this game. They hold the real placements: for storing it, not for drawing it.
    pub(crate) fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Every shot of every round, oldest first, with who fired it.
    pub(crate) fn log(&self) -> &[(Side, Shot)] {
        &self.log
    }

    /// The volleys of this round, newest first. Each has at least one shot, and a weapon's shots are one volley.
    pub(crate) fn volleys(&self) -> impl Iterator<Item = &[(Side, Shot)]> {
        self.volleys_since(|step| matches!(step, Move::PlayOn | Move::StartOver))
    }

    /// The volleys whose marks are still on the boards, newest first.
    pub(crate) fn marked_volleys(&self) -> impl Iterator<Item = &[(Side, Shot)]> {
        self.volleys_since(|step| *step == Move::StartOver)
    }

    /// The volleys after the latest move that satisfies `is_start`, newest first.
    fn volleys_since(&self, is_start: fn(&Move) -> bool) -> impl Iterator<Item = &[(Side, Shot)]> {
        let mut earlier = self.log.as_slice();
        let latest_moves = self.moves.iter().rev().take_while(move |step| !is_start(step));
        // Each move that fired takes its own shots off the end of the log.
        latest_moves.filter_map(move |step| match step {
            Move::Fire(cells) => earlier.split_off(earlier.len() - cells.len()..),
            Move::Report(answers) => earlier.split_off(earlier.len() - answers.len()..),
            Move::Launch(_, answers) => earlier.split_off(earlier.len() - answers.len()..),
            _ => None,
        })
    }

    pub(crate) fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    pub(crate) fn undos(&self) -> BySide<u32> {
        self.undos
    }

    pub(crate) fn restore_undos(&mut self, undos: BySide<u32>) {
        self.undos = undos;
    }

    /// The refusal for an action that the current phase does not allow.
    fn wrong_phase(&self) -> Refusal {
        Refusal::NotNow(match self.phase {
            Phase::Placing(_) => "The ships are still being placed",
            Phase::Firing(_) => "The battle is under way",
            Phase::BetweenRounds => "The round is over",
            Phase::Over(_) => "The game is over",
        })
    }
}
