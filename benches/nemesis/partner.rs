//! The sparring partners: each a hider and a shooter, playing Classic by the bot protocol.

use std::{io, mem};

use anyhow::{Context, Result};

use crate::board::{Dice, Past, SHIPS, name, read_cell, read_fleet, write_fleet};
use crate::hider::Hider;
use crate::program::Bot;
use crate::shooter::{Search, Shooter};

/// What fires for a partner.
#[derive(Clone, Copy)]
pub enum Gunner {
    Admiral,
    Own(Shooter),
}

const SLOW_LEARNER: Gunner = Gunner::Own(Shooter::Cells { keep: 0.98 });
const QUICK_LEARNER: Gunner = Gunner::Own(Shooter::Cells { keep: 0.8 });
const PLACE_LEARNER: Gunner = Gunner::Own(Shooter::Places { keep: 1.0 });

pub const PARTNERS: [(&str, Hider, Gunner); 12] = [
    ("late-admiral", Hider::Late { tries: 100, keep: 1.0 }, Gunner::Admiral),
    ("late", Hider::Late { tries: 12, keep: 0.98 }, SLOW_LEARNER),
    ("lately-late", Hider::Late { tries: 30, keep: 0.7 }, QUICK_LEARNER),
    ("unvisited", Hider::Unvisited { tries: 1000, keep: 1.0 }, PLACE_LEARNER),
    ("lately-unvisited", Hider::Unvisited { tries: 20, keep: 0.9 }, SLOW_LEARNER),
    ("apart", Hider::Apart, SLOW_LEARNER),
    ("huddled", Hider::Huddled, Gunner::Own(Shooter::Density)),
    ("rota", Hider::Rota(20), PLACE_LEARNER),
    ("mirror", Hider::Mirror, QUICK_LEARNER),
    ("stubborn", Hider::Stubborn, QUICK_LEARNER),
    ("moody", Hider::Moody, SLOW_LEARNER),
    ("uniform", Hider::Uniform, SLOW_LEARNER),
];

/// Plays a match as the partner of this name, on standard input and output.
pub fn play(partner: &str, seed: u64) -> Result<()> {
    let &(_, hider, gunner) =
        PARTNERS.iter().find(|(name, ..)| *name == partner).context("no such partner")?;
    let mut gun = match gunner {
        Gunner::Admiral => Gun::Admiral(Bot::start("admiral", seed)?),
        Gunner::Own(shooter) => Gun::Own(shooter, Box::new(Search::new(shooter, &[]))),
    };
    let mut dice = Dice::new(seed);
    let mut history = Vec::new();
    let mut game = Past::default();
    for line in io::stdin().lines() {
        let line = line?;
        let words: Vec<&str> = line.split(' ').collect();
        match (&words[..], &mut gun) {
            (["battleship", _], _) => println!("name {partner}"),
            (["place"], _) => {
                game.own_fleet = hider.hide(&history, &mut dice);
                println!("{}", write_fleet(&game.own_fleet));
            }
            (["game"] | ["answer", ..], Gun::Admiral(bot)) => bot.tell(&line)?,
            (["fire", _], Gun::Admiral(bot)) => println!("{}", name(bot.fire()?)),
            (["game"], Gun::Own(shooter, search)) => **search = Search::new(*shooter, &history),
            (["fire", _], Gun::Own(_, search)) => println!("{}", name(search.aim(&mut dice))),
            (["answer", cell, answer @ ..], Gun::Own(_, search)) => {
                let sank = SHIPS.iter().position(|&ship| answer == ["sunk", ship]);
                search.note(read_cell(cell)?, answer != ["miss"], sank);
            }
            (["incoming", cell, ..], _) => game.their_shots.push(read_cell(cell)?),
            (["reveal", fleet @ ..], _) => game.their_fleet = read_fleet(&fleet.join(" "))?,
            (["end", result], _) => history.push(Past { won: *result == "won", ..mem::take(&mut game) }),
            _ => {}
        }
    }
    Ok(())
}

/// A [`Gunner`] at work.
enum Gun {
    Admiral(Bot),
    Own(Shooter, Box<Search>),
}
