//! Choosing targets, firing, and the aids to that.

use ratatui::text::{Line, Span};

use super::advice::{Advice, Suggestion};
use super::hints::{self, KEY_NOTICE, waiting_message};
use super::mode::{Mode, ModeKind, turns_and_hint};
use super::state::PlayState;
use super::weapons::{self, WeaponInHand};
use crate::engine::{Action, Cell, Chart, Order, Phase, Play, Refusal, Turn, WeaponKind};
use crate::live::Intent;
use crate::narration;
use crate::odds::Odds;
use crate::session::{Aid, aids};
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::keys::{Binding, Command, Typed, bind};
use crate::tui::popup::Popup;
use crate::tui::scene::{Scene, ShipVisibility};
use crate::tui::screen::Attention;
use crate::tui::screens::cycle::stepped;
use crate::tui::screens::typing::{Prompt, TypingOutcome};
use crate::tui::theme::Role;
use crate::tui::widgets::battle::{BattleView, turns};
use crate::tui::widgets::grid::{Heat, Overlay};

/// The mode in which the player aims and fires.
#[derive(Default)]
pub(super) struct Aiming {
    /// The cells marked for a salvo.
    targets: Vec<Cell>,
    /// `None` while the player aims single shots.
    weapon: Option<WeaponInHand>,
    advice: Advice,
}

/// The viewer's cursor, which starts on the first cell of water.
fn cursor(state: &PlayState) -> Cell {
    let game = state.session().game();
    let first_water = || game.rules().water(game.size()).first().unwrap_or_default();
    state.controls.cursors[state.viewer()].unwrap_or_else(first_water)
}

/// The chart that the viewer fires at.
fn chart(state: &PlayState) -> &Chart {
    state.session().game().chart(state.viewer())
}

/// Moves the viewer's cursor to `cell`.
fn point(state: &mut PlayState, cell: Cell) {
    let viewer = state.viewer();
    state.controls.cursors[viewer] = Some(cell);
}

impl Aiming {
    /// Carries out a command that is no part of a typed cell.
    fn aim(&mut self, command: Command, state: &mut PlayState, context: &Context) -> Effects {
        match command {
            Command::Move(direction) => {
                point(state, stepped(cursor(state), direction, state.session().game().size()))
            }
            Command::Point(cell) => point(state, cell),
            Command::Accept => return self.choose(cursor(state), state, context),
            Command::ClickCell(cell) => return self.choose(cell, state, context),
            Command::Aid(aid)
                if aids::check(state.session(), aid).is_ok() && aids::needs_confirmation(state.session()) =>
            {
                let question = match aid {
                    Aid::Key => "Show the enemy's ships?",
                    Aid::HeatMap => "Show the heat map?",
                    Aid::Tip => "Take a tip?",
                };
                let detail = match state.session().mission() {
                    Some(_) => narration::campaign::COST_OF_AID,
                    None => "This duel will then be recorded as assisted, and can set no personal best.",
                };
                return Effect::Ask(Popup::question_defaulting_to_no(question, detail, command)).into();
            }
            Command::Aid(aid) => self.use_aid(aid, state, context),
            Command::NextWeapon => self.take_next_weapon(state),
            Command::TakeWeapon(kind) if self.weapon_kind() != Some(kind) => self.take_weapon(kind, state),
            Command::TakeWeapon(_) | Command::Back => self.hold(None, state),
            Command::Rotate => self.hold(self.weapon.map(|weapon| weapon.rotated(chart(state))), state),
            _ => {}
        }
        Effects::none()
    }

    fn weapon_kind(&self) -> Option<WeaponKind> {
        self.weapon.map(|weapon| weapon.kind)
    }

    /// The order that the weapon in hand is aimed for.
    fn order(&self, state: &PlayState) -> Option<Order> {
        self.weapon.map(|weapon| weapon.order(cursor(state), chart(state)))
    }

    /// Changes what is in hand. A tip that is still on its way would undo that, so it is dropped.
    fn hold(&mut self, weapon: Option<WeaponInHand>, state: &mut PlayState) {
        self.weapon = weapon;
        self.advice.drop_tip();
        state.controls.remark = None;
    }

