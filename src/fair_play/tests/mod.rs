//! Two sides joined by queues, with no socket.

mod cheats;
mod house_rules;
mod interruptions;
mod lines;
mod weapons;

use std::collections::VecDeque;

use super::hashes::hash;
use super::*;
use crate::engine::testing::rules;
use crate::engine::{Action, Game, Move, Phase, Rules, SeededRng, Setup, Shot, Side, Stream};

const HOST: usize = 0;
const GUEST: usize = 1;

/// One machine.
#[derive(Clone)]
struct Machine {
    message_log: MessageLog,
    game: Game,
    seed: u64,
    /// How many games its player wants.
    games: u32,
    /// Its player resigns once this many shots have been answered.
    resigns_after: usize,
    /// The games before this one.
    earlier: Vec<Outcome>,
}

/// A finished game, as the host would see it.
#[derive(Clone, Debug, PartialEq)]
struct Outcome {
    shots: Vec<(Side, Shot)>,
    winner: Option<Side>,
    verdict: Fairness,
}

fn secrets(seed: u64, role: PeerRole, game: u32) -> Secrets {
    let draw = |purpose| hash(purpose, [format!("{seed} {role:?} {game}")]);
    Secrets { salt: draw("salt"), toss_share: draw("share") }
}

impl Machine {
    fn new(setup: &Setup, role: PeerRole, seed: u64) -> Self {
        let id = GameId { series: hash("series", [seed]), number: 1 };
        let message_log = MessageLog::new(id, role, secrets(seed, role, 1));
        let game = message_log.new_game(setup);
        Self { message_log, game, seed, games: 1, resigns_after: usize::MAX, earlier: Vec::new() }
    }

    /// Has the player do the next thing, which follows from the game alone. False if there is none.
    fn play(&mut self) -> bool {
        let Self { message_log, game, .. } = self;
        let action = match game.phase() {
            Phase::Placing(Side::Player) if game.next_ship().is_some() => Action::Scatter,
            Phase::Placing(Side::Player) => Action::Ready,
            Phase::Firing(_) if game.log().len() >= self.resigns_after => Action::Resign(Side::Player),
            Phase::Firing(Side::Player) if message_log.unanswered().is_none() => {
                let stream = Stream::Shooter(Side::BOTH[message_log.role() as usize]);
                let mut chance = SeededRng::new(self.seed, stream, game.shot_number(Side::Player));
                let mut targets: Vec<_> = game.chart(Side::Player).targets().iter().collect();
                let volley = (0..game.shots_due()).map(|_| targets.remove(chance.below(targets.len())));
                let volley = Action::Fire(volley.collect());
                let chart = game.chart(Side::Player);
                let orders = game.ready_weapons(Side::Player).flat_map(|weapon| weapon.orders(chart));
                let orders: Vec<_> = orders.map(|(order, _)| Action::Launch(order)).collect();
                chance.pick(&orders).cloned().unwrap_or(volley)
            }
            _ if message_log.id().number < self.games && !message_log.offers_rematch(Side::Player) => {
                message_log.offer_rematch(game);
                let offered = message_log.offers_rematch(Side::Player);
                self.begin_agreed_rematch();
                return offered;
            }
            _ => return false,
        };
        message_log.act(game, action).unwrap();
        true
    }

    fn begin_agreed_rematch(&mut self) {
        if self.message_log.is_rematch_agreed() {
            self.earlier.push(self.outcome());
            let next = self.message_log.id().number + 1;
            self.message_log = self.message_log.next(secrets(self.seed, self.message_log.role(), next));
            self.game = self.message_log.new_game(self.game.setup());
        }
    }

    /// This machine as it starts again from what it stores: its placing, and its journal as text.
    fn restarted(&self) -> Self {
        let mut message_log =
            MessageLog::new(self.message_log.id(), self.message_log.role(), self.message_log.secrets());
        let mut game = message_log.new_game(self.game.setup());
        for step in self.game.moves() {
            if game.phase() == Phase::Placing(Side::Player) {
                game.apply_move(step.clone()).unwrap();
            }
        }
        for (author, message) in self.message_log.journal() {
            message_log.apply(&mut game, *author, message.to_string().parse().unwrap()).unwrap();
        }
        assert_eq!((&message_log, game.moves()), (&self.message_log, self.game.moves()));
        Self { message_log, game, ..self.clone() }
    }

