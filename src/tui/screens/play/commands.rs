//! What the player's commands do to a game.

use super::typing::Heard;
use super::{Mode, Play};
use crate::engine::{self, Action, Cell, Heading, Phase, Placing, Refusal};
use crate::odds::Odds;
use crate::session::Replay;
use crate::text::joined;
use crate::tui::context::Context;
use crate::tui::keys::Command;
use crate::tui::popup::Popup;
use crate::tui::screens::replay::ReplayScreen;
use crate::tui::screens::review::Review;
use crate::tui::screens::{Next, page};
use crate::tui::terminal::Direction;
use crate::tui::theme::Role;

impl Play {
    pub(super) fn obey(&mut self, command: Command, context: &mut Context) -> Next {
        let is_menu_choice = self.mode() == Mode::Aiming
            && self.session.rules().has_turn_menu()
            && self.typing.text().is_none();
        if is_menu_choice && matches!(command, Command::Type('0'..='9')) {
            self.complain("Invalid input. Choose 1 to fire or 2 to quit");
            return Next::Stay;
        }
        match self.typing.hear(command) {
            Heard::Nothing => Next::Stay,
            Heard::Edited => {
                let typed =
                    self.typing.text().and_then(|text| self.session.game().size().parse_cell(text).ok());
                typed.into_iter().for_each(|cell| self.point(cell));
                Next::Stay
            }
            Heard::Entered(text) => self.enter(&text, context),
            Heard::Command(command) => self.carry_out(command, context),
        }
    }

    fn carry_out(&mut self, command: Command, context: &mut Context) -> Next {
        match command {
            Command::Accept => return self.accept(context),
            Command::ClickCell(cell) => {
                self.point(cell);
                return self.accept(context);
            }
            Command::Review => {
                return Next::Open(Box::new(Review::new(&self.session, self.viewer(), context)));
            }
            Command::Replay => {
                return Next::Open(Box::new(ReplayScreen::new(Replay::new(self.session.clone()), context)));
            }
            Command::Move(direction) => self.step(direction),
            Command::Point(cell) => self.point(cell),
            Command::Confirmed => self.act(Action::Fire(self.volley()), context),
            Command::Rotate => self.turns += 1,
            Command::Scatter => {
                if self.mode() == Mode::LastLook {
                    self.act(Action::Undo, context);
                }
                self.act(Action::Scatter, context);
            }
            Command::Undo => self.act(Action::Undo, context),
            Command::StartOver => self.act(Action::StartOver, context),
            Command::Leave => self.act(Action::Leave, context),
            Command::ToggleKey | Command::HeatMap | Command::Tip => self.use_aid(command, context),
            _ => self.pacer.run(command),
        }
        Next::Stay
    }

    fn point(&mut self, cell: Cell) {
        let viewer = self.viewer();
        self.cursors[viewer] = cell;
        // The ghost has its own reason for each place.
        if self.mode() == Mode::Placing {
            self.remark = None;
        }
    }

    fn step(&mut self, direction: Direction) {
        let (size, cursor, (down, right)) = (self.session.game().size(), self.cursor(), direction.step());
        let row = page::cycled(cursor.row(), down, 0..=size.rows() - 1);
        self.point(Cell::at(row, page::cycled(cursor.column(), right, 0..=size.columns() - 1)));
    }

    /// The heading that the ghost shows.
    pub(super) fn heading(&self) -> Heading {
        let rules = self.session.rules();
        let headings = self
            .session
            .game()
            .next_ship()
            .map_or(&Heading::ALL[..], |kind| rules.ship(kind).shape.headings());
        headings[self.turns % headings.len()]
    }

    fn enter(&mut self, text: &str, context: &mut Context) -> Next {
        self.hurry(context);
        let cells = match self.read_cells(text) {
            Ok(cells) => cells,
            Err(refusal) => {
                self.complain(format!("Invalid input. {refusal}"));
                return Next::Stay;
            }
        };
        let Some((&last, rest)) = cells.split_last() else { return Next::Stay };
        if !rest.is_empty() {
            self.targets = rest.to_vec();
        }
        self.point(last);
        self.accept(context)
    }

