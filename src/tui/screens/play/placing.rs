//! Placing a fleet, and the countdown before the computer opens fire on it.

use std::time::Duration;

use ratatui::text::{Line, Span};

use super::editor::Editor;
use super::mode::{Mode, ModeKind};
use super::state::PlayState;
use crate::analysis::GameSummary;
use crate::engine::{self, Action, CellSet, Refusal};
use crate::live::Intent;
use crate::text::{alternatives, counted};
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::keys::{Binding, Command, Typed, bind};
use crate::tui::scene::{Scene, ShipVisibility};
use crate::tui::screen::Attention;
use crate::tui::screens::typing::TypingOutcome;
use crate::tui::tasks::{Task, WorkQueue, finished};
use crate::tui::theme::Role;
use crate::tui::widgets::battle::{BattleView, PlacingView};
use crate::tui::widgets::grid::Overlay;

const COUNTDOWN_TICK: Duration = Duration::from_millis(500);
const COUNTDOWN: Duration = COUNTDOWN_TICK.saturating_mul(3);
const SCATTER_AGAIN: Binding = bind::SCATTER.worded("scatter again", "Scatter the whole fleet again");
const STOP_COUNTDOWN: Binding =
    bind::AIM.worded("move a ship", "Stop the countdown, to move a ship").unlisted();

/// The mode in which the player places a fleet with an [`Editor`].
pub(super) struct Placing {
    editor: Editor,
    /// The editor as it was before a change that is still being saved. It is drawn until then.
    saved_editor: Option<Editor>,
    /// The player's last fleet, while it is being looked for.
    finding_fleet: Option<Task<Option<Vec<CellSet>>>>,
    /// Whether the fleet has been accepted, so that no key may change it any more.
    is_accepted: bool,
}

impl Placing {
    pub(super) fn new(draft: engine::Draft) -> Self {
        Self { editor: Editor::new(draft), saved_editor: None, finding_fleet: None, is_accepted: false }
    }

    /// The editor to draw, which never shows a change before it is saved.
    fn on_view(&self) -> &Editor {
        self.saved_editor.as_ref().unwrap_or(&self.editor)
    }

    /// Whether the fleet is whole, and the computer is about to open fire on it.
    fn is_counting_down(&self, state: &PlayState) -> bool {
        state.session().is_defence() && self.on_view().is_finished()
    }

    /// Whether Enter has no ship to put down or pick up, and so accepts the fleet.
    fn is_idle(&self) -> bool {
        self.editor.in_hand().is_none() && self.editor.ship_to_pick_up().is_none()
    }

    /// Carries out a command that is no part of a typed cell.
    fn edit(&mut self, command: Command, state: &mut PlayState, context: &mut Context) -> Effects {
        let editor = &self.editor;
        let would_start_countdown = state.session().is_defence()
            && editor.draft().unplaced().len() == 1
            && editor.ship_to_pick_up().is_none();
        match command {
            // The last ship of a defence starts the countdown, which a held key must not do.
            Command::Accept if self.is_idle() || would_start_countdown => {
                return Effect::Irreversible(command).into();
            }
            // The second half of a double click would pick up the ship that the first put down.
            Command::ClickCell(_) => return Effect::Irreversible(command).into(),
            Command::LastFleet => {
                let storage = context.storage.clone();
                let category = GameSummary::of(state.session(), context.now).category;
                let owner = state.viewer();
                self.finding_fleet = Some(context.workers.spawn(WorkQueue::Files, move || {
                    Some(storage.games().latest_like(&category)?.game().fleet_of(owner))
                }));
            }
            Command::Aid(aid) => {
                state.use_aid(aid, context.now);
            }
            Command::TogglePlay | Command::Step | Command::Faster | Command::Slower | Command::ToEnd => {
                state.playback.pacer.run(command)
            }
            _ => return self.change(state, context, |editor| editor.run(command)),
        }
        Effects::none()
    }

    /// Applies `change` to the editor, and sends the fleet to the game if there is something new to save.
    fn change(
        &mut self,
        state: &mut PlayState,
        context: &Context,
        change: impl FnOnce(&mut Editor) -> Result<(), Refusal>,
    ) -> Effects {
        let before = self.editor.clone();
        state.controls.remark = None;
        if let Err(refusal) = change(&mut self.editor) {
            state.show_error(refusal);
        }
        if self.editor.draft_to_save() == before.draft_to_save() {
            if let Some(saved) = &mut self.saved_editor
                && let Some(cursor) = self.editor.cursor()
            {
                saved.point(cursor);
            }
            if !self.is_counting_down(state) {
                state.playback.pacer.restart_wait();
            }
            return Effects::none();
        }
        // Even an empty fleet is sent, so that an earlier save does not outlive an undo.
        state.send(Intent::Arrange(Box::new(self.editor.draft_to_save().clone())), context.now);
        self.saved_editor.get_or_insert(before);
        state.playback.pacer.restart_wait();
        // Every ship that a defence places by hand brings its countdown nearer.
        if self.editor.is_finished() || state.session().is_defence() {
            Effect::EndStep.into()
        } else {
            Effects::none()
        }
    }

