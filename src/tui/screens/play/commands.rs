//! Which part of the screen a command goes to, and the commands that end a step or the game.

use super::{Keeper, Mode, PlayScreen};
use crate::analysis::Replay;
use crate::engine::{Action, Cell};
use crate::session::daily::Attempt;
use crate::session::next_game;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::keys::Command;
use crate::tui::popup::Popup;
use crate::tui::route::Route;
use crate::tui::screens::typing::{Heard, Prompt, Typing};

impl PlayScreen {
    pub(super) fn handle(&mut self, command: Command, context: &mut Context) -> Effects {
        if let Keeper::Friend(friend) = &mut self.keeper
            && let Some(effects) = friend.run(command, context)
        {
            return effects;
        }
        let command = if self.turns_at_typed_cell(command) { Command::Rotate } else { command };
        let (mode, game) = (self.mode(), self.session.game());
        if !matches!(mode, Mode::Placing | Mode::Aiming) && self.typing.swallows(command) {
            return Effects::none();
        }
        if mode == Mode::Aiming && self.is_at_turn_menu() && matches!(command, Command::Type('0'..='9')) {
            self.complain("Invalid input. Choose 1 to fire or 2 to quit");
            self.typing.end_word();
            return Effects::none();
        }
        // Whoever chooses Fire Shot again must not have the 1 taken for a column.
        let is_at_empty_row = self.typing.prompt() == Some(Prompt::Row) && self.typing.text().is_none();
        let repeats_choice = is_at_empty_row && game.rules().has_turn_menu() && command == Command::Type('1');
        let command = if repeats_choice { Command::FireShot } else { command };
        let was_asked = self.typing.prompt().is_some();
        match self.typing.hear(command, game.size(), game.shots_due() > 1) {
            Heard::Nothing
                if matches!(command, Command::Point(_) | Command::ReleaseCell(_) | Command::Accept) => {}
            Heard::Nothing => self.remark = None,
            Heard::Points(cell) => {
                self.remark = None;
                self.point(cell);
            }
            Heard::Refused(cause) => {
                self.complain(format!("Invalid input. {cause}"));
                return Effect::EndStep.into();
            }
            Heard::Entered(cells) if mode == Mode::Placing => return self.place_at(cells[0], context),
            Heard::Entered(cells) => {
                let effects = self.aim_at(cells, context);
                if was_asked && self.remark.is_some() {
                    self.typing.ask_for_row();
                }
                return effects;
            }
            Heard::Command(command) => return self.run_in_mode(mode, command, context),
        }
        Effects::none()
    }

    /// Whether a digit is a choice from the turn menu.
    pub(super) fn is_at_turn_menu(&self) -> bool {
        self.session.rules().has_turn_menu() && self.typing.prompt().is_none() && self.typing.text().is_none()
    }

    fn point(&mut self, cell: Cell) {
        let viewer = self.viewer();
        match &mut self.editor {
            Some(editor) => editor.point(cell),
            None => self.cursors[viewer] = cell,
        }
    }

    fn run_in_mode(&mut self, mode: Mode, command: Command, context: &mut Context) -> Effects {
        match (mode, command) {
            (_, Command::Aid(aid)) => return self.ask_for_aid(aid, context),

            (_, Command::Resign) => {
                let detail = match self.session.daily().map(|daily| daily.attempt) {
                    Some(Attempt::Counted) => "It ends your one attempt, and your streak.",
                    _ if self.session.is_retry() => "The ships are shown.",
                    _ => "It counts as a loss, and the ships are shown.",
                };
                let question = match self.secrecy() {
                    Some(_) => format!("Resign, {}?", self.session.name_of(self.viewer())),
                    None => "Resign?".into(),
                };
                return Effect::Ask(Popup::question(&question, detail, Command::Resign)).into();
            }

            (_, Command::Restart) => {
                return Effect::Ask(Popup::question("Restart?", self.cost_of_restart(), Command::Restart))
                    .into();
            }

            (_, Command::NextLevel) => return Effect::Commit(command).into(),
            (_, Command::Copy) => self.copy_result(),
            (_, Command::Review) => {
                return Route::review(&self.session, self.viewer()).map(Effect::Open).into();
            }
            (_, Command::Replay) => {
                return Effect::Open(Route::Replay(Box::new(Replay::new(self.session.clone())))).into();
            }
            (_, Command::Hold | Command::Step | Command::Faster | Command::Slower | Command::ToEnd) => {
                self.pacer.run(command)
            }
            (Mode::Placing | Mode::Countdown, _) => return self.edit(command, context),
            (Mode::Aiming, _) => return self.aim(command, context),
            (_, Command::Accept | Command::StartOver | Command::Leave) => {
                return Effect::Commit(command).into();
            }
            _ => {}
        }
        Effects::none()
    }