    /// One cell; or, if several are typed for a salvo, every target that it then has.
    fn read_cells(&self, text: &str) -> Result<Vec<Cell>, Refusal> {
        let game = self.session.game();
        let (size, due) = (game.size(), game.shots_due());
        // A letter past the last row starts no cell, so only its column arrives here.
        if text.trim().chars().all(|typed| typed.is_ascii_digit()) {
            return Err(Refusal::BadRow(size));
        }
        let typed = if due > 1 { size.parse_cells(text)? } else { vec![size.parse_cell(text)?] };
        if typed.len() == 1 {
            return Ok(typed);
        }
        let cells = if typed.len() == due { typed } else { [self.targets.clone(), typed].concat() };
        match game.check_volley(&cells) {
            // The rest can still be marked.
            Err(Refusal::WrongShotCount(_)) if cells.len() < due => Ok(cells),
            checked => checked.map(|()| cells),
        }
    }

    fn accept(&mut self, context: &mut Context) -> Next {
        let game = self.session.game();
        match self.mode() {
            Mode::HandOver => {
                if let Phase::Placing(side) | Phase::Firing(side) = game.phase() {
                    self.seated = Some(side);
                }
            }
            Mode::TurnOver => self.seated = None,
            Mode::Placing => match game.rules().placing() {
                Placing::StartCell => self.act(Action::PlaceFrom(self.cursor()), context),
                Placing::CellAndDirection => self.act(Action::Place(self.cursor(), self.heading()), context),
            },
            Mode::LastLook | Mode::Countdown => {
                self.pacer.restart_wait();
                self.act(Action::Ready, context);
            }
            Mode::Watching => {}
            Mode::Aiming => return self.choose_target(context),
            Mode::BetweenRounds => self.act(Action::PlayOn, context),
            Mode::Over if context.now.running < self.summary_held_until => {}
            Mode::Over => {
                return Next::Become(Box::new(Self::new(
                    self.session.rematch((context.draw_seed)(), context.now),
                    context,
                )));
            }
        }
        Next::Stay
    }

    fn volley(&self) -> Vec<Cell> {
        if self.targets.is_empty() { vec![self.cursor()] } else { self.targets.clone() }
    }

    fn choose_target(&mut self, context: &mut Context) -> Next {
        self.hurry(context);
        if self.mode() != Mode::Aiming {
            return Next::Stay;
        }
        let (cell, due) = (self.cursor(), self.session.game().shots_due());
        self.remark = None;
        if let Some(index) = self.targets.iter().position(|&target| target == cell) {
            self.targets.remove(index);
            return Next::Stay;
        }
        if self.targets.len() < due {
            if let Err(refusal) = self.session.game().chart(self.viewer()).check_target(cell) {
                let invalid = if self.session.rules().has_turn_menu() { "Invalid input. " } else { "" };
                self.complain(format!("{invalid}{refusal}"));
                return Next::Stay;
            }
            self.targets.extend((due > 1).then_some(cell));
        }
        if self.volley().len() < due {
            Next::Stay
        } else if context.settings.confirm_moves {
            // A late tip would move the cursor from under the question.
            self.advice.drop_tip();
            Next::Ask(Popup::question(
                format!("Fire at {}?", joined(self.volley(), ", ")),
                "",
                Command::Confirmed,
            ))
        } else {
            self.carry_out(Command::Confirmed, context)
        }
    }

    fn use_aid(&mut self, aid: Command, context: &mut Context) {
        let defends = self.session.rules().play() == engine::Play::Defend;
        let was_assisted = (self.session.game().is_key_granted(), self.session.facts().advice.len());
        let outcome = match aid {
            Command::ToggleKey if defends => Ok(()),
            Command::ToggleKey => self.session.use_aid(crate::session::Aid::Key),
            Command::HeatMap => self.advice.toggle_map(&mut self.session, context),
            _ => {
                self.hurry(context);
                self.advice.ask_for_tip(&mut self.session, context)
            }
        };
        self.remark = None;
        match outcome {
            Ok(()) => self.boards.key_toggled ^= aid == Command::ToggleKey,
            Err(refusal) => self.complain(refusal),
        }
        if was_assisted != (self.session.game().is_key_granted(), self.session.facts().advice.len()) {
            self.autosave.save(&self.session, context.now);
        }
    }

    /// Aims where a tip says, once it is in. The player still has to fire.
    pub(super) fn take_tip(&mut self) {
        let Some(cells) = self.advice.take_tip() else { return };
        let differs = self.advice.odds().and_then(Odds::best).is_some_and(|best| !cells.contains(&best));
        let why = if differs && cells.len() == 1 { " It also weighs the shots to come." } else { "" };
        self.remark =
            Some((format!("Tip: the Admiral would fire at {}.{why}", joined(&cells, ", ")), Role::Good));
        if let Some((&last, rest)) = cells.split_last() {
            self.targets = rest.to_vec();
            self.point(last);
        }
    }
}
