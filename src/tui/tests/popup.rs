//! Where the question before a shot opens, and what stays on view under a popup.

use ratatui::layout::{Margin, Position, Rect};

use super::driver::{Driver, Sandbox, game, two_people};
use crate::engine::Side;
use crate::session::testing::{at, choices};

/// The popup's frame, found from its first button.
fn popup(screen: &Driver) -> Rect {
    let yes = screen.find("Y Yes").unwrap();
    let left = (0..yes.x).rfind(|&x| screen.buffer[(x, yes.y)].symbol() == "│").unwrap();
    let corner = Position::new(left, yes.y - 2);
    assert_eq!(screen.buffer[corner].symbol(), "╭", "{}", screen.text());
    Rect::new(corner.x, corner.y, 19, 5)
}

fn opens_beside_every_cell(mode: &str, columns: u16, rows: u16) {
    let session = choices(mode, 7).start(at(0));
    let (size, hit) = (session.game().size(), session.game().fleet_of(Side::Opponent)[0].first().unwrap());
    let mut screen = Sandbox::new().with_file("settings.toml", "motion = false").resume(session);
    screen.resize(columns, rows).press(&format!("/{hit} enter y"));
    let fire = screen.app.hotspots().board_cursor;
    for cell in size.cells().filter(|&cell| cell != hit) {
        screen.press(&format!("/{cell} enter")).shows(&format!("Fire at {cell}?"));
        screen.reads("Plays", 1).reads("Elapsed", "0.0").shows("Missiles left");
        let (place, target) = (popup(&screen), screen.app.hotspots().board_cursor);
        let is_near = cell.row().abs_diff(hit.row()).max(cell.column().abs_diff(hit.column())) <= 3;
        let hit_mark = Position::new(fire.x + (fire.width - 1) / 2, fire.y + fire.height / 2);
        assert!(!place.intersects(target), "{cell} is covered:\n{}", screen.text());
        assert!(!(is_near && place.contains(hit_mark)), "{hit} is covered:\n{}", screen.text());
        let reach = Margin::new(3 * target.width + 2, 2 * target.width + 2);
        assert!(place.intersects(target.outer(reach)), "it is far from {cell}:\n{}", screen.text());
        screen.press("esc");
    }
}

#[test]
fn it_hides_neither_the_target_nor_a_hit_nor_the_figures_at_60x20() {
    opens_beside_every_cell("python", 60, 20);
    opens_beside_every_cell("java", 60, 20);
}

#[test]
fn fires_all_around_do_not_push_it_onto_the_figures() {
    let mut screen =
        Sandbox::new().with_file("settings.toml", "motion = false").play("python").after("enter");
    screen.resize(60, 20);
    let session = choices("python", 7).start(at(0));
    let fleet = session.game().fleet_of(Side::Opponent);
    let hits: Vec<_> = fleet.iter().flat_map(|ship| ship.iter().skip(1)).collect();
    for hit in &hits {
        screen.press(&format!("/{hit} enter y"));
    }
    for cell in session.game().size().cells().filter(|cell| !hits.contains(cell)) {
        screen.press(&format!("/{cell} enter")).shows("Fire at").shows("[.]").reads("Plays", hits.len());
        screen.reads("Elapsed", "0.0").reads("Missiles left", "unlimited").press("esc");
    }
}

#[test]
fn it_hides_neither_the_target_nor_a_hit_nor_the_figures_at_80x24() {
    opens_beside_every_cell("python", 80, 24);
}

#[test]
fn it_hides_neither_the_target_nor_a_hit_nor_the_figures_at_120x30() {
    opens_beside_every_cell("python", 120, 30);
}

#[test]
fn no_hint_offers_a_key_that_a_popup_has_taken() {
    let cases = [
        (game("python", "enter"), "Aim with the arrows", "enter"),
        (game("python", "enter"), "Aim with the arrows", "esc"),
        (game("java", ""), "Press 1", "enter"),
        (game("salvo", "1 s enter pause"), "Mark 5 targets", "a1 enter a2 enter a3 enter a4 enter a5 enter"),
        (game("classic", "1"), "press Enter", "esc"),
        (two_people("enter"), "Press Enter", "pause esc"),
        (
            two_people("enter pause enter s enter pause enter s enter pause enter a1 enter y"),
            "Press Enter",
            "esc",
        ),
    ];
    for (mut screen, hint, keys) in cases {
        screen.shows(hint).press(keys).lacks(hint).lacks("Enter on a mark").lacks("looking away");
    }
    game("python", "enter enter n").shows("Aim with the arrows");
    game("python", "enter k enter").shows("Fire at A1?").shows("Key shown");
}
