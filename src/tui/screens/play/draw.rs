//! The picture of a game being played.

use ratatui::layout::Rect;

use super::automatic::COUNTDOWN_BEAT;
use super::{Mode, Play};
use crate::engine::{self, CellSet, Heading, Phase, Placing, Refusal, Side};
use crate::text::{alternatives, counted, percent};
use crate::tui::canvas::{Canvas, Phrase, cells, row};
use crate::tui::context::Context;
use crate::tui::screens::page;
use crate::tui::theme::Role;
use crate::tui::widgets::arena::Arena;
use crate::tui::widgets::grid::{Ghost, Grid, HEAT};
use crate::tui::widgets::table::Table;
use crate::tui::widgets::{bars, panel, wrap};

impl Play {
    pub(super) fn paint(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        let table = Table {
            session: &self.session,
            boards: &self.boards,
            viewer: self.viewer(),
            now: context.now.running,
        };
        match self.mode() {
            Mode::HandOver => return self.paint_hand_over(canvas, area),
            Mode::Placing | Mode::LastLook | Mode::Countdown => {
                self.paint_placing(canvas, area, &table, context)
            }
            _ => self.paint_battle(canvas, area, &table, context),
        }
        let last_row = row(area, area.height.saturating_sub(1));
        match (self.typing.text(), &self.remark) {
            (Some(text), _) => {
                let typed =
                    Phrase::new(format!(" {:<8}", text.to_uppercase() + "_"), Role::Highlight.fill().bold());
                canvas.write_centred(last_row, &Phrase::new("Cell: ", Role::Text).then(typed));
            }
            (None, Some((remark, role))) => bars::message(canvas, area, remark, role.text().bold()),
            (None, None) if self.mode() == Mode::Aiming && self.advice.is_map_shown() => {
                canvas.write_centred(last_row, &self.legend())
            }
            (None, None) => {
                let (message, role) = self.message(context);
                page::hint(canvas, area, &message, role);
            }
        }
    }

    fn paint_hand_over(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let (side, task) = match self.session.game().phase() {
            Phase::Placing(side) => (side, "place your fleet"),
            Phase::Firing(side) => (side, "it is your turn"),
            _ => return,
        };
        let last_shot = wrap(&self.session.narration().unwrap_or_default(), 52);
        let mut lines: Vec<Phrase> =
            last_shot.into_iter().map(|line| Phrase::new(line, Role::Muted)).collect();
        lines.extend((!lines.is_empty()).then(Phrase::default));
        lines.extend([
            Phrase::new(format!("{}, {task}.", self.session.name_of(side)), Role::Highlight.text().bold()),
            Phrase::default(),
            Phrase::new(
                format!("Press Enter once {} is looking away.", self.session.name_of(side.other())),
                Role::Text,
            ),
        ]);
        let inside = page::frame(canvas, area, "Pass the keyboard", 52, cells(lines.len()));
        inside.rows().zip(&lines).for_each(|(row, line)| canvas.write_centred(row, line));
    }

    fn paint_placing(&self, canvas: &mut Canvas<'_>, area: Rect, table: &Table<'_>, context: &Context) {
        let (game, viewer) = (self.session.game(), self.viewer());
        let arena = Arena::new(area, game.size(), false, false);
        let is_placing = self.mode() == Mode::Placing;
        let ghosts = self.ghosts().0;
        let grid = Grid {
            cursor: is_placing.then(|| self.cursor()),
            takes_mouse: is_placing,
            ghosts,
            ..table.grid(viewer)
        };
        arena.draw_board(canvas, &table.caption(viewer), &grid);
        let placed = game.view(viewer, viewer).hulls().len();
        let status = self.status(context, arena.panel.width);
        let rows = usize::from(arena.panel.height).saturating_sub(status.len() + 1);
        arena.draw_sections(canvas, &[status, panel::dock(game.rules(), placed, arena.panel.width, rows)]);
    }