    fn accept(&mut self, state: &mut PlayState, context: &Context) -> Effects {
        self.finding_fleet = None;
        self.is_accepted = true;
        state.playback.pacer.restart_wait();
        state.send(Intent::Act(Action::Ready), context.now);
        Effect::EndStep.into()
    }

    /// Places the `fleet` of the player's last game, or says that there is none.
    fn reuse(&mut self, fleet: Option<Vec<CellSet>>, state: &mut PlayState, context: &Context) -> Effects {
        let Some(fleet) = fleet else {
            state.show_error("You have not finished a game under these rules yet");
            return Effects::none();
        };
        let effects = self.change(state, context, |editor| editor.reuse(&fleet));
        if state.session().is_against_nemesis() && !state.session().meta().seed_chosen {
            state.show_error("Careful: Nemesis remembers this fleet, and will look there first");
        }
        effects
    }

    /// Whether `command` is an R after a whole typed cell, and a ship there can turn. For such an R it moves the
    /// cursor to the cell.
    fn turns_at_typed_cell(&mut self, command: Command, state: &PlayState) -> bool {
        if !matches!(command, Command::Type('r' | 'R')) {
            return false;
        }
        let size = state.session().game().size();
        let Some(cell) = state.controls.typing.typed_cell(size) else { return false };
        self.editor.point(cell);
        self.editor.can_rotate()
    }
}

impl Mode for Placing {
    fn kind(&self) -> ModeKind {
        ModeKind::Placing
    }

    fn bindings(&self, state: &PlayState) -> Vec<Binding> {
        if self.is_counting_down(state) {
            let edits = [bind::SUBMIT.worded("start", "Start at once"), bind::UNDO, SCATTER_AGAIN];
            return edits
                .into_iter()
                .chain(state.playback.pacer.bindings())
                .chain([state.key_binding(), STOP_COUNTDOWN])
                .collect();
        }
        let editor = self.on_view();
        let accept = match (editor.ship_to_pick_up(), editor.in_hand()) {
            (Some(_), _) => bind::FIRE.worded("pick up", "Pick the ship up; so does a click, or drag it"),
            (None, Some(_)) => bind::FIRE.worded("place", "Place the ship; so does a click"),
            (None, None) => bind::SELECT.worded("start", "Accept this fleet"),
        };
        let mut bindings = vec![bind::AIM.worded("move", "Move; so does the mouse"), accept, bind::TYPE];
        if editor.can_rotate() {
            bindings.push(bind::ROTATE);
        }
        if editor.is_moving() {
            bindings.push(bind::BACK.worded("put back", "Put the ship back"));
        }
        bindings.push(if editor.in_hand().is_some() { bind::SCATTER } else { SCATTER_AGAIN });
        bindings.push(if editor.draft_to_save().placed() > 0 { bind::UNDO } else { bind::UNDO.unlisted() });
        bindings.push(bind::LAST_FLEET);
        // This comes before `NEXT_SHIP`, which would otherwise take Tab.
        if state.session().is_defence() {
            bindings.push(state.key_binding());
        }
        bindings.push(bind::NEXT_SHIP);
        bindings
    }

    fn exit_bindings(&self, state: &PlayState) -> [Binding; 2] {
        // On a tall board the letters of the editing keys start a cell.
        let hides_keys = !self.is_counting_down(state) && state.last_row() >= 'r';
        let pause = if hides_keys {
            bind::PAUSE.worded("rotate, scatter and more", bind::PAUSE.help)
        } else {
            bind::PAUSE
        };
        [pause, bind::QUIT]
    }

    fn typed(&self, state: &PlayState) -> Typed {
        if self.is_counting_down(state) { Typed::Nothing } else { state.rows() }
    }

    fn is_busy(&self, _: &PlayState) -> bool {
        self.finding_fleet.is_some()
    }

    fn run(&mut self, command: Command, state: &mut PlayState, context: &mut Context) -> Effects {
        if self.is_accepted {
            return Effects::none();
        }
        let command = if self.turns_at_typed_cell(command, state) { Command::Rotate } else { command };
        match state.handle_typing(command, false) {
            TypingOutcome::Points(cell) => self.editor.point(cell),
            TypingOutcome::Refused(_) => return Effect::EndStep.into(),
            TypingOutcome::Entered(cells) => {
                return self.change(state, context, |editor| editor.place_at(cells[0]));
            }
            TypingOutcome::Command(command) => return self.edit(command, state, context),
            TypingOutcome::Nothing => {}
        }
        Effects::none()
    }