    /// Carries out a command that has been confirmed.
    pub(super) fn carry_out(&mut self, command: Command, context: &mut Context) -> Effects {
        self.typing = Typing::default();
        match (self.mode(), command) {
            (_, Command::Fire) => self.fire(context),
            (_, Command::FireAndStopAsking) => self.fire_and_stop_asking(context),
            (_, Command::Aid(aid)) => {
                self.agree_to_aid(aid, context);
                Effects::none()
            }
            (_, Command::Resign) => self.act(Action::Resign(self.viewer()), context),
            (_, Command::Restart) => self.restart(context),
            (_, Command::NextLevel) => self.next_level(context).map(Effect::Replace).into(),
            (Mode::Placing | Mode::Countdown, _) => self.commit_edit(command, context),
            (Mode::HandOver, _) => {
                self.seat(self.side_on_turn().unwrap_or(self.viewer()));
                Effects::none()
            }
            (Mode::TurnOver, _) => {
                self.seated = None;
                Effect::Ring.into()
            }
            (Mode::BetweenRounds, Command::StartOver) => self.act(Action::StartOver, context),
            (Mode::BetweenRounds, Command::Leave) => self.act(Action::Leave, context),
            (Mode::BetweenRounds, _) => self.act(Action::PlayOn, context),
            (Mode::Over, _) => self.play_again(context),
            (Mode::Watching | Mode::Aiming, _) => Effects::none(),
        }
    }

    fn play_again(&mut self, context: &Context) -> Effects {
        if let Keeper::Friend(friend) = &mut self.keeper {
            friend.ask_for_rematch(&self.session);
            return Effects::none();
        }
        let rematch = next_game::rematch(&self.session, (context.draw_seed)(), context.now);
        Effect::Replace(Route::Play(Box::new(rematch))).into()
    }

    fn next_level(&self, context: &Context) -> Option<Route> {
        let level = self.honours.promotion.as_ref()?.level.clone();
        let next = next_game::rematch_at(&self.session, level, (context.draw_seed)(), context.now);
        Some(Route::Play(Box::new(next)))
    }

    fn cost_of_restart(&self) -> &'static str {
        match self.session.concession(self.viewer()) {
            _ if self.session.is_retry() => "The practice game goes back to where it began.",
            Some(Action::Resign(_)) => "This game counts as a loss, and a new one begins.",
            Some(_) => "The rounds so far are kept, and a new game begins.",
            None => "No shot has been fired, so this game does not count.",
        }
    }

    fn restart(&mut self, context: &mut Context) -> Effects {
        let mut effects = Effects::none();
        match self.session.concession(self.viewer()) {
            Some(action) => effects.push(self.act(action, context)),
            None => {
                if let Keeper::File(autosave) = &mut self.keeper
                    && let Err(fault) = autosave.discard()
                {
                    effects.push(Effect::Notify(format!("The old game could not be deleted. {fault}")));
                }
            }
        }
        let fresh = next_game::restart(&self.session, (context.draw_seed)(), context.now);
        effects.and(Effect::Replace(Route::Play(Box::new(fresh))))
    }
}
