//! What the modes of the play screen share: the game as it is on view, and the player's controls.

use std::fmt::Display;
use std::time::Duration;

use ratatui::text::{Line, Span};

use crate::engine::{BySide, Cell, Event, Phase, Side};
use crate::live::{Intent, LiveGame, Notice, Snapshot, Update};
use crate::narration::{self, Mood};
use crate::session::{Aid, Moment, Seats, Secrecy, Session, aids};
use crate::tui::context::Context;
use crate::tui::keys::{Binding, Command, Typed, bind};
use crate::tui::playback::Playback;
use crate::tui::scene::ShipVisibility;
use crate::tui::screens::typing::{Typing, TypingOutcome};
use crate::tui::theme::Role;
use crate::tui::widgets::battle::BoardsState;

/// The last letter that starts a cell even on a smaller board, so that a wrong row gets its error message.
const MIN_LAST_ROW: char = 'j';

/// The state of the play screen that outlasts its modes.
pub(super) struct PlayState {
    pub playback: Playback<LiveGame>,
    pub controls: Controls,
    /// Whether the computer's chance to sink the fleet is on view, which can give the ending away.
    pub shows_chance: bool,
    is_clock_stopped: bool,
}

/// What the player has set or typed in this game. A rematch starts with the default.
#[derive(Default)]
pub(super) struct Controls {
    /// Who has the keyboard. Between two people, nobody until the hand-over is accepted.
    pub at_keyboard: Option<Side>,
    /// Each side's cursor, once it has been moved.
    pub cursors: BySide<Option<Cell>>,
    pub typing: Typing,
    /// An error or a note, which takes the place of the usual message until the next move.
    pub remark: Option<(String, Role)>,
    pub visibility: ShipVisibility,
}

impl PlayState {
    pub(super) fn new(game: LiveGame, context: &Context) -> Self {
        let mut state = Self {
            playback: Playback::live(game, context),
            controls: Controls::default(),
            shows_chance: false,
            is_clock_stopped: false,
        };
        state.assign_keyboard();
        state
    }

    /// The game as it is on view, which may be behind the running one.
    pub(super) fn shown(&self) -> &Snapshot {
        self.playback.shown()
    }

    pub(super) fn session(&self) -> &Session {
        &self.shown().session
    }

    pub(super) fn send(&mut self, intent: Intent, now: Moment) {
        self.playback.send(intent, now);
    }

    /// How two people at this screen keep their fleets apart. `None` in any other game.
    pub(super) fn secrecy(&self) -> Option<Secrecy> {
        if let Seats::Shared(_, secrecy) = self.session().seats() { Some(*secrecy) } else { None }
    }

    /// The side whose view is drawn.
    pub(super) fn viewer(&self) -> Side {
        self.controls.at_keyboard.unwrap_or(Side::Player)
    }

    /// The side whose target is drawn on the left. At an open table the boards keep their places.
    pub(super) fn left_side(&self) -> Side {
        if self.secrecy() == Some(Secrecy::OpenTable) { Side::Player } else { self.viewer() }
    }

    pub(super) fn side_on_turn(&self) -> Option<Side> {
        match self.session().game().phase() {
            Phase::Placing(side) | Phase::Firing(side) => Some(side),
            Phase::BetweenRounds | Phase::Over(_) => None,
        }
    }

    /// The letters that start a cell.
    pub(super) fn rows(&self) -> Typed {
        Typed::RowsTo(self.last_row())
    }

    /// The last letter that starts a cell, in lower case.
    pub(super) fn last_row(&self) -> char {
        self.session().game().size().last_row_letter().to_ascii_lowercase().max(MIN_LAST_ROW)
    }

    /// Whether a digit is a choice from the turn menu.
    pub(super) fn is_at_turn_menu(&self) -> bool {
        self.session().rules().has_turn_menu() && !self.controls.typing.is_under_way()
    }

    /// Shows `cause` as an error, in place of the usual message.
    pub(super) fn show_error(&mut self, cause: impl Display) {
        self.controls.remark = Some((format!("{cause}."), Role::Bad));
    }

