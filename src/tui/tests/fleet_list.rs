//! The fleet list keeps one layout, in which a ship's cells can be counted.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::widgets::StatefulWidget;

use super::driver::{Driver, Sandbox, at_level, duel};
use crate::engine::testing::cell;
use crate::engine::{Action, Play, Rules, Side};
use crate::session::testing::{at, choices, next_action};
use crate::session::{Choices, Seed};
use crate::tui::hotspots::Hotspots;
use crate::tui::widgets::fleet::FleetList;

/// Where the name of each kind of ship first stands before its cells.
fn places(screen: &Driver, rules: &Rules) -> Vec<Option<Position>> {
    let place = |name: &str| {
        let starts =
            (1..9).flat_map(|gap| ["■", "▪", "X"].map(|pip| format!("{name}{}{pip}", " ".repeat(gap))));
        starts.filter_map(|start| screen.find(&start)).min_by_key(|place| (place.y, place.x))
    };
    rules.ship_types().iter().map(|ship| place(&ship.name)).collect()
}

#[test]
fn no_ship_moves_in_the_list_during_a_duel_and_none_is_a_bar() {
    for name in ["classic", "salvo", "sea-battle", "odd-fleet"] {
        let mut session = at_level(name, "cadet").start(at(0));
        let mut sandbox = Sandbox::still();
        let mut first = None;
        while let Some(action) = next_action(&session) {
            session.act(action, at(0)).unwrap();
            if session.game().log().is_empty() || session.game().is_over() {
                continue;
            }
            let mut screen = sandbox.resume(session.clone());
            let now = [(80, 24), (120, 30)]
                .map(|(columns, rows)| places(screen.resize(columns, rows).lacks("■■"), session.rules()));
            assert!(now.iter().flatten().all(Option::is_some), "{}", screen.resize(80, 24).text());
            assert_eq!(first.get_or_insert(now.clone()), &now, "{}", screen.resize(80, 24).text());
            sandbox = screen.sandbox;
        }
    }
}

#[test]
fn every_duel_names_its_ships_in_four_rows_under_a_board() {
    let mut screen = Sandbox::still().play("classic");
    for rules in Rules::all_built_in().filter(|rules| rules.play() == Play::Duel) {
        let session = choices(rules.name(), 7).start(at(0));
        let mut buffer = Buffer::empty(Rect::new(0, 0, 35, 4));
        let view = session.game().view(Side::Opponent, Side::Player);
        FleetList::in_battle(view, &screen.app.context().theme).render(
            buffer.area,
            &mut buffer,
            &mut Hotspots::default(),
        );
        let text: String = buffer.content.iter().map(|cell| cell.symbol()).collect();
        assert!(rules.ship_types().iter().all(|ship| text.contains(&ship.name)), "{text}");
    }
}

#[test]
fn a_hit_on_a_rotated_ship_shows_on_the_same_part_of_its_drawing() {
    let text = "play = 'duel'\nsizes = ['4x4']\nfleet = [{ name = 'Dredger', shape = ['###', '#..'] }]";
    let choices = Choices::new(Rules::from_toml(text).unwrap(), Seed { value: 7, chosen: false });
    let choices = Choices { level: choices.rules.level("cadet").ok().cloned(), ..choices };
    for (hull, tip) in
        [("A1 A2 A3 B1", "A3"), ("A1 A2 B2 C2", "C2"), ("A3 B1 B2 B3", "B1"), ("A1 B1 C1 C2", "A1")]
    {
        let mut session = duel(&choices, Side::Opponent, [hull; 2]);
        session.act(Action::Fire(vec![cell(tip)]), at(0)).unwrap();
        Sandbox::still().resume(session).shows("Dredger ■ ■ X");
    }
}
