//! With a disk that does not answer, no move is shown, and the keys still work.

use super::driver::{Driver, Sandbox, game};
use crate::live::testing::DiskState;

fn stall(screen: &mut Driver) -> &mut Driver {
    screen.sandbox.disk.set(DiskState::Stalled);
    screen
}

fn recover(screen: &mut Driver) -> &mut Driver {
    screen.sandbox.disk.set(DiskState::Working);
    screen.settle()
}

#[test]
fn a_shot_is_shown_only_after_its_save_while_aiming_and_menus_go_on() {
    for sandbox in [Sandbox::still(), Sandbox::new()] {
        let mut screen = sandbox.play("java");
        stall(&mut screen).press("b2 enter y").sandbox.disk.await_saves(1);
        screen.wait(2000).reads("Plays", 0).lacks("B2 ");

        let aimed_at_b2 = screen.find("[").unwrap();
        assert!(screen.press("right").find("[").unwrap().x > aimed_at_b2.x);
        screen.press("?").shows("Goal").press("esc esc").shows("Paused").press("esc");
        screen.press("d4").shows("Cell:").press("enter y").reads("Plays", 0).lacks("Fire at");

        recover(&mut screen).wait(2000).reads("Plays", 2).shows("D4 ");
    }
}

#[test]
fn nor_is_a_ship_the_computers_shot_or_the_key_shown_before_its_save() {
    let mut screen = game("matlab", "1");
    stall(&mut screen).press("c3 enter").shows("0 of 4 placed");
    recover(&mut screen).shows("1 of 4 placed").press("s pause enter");
    stall(&mut screen).wait(5000).reads("Plays", 0);
    recover(&mut screen).reads("Plays", 1);

    let mut screen = game("java", "");
    let hidden = screen.lines()[..20].to_vec();
    assert_eq!(stall(&mut screen).press("k").lines()[..20], hidden);
    assert_ne!(recover(&mut screen).lines()[..20], hidden);
}