    /// Takes a weapon in hand, or shows why it cannot be fired.
    fn take_weapon(&mut self, kind: WeaponKind, state: &mut PlayState) {
        let game = state.session().game();
        let weapon = game.rules().weapon(kind);
        match game.check_ready(state.viewer(), weapon) {
            Ok(()) => self.hold(Some(WeaponInHand::new(weapon, game.size())), state),
            Err(refusal) => state.show_error(refusal),
        }
    }

    /// Takes the next weapon that is ready. The single shot follows the last.
    fn take_next_weapon(&mut self, state: &mut PlayState) {
        let held = self.weapon_kind();
        let next = weapons::next_ready(held, state).map(|weapon| weapon.kind);
        match (next, held) {
            (Some(kind), _) => self.take_weapon(kind, state),
            (None, Some(_)) => self.hold(None, state),
            (None, None) => state.show_error(weapons::why_none_is_ready(state)),
        }
    }

    /// Asks whether to fire a weapon. It asks even where shots fire at once, as a slip would cost several turns'
    /// charges.
    fn ask_to_launch(&mut self, order: Order, state: &mut PlayState) -> Effects {
        if let Err(refusal) = state.session().game().check_order(order) {
            state.show_error(refusal);
            return Effects::none();
        }
        self.advice.drop_tip();
        Effect::Ask(Popup::launch(order, state.session().game())).into()
    }

    /// Puts the weapon away if it can no longer be fired, and says why.
    fn drop_lost_weapon(&mut self, state: &mut PlayState) -> Effects {
        let game = state.session().game();
        let check = |kind| game.check_ready(state.viewer(), game.rules().weapon(kind));
        let Some(Err(refusal)) = self.weapon_kind().map(check) else { return Effects::none() };
        self.weapon = None;
        state.show_error(refusal);
        // Keys that were meant for the weapon must not fire a single shot in its place.
        Effect::ShowResult { unguarded: "" }.into()
    }

    /// Takes one typed cell, or several for a salvo: all of them, or none.
    fn aim_at(&mut self, typed: Vec<Cell>, state: &mut PlayState, context: &Context) -> Effects {
        let due = state.session().game().shots_due();
        let mut cells = match typed[..] {
            [] => return Effects::none(),
            [cell] if due > 1 && self.targets.len() == due && !self.targets.contains(&cell) => {
                state.show_error(format!(
                    "All {due} targets are marked. Take one off to make room for {cell}"
                ));
                return Effects::none();
            }
            [cell] => return self.choose(cell, state, context),
            [.., cell] if waiting_message(state).is_some() => return self.choose(cell, state, context),
            _ if typed.len() == due => typed,
            _ => [self.targets.clone(), typed].concat(),
        };
        match state.session().game().check_volley(&cells) {
            // The rest can still be marked.
            Err(Refusal::WrongShotCount(_)) if cells.len() < due => {}
            Err(refusal) => {
                state.show_error(narration::invalid(refusal));
                return Effects::none();
            }
            Ok(()) => {}
        }
        let last = cells.pop().unwrap_or(cursor(state));
        self.targets = cells;
        self.choose(last, state, context)
    }

    /// The cells to fire at: those that are marked, or else the one under the cursor.
    fn volley(&self, state: &PlayState) -> Vec<Cell> {
        if self.targets.is_empty() { vec![cursor(state)] } else { self.targets.clone() }
    }

