//! Which part of the screen a command goes to, and the commands that end a step or the game.

use super::{Keeper, Mode, PlayScreen};
use crate::analysis::Replay;
use crate::engine::{Action, Cell};
use crate::session::daily::Attempt;
use crate::session::next_game;
use crate::tui::context::Context;
use crate::tui::keys::Command;
use crate::tui::popup::Popup;
use crate::tui::screens::Next;
use crate::tui::screens::replay::ReplayScreen;
use crate::tui::screens::review::ReviewScreen;
use crate::tui::screens::typing::{Heard, Prompt};

impl PlayScreen {
    pub(super) fn handle(&mut self, command: Command, context: &mut Context) -> Next {
        if let Keeper::Friend(friend) = &mut self.keeper
            && friend.run(command, context)
        {
            return Next::Stay;
        }
        let (mode, game) = (self.mode(), self.session.game());
        if let Command::Type(typed) = command
            && !matches!(mode, Mode::Placing | Mode::Aiming)
        {
            // The key that ends this word or cell must not leave the screen unread. A yes means to leave it.
            if !typed.eq_ignore_ascii_case(&'y') {
                context.held_keys.interrupt_step(context.now.running);
            }
            return Next::Stay;
        }
        if mode == Mode::Aiming && self.is_at_turn_menu() && matches!(command, Command::Type('0'..='9')) {
            self.complain("Invalid input. Choose 1 to fire or 2 to quit");
            self.typing.end_word();
            return Next::Stay;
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
                context.held_keys.end_step();
                self.complain(format!("Invalid input. {cause}"));
            }
            Heard::Entered(cells) if mode == Mode::Placing => self.place_at(cells[0], context),
            Heard::Entered(cells) => {
                let next = self.aim_at(cells, context);
                if was_asked && self.remark.is_some() {
                    self.typing.ask_for_row();
                }
                return next;
            }
            Heard::Command(command) => return self.run_in_mode(mode, command, context),
        }
        Next::Stay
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

    fn run_in_mode(&mut self, mode: Mode, command: Command, context: &mut Context) -> Next {
        match (mode, command) {
            (_, Command::Aid(aid)) => return self.ask_for_aid(aid, context),
            (_, Command::AidNow(aid)) => self.agree_to_aid(aid, context),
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
                return Next::Ask(Popup::question(&question, detail, Command::ResignNow));
            }
            (_, Command::ResignNow) => self.act(Action::Resign(self.viewer()), context),
            (_, Command::Restart) => {
                return Next::Ask(Popup::question("Restart?", self.cost_of_restart(), Command::RestartNow));
            }
            (_, Command::RestartNow) => return self.restart(context),
            (_, Command::NextLevel) => return self.play_next_level(context),
            (_, Command::Copy) => self.copy_result(),
            (_, Command::Review) => return ReviewScreen::open(&self.session, self.viewer()),
            (_, Command::Replay) => {
                return Next::Open(Box::new(ReplayScreen::new(Replay::new(self.session.clone()), context)));
            }
            (_, Command::Hold | Command::Step | Command::Faster | Command::Slower | Command::ToEnd) => {
                self.pacer.run(command)
            }
            (Mode::Placing | Mode::Countdown, _) => self.edit(command, context),
            (Mode::Aiming, _) => return self.aim(command, context),
            (_, Command::Accept | Command::StartOver | Command::Leave) if context.permits_irreversible() => {
                context.held_keys.end_step();
                return self.go_on(mode, command, context);
            }
            _ => {}
        }
        Next::Stay
    }

    /// Leaves a screen that only waits to be read.
    fn go_on(&mut self, mode: Mode, command: Command, context: &mut Context) -> Next {
        match (mode, command) {
            (Mode::HandOver, _) => self.seat(self.side_on_turn().unwrap_or(self.viewer())),
            (Mode::TurnOver, _) => self.seated = None,
            (Mode::BetweenRounds, Command::StartOver) => self.act(Action::StartOver, context),
            (Mode::BetweenRounds, Command::Leave) => self.act(Action::Leave, context),
            (Mode::BetweenRounds, _) => self.act(Action::PlayOn, context),
            (Mode::Over, _) => {
                if let Keeper::Friend(friend) = &mut self.keeper {
                    friend.ask_for_rematch(&self.session);
                    return Next::Stay;
                }
                let rematch = next_game::rematch(&self.session, (context.draw_seed)(), context.now);
                return Next::Become(Box::new(Self::new(rematch, context)));
            }
            (Mode::Placing | Mode::Countdown | Mode::Watching | Mode::Aiming, _) => {}
        }
        Next::Stay
    }

    fn play_next_level(&self, context: &mut Context) -> Next {
        match &self.honours.promotion {
            Some(promotion) if context.permits_irreversible() => {
                let next = next_game::rematch_at(
                    &self.session,
                    promotion.level.clone(),
                    (context.draw_seed)(),
                    context.now,
                );
                Next::Become(Box::new(Self::new(next, context)))
            }
            _ => Next::Stay,
        }
    }

    fn cost_of_restart(&self) -> &'static str {
        match self.session.concession(self.viewer()) {
            _ if self.session.is_retry() => "The practice game goes back to where it began.",
            Some(Action::Resign(_)) => "This game counts as a loss, and a new one begins.",
            Some(_) => "The rounds so far are kept, and a new game begins.",
            None => "No shot has been fired, so this game does not count.",
        }
    }

    fn restart(&mut self, context: &mut Context) -> Next {
        match self.session.concession(self.viewer()) {
            Some(action) => self.act(action, context),
            None => {
                if let Keeper::File(autosave) = &mut self.keeper
                    && let Err(fault) = autosave.discard()
                {
                    context.notice = Some(format!("The old game could not be deleted. {fault}"));
                }
            }
        }
        let fresh = next_game::restart(&self.session, (context.draw_seed)(), context.now);
        Next::Become(Box::new(Self::new(fresh, context)))
    }
}
