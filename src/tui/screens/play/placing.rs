//! What commands do while a fleet is being placed, and how the editor's work reaches the game.

use super::editor::Editor;
use super::{Mode, PlayScreen};
use crate::analysis::GameSummary;
use crate::engine::{Action, Cell, Refusal};
use crate::tui::context::Context;
use crate::tui::keys::Command;
use crate::tui::tasks::{Lane, finished};

impl PlayScreen {
    pub(super) fn edit(&mut self, command: Command, context: &mut Context) {
        let Some(editor) = &self.editor else { return };
        let is_idle = editor.in_hand().is_none() && editor.within_reach().is_none();
        match command {
            Command::Accept if is_idle => {
                if context.permits_irreversible() {
                    self.accept_fleet(context);
                }
            }
            // The last ship of a defence starts the countdown, which a held key must not do.
            Command::Accept if self.would_start_countdown(editor) && !context.permits_irreversible() => {}
            // The second half of a double click would pick up the ship that the first put down.
            Command::ClickCell(_) if context.held_keys.is_spent() => {}
            Command::ClickCell(_) => {
                context.held_keys.end_step();
                self.change_fleet(context, |editor| apply(command, editor));
            }
            Command::LastFleet => {
                let (storage, like, owner) =
                    (context.storage.clone(), GameSummary::of(&self.session, context.now), self.viewer());
                self.finding_fleet =
                    Some(context.workers.spawn(Lane::Files, move || storage.last_fleet(&like, owner)));
            }
            _ => self.change_fleet(context, |editor| apply(command, editor)),
        }
    }

    /// A typed cell starts the ship in hand there. With none in hand, it picks one up.
    pub(super) fn place_at(&mut self, cell: Cell, context: &mut Context) {
        self.change_fleet(context, |editor| {
            editor.point(cell);
            if editor.in_hand().is_none() {
                editor.pick_up();
                return Ok(());
            }
            editor.hold_by_start();
            editor.put_down()
        });
    }

    pub(super) fn take_last_fleet(&mut self, context: &mut Context) {
        match finished(&mut self.finding_fleet) {
            Some(Some(fleet)) => self.change_fleet(context, |editor| editor.reuse(&fleet)),
            Some(None) => self.complain("You have not finished a game under these rules yet"),
            None => {}
        }
    }

    pub(super) fn accept_fleet(&mut self, context: &mut Context) {
        context.held_keys.end_step();
        self.pacer.restart_wait();
        (self.editor, self.finding_fleet) = (None, None);
        if self.secrecy().is_some() {
            self.seated = None;
        }
        // A scrolled board would tell the next person where a ship is.
        self.boards = Default::default();
        self.act(Action::Ready, context);
    }

    fn would_start_countdown(&self, editor: &Editor) -> bool {
        self.session.is_defence() && editor.draft().unplaced().len() == 1 && editor.within_reach().is_none()
    }

    fn change_fleet(
        &mut self,
        context: &mut Context,
        change: impl FnOnce(&mut Editor) -> Result<(), Refusal>,
    ) {
        let Some(editor) = &mut self.editor else { return };
        let before = editor.settled().clone();
        let mut outcome = change(editor);
        let has_changed = *editor.settled() != before;
        if has_changed {
            // Even a fleet that has been taken back to nothing: an earlier save must not outlive the undo.
            outcome = outcome.and(self.keeper.arrange(&mut self.session, editor.settled(), context.now));
            // Every ship that a defence places by hand brings its countdown nearer.
            if editor.is_at_rest() || self.session.is_defence() {
                context.held_keys.end_step();
            }
        }
        if has_changed || self.mode() != Mode::Countdown {
            self.pacer.restart_wait();
        }
        self.remark = None;
        if let Err(refusal) = outcome {
            self.complain(refusal);
        }
    }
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