    fn run_irreversible(
        &mut self,
        command: Command,
        state: &mut PlayState,
        context: &mut Context,
    ) -> Effects {
        if command == Command::Accept && self.is_idle() {
            self.accept(state, context)
        } else {
            self.change(state, context, |editor| editor.run(command))
        }
    }

    fn advance(&mut self, state: &mut PlayState, context: &mut Context, attention: Attention) -> Effects {
        if state.playback.is_behind() {
            return Effects::none();
        }
        self.saved_editor = None;
        if let Some(fleet) = finished(&mut self.finding_fleet) {
            return self.reuse(fleet, state, context);
        }
        let is_counting = self.is_counting_down(state) && attention == Attention::Full;
        if is_counting && state.playback.pacer.is_due(context.now.running, COUNTDOWN) {
            self.accept(state, context)
        } else {
            Effects::none()
        }
    }

    /// When the next number of the countdown is due.
    fn deadline(&self, state: &PlayState, now: Duration) -> Option<Duration> {
        let left = state.playback.pacer.remaining(now)?;
        // A whole number of ticks left means a full tick to wait, and not none.
        let nanos_to_tick = (left.as_nanos() - 1) % COUNTDOWN_TICK.as_nanos() + 1;
        Some(now + Duration::from_nanos(nanos_to_tick as u64))
    }

    fn loss(&self) -> Option<&'static str> {
        let loss = "The game is saved, but not the ships that you placed ahead of their turn.";
        self.editor.has_ships_out_of_order().then_some(loss)
    }

    fn message(&self, state: &PlayState, scene: &Scene<'_>, context: &Context) -> Vec<Line<'static>> {
        let (text, role) = match state.playback.pacer.remaining(context.now.running) {
            _ if context.has_popup && !self.is_counting_down(state) => return Vec::new(),
            _ if !self.is_counting_down(state) => hint(self.on_view(), scene),
            Some(left) => {
                let ticks = left.div_duration_f32(COUNTDOWN_TICK).ceil();
                (format!("The computer opens fire in {ticks}... Up stops it, to move a ship."), Role::Text)
            }
            None if self.is_accepted => ("The computer takes aim.".into(), Role::Text),
            None => ("The countdown waits.".into(), Role::Text),
        };
        vec![Span::styled(text, role).into()]
    }

    fn decorate<'a>(&'a self, battle: &mut BattleView<'a>, state: &'a PlayState) {
        let editor = self.on_view();
        let own = battle.scene.sides[battle.scene.viewer].board;
        let fleet = editor.draft().view(own.chart());
        let board = if state.controls.visibility == ShipVisibility::Answers { own } else { fleet };
        battle.placing = Some(PlacingView { board, fleet, in_hand: editor.in_hand() });
        let (ghosts, _) = editor.ghosts();
        battle.overlay = Overlay { cursor: editor.cursor(), takes_mouse: true, ghosts, ..Overlay::default() };
        if self.is_counting_down(state) {
            battle.figures.insert(0, state.playback.pacer.figure());
        }
    }
}

/// What to do with the ship in hand, or why it cannot lie where it is.
fn hint(editor: &Editor, scene: &Scene<'_>) -> (String, Role) {
    let rules = editor.draft().rules();
    if let Some(kind) = editor.ship_to_pick_up() {
        return (format!("Enter or a click picks up your {}.", rules.ship(kind).name), Role::Text);
    }
    let (Some(kind), Some(start)) = (editor.in_hand(), editor.start()) else {
        let next = if scene.you.is_some() { "start the battle" } else { "hide your fleet" };
        return (format!("Press Enter to {next}, or pick a ship up to move it."), Role::Text);
    };
    if let (_, Some(refusal)) = editor.ghosts() {
        return (format!("{refusal}."), Role::Bad);
    }
    let ship = rules.ship(kind);
    let name = format!("your {} ({})", ship.name, counted(ship.shape.len(), "cell"));
    let text = match rules.placing() {
        engine::PlacementRule::CellAndDirection => format!("Move {name} into place, and press Enter."),
        engine::PlacementRule::StartCell if ship.shape.headings().len() == 1 => {
            format!("Pick the cell for {name}.")
        }
        engine::PlacementRule::StartCell => {
            let fits = editor.draft().placements_from(kind, start).unwrap_or_default();
            format!(
                "Starting cell for {name}? It will run {}.",
                alternatives(fits.iter().map(|(heading, _)| heading))
            )
        }
    };
    (text, Role::Text)
}