    fn paint_battle(&self, canvas: &mut Canvas<'_>, area: Rect, table: &Table<'_>, context: &Context) {
        let (rules, is_aiming) = (self.session.rules(), self.mode() == Mode::Aiming);
        let has_turn_menu = rules.has_turn_menu() && rules.fires(Side::Player);
        let arena =
            Arena::new(area, self.session.game().size(), rules.play() == engine::Play::Duel, has_turn_menu);
        let owner = table.main_owner();
        let grid = Grid {
            cursor: is_aiming.then(|| self.cursor()),
            takes_mouse: is_aiming,
            targets: &self.targets,
            heat: self.advice.odds(),
            ..table.grid(owner)
        };
        arena.draw_board(canvas, &table.caption(owner), &grid);
        if has_turn_menu && is_aiming {
            arena.draw_turn_menu(canvas);
        }
        let note = match (&self.new_best, self.session.unranked_reason()) {
            (Some(best), _) => Some(Phrase::new(
                format!("{best:^0$}", arena.panel.width.into()),
                Role::Highlight.fill().bold(),
            )),
            (None, reason) => {
                reason.filter(|_| self.mode() == Mode::Over).map(|reason| Phrase::new(reason, Role::Muted))
            }
        };
        let verdict = panel::verdict(&self.session, note, arena.panel.width);
        table.draw_panel(canvas, &arena, self.status(context, arena.panel.width), verdict);
    }

    fn status(&self, context: &Context, columns: u16) -> Vec<Phrase> {
        let (game, shooter) = (self.session.game(), self.session.counted_shooter(self.viewer()));
        let mut lines =
            panel::status(&self.session, self.viewer(), self.session.clock().elapsed(context.now), columns);
        if context.cannot_save {
            lines[0] = Phrase::new("NOT SAVED ", Role::Bad.text().bold()).then(lines[0].clone());
        }
        if matches!(self.mode(), Mode::BetweenRounds | Mode::Over) {
            return lines;
        }
        if let Some(every) = game.setup().certain_hit_every() {
            let countdown = match game.certain_hit_in(shooter) {
                None => Phrase::new("none left", Role::Muted),
                Some(wait) => {
                    let words = if wait == 1 { "next shot  ".into() } else { format!("in {wait} shots ") };
                    Phrase::new(words, Role::Highlight.text().bold()).then(bars::gauge(
                        every - wait,
                        every - 1,
                        (every - 1).min(8),
                        Role::Highlight,
                    ))
                }
            };
            lines.push(panel::labelled("Guaranteed hit", countdown));
        }
        lines.extend(
            self.session
                .computers_chance()
                .map(|chance| panel::figure("Chance to sink", percent(chance) + " this round")),
        );
        if matches!(self.mode(), Mode::Countdown | Mode::Watching) {
            lines.push(panel::labelled("Speed", self.pacer.status()));
        }
        lines
    }

    /// The next ship at the cursor, and why it cannot go there.
    fn ghosts(&self) -> (Vec<Ghost>, Option<Refusal>) {
        let (game, start) = (self.session.game(), self.cursor());
        let (Some(ship), Ok(draft)) = (game.next_ship().map(|kind| game.rules().ship(kind)), game.draft())
        else {
            return (Vec::new(), None);
        };
        let blocked = |heading: &Heading| Ghost {
            cells: ship.shape.laid(start, *heading, game.size()),
            mark: '!',
            fits: false,
        };
        let fitting = |cells: CellSet, mark: char| Ghost { cells, mark, fits: true };
        match game.rules().placing() {
            Placing::CellAndDirection => match draft.placement(ship.kind, start, self.heading()) {
                Ok(cells) => (vec![fitting(cells, '+')], None),
                Err(refusal) => (vec![blocked(&self.heading())], Some(refusal)),
            },
            Placing::StartCell => match draft.placements_from(ship.kind, start) {
                Ok(fits) => (
                    fits.iter()
                        .map(|&(heading, cells)| fitting(cells, ['>', 'v', '<', '^'][heading as usize]))
                        .collect(),
                    None,
                ),
                Err(refusal) => (ship.shape.headings().iter().map(blocked).collect(), Some(refusal)),
            },
        }
    }

