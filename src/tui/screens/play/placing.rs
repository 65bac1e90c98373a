//! What commands do while a fleet is being placed, and how the editor's work reaches the game.

use super::editor::Editor;
use super::{Mode, PlayScreen};
use crate::analysis::GameSummary;
use crate::engine::{Action, Cell, Refusal};
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::keys::Command;
use crate::tui::tasks::{Lane, finished};

impl PlayScreen {
    pub(super) fn edit(&mut self, command: Command, context: &mut Context) -> Effects {
        let Some(editor) = &self.editor else { return Effects::none() };
        match command {
            // The last ship of a defence starts the countdown, which a held key must not do.
            Command::Accept if is_idle(editor) || self.would_start_countdown(editor) => {
                Effect::Commit(command).into()
            }
            // The second half of a double click would pick up the ship that the first put down.
            Command::ClickCell(_) => Effect::Commit(command).into(),
            Command::LastFleet => {
                let (storage, like, owner) =
                    (context.storage.clone(), GameSummary::of(&self.session, context.now), self.viewer());
                self.finding_fleet =
                    Some(context.workers.spawn(Lane::Files, move || storage.last_fleet(&like, owner)));
                Effects::none()
            }
            _ => self.change_fleet(context, |editor| apply(command, editor)),
        }
    }

    pub(super) fn commit_edit(&mut self, command: Command, context: &mut Context) -> Effects {
        if command == Command::Accept && self.editor.as_ref().is_some_and(is_idle) {
            self.accept_fleet(context)
        } else {
            self.change_fleet(context, |editor| apply(command, editor))
        }
    }

    /// Whether `command` is an R after a whole typed cell, which turns the ship there.
    pub(super) fn turns_at_typed_cell(&mut self, command: Command) -> bool {
        let cell = self.typing.typed_cell(self.session.game().size());
        let (Command::Type('r' | 'R'), Some(cell), Some(editor)) = (command, cell, &mut self.editor) else {
            return false;
        };
        editor.point(cell);
        editor.can_rotate()
    }

    /// A typed cell starts the ship in hand there. With none in hand, it picks one up.
    pub(super) fn place_at(&mut self, cell: Cell, context: &mut Context) -> Effects {
        self.change_fleet(context, |editor| {
            editor.point(cell);
            if editor.in_hand().is_none() {
                editor.pick_up();
                return Ok(());
            }
            editor.hold_by_start();
            editor.put_down()
        })
    }

    pub(super) fn take_last_fleet(&mut self, context: &mut Context) -> Effects {
        match finished(&mut self.finding_fleet) {
            Some(Some(fleet)) => self.change_fleet(context, |editor| editor.reuse(&fleet)),
            Some(None) => {
                self.complain("You have not finished a game under these rules yet");
                Effects::none()
            }
            None => Effects::none(),
        }
    }

    pub(super) fn accept_fleet(&mut self, context: &mut Context) -> Effects {
        self.pacer.restart_wait();
        (self.editor, self.finding_fleet) = (None, None);
        if self.secrecy().is_some() {
            self.seated = None;
        }
        // A scrolled board would tell the next person where a ship is.
        self.boards = Default::default();
        self.act(Action::Ready, context).and(Effect::EndStep)
    }

    fn would_start_countdown(&self, editor: &Editor) -> bool {
        self.session.is_defence() && editor.draft().unplaced().len() == 1 && editor.within_reach().is_none()
    }

    fn change_fleet(
        &mut self,
        context: &mut Context,
        change: impl FnOnce(&mut Editor) -> Result<(), Refusal>,
    ) -> Effects {
        let Some(editor) = &mut self.editor else { return Effects::none() };
        let before = editor.settled().clone();
        let mut outcome = change(editor);
        let has_changed = *editor.settled() != before;
        // Every ship that a defence places by hand brings its countdown nearer.
        let ends_step = has_changed && (editor.is_at_rest() || self.session.is_defence());
        if has_changed {
            // Even a fleet that has been taken back to nothing: an earlier save must not outlive the undo.
            outcome = outcome.and(self.keeper.arrange(&mut self.session, editor.settled(), context.now));
        }
        if has_changed || self.mode() != Mode::Countdown {
            self.pacer.restart_wait();
        }
        self.remark = None;
        if let Err(refusal) = outcome {
            self.complain(refusal);
        }
        ends_step.then_some(Effect::EndStep).into()
    }
}

/// Whether Enter has no ship to put down or pick up, and so accepts the fleet.
fn is_idle(editor: &Editor) -> bool {
    editor.in_hand().is_none() && editor.within_reach().is_none()
}

fn apply(command: Command, editor: &mut Editor) -> Result<(), Refusal> {
    match command {
        Command::Move(direction) => editor.step(direction),
        Command::Point(cell) => editor.hover(cell),
        Command::Rotate => editor.rotate(),
        Command::RightClickCell(cell) => {
            if !editor.is_moving() && editor.draft().ship_at(cell).is_some() {
                editor.point(cell);
            }
            editor.rotate();
        }
        Command::Back => editor.cancel(),
        Command::NextShip => editor.next_ship(),
        Command::TakeShip(kind) => editor.take(kind),
        Command::Accept if editor.within_reach().is_some() => editor.pick_up(),
        Command::Accept => return editor.put_down(),
        Command::ClickCell(cell) if !editor.is_moving() && editor.draft().ship_at(cell).is_some() => {
            editor.point(cell);
            editor.grab();
        }
        Command::ClickCell(cell) => {
            editor.hover(cell);
            return editor.put_down();
        }
        Command::ReleaseCell(cell) if editor.is_dropped_at(cell) => {
            editor.point(cell);
            return editor.put_down();
        }
        Command::Scatter => return editor.scatter(),
        Command::Undo => return editor.undo(),
        _ => {}
    }
    Ok(())
}
