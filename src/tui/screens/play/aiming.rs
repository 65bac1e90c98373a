//! Choosing targets, firing, and the aids to that.

use super::PlayScreen;
use crate::engine::{Action, Cell, Refusal};
use crate::odds::Odds;
use crate::session::{Aid, aids};
use crate::storage::Settings;
use crate::text::joined;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::keys::Command;
use crate::tui::popup::Popup;
use crate::tui::screens::cycle::stepped;
use crate::tui::theme::Role;

impl PlayScreen {
    pub(super) fn cursor(&self) -> Cell {
        self.cursors[self.viewer()]
    }

    fn move_cursor(&mut self, cell: Cell) {
        let viewer = self.viewer();
        self.cursors[viewer] = cell;
    }

    pub(super) fn aim(&mut self, command: Command, context: &mut Context) -> Effects {
        match command {
            Command::Move(direction) => {
                self.move_cursor(stepped(self.cursor(), direction, self.session.game().size()))
            }
            Command::Point(cell) => self.move_cursor(cell),
            Command::Accept => return self.choose(self.cursor(), context),
            Command::ClickCell(cell) => return self.choose(cell, context),
            _ => {}
        }
        Effects::none()
    }

    /// Takes one typed cell, or several for a salvo: all of them, or none.
    pub(super) fn aim_at(&mut self, typed: Vec<Cell>, context: &mut Context) -> Effects {
        let due = self.session.game().shots_due();
        let mut cells = match typed[..] {
            [] => return Effects::none(),
            [cell] if due > 1 && self.targets.len() == due && !self.targets.contains(&cell) => {
                self.complain(format!("All {due} targets are marked. Take one off to make room for {cell}"));
                return Effects::none();
            }
            [cell] => return self.choose(cell, context),
            [.., cell] if self.wait_for_friend().is_some() => return self.choose(cell, context),
            _ if typed.len() == due => typed,
            _ => [self.targets.clone(), typed].concat(),
        };
        match self.session.game().check_volley(&cells) {
            // The rest can still be marked.
            Err(Refusal::WrongShotCount(_)) if cells.len() < due => {}
            Err(refusal) => {
                self.complain(format!("Invalid input. {refusal}"));
                return Effects::none();
            }
            Ok(()) => {}
        }
        let last = cells.pop().unwrap_or(self.cursor());
        self.targets = cells;
        self.choose(last, context)
    }

    fn volley(&self) -> Vec<Cell> {
        if self.targets.is_empty() { vec![self.cursor()] } else { self.targets.clone() }
    }

    /// Marks or unmarks a cell, and goes on to fire once the volley is whole.
    fn choose(&mut self, cell: Cell, context: &mut Context) -> Effects {
        self.move_cursor(cell);
        self.remark = self.wait_for_friend().map(|wait| (format!("Not yet. {wait}."), Role::Bad));
        if self.remark.is_some() {
            return Effects::none();
        }
        let due = self.session.game().shots_due();
        if let Some(index) = self.targets.iter().position(|&target| target == cell) {
            self.targets.remove(index);
            return Effects::none();
        }
        if self.targets.len() < due {
            if let Err(refusal) = self.session.game().chart(self.viewer()).check_target(cell) {
                let invalid = if self.session.rules().has_turn_menu() { "Invalid input. " } else { "" };
                self.complain(format!("{invalid}{refusal}"));
                return Effects::none();
            }
            if due > 1 {
                self.targets.push(cell);
            }
        }
        if self.volley().len() < due {
            return Effects::none();
        }
        if context.settings.confirm_moves {
            // A late tip would move the cursor from under the question.
            self.advice.drop_tip();
            return Effect::Ask(Popup::fire_at(&self.volley(), self.session.game())).into();
        }
        Effect::Commit(Command::Fire).into()
    }

    pub(super) fn fire(&mut self, context: &mut Context) -> Effects {
        self.typing.after_yes();
        self.act(Action::Fire(self.volley()), context)
    }

    pub(super) fn fire_and_stop_asking(&mut self, context: &mut Context) -> Effects {
        let warning = context.change_settings(Settings { confirm_moves: false, ..context.settings.clone() });
        let notice =
            warning.unwrap_or("Shots now fire at once. Settings can turn the question on again.".into());
        Effects::notify(notice).and(self.fire(context))
    }

    pub(super) fn ask_for_aid(&mut self, aid: Aid, context: &mut Context) -> Effects {
        if aids::check(&self.session, aid).is_ok() && aids::need_warning(&self.session) {
            let question = match aid {
                Aid::Key => "Show the enemy's ships?",
                Aid::HeatMap => "Show the heat map?",
                Aid::Tip => "Take a tip?",
            };
            let detail = "This duel will then be recorded as assisted, and can set no personal best.";
            return Effect::Ask(Popup::wary_question(question, detail, Command::Aid(aid))).into();
        }
        self.use_aid(aid, context);
        Effects::none()
    }

    pub(super) fn agree_to_aid(&mut self, aid: Aid, context: &mut Context) {
        self.use_aid(aid, context);
        if aid == Aid::Key {
            // The yes may have been the last letter of KEY.
            self.typing.end_word();
        }
    }

    fn use_aid(&mut self, aid: Aid, context: &mut Context) {
        let used_before = self.session.is_assisted();
        let outcome = match aid {
            Aid::Key => self.session.use_aid(aid).map(|()| self.sight = self.sight.toggled(&self.session)),
            Aid::HeatMap => self.advice.toggle_map(&mut self.session, context),
            Aid::Tip => self.advice.ask_for_tip(&mut self.session, context),
        };
        self.remark = None;
        if let Err(refusal) = outcome {
            self.complain(refusal);
        }
        if used_before != self.session.is_assisted() {
            self.keeper.save(&self.session, context.now);
        }
    }

    /// Aims where a tip says, once it is in. The player still has to fire.
    pub(super) fn take_tip(&mut self) {
        let Some(mut cells) = self.advice.take_tip() else { return };
        let differs = self.advice.odds().and_then(Odds::best).is_some_and(|best| !cells.contains(&best));
        let why = if differs && cells.len() == 1 { " A tip also weighs the shots to come." } else { "" };
        self.remark = Some((format!("Tip: try {}.{why}", joined(&cells, ", ")), Role::Good));
        if let Some(last) = cells.pop() {
            self.targets = cells;
            self.move_cursor(last);
        }
    }
}