    fn message(&self, context: &Context) -> (String, Role) {
        let game = self.session.game();
        let told = self.session.narration();
        let told_then = |next: &str| format!("{} {next}", told.as_deref().unwrap_or_default());
        let text = match self.mode() {
            Mode::Placing => return self.placing_message(),
            Mode::HandOver => String::new(),
            Mode::LastLook => "A last look at your fleet. Press Enter to start the battle.".into(),
            Mode::Countdown => match self.pacer.remaining(context.now.running) {
                Some(left) => format!(
                    "The computer opens fire in {}... U takes the last placing back.",
                    left.div_duration_f32(COUNTDOWN_BEAT).ceil()
                ),
                None => "The countdown waits.".into(),
            },
            Mode::Watching => told.unwrap_or_else(|| "The computer takes aim.".into()),
            Mode::TurnOver => told_then("Press Enter to end your turn."),
            Mode::BetweenRounds if game.rules().fires(Side::Player) => {
                "Reload and play on with the same board?".into()
            }
            Mode::BetweenRounds => {
                "The computer chooses to play again on the same board. Let it play on?".into()
            }
            Mode::Over => told_then("Press Enter to play again."),
            Mode::Aiming if self.boards.key_toggled => told_then("Key shown: this game counts apart."),
            Mode::Aiming if matches!(self.session.waiting_on(), crate::session::Waiting::Thinking(_)) => {
                told.unwrap_or_else(|| "The computer won the toss, and fires first.".into())
            }
            Mode::Aiming if game.shots_due() > 1 => match (self.targets.len(), game.shots_due()) {
                (0, due) => told_then(&format!("Mark {due} targets.")),
                (marked, due) if marked < due => {
                    format!("{marked} of {due} marked. Enter on a mark takes it off.")
                }
                _ => "All marked. Enter on a mark takes it off; anywhere else it fires.".into(),
            },
            Mode::Aiming if game.plays(self.viewer()) == 0 => {
                told_then("Aim with the arrows, or type a cell like B3. Enter fires.")
            }
            Mode::Aiming => told.unwrap_or_default(),
        };
        (text, Role::Text)
    }

    fn placing_message(&self) -> (String, Role) {
        let game = self.session.game();
        let Some(ship) = game.next_ship().map(|kind| game.rules().ship(kind)) else {
            return (String::new(), Role::Text);
        };
        if let Some(refusal) = self.ghosts().1 {
            return (format!("{refusal}."), Role::Bad);
        }
        let name = format!("your {} ({})", ship.name, counted(ship.shape.len(), "cell"));
        let text = match game
            .draft()
            .and_then(|draft| draft.placements_from(ship.kind, self.cursor()))
            .ok()
            .filter(|_| game.rules().placing() == Placing::StartCell)
        {
            Some(_) if ship.shape.headings().len() == 1 => format!("Pick the cell for {name}."),
            Some(fits) => format!(
                "Starting cell for {name}? It will run {}.",
                alternatives(fits.iter().map(|(heading, _)| heading))
            ),
            None => format!("Move {name} into place, and press Enter."),
        };
        (text, Role::Text)
    }

    /// The heat map's scale, the odds under the cursor and the best on the board.
    fn legend(&self) -> Phrase {
        let scale =
            HEAT.iter().fold(Phrase::new("low ", Role::Muted), |scale, role| scale.and("  ", role.fill()));
        let scale = scale.and(" high   ", Role::Muted);
        let Some(odds) = self.advice.current_odds() else {
            return scale.and(format!("{:36}", "working..."), Role::Muted);
        };
        let chance = |cell| format!("{cell:<3} {:<6}", percent(odds.at(cell)));
        let best = odds.best().map(chance).unwrap_or_default();
        let legend = scale
            .and(chance(self.cursor()), Role::Highlight.text().bold())
            .and("  best ", Role::Muted)
            .and(best, Role::Text);
        legend.and(if odds.is_exact() { " exact   " } else { " estimate" }, Role::Muted)
    }
}