    /// Marks or unmarks a cell, and goes on to fire once the volley is whole.
    fn choose(&mut self, cell: Cell, state: &mut PlayState, context: &Context) -> Effects {
        point(state, cell);
        if let Some(waiting) = waiting_message(state) {
            state.controls.remark = Some((format!("Not yet. {waiting}"), Role::Bad));
            return Effects::none();
        }
        state.controls.remark = None;
        if let Some(order) = self.order(state) {
            return self.ask_to_launch(order, state);
        }
        let game = state.session().game();
        let rules = state.session().rules();
        let due = game.shots_due();
        if let Some(index) = self.targets.iter().position(|&target| target == cell) {
            self.targets.remove(index);
            return Effects::none();
        }
        if self.targets.len() < due {
            if let Err(refusal) = game.chart(state.viewer()).check_target(cell) {
                state.show_error(if rules.has_turn_menu() {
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
        if self.volley(state).len() < due {
            return Effects::none();
        }
        // A late tip would move the cursor from under the question.
        self.advice.drop_tip();
        if context.settings.confirms_moves(rules) {
            Effect::Ask(Popup::fire_at(&self.volley(state), game)).into()
        } else {
            Effect::Irreversible(Command::Fire).into()
        }
    }

    fn fire(&self, state: &mut PlayState, context: &Context) {
        state.controls.typing.after_yes();
        state.send(Intent::Act(Action::Fire(self.volley(state))), context.now);
    }

    fn use_aid(&mut self, aid: Aid, state: &mut PlayState, context: &Context) {
        if !state.use_aid(aid, context.now) {
            return;
        }
        match aid {
            Aid::Key => {}
            Aid::HeatMap => self.advice.toggle_map(),
            Aid::Tip => self.advice.ask_for_tip(),
        }
    }

    /// Aims where a tip says. The player still has to fire.
    fn take_tip(&mut self, mut cells: Vec<Cell>, state: &mut PlayState) {
        self.weapon = None;
        let differs = self.advice.odds().and_then(Odds::best).is_some_and(|best| !cells.contains(&best));
        let why = if differs && cells.len() == 1 { " A tip also weighs the shots to come." } else { "" };
        state.controls.remark = Some((narration::shots::tip(&cells) + why, Role::Good));
        if let Some(last) = cells.pop() {
            self.targets = cells;
            point(state, last);
        }
    }

    /// Takes the weapon of a tip in hand, and aims it. The player still has to fire.
    fn take_weapon_tip(&mut self, order: Order, state: &mut PlayState) {
        self.weapon = Some(WeaponInHand { kind: order.weapon, heading: order.heading });
        point(state, order.cell);
        let tip = narration::weapons::tip(state.session().rules(), order);
        state.controls.remark = Some((format!("{tip} It is in your hand."), Role::Good));
    }
}

impl Mode for Aiming {
    fn kind(&self) -> ModeKind {
        ModeKind::Aiming
    }

    fn bindings(&self, state: &PlayState) -> Vec<Binding> {
        let session = state.session();
        let fire = if session.rules().turn() == Turn::Salvo {
            bind::FIRE.worded("mark", "Mark or unmark a target; the last fires the salvo")
        } else {
            bind::FIRE
        };
        let mut bindings = vec![bind::AIM, fire, bind::TYPE];
        bindings.extend(weapons::bindings(self.weapon, state));
        if state.is_at_turn_menu() {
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

    fn exit_bindings(&self, _: &PlayState) -> [Binding; 2] {
        [if self.weapon.is_some() { bind::PUT_AWAY } else { bind::PAUSE }, bind::QUIT]
    }

    fn typed(&self, state: &PlayState) -> Typed {
        state.rows()
    }

    fn is_busy(&self, state: &PlayState) -> bool {
        state.playback.has_automatic_move() || self.advice.is_finding_tip()
    }

    fn run(&mut self, command: Command, state: &mut PlayState, context: &mut Context) -> Effects {
        if state.is_at_turn_menu() && matches!(command, Command::Type('0'..='9')) {
            state.show_error(narration::invalid("Choose 1 to fire or 2 to quit"));
            state.controls.typing.end_word();
            return Effects::none();
        }
        let game = state.session().game();
        let is_salvo = game.shots_due() > 1;
        // Whoever chooses Fire Shot again must not have the 1 taken for a column.
        let is_at_empty_row =
            state.controls.typing.prompt() == Some(Prompt::Row) && state.controls.typing.text().is_none();
        let repeats_choice = is_at_empty_row && game.rules().has_turn_menu() && command == Command::Type('1');
        let was_asked = state.controls.typing.prompt().is_some();
        let command = if repeats_choice { Command::FireShot } else { command };
        match state.handle_typing(command, is_salvo) {
            TypingOutcome::Points(cell) => point(state, cell),
            TypingOutcome::Refused(_) => return Effect::EndStep.into(),
            TypingOutcome::Entered(cells) => {
                let effects = self.aim_at(cells, state, context);
                if was_asked && state.controls.remark.is_some() {
                    state.controls.typing.ask_for_row();
                }
                return effects;
            }
            TypingOutcome::Command(command) => return self.aim(command, state, context),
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
        match command {
            Command::Fire => self.fire(state, context),
            Command::Launch(order) => {
                self.weapon = None;
                state.controls.typing.after_yes();
                state.send(Intent::Act(Action::Launch(order)), context.now);
            }
            Command::FireAndStopAsking => {
                self.fire(state, context);
                let rules = state.session().rules();
                let mut settings = context.settings.clone();
                settings.fire_at_once.push(rules.name().to_owned());
                let done = format!(
                    "Shots in {} now fire at once. Settings can turn the question on again.",
                    rules.title()
                );
                return Effects::notify(context.change_settings(settings).unwrap_or(done));
            }
            Command::Aid(aid) => {
                self.use_aid(aid, state, context);
                if aid == Aid::Key {
                    // The yes may have been the last letter of KEY.
                    state.controls.typing.end_word();
                }
            }
            _ => {}
        }
        Effects::none()
    }

    fn on_move_shown(&mut self) {
        self.targets.clear();
    }

    fn advance(&mut self, state: &mut PlayState, context: &mut Context, _: Attention) -> Effects {
        if !state.playback.is_behind()
            && let Some(suggestion) = self.advice.advance(state.session(), context)
        {
            match suggestion {
                Suggestion::Shots(cells) => self.take_tip(cells, state),
                Suggestion::Weapon(order) => self.take_weapon_tip(order, state),
            }
        }
        self.drop_lost_weapon(state)
    }

    fn loss(&self) -> Option<&'static str> {
        (!self.targets.is_empty()).then_some("The game is saved, but not the targets you marked.")
    }

    fn message(&self, state: &PlayState, scene: &Scene<'_>, context: &Context) -> Vec<Line<'static>> {
        if !self.advice.is_map_shown() {
            let hint = hints::while_aiming(self.order(state), self.targets.len(), state, scene, context);
            return turns_and_hint(scene, hint);
        }
        let mut parts = if scene.is_duel() { turns::latest_turns(scene) } else { Vec::new() };
        parts.push(self.advice.legend(cursor(state)));
        if state.session().is_against_nemesis() {
            parts.push(Span::styled("(assumes a uniformly random fleet)", Role::Muted).into());
        }
        parts
    }

    fn decorate<'a>(&'a self, battle: &mut BattleView<'a>, state: &'a PlayState) {
        let open_cells = battle.scene.sides[battle.scene.target()].board.chart().targets();
        let (targets, order) = match state.session().unanswered() {
            Some(Action::Fire(cells)) => (cells, None),
            Some(&Action::Launch(order)) => (&self.targets, Some(order)),
            _ => (&self.targets, self.order(state)),
        };
        battle.overlay = Overlay {
            cursor: Some(cursor(state)),
            takes_mouse: true,
            targets,
            heat: self.advice.odds().map(|odds| Heat::new(open_cells, |cell| odds.at(cell))),
            ..Overlay::default()
        };
        battle.weapon_in_hand = self.weapon_kind();
        if let Some(order) = order {
            weapons::show_order(order, chart(state), &mut battle.overlay);
        }
        // An error or a typed cell takes the message's place, but must not hide what the key has cost.
        if state.controls.visibility == ShipVisibility::Key && state.has_message_override() {
            battle.message.push(Span::styled(KEY_NOTICE, Role::Highlight).into());
        }
        battle.has_turn_menu = battle.scene.rules.has_turn_menu();
    }
}
