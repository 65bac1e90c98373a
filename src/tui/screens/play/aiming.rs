//! Choosing targets, firing, and the aids to that.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::StatefulWidget;

use super::advice::Advice;
use super::mode::{Mode, turns_and_hint};
use super::table::Table;
use crate::engine::{Action, Cell, Phase, Play, Refusal, Turn};
use crate::live::Intent;
use crate::narration;
use crate::odds::Odds;
use crate::session::{Aid, Waiting, aids};
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Binding, Command, Typed, bind};
use crate::tui::popup::Popup;
use crate::tui::scene::{Scene, Sight};
use crate::tui::screen::Attention;
use crate::tui::screens::cycle::stepped;
use crate::tui::screens::typing::{Heard, Prompt};
use crate::tui::theme::Role;
use crate::tui::widgets::battle::{Battle, turns};
use crate::tui::widgets::grid::{Heat, Overlay};

#[derive(Default)]
pub(super) struct Aiming {
    /// The cells marked for a salvo.
    targets: Vec<Cell>,
    advice: Advice,
}

fn cursor(table: &Table) -> Cell {
    table.cursors[table.viewer()]
}

fn point(table: &mut Table, cell: Cell) {
    let viewer = table.viewer();
    table.cursors[viewer] = cell;
}

/// Whether a digit is a choice from the turn menu.
fn is_at_turn_menu(table: &Table) -> bool {
    table.session().rules().has_turn_menu() && !table.typing.is_under_way()
}

/// What a friend on another machine is waited for, if it is not the player's turn.
fn wait_for_friend(table: &Table) -> Option<String> {
    let Waiting::Peer(step) = table.session().waiting_on() else { return None };
    Some(narration::friend::waiting(table.session(), step))
}

impl Aiming {
    /// Carries out a command that is no part of a typed cell.
    fn aim(&mut self, command: Command, table: &mut Table, context: &Context) -> Effects {
        match command {
            Command::Move(direction) => {
                point(table, stepped(cursor(table), direction, table.session().game().size()))
            }
            Command::Point(cell) => point(table, cell),
            Command::Accept => return self.choose(cursor(table), table, context),
            Command::ClickCell(cell) => return self.choose(cell, table, context),
            Command::Aid(aid)
                if aids::check(table.session(), aid).is_ok() && aids::need_warning(table.session()) =>
            {
                let question = match aid {
                    Aid::Key => "Show the enemy's ships?",
                    Aid::HeatMap => "Show the heat map?",
                    Aid::Tip => "Take a tip?",
                };
                let detail = "This duel will then be recorded as assisted, and can set no personal best.";
                return Effect::Ask(Popup::wary_question(question, detail, command)).into();
            }
            Command::Aid(aid) => self.use_aid(aid, table, context),
            _ => {}
        }
        Effects::none()
    }

    /// Takes one typed cell, or several for a salvo: all of them, or none.
    fn aim_at(&mut self, typed: Vec<Cell>, table: &mut Table, context: &Context) -> Effects {
        let due = table.session().game().shots_due();
        let mut cells = match typed[..] {
            [] => return Effects::none(),
            [cell] if due > 1 && self.targets.len() == due && !self.targets.contains(&cell) => {
                table.complain(format!("All {due} targets are marked. Take one off to make room for {cell}"));
                return Effects::none();
            }
            [cell] => return self.choose(cell, table, context),
            [.., cell] if wait_for_friend(table).is_some() => return self.choose(cell, table, context),
            _ if typed.len() == due => typed,
            _ => [self.targets.clone(), typed].concat(),
        };
        match table.session().game().check_volley(&cells) {
            // The rest can still be marked.
            Err(Refusal::WrongShotCount(_)) if cells.len() < due => {}
            Err(refusal) => {
                table.complain(narration::invalid(refusal));
                return Effects::none();
            }
            Ok(()) => {}
        }
        let last = cells.pop().unwrap_or(cursor(table));
        self.targets = cells;
        self.choose(last, table, context)
    }

    fn volley(&self, table: &Table) -> Vec<Cell> {
        if self.targets.is_empty() { vec![cursor(table)] } else { self.targets.clone() }
    }

