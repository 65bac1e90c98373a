//! The keys of each stage, and what they do.

use super::{AssistScreen, Call, Stage};
use crate::analysis::Reply;
use crate::engine::Cell;
use crate::narration;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::keys::{Binding, Command, Keymap, Typed, bind};
use crate::tui::popup::Popup;
use crate::tui::screens::cycle::stepped;
use crate::tui::screens::typing::{Typing, TypingOutcome};
use crate::tui::tasks::WorkQueue;
use crate::tui::theme::Role;
use crate::tui::widgets::grid::Animations;

/// The last letter that always starts a cell. The next, H, is the key for a hit.
const LAST_SURE_ROW: char = 'g';
const UNDO: Binding = bind::UNDO.worded("undo", "Take the last answer back");
const ELSEWHERE: Binding = bind::AIM.worded("fire elsewhere", "Fire somewhere else; so does a click");
const TYPE: Binding = bind::TYPE.worded("type", "Type a cell to fire at: b7 Enter, or /h7 for any row");
const BACK_TO_CALL: Binding = bind::BACK.worded("called cell", "Go back to the called cell");
const CANCEL: Binding = bind::BACK.worded("cancel", "Cancel");
const NEXT_GAME: Binding = bind::AGAIN.worded("next game", "Start the next game");

impl AssistScreen {
    pub(super) fn bindings(&self) -> Keymap {
        let general = [bind::HELP, bind::PAUSE, bind::QUIT];
        match self.stage {
            Stage::Over => {
                let own = [NEXT_GAME, bind::NEW_GAME.unlisted(), UNDO];
                Keymap::new(own.into_iter().chain(general))
            }
            Stage::Naming(..) => {
                let keys = [bind::BROWSE, bind::SELECT, CANCEL, UNDO.unlisted(), bind::HELP, bind::QUIT];
                Keymap::new(keys).typing(Typed::Unbound)
            }
            _ if self.typing.is_under_way() => {
                Keymap::new([bind::SUBMIT, bind::ERASE, CANCEL, ELSEWHERE.unlisted(), bind::HELP])
                    .typing(Typed::Everything)
            }
            _ => {
                let is_told = self.assistant.chart().rules().announces_sinkings();
                let sunk = if is_told { bind::SUNK } else { bind::SUNK.unlisted() };
                let mut bindings = vec![bind::MISS, bind::HIT, sunk, UNDO, ELSEWHERE, TYPE];
                if self.call().is_some_and(|call| call.aim != call.called) {
                    bindings.push(BACK_TO_CALL);
                }
                bindings.extend([bind::NEW_GAME, bind::SELECT.unlisted()]);
                Keymap::new(bindings.into_iter().chain(general)).typing(Typed::RowsTo(LAST_SURE_ROW))
            }
        }
    }

    pub(super) fn handle(&mut self, command: Command, context: &mut Context) -> Effects {
        match (&self.stage, command) {
            (&Stage::Calling(call), _) => self.handle_while_calling(call, command),
            (&Stage::Naming(call, _), _) => self.name_ship(call, command, context),
            (Stage::Over, Command::Undo) => Effect::Irreversible(command).into(),
            (Stage::Over, Command::Accept | Command::Restart) => {
                Effect::Irreversible(Command::Restart).into()
            }
            _ => Effects::none(),
        }
    }

    fn handle_while_calling(&mut self, call: Call, command: Command) -> Effects {
        if !self.typing.is_under_way() && matches!(command, Command::Type('0'..='9')) {
            // Most likely the H of H5 has just been taken for a hit.
            let advice =
                "Start a cell with its row, or with / if that letter is a key. U takes an answer back.";
            self.remark = Some((advice.into(), Role::Highlight));
            return Effects::none();
        }
        match self.typing.handle(command, self.assistant.chart().size(), false) {
            TypingOutcome::Nothing | TypingOutcome::Points(_) => self.remark = None,
            TypingOutcome::Entered(cells) => self.aim_at(call, cells[0]),
            TypingOutcome::Refused(cause) => self.show_error(narration::invalid(cause)),
            TypingOutcome::Command(command) => return self.run_on_call(call, command),
        }
        Effects::none()
    }

    fn run_on_call(&mut self, call: Call, command: Command) -> Effects {
        match command {
            Command::Move(direction) => {
                self.aim_at(call, stepped(call.aim, direction, self.assistant.chart().size()));
            }
            Command::Point(cell) | Command::ClickCell(cell) => self.aim_at(call, cell),
            Command::Back => self.aim_at(call, call.called),
            // There is no redo, so a held key must not take the whole game back.
            Command::Reply(_) | Command::Undo => return Effect::Irreversible(command).into(),
            Command::Accept => {
                self.remark = Some(("Call it out, and then give the answer.".into(), Role::Text));
            }
            Command::Restart if self.assistant.chart().shots().is_empty() => {
                self.remark = Some(("This game has not begun yet.".into(), Role::Highlight));
            }
            Command::Restart => {
                let detail = "The answers of this one would be lost.";
                return Effect::Ask(Popup::question_defaulting_to_no(
                    "Start a new game?",
                    detail,
                    Command::Restart,
                ))
                .into();
            }
            _ => {}
        }
        Effects::none()
    }

    fn aim_at(&mut self, call: Call, aim: Cell) {
        self.stage = Stage::Calling(Call { aim, ..call });
        self.remark = None;
        if let Err(refusal) = self.assistant.chart().check_target(aim) {
            self.show_error(refusal);
        }
    }

    pub(super) fn check(&mut self, call: Call, reply: Reply, context: &mut Context) {
        let chart = self.assistant.chart().clone();
        let check = context.workers.spawn(WorkQueue::Shots, move || reply.full_answers(&chart, call.aim));
        self.stage = Stage::Checking(call, check);
        self.remark = None;
    }

    fn name_ship(&mut self, call: Call, command: Command, context: &mut Context) -> Effects {
        let Stage::Naming(_, answers) = &mut self.stage else { return Effects::none() };
        let command = match command {
            Command::Back | Command::Undo => {
                self.aim_at(call, call.aim);
                return Effects::none();
            }
            Command::Type(digit @ '1'..='9') => Command::Choose(digit as usize - '1' as usize),
            other => other,
        };
        let Some(&(_, answer)) = answers.run(command) else { return Effects::none() };
        self.record(call.aim, answer, context).and(Effect::EndStep)
    }

    /// Takes the last answer back, and aims at its cell, as it is likely to be given again.
    pub(super) fn undo(&mut self, context: &mut Context) {
        match self.assistant.undo() {
            Ok(shot) => {
                self.remark = Some((format!("Taken back: {} {}.", shot.cell, shot.answer), Role::Muted));
                self.animations = Animations::default();
                self.think(Some(shot.cell), context);
            }
            Err(cause) => self.show_error(cause),
        }
    }

    pub(super) fn start_next_game(&mut self, context: &mut Context) {
        self.assistant.start_next_game();
        self.odds = None;
        self.remark = None;
        self.typing = Typing::default();
        self.animations = Animations::default();
        self.think(None, context);
    }
}
