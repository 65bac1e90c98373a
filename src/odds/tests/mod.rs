mod enumeration;
mod known_counts;

use crate::engine::testing::cell;
use crate::engine::{Answer, Chart, Rules};

/// A hunt for ships written as `Name count length`, with any further `settings`.
fn custom(size: &str, settings: &str, fleet: &str) -> Rules {
    let mut text = format!("play = 'hunt'\nsizes = ['{size}']\n{settings}\n");
    for ship in fleet.split(',') {
        let [name, count, length] = ship.split_whitespace().collect::<Vec<_>>()[..] else { panic!("{ship}") };
        text += &format!("[[fleet]]\nname = '{name}'\ncount = {count}\nlength = {length}\n");
    }
    Rules::from_toml(&text).unwrap()
}

/// A chart from shots written as `A1` for a miss, `A1*` for a hit and `A1*Name` for a sinking.
fn chart(rules: &Rules, shots: &str) -> Chart {
    let mut chart = Chart::new(rules, rules.sizes()[0]).unwrap();
    for shot in shots.split_whitespace() {
        let (at, answer) = match shot.split_once('*') {
            None => (shot, Answer::Miss),
            Some((at, "")) => (at, Answer::Hit(None)),
            Some((at, name)) => (at, Answer::Sunk(rules.ship_named(name).unwrap())),
        };
        chart.record(cell(at), answer).unwrap();
    }
    chart
}