    /// Marks or unmarks a cell, and goes on to fire once the volley is whole.
    fn choose(&mut self, cell: Cell, table: &mut Table, context: &Context) -> Effects {
        point(table, cell);
        table.remark = wait_for_friend(table).map(|wait| (format!("Not yet. {wait}"), Role::Bad));
        if table.remark.is_some() {
            return Effects::none();
        }
        let (game, rules) = (table.session().game(), table.session().rules());
        let due = game.shots_due();
        if let Some(index) = self.targets.iter().position(|&target| target == cell) {
            self.targets.remove(index);
            return Effects::none();
        }
        if self.targets.len() < due {
            if let Err(refusal) = game.chart(table.viewer()).check_target(cell) {
                table.complain(if rules.has_turn_menu() {
                    narration::invalid(refusal)
                } else {
                    refusal.to_string()
                });
                return Effects::none();
            }
            if due > 1 {
                self.targets.push(cell);
            }
        }
        if self.volley(table).len() < due {
            return Effects::none();
        }
        // A late tip would move the cursor from under the question.
        self.advice.drop_tip();
        if context.settings.confirms_moves(rules) {
            Effect::Ask(Popup::fire_at(&self.volley(table), game)).into()
        } else {
            Effect::Commit(Command::Fire).into()
        }
    }

    fn fire(&self, table: &mut Table, context: &Context) {
        table.typing.after_yes();
        table.send(Intent::Act(Action::Fire(self.volley(table))), context.now);
    }

    fn use_aid(&mut self, aid: Aid, table: &mut Table, context: &Context) {
        match aid {
            _ if !table.use_aid(aid, context.now) => {}
            Aid::Key => {}
            Aid::HeatMap => self.advice.toggle_map(),
            Aid::Tip => self.advice.ask_for_tip(),
        }
    }

    /// Aims where a tip says. The player still has to fire.
    fn take_tip(&mut self, mut cells: Vec<Cell>, table: &mut Table) {
        let differs = self.advice.odds().and_then(Odds::best).is_some_and(|best| !cells.contains(&best));
        let why = if differs && cells.len() == 1 { " A tip also weighs the shots to come." } else { "" };
        table.remark = Some((narration::shots::tip(&cells) + why, Role::Good));
        if let Some(last) = cells.pop() {
            self.targets = cells;
            point(table, last);
        }
    }

    /// What to do next, unless that is plain.
    fn hint(&self, table: &Table, scene: &Scene<'_>) -> Option<String> {
        let session = table.session();
        let (marked, due, wait) = (self.targets.len(), session.game().shots_due(), wait_for_friend(table));
        let Some(shooter) = scene.shooter.filter(|_| session.unanswered().is_none()) else { return wait };
        let is_own_turn = shooter == scene.viewer;
        Some(if turns::has_earned_a_shot(scene) && wait.is_none() {
            if is_own_turn { "A hit earns another shot." } else { "It fires again." }.into()
        } else if !is_own_turn && scene.shots.is_empty() {
            format!("{} won the toss, and fires first.", scene.sides[shooter].name)
        } else if !is_own_turn {
            return wait;
        } else if due > 1 && marked == 0 {
            format!("Mark {due} targets.")
        } else if due > 1 && marked < due {
            format!("{marked} of {due} marked.")
        } else if due > 1 {
            "All marked. Enter on a mark takes it off; anywhere else it fires.".into()
        } else if table.sight == Sight::Key {
            "Key shown: this game sets no personal best.".into()
        } else if let Some(daily) = session.daily().filter(|_| scene.shots.is_empty()) {
            narration::daily::terms(daily).into()
        } else if scene.sides[shooter].plays == 0 && is_at_turn_menu(table) {
            "Press 1 to give a row and a column, or aim with the arrows.".into()
        } else if scene.sides[shooter].plays == 0 {
            "Aim with the arrows, or type a cell like B3. Enter fires.".into()
        } else {
            return None;
        })
    }
}

impl Mode for Aiming {
    fn bindings(&self, table: &Table) -> Vec<Binding> {
        let session = table.session();
        let fire = if session.rules().turn() == Turn::Salvo {
            bind::FIRE.worded("mark", "Mark or unmark a target; the last fires the salvo")
        } else {
            bind::FIRE
        };
        let mut bindings = vec![bind::AIM, fire, bind::TYPE];
        if is_at_turn_menu(table) {
            bindings.extend([bind::FIRE_SHOT, bind::MENU_QUIT]);
        }
        let aids = [
            if session.rules().play() == Play::Duel { bind::KEY.out_of_footer() } else { bind::KEY },
            bind::HEAT_MAP,
            bind::TIP,
        ];
        bindings.extend(if aids::are_offered(session) { aids } else { aids.map(Binding::unlisted) });
        if matches!(session.game().phase(), Phase::Firing(_)) {
            bindings.push(bind::RESIGN);
        }
        bindings
    }

    fn typed(&self, table: &Table) -> Typed {
        table.rows()
    }