    pub(super) fn remark_line(&self) -> Option<Line<'static>> {
        let (remark, role) = self.controls.remark.as_ref()?;
        Some(Span::styled(remark.clone(), role.bold()).into())
    }

    /// Whether a remark, or a cell that is being typed, takes the place of the mode's message.
    pub(super) fn has_message_override(&self) -> bool {
        self.controls.remark.is_some() || self.controls.typing.is_under_way()
    }

    /// Passes a command through the typing of a cell, and shows or clears the remark that this calls for.
    pub(super) fn handle_typing(&mut self, command: Command, takes_several: bool) -> TypingOutcome {
        let size = self.session().game().size();
        let outcome = self.controls.typing.handle(command, size, takes_several);
        match &outcome {
            TypingOutcome::Nothing
                if matches!(command, Command::Point(_) | Command::ReleaseCell(_) | Command::Accept) => {}
            TypingOutcome::Nothing | TypingOutcome::Points(_) => self.controls.remark = None,
            TypingOutcome::Refused(cause) => self.show_error(narration::invalid(cause)),
            TypingOutcome::Entered(_) | TypingOutcome::Command(_) => {}
        }
        outcome
    }

    /// Filters a command in a mode that takes no cells. Returns `None` for the rest of a typed word, and the Enter
    /// after one.
    pub(super) fn handle_between_steps(&mut self, command: Command) -> Option<Command> {
        if self.controls.typing.swallows(command) {
            return None;
        }
        if let TypingOutcome::Command(command) = self.handle_typing(command, false) {
            Some(command)
        } else {
            None
        }
    }

    /// The binding for the key (the aid), worded for this kind of game.
    pub(super) fn key_binding(&self) -> Binding {
        if self.session().is_defence() {
            bind::KEY.worded("ships", "Hide or show your ships")
        } else {
            bind::KEY
        }
    }

    /// Records the use of an aid, or shows why it is refused. Returns whether it is allowed. The key shows the ships
    /// only once its use is saved.
    pub(super) fn use_aid(&mut self, aid: Aid, now: Moment) -> bool {
        self.controls.remark = None;
        if let Err(refusal) = aids::check(self.session(), aid) {
            self.show_error(refusal);
            return false;
        }
        self.send(Intent::UseAid(aid), now);
        if aid == Aid::Key {
            self.controls.visibility = self.controls.visibility.toggled(self.session());
        }
        true
    }

    pub(super) fn set_clock_stopped(&mut self, is_stopped: bool, now: Moment) {
        if self.is_clock_stopped != is_stopped {
            self.is_clock_stopped = is_stopped;
            self.send(if is_stopped { Intent::Pause } else { Intent::Unpause }, now);
        }
    }

    /// Updates the controls and the boards for an update that has come on view.
    pub(super) fn handle_update(&mut self, update: &Update, context: &Context) {
        if update.notices.contains(&Notice::NewGame) {
            self.controls = Controls::default();
        }
        for event in &update.events {
            self.controls.remark = None;
            match *event {
                Event::RoundOver(_) if context.settings.motion => self.celebrate(context.now.running),
                Event::Entered(Phase::Placing(_) | Phase::Firing(_))
                    if self.session().game().log().is_empty() =>
                {
                    // A fleet has been accepted. A scrolled board would tell the next person where a ship is.
                    self.controls.at_keyboard = None;
                    self.playback.boards = BoardsState::default();
                }
                _ => {}
            }
        }
        self.assign_keyboard();
    }

    /// Gives the keyboard to whoever needs no hand-over: a lone player, or at an open table the side on turn.
    fn assign_keyboard(&mut self) {
        match (self.secrecy(), self.session().game().phase()) {
            (None, _) => self.controls.at_keyboard = Some(Side::Player),
            (Some(Secrecy::OpenTable), Phase::Firing(side)) => {
                self.controls.at_keyboard = Some(side);
                self.controls.visibility = ShipVisibility::Answers;
            }
            _ => {}
        }
    }

    /// Starts the victory animation, if the round was won.
    fn celebrate(&mut self, now: Duration) {
        let session = self.session();
        if let Some(Mood::Won(difficulty)) = narration::verdict(session).map(|verdict| verdict.mood) {
            let owners: Vec<Side> =
                Side::BOTH.into_iter().filter(|&side| session.rules().has_fleet(side)).collect();
            let size = session.game().size();
            self.playback.boards.animations.celebrate(difficulty, &owners, size, now);
        }
    }
}
