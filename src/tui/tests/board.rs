//! That each state of a cell is told from the others, in every theme and at every depth.

use ratatui::buffer::Cell;
use ratatui::layout::{Offset, Position};
use ratatui::style::Color;

use super::driver::{Driver, at_level, duel};
use super::themes::themed;
use crate::engine::testing::cell;
use crate::engine::{Action, Side};
use crate::session::testing::{EDGE_FLEET, at, choices, resigned_with};
use crate::tui::Opening;
use crate::tui::terminal::ColourDepth;

const THEMES: [&str; 3] = ["default", "light", "colour-blind"];
const DEPTHS: [ColourDepth; 3] = [ColourDepth::Rgb, ColourDepth::Indexed, ColourDepth::Basic];
const SEA: &str = "A1 A2 A3 A4, C1 C2 C3, E1 E2 E3, G1 G2, I1 I2, A9 A10, C10, E10, G10, I10";

/// Sea Battle between two equal fleets, after these shots. The player fires first.
fn sea_battle(theme: &str, depth: ColourDepth, shots: &str) -> Driver {
    let mut session = duel(&at_level("sea-battle", "cadet"), Side::Player, [SEA, SEA]);
    for shot in shots.split(' ') {
        session.act(Action::Fire(vec![cell(shot)]), at(0)).unwrap();
    }
    themed(theme, depth).resume(session)
}

fn beside(screen: &Driver, at: Position, x: i32, y: i32) -> &Cell {
    &screen.buffer[at.offset(Offset { x, y })]
}

#[test]
fn the_cursor_has_a_sight_with_four_corners_in_the_first_column_too() {
    let games =
        [(choices("java", 7), "", "[~]", (3, 2)), (at_level("classic", "cadet"), "s enter", "[.]", (2, 1))];
    for (choices, keys, cursor, reach) in games {
        let mut screen = themed("default", ColourDepth::Basic).open(Opening::Play(choices));
        screen.press(keys).wait(5000).resize(120, 30);
        let mark = screen.shows(cursor).find(cursor).unwrap().offset(Offset { x: 1, y: 0 });
        for (x, y) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
            let corner = beside(&screen, mark, x * reach.0, y * reach.1);
            assert!([corner.fg, corner.bg].contains(&Color::Yellow), "{}", screen.text());
        }
    }
}

#[test]
fn nothing_else_on_a_heat_map_has_the_colour_of_the_cursor() {
    for theme in THEMES {
        for depth in DEPTHS {
            let mut screen = sea_battle(theme, depth, "G1 G2 C2");
            screen.press("m pause y pause").shows("highest");
            let cursor = screen.find("[").unwrap();
            let colour = screen.buffer[cursor].bg;
            let first = screen.place_of("A1");
            let marks = (0..10).flat_map(|row| (0..10).map(move |column| (3 * column, row)));
            let alike = marks.filter(|&(x, y)| beside(&screen, first, x, y).bg == colour);
            let others = alike.filter(|&(x, y)| first.offset(Offset { x: x - 1, y }) != cursor);
            assert_eq!(others.count(), 0, "{theme} in {depth:?}");
        }
    }
}

#[test]
fn in_sixteen_colours_the_last_miss_lies_on_water() {
    for theme in THEMES {
        let screen = sea_battle(theme, ColourDepth::Basic, "J5 E6");
        let miss = screen.find("(O)").unwrap();
        let water = beside(&screen, miss, 4, 0).bg;
        assert_eq!([0, 1, 2].map(|x| beside(&screen, miss, x, 0).bg), [water; 3], "{theme}");
    }
}

#[test]
fn water_beside_a_wreck_is_shaded_at_every_depth_and_size() {
    for depth in DEPTHS {
        let mut screen = sea_battle("default", depth, "G1 G2");
        for (columns, rows) in [(80, 24), (120, 30), (200, 60)] {
            let shaded = screen.resize(columns, rows).text().matches('░').count();
            assert_eq!(shaded, 7 * 3, "{depth:?}:\n{}", screen.text());
        }
    }
}

#[test]
fn a_miss_too_small_for_a_ring_has_no_smudge() {
    let mut screen = sea_battle("default", ColourDepth::Indexed, "J5 E6");
    let miss = screen.resize(120, 30).find("(O)").unwrap();
    for y in [-1, 1] {
        let edge = beside(&screen, miss, 1, y);
        let is_water = edge.bg == screen.buffer[miss].bg && (edge.symbol() == " " || edge.fg == edge.bg);
        assert!(is_water, "{edge:?}");
    }
}

#[test]
fn a_certain_cell_reads_100() {
    let sandbox = themed("default", ColourDepth::Rgb).with_game(&resigned_with(EDGE_FLEET, at(2)));
    let mut screen = sandbox.open(Opening::Menu);
    screen.visit("Nemesis").shows("100").lacks("99");
}
