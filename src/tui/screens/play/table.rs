//! What lasts through a game on the screen, whatever the mode: the game itself, who has the keyboard, the boards'
//! animations, and the pace of the moves that come by themselves.

use std::fmt::Display;
use std::time::Duration;

use ratatui::text::{Line, Span};

use super::feed::Feed;
use crate::engine::{BySide, Cell, Event, Phase, Shot, Side};
use crate::live::{Intent, LiveGame, Notice, Snapshot, Update};
use crate::narration::{self, Mood};
use crate::session::{Aid, Moment, Seats, Secrecy, Session, Waiting, aids};
use crate::tui::context::Context;
use crate::tui::keys::{Binding, Command, Typed, bind};
use crate::tui::pacer::Pacer;
use crate::tui::scene::Sight;
use crate::tui::screen::Attention;
use crate::tui::screens::typing::{Heard, Typing};
use crate::tui::tempo::{self, Approach};
use crate::tui::theme::Role;
use crate::tui::widgets::battle::Boards;

/// The letters up to J start a cell on any board, so that a wrong row gets its message.
const LAST_SURE_ROW: char = 'j';

pub(super) struct Table {
    pub feed: Feed,
    /// Who has the keyboard. Between two people, nobody until the hand-over is accepted.
    pub seated: Option<Side>,
    pub cursors: BySide<Cell>,
    pub typing: Typing,
    /// Takes the place of the usual message until the next move.
    pub remark: Option<(String, Role)>,
    pub sight: Sight,
    /// Whether the computer's chance to sink the fleet is on view, which can give the ending away.
    pub shows_chance: bool,
    pub boards: Boards,
    pub pacer: Pacer,
    /// Whether a key waits for the game, which then moves without its pauses and its missiles.
    pub is_awaited: bool,
    /// The pause that the last answer has earned, if motion is on.
    hold: Option<Duration>,
}

impl Table {
    pub(super) fn new(game: LiveGame, context: &Context) -> Self {
        let mut table = Self {
            feed: Feed::new(game),
            seated: None,
            cursors: BySide::default(),
            typing: Typing::default(),
            remark: None,
            sight: Sight::Own,
            shows_chance: false,
            boards: Boards::default(),
            pacer: Pacer::new(context.settings.auto_fire_speed),
            is_awaited: false,
            hold: None,
        };
        table.follow_turn();
        table
    }

    /// Clears the table for the next game. The speed and the chance stay as the player set them.
    fn clear(&mut self) {
        (self.seated, self.sight, self.hold, self.pacer.paused) = (None, Sight::Own, None, false);
        (self.cursors, self.typing, self.remark, self.boards) = Default::default();
    }

    pub(super) fn shown(&self) -> &Snapshot {
        self.feed.shown()
    }

    pub(super) fn session(&self) -> &Session {
        &self.feed.shown().session
    }

    pub(super) fn send(&mut self, intent: Intent, now: Moment) {
        self.feed.send(intent, now);
    }

    /// How two people at this screen keep their fleets apart. `None` in any other game.
    pub(super) fn secrecy(&self) -> Option<Secrecy> {
        if let Seats::Shared(_, secrecy) = self.session().seats() { Some(*secrecy) } else { None }
    }

    pub(super) fn viewer(&self) -> Side {
        self.seated.unwrap_or(Side::Player)
    }

    /// The side whose target is drawn on the left. At an open table the boards keep their places.
    pub(super) fn left_side(&self) -> Side {
        if self.secrecy() == Some(Secrecy::OpenTable) { Side::Player } else { self.viewer() }
    }

    pub(super) fn side_on_turn(&self) -> Option<Side> {
        match self.session().game().phase() {
            Phase::Placing(side) | Phase::Firing(side) => Some(side),
            Phase::BetweenRounds | Phase::Over(_) => None,
        }
    }

    /// The letters that start a cell.
    pub(super) fn rows(&self) -> Typed {
        Typed::RowsTo(self.last_row())
    }

    pub(super) fn last_row(&self) -> char {
        self.session().game().size().last_row_letter().to_ascii_lowercase().max(LAST_SURE_ROW)
    }

    pub(super) fn complain(&mut self, cause: impl Display) {
        self.remark = Some((format!("{cause}."), Role::Bad));
    }

