//! The daily challenge, from the menu to its result.

use super::driver::{Driver, Sandbox};
use crate::session::Session;
use crate::session::daily::Daily;
use crate::session::daily::testing::{after_shots, date, ship_cells};
use crate::session::testing::at;
use crate::system::local_date;
use crate::tui::Opening;
use crate::tui::inbox::LoopEvent;
use crate::tui::tasks::WorkQueue;
use crate::tui::terminal::{Input, Key};

fn menu(sandbox: Sandbox) -> Driver {
    sandbox.open(Opening::Menu)
}

fn todays_game() -> Session {
    Daily::of_today(local_date(at(0))).start(at(0))
}

fn fire_at_ships(screen: &mut Driver, shots: usize) {
    for cell in ship_cells(&todays_game()).into_iter().take(shots) {
        screen.press(&format!("{} enter y", cell.to_string().to_lowercase()));
    }
}

fn won_lines() -> String {
    format!(
        "Battleship daily {}\n17 shots. Par 44, you -27\n🟨🟨🟨🟨🟥🟨🟨🟨🟥🟨🟨🟥\n🟨🟨🟥🟨🟥\nStreak: 1 day",
        local_date(at(0))
    )
}

#[test]
fn it_is_played_from_the_menu_and_its_result_is_copied_and_printed() {
    let mut screen = menu(Sandbox::still());
    screen.shows("Today's fleet").click("Daily challenge").shows("one attempt, no aids").lacks("K key");
    fire_at_ships(&mut screen, 17);
    screen
        .shows("You Won!")
        .shows("27 shots under the Admiral's average")
        .shows("Par 44, you -27")
        .shows("Next daily in")
        .shows("Streak: 1 day")
        .lacks("Seed");
    assert_eq!(screen.press("c").shows("Asked your terminal").app.take_clipboard(), Some(won_lines()));
    screen.press("pause enter pause space").reads("Plays", 17).leave().shows("Done for today, in 17 shots");
    assert_eq!(screen.app.close(screen.now), Some(won_lines()));

    let mut screen = screen.sandbox.open(Opening::Menu);
    screen.click("Daily challenge").reads("Plays", 17).shows("Par 44, you -27");
    assert_eq!(screen.click("Battleship daily").app.take_clipboard(), Some(won_lines()));
}

#[test]
fn it_has_no_aids_and_no_restart() {
    let mut screen = menu(Sandbox::still());
    screen.click("Daily challenge");
    for key in ["tab", "m", "t"] {
        screen.press(key).shows("The daily challenge is played with no aids.");
    }
    screen.press("esc").shows("Resign").lacks("Restart");
}

#[test]
fn it_resumes_from_its_row_and_from_continue_and_discarding_ends_it() {
    let mut screen = menu(Sandbox::still());
    fire_at_ships(screen.click("Daily challenge"), 2);
    screen.leave().shows("Under way: 2 shots so far").click("Daily challenge").reads("Plays", 2);
    screen.leave().click("Continue").press("pause enter").reads("Plays", 2);
    screen.leave().click("Continue").press("d").shows("given up").press("y esc");
    screen.shows("Given up for today").lacks("Continue");
    screen.click("Daily challenge").reads("Plays", 2).shows("Gave up").shows("Streak: 0 days");
}

#[test]
fn resigning_ends_it() {
    let mut screen = menu(Sandbox::still());
    screen.click("Daily challenge").pick("Resign").shows("one attempt").press("y").shows("Gave up");
    screen.press("pause").leave().click("Daily challenge").shows("Gave up");
}

#[test]
fn the_result_does_not_wait_for_the_admiral() {
    let mut screen = Sandbox::still().resume(after_shots(todays_game(), 0, 16));
    let last = ship_cells(&todays_game())[16].to_string().to_lowercase();
    screen.press(&format!("{last} enter"));
    let stalled = screen.app.context().workers.stall(WorkQueue::WholeGames);
    screen.app.receive(LoopEvent::Input(Input::Key(Key::Char('y'))), screen.now);
    while screen.draw().find("C copy").is_none() {
        screen.receive_one();
    }
    screen.app.receive(LoopEvent::Input(Input::Key(Key::Char('c'))), screen.now);
    screen.draw().shows("Finding par").shows("17 shots").shows("as soon as");
    assert_eq!(screen.app.take_clipboard(), None);
    drop(stalled);
    screen.settle().shows("Par 44").shows("Asked your terminal");
    assert!(screen.app.take_clipboard().unwrap().contains("17 shots. Par 44"));
}

#[test]
fn the_longest_result_is_whole_at_every_size() {
    let (sandbox, day) = (Sandbox::still(), date("2026-12-25"));
    let mut screen = sandbox.resume(after_shots(Daily::of_today(day).start(at(0)), 83, 17));
    for (columns, rows) in [(60, 20), (80, 24), (120, 40)] {
        screen
            .resize(columns, rows)
            .shows("Battleship daily 2026-12-25")
            .shows("Streak: 1 day")
            .shows("Par 44, you +56");
    }
    insta::assert_snapshot!(screen.resize(80, 24).text());
}

#[test]
fn a_menu_that_is_left_open_moves_on_at_midnight_and_then_sleeps_for_a_day() {
    let mut screen = menu(Sandbox::still());
    screen.click("Daily challenge").pick("Resign").press("y pause").leave().shows("Given up for today");
    let midnight = screen.app.deadline().unwrap();
    screen.now.unix_ms += (midnight - screen.now.running).as_millis() as u64;
    screen.now.running = midnight;
    screen.app.wake(screen.now);
    screen.draw().lacks("Given up for today").shows("► Daily challenge");
    assert_eq!((screen.app.deadline().unwrap() - midnight).as_secs(), 24 * 60 * 60);
}

#[test]
fn the_time_until_the_next_counts_down_by_the_minute() {
    let mut screen = Sandbox::still().resume(after_shots(todays_game(), 0, 17));
    let wait = crate::system::time_until_day_after(local_date(at(0)), at(0)).unwrap();
    screen.shows(&crate::narration::daily::next_in(wait));
    let tick = screen.app.deadline().unwrap() - screen.now.running;
    assert!(tick.as_secs() <= 60 && (wait - tick).as_millis().is_multiple_of(60_000), "{tick:?}");
}