    fn outcome(&self) -> Outcome {
        let seen_by_host =
            |side: Side| if self.message_log.role() == PeerRole::Host { side } else { side.other() };
        let Phase::Over(winner) = self.game.phase() else { panic!("{:?} is not over", self.game) };
        Outcome {
            shots: self.game.log().iter().map(|&(side, shot)| (seen_by_host(side), shot)).collect(),
            winner: winner.map(seen_by_host),
            verdict: self.message_log.fairness().clone(),
        }
    }

    fn outcomes(&self) -> Vec<Outcome> {
        [self.earlier.clone(), vec![self.outcome()]].concat()
    }
}

struct Pair {
    machines: [Machine; 2],
    conversations: [SyncState; 2],
    /// By sender.
    in_flight: [VecDeque<String>; 2],
    /// Picks which of the things that can happen next does.
    scheduler: SeededRng,
    /// Every line that was delivered, with its sender.
    transcript: Vec<(usize, String)>,
}

impl Pair {
    fn new(rules: &Rules, seed: u64) -> Self {
        let setup = Setup::new(rules, 0);
        Self::of([PeerRole::Host, PeerRole::Guest].map(|role| Machine::new(&setup, role, seed)), seed)
    }

    fn of(machines: [Machine; 2], seed: u64) -> Self {
        Self {
            machines,
            conversations: Default::default(),
            in_flight: Default::default(),
            scheduler: SeededRng::new(seed, Stream::Sampling, 0),
            transcript: Vec::new(),
        }
    }

    /// Loses all that is on its way, and connects again.
    fn cut(&mut self) {
        self.conversations = Default::default();
        self.in_flight = Default::default();
    }

    fn send(&mut self, sender: usize) -> bool {
        let lines = self.conversations[sender].outgoing(&self.machines[sender].message_log);
        self.in_flight[sender].extend(lines.iter().map(Line::to_string));
        !lines.is_empty()
    }

    fn receive(&mut self, receiver: usize, text: &str) -> anyhow::Result<()> {
        let machine = &mut self.machines[receiver];
        self.conversations[receiver].receive(&mut machine.message_log, &mut machine.game, text.parse()?)?;
        machine.begin_agreed_rematch();
        Ok(())
    }

    fn deliver(&mut self, sender: usize) -> bool {
        let Some(text) = self.in_flight[sender].pop_front() else { return false };
        self.receive(1 - sender, &text).unwrap();
        self.transcript.push((sender, text));
        true
    }

    /// One player acts, one side sends what it has stored, or one line arrives. False once nothing can.
    fn step(&mut self) -> bool {
        let first = self.scheduler.below(6);
        (first..first + 6).any(|choice| match (choice / 2 % 3, choice % 2) {
            (0, machine) => self.machines[machine].play(),
            (1, sender) => self.send(sender),
            (_, sender) => self.deliver(sender),
        })
    }

    fn step_until(&mut self, is_reached: impl Fn(&Self) -> bool) {
        while !is_reached(self) {
            assert!(self.step(), "the game stopped first");
        }
    }

    /// Plays to the end, where both sides must have the same games, all verified.
    fn finish_honestly(&mut self) -> Vec<Outcome> {
        while self.step() {}
        let [host, guest] = &self.machines;
        assert_eq!(host.outcomes(), guest.outcomes());
        assert!(host.outcomes().iter().all(|outcome| outcome.verdict == Fairness::Verified));
        assert!(host.message_log.is_settled() && guest.message_log.is_settled());
        host.outcomes()
    }
}

/// Rules for a short game. `more` adds keys.
fn small_rules(more: &str) -> Rules {
    let fleet = "[[fleet]]\nname = 'Brig'\nlength = 3\n[[fleet]]\nname = 'Cog'\nlength = 2";
    Rules::from_toml(&format!("sizes = ['4x4']\n{more}\n{fleet}")).unwrap()
}