    /// Aiming never waits. Firing waits for the last shot's answer, for the computer's turn, and for a tip.
    fn defers(&self, command: Option<Command>, table: &Table) -> bool {
        match command {
            Some(Command::Move(_) | Command::Erase | Command::StartTyping | Command::Back) => false,
            Some(Command::Type(typed))
                if typed.is_ascii_digit() || typed.to_ascii_lowercase() <= table.last_row() =>
            {
                false
            }
            Some(Command::Accept | Command::ClickCell(_) | Command::Aid(Aid::Tip)) => {
                table.feed.is_behind() || table.has_automatic_move() || self.advice.is_finding_tip()
            }
            _ => table.feed.is_behind(),
        }
    }

    fn run(&mut self, command: Command, table: &mut Table, context: &mut Context) -> Effects {
        if is_at_turn_menu(table) && matches!(command, Command::Type('0'..='9')) {
            table.complain(narration::invalid("Choose 1 to fire or 2 to quit"));
            table.typing.end_word();
            return Effects::none();
        }
        let game = table.session().game();
        let is_salvo = game.shots_due() > 1;
        // Whoever chooses Fire Shot again must not have the 1 taken for a column.
        let is_at_empty_row = table.typing.prompt() == Some(Prompt::Row) && table.typing.text().is_none();
        let repeats_choice = is_at_empty_row && game.rules().has_turn_menu() && command == Command::Type('1');
        let was_asked = table.typing.prompt().is_some();
        match table.hear_typing(if repeats_choice { Command::FireShot } else { command }, is_salvo) {
            Heard::Points(cell) => point(table, cell),
            Heard::Refused(_) => return Effect::EndStep.into(),
            Heard::Entered(cells) => {
                let effects = self.aim_at(cells, table, context);
                if was_asked && table.remark.is_some() {
                    table.typing.ask_for_row();
                }
                return effects;
            }
            Heard::Command(command) => return self.aim(command, table, context),
            Heard::Nothing => {}
        }
        Effects::none()
    }

    fn commit(&mut self, command: Command, table: &mut Table, context: &mut Context) -> Effects {
        match command {
            Command::Fire => self.fire(table, context),
            Command::FireAndStopAsking => {
                self.fire(table, context);
                let (rules, mut settings) = (table.session().rules(), context.settings.clone());
                settings.fire_at_once.push(rules.name().to_owned());
                let done = format!(
                    "Shots in {} now fire at once. Settings can turn the question on again.",
                    rules.title()
                );
                return Effects::notify(context.change_settings(settings).unwrap_or(done));
            }
            Command::Aid(aid) => {
                self.use_aid(aid, table, context);
                if aid == Aid::Key {
                    // The yes may have been the last letter of KEY.
                    table.typing.end_word();
                }
            }
            _ => {}
        }
        Effects::none()
    }

    fn follow_move(&mut self) {
        self.targets.clear();
    }

    fn advance(&mut self, table: &mut Table, context: &mut Context, attention: Attention) -> Effects {
        table.pace(context.now, attention);
        if !table.feed.is_behind()
            && let Some(cells) = self.advice.advance(table.session(), context)
        {
            self.take_tip(cells, table);
        }
        Effects::none()
    }

    fn loss(&self) -> Option<&'static str> {
        (!self.targets.is_empty()).then_some("The game is saved, but not the targets you marked.")
    }

    fn message(&self, table: &Table, scene: &Scene<'_>, _: &Context) -> Vec<Line<'static>> {
        if !self.advice.is_map_shown() {
            return turns_and_hint(scene, self.hint(table, scene));
        }
        let mut parts = if scene.is_duel() { turns::latest_turns(scene) } else { Vec::new() };
        parts.push(self.advice.legend(cursor(table)));
        if table.session().is_against_nemesis() {
            parts.push(Span::styled("(assumes a uniformly random fleet)", Role::Muted).into());
        }
        parts
    }

    fn render<'a>(
        &'a self,
        mut battle: Battle<'a>,
        table: &'a Table,
        area: Rect,
        buf: &mut Buffer,
        hotspots: &mut Hotspots,
    ) {
        let open_cells = battle.scene.sides[battle.scene.target()].board.chart().targets();
        battle.overlay = Overlay {
            cursor: Some(cursor(table)),
            takes_mouse: true,
            targets: table.session().unanswered().unwrap_or(&self.targets),
            heat: self.advice.odds().map(|odds| Heat::new(open_cells, |cell| odds.at(cell))),
            ..Overlay::default()
        };
        battle.has_turn_menu = battle.scene.rules.has_turn_menu();
        battle.render(area, buf, hotspots);
    }
}