    /// A remark, or a cell that is being typed, which takes the place of the mode's message.
    pub(super) fn interjection(&self, columns: u16) -> Option<Vec<Line<'static>>> {
        let remark =
            self.remark.iter().map(|(remark, role)| Span::styled(remark.clone(), role.bold()).into());
        let lines: Vec<_> = remark.chain(self.typing.line(self.session().game().size(), columns)).collect();
        (!lines.is_empty()).then_some(lines)
    }

    /// Passes a command through the typing of a cell, and shows or clears the remark that this calls for.
    pub(super) fn hear_typing(&mut self, command: Command, takes_several: bool) -> Heard {
        let size = self.session().game().size();
        let heard = self.typing.hear(command, size, takes_several);
        match &heard {
            Heard::Nothing
                if matches!(command, Command::Point(_) | Command::ReleaseCell(_) | Command::Accept) => {}
            Heard::Nothing | Heard::Points(_) => self.remark = None,
            Heard::Refused(cause) => self.complain(narration::invalid(cause)),
            Heard::Entered(_) | Heard::Command(_) => {}
        }
        heard
    }

    /// What is left of a command when no cell is taken: nothing, if it is the rest of a word or the Enter after one.
    pub(super) fn hear_between_steps(&mut self, command: Command) -> Option<Command> {
        if self.typing.swallows(command) {
            return None;
        }
        if let Heard::Command(command) = self.hear_typing(command, false) { Some(command) } else { None }
    }

    pub(super) fn key_binding(&self) -> Binding {
        if self.session().is_defence() {
            bind::KEY.worded("ships", "Hide or show your ships")
        } else {
            bind::KEY
        }
    }

    /// Puts the use of an aid on record, and says whether it can be had. The key shows once that is saved.
    pub(super) fn use_aid(&mut self, aid: Aid, now: Moment) -> bool {
        self.remark = None;
        if let Err(refusal) = aids::check(self.session(), aid) {
            self.complain(refusal);
            return false;
        }
        self.send(Intent::UseAid(aid), now);
        if aid == Aid::Key {
            self.sight = self.sight.toggled(self.session());
        }
        true
    }

    pub(super) fn follow_time(&mut self, context: &Context, attention: Attention) {
        self.feed.set_paused(attention == Attention::Away, context.now);
        self.pacer.follow_setting(context.settings.auto_fire_speed);
        self.boards.animations.expire(context.now.running);
        if attention != Attention::Full {
            self.pacer.restart_wait();
        }
    }

    /// Whether the player has asked to skip the moves that come by themselves.
    pub(super) fn is_skipping(&self) -> bool {
        self.pacer.is_skipping()
    }

    /// The next update whose time has come. A single volley is first flown in.
    pub(super) fn next_update(&mut self, context: &Context) -> Option<Update> {
        let skips = !context.settings.motion || self.is_awaited || self.is_skipping();
        let (now, beat, animations) = (context.now.running, self.pacer.gap(), &mut self.boards.animations);
        if skips {
            animations.drop_missiles();
        }
        self.feed.next(now, skips, |before, update| {
            let Some(volley @ &[(shooter, _), ..]) = lone_volley(update) else { return Duration::ZERO };
            Approach::live(&before.session, shooter, beat).launch(volley, &before.session, animations, now)
        })
    }

    /// Takes up an update that has come on view.
    pub(super) fn follow(&mut self, update: &Update, context: &Context) {
        if update.notices.contains(&Notice::NewGame) {
            self.clear();
            self.pacer.rest();
        }
        for event in &update.events {
            self.remark = None;
            match *event {
                Event::Fired(shooter, shot) if context.settings.motion && !self.is_skipping() => {
                    self.show_impact(shooter, shot, context.now.running);
                }
                Event::RoundOver(_) => {
                    self.typing.cancel();
                    self.pacer.rest();
                    if context.settings.motion {
                        self.celebrate(context.now.running);
                    }
                }
                Event::Entered(Phase::Placing(_) | Phase::Firing(_))
                    if self.session().game().log().is_empty() =>
                {
                    // A fleet has been accepted. A scrolled board would tell the next person where a ship is.
                    (self.seated, self.boards) = Default::default();
                }
                _ => {}
            }
        }
        self.follow_turn();
    }

    /// Seats whoever needs no hand-over: a lone player, or at an open table the side on turn.
    fn follow_turn(&mut self) {
        match (self.secrecy(), self.session().game().phase()) {
            (None, _) => self.seated = Some(Side::Player),
            (Some(Secrecy::OpenTable), Phase::Firing(side)) => {
                (self.seated, self.sight) = (Some(side), Sight::Answers)
            }
            _ => {}
        }
    }

    fn show_impact(&mut self, shooter: Side, shot: Shot, now: Duration) {
        self.hold = self.hold.max(Some(tempo::hold(shot, self.pacer.gap())));
        self.boards.animations.shot(shooter.other(), shot, now);
    }

    fn celebrate(&mut self, now: Duration) {
        let session = &self.feed.shown().session;
        if let Some(Mood::Won(feat)) = narration::verdict(session).map(|verdict| verdict.mood) {
            let owners: Vec<Side> =
                Side::BOTH.into_iter().filter(|&side| session.rules().has_fleet(side)).collect();
            self.boards.animations.celebrate(feat, &owners, session.game().size(), now);
        }
    }

    pub(super) fn has_automatic_move(&self) -> bool {
        matches!(self.session().waiting_on(), Waiting::Thinking(_) | Waiting::Preparing(_))
    }

    /// Asks for the computer's or the referee's next move, once its time has come.
    pub(super) fn pace(&mut self, now: Moment, attention: Attention) {
        if self.feed.is_behind() {
            return;
        }
        let is_awaited = std::mem::take(&mut self.is_awaited);
        if !self.has_automatic_move() {
            self.hold = None;
            return self.pacer.rest();
        }
        let moves = match self.session().waiting_on() {
            _ if attention != Attention::Full => return,
            // Nemesis's getting ready is no move to be watched.
            Waiting::Preparing(_) => return self.send(Intent::AutoPlay(1), now),
            _ if self.is_skipping() || (is_awaited && !self.session().is_defence()) => usize::MAX,
            _ if self.pacer.is_due(now.running, self.hold.unwrap_or(self.pacer.gap())) => 1,
            _ => return,
        };
        self.send(Intent::AutoPlay(moves), now);
        (self.hold, self.is_awaited) = (None, moves > 1);
        self.pacer.count_move();
    }

    /// When the clock, a missile or the pace next changes the picture.
    pub(super) fn deadline(&self, now: Moment) -> Option<Duration> {
        let times = [
            self.session().clock().next_tick(now),
            self.feed.landing_time(),
            self.pacer.remaining(now.running).map(|left| now.running + left),
            self.boards.animations.next_frame(now.running),
        ];
        times.into_iter().flatten().min()
    }
}

/// The shots of an update, if they are one volley.
fn lone_volley(update: &Update) -> Option<&[(Side, Shot)]> {
    let shots = update.events.iter().filter(|event| matches!(event, Event::Fired(..))).count();
    update.snapshot.session.game().volleys().next().filter(|volley| volley.len() == shots)
}
