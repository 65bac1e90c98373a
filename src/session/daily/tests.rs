use std::collections::{BTreeMap, BTreeSet};

use super::testing::{after_shots, date, given_up, ship_cells};
use super::*;
use crate::engine::{Action, Refusal};
use crate::narration;
use crate::session::testing::at;
use crate::session::{Aid, aids, nemesis};
use crate::text::joined;

fn begun(day: &str) -> Session {
    Daily::of_today(date(day)).start(at(0))
}

fn fleet_text(game: &Game) -> String {
    joined(game.fleet_of(Side::Opponent).iter().map(|ship| joined(ship.iter(), " ")), ", ")
}

/// Players on different versions compare their results, so these never change.
#[test]
fn each_date_keeps_its_fleet() {
    for (day, fleet) in [
        ("2020-02-29", "E4 F4 G4 H4 I4, E9 F9 G9 H9, A6 A7 A8, D6 E6 F6, B7 B8"),
        ("2026-01-01", "A9 B9 C9 D9 E9, F1 F2 F3 F4, A2 B2 C2, G8 G9 G10, H8 I8"),
        ("2026-12-25", "C4 D4 E4 F4 G4, F6 F7 F8 F9, G10 H10 I10, A5 A6 A7, G7 H7"),
    ] {
        assert_eq!(fleet_text(begun(day).game()), fleet, "{day}");
    }
}

#[test]
fn ten_years_of_fleets_all_differ_and_are_pinned() {
    let days = date("2027-01-01").iter_days().take(3653);
    let fleets: Vec<String> = days.map(|day| fleet_text(&Daily::of_today(day).game())).collect();
    assert_eq!(BTreeSet::from_iter(&fleets).len(), 3653);
    let checksum =
        fleets.concat().bytes().fold(0_u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    assert_eq!(checksum, 3_998_619_603);
}

#[test]
fn its_seed_hides_another_fleet_in_any_other_game() {
    let daily = begun("2026-12-25");
    for rules in [rules(), Rules::built_in("classic").unwrap()] {
        let mut game = Game::new(Setup::new(&rules, daily.seed()));
        while game.apply(Action::Scatter).is_ok() {
            game.apply(Action::Ready).unwrap();
        }
        for owner in Side::BOTH {
            assert_ne!(game.fleet_of(owner), daily.game().fleet_of(Side::Opponent));
        }
    }
}

#[test]
fn today_counts_a_past_date_is_practice_and_a_coming_one_is_refused() {
    let on = |day| Daily::on(date(day), date("2026-12-25")).map(|daily| daily.attempt);
    assert_eq!(on("2026-12-25").unwrap(), Attempt::Counted);
    assert_eq!(on("2026-12-24").unwrap(), Attempt::Late);
    assert_eq!(on("2026-12-26").unwrap_err().to_string(), "2026-12-26 has not come yet: today is 2026-12-25");
    let late = Daily::on(date("2026-12-24"), date("2026-12-25")).unwrap().start(at(0));
    assert_eq!(ship_cells(&late), ship_cells(&begun("2026-12-24")));
}

#[test]
fn a_bad_date_names_its_cause() {
    for text in ["2026-02-29", "2026-13-01", "2026-25-12", "2026-04-31", "2026-00-10"] {
        assert!(parse_date(text).unwrap_err().to_string().starts_with("the calendar has no day"), "{text}");
    }
    for text in [
        "",
        "today",
        "26-12-25",
        "2026-1-5",
        "25-12-2026",
        "2026/12/25",
        "+026-12-25",
        "2026-12-25x",
        "é-é-é",
    ] {
        assert!(parse_date(text).unwrap_err().to_string().contains("YYYY-MM-DD"), "{text}");
    }
}

#[test]
fn no_aid_can_be_had() {
    for attempt in [Attempt::Counted, Attempt::Late] {
        let mut session = Daily { date: date("2026-12-25"), attempt }.start(at(0));
        for aid in [Aid::Key, Aid::HeatMap, Aid::Tip] {
            assert_eq!(
                session.use_aid(aid),
                Err(Refusal::NotNow("The daily challenge is played with no aids"))
            );
        }
        assert!(aids::key(&session).is_none() && !session.is_assisted());
    }
}

#[test]
fn nemesis_learns_nothing_from_it() {
    assert!(!nemesis::teaches(&after_shots(begun("2026-12-25"), 3, 17)));
}

fn result(session: &Session, mean: f64) -> DailyResult {
    let mut result = DailyResult::of(session, |day| day >= date("2026-12-23")).unwrap();
    result.admiral_mean = Some(mean);
    result
}

#[test]
fn the_lines_to_share_name_no_cell() {
    let won = after_shots(begun("2026-12-25"), 13, 17);
    assert_eq!(
        narration::daily::lines_to_share(&result(&won, 44.26)),
        [
            "Battleship daily 2026-12-25",
            "30 shots (Admiral 44.3)",
            ".............xxxx#xxx#xx#",
            "xx#x#",
            "Streak: 3 days"
        ]
    );
    assert_eq!(
        narration::daily::lines_to_share(&result(&given_up(begun("2026-12-25")), 44.26)),
        ["Battleship daily 2026-12-25", "Gave up (Admiral 44.3)", "..x", "Streak: 0 days"]
    );
    assert_eq!(DailyResult::of(&after_shots(begun("2026-12-25"), 13, 16), |_| false), None);
}

#[test]
fn the_comparison_agrees_with_the_figures_on_view() {
    let won = after_shots(begun("2026-12-25"), 23, 17);
    let says = |mean| narration::daily::comparison(&result(&won, mean)).unwrap();
    assert_eq!(says(44.26), "4.3 shots fewer than the Admiral's mean on this fleet.");
    assert_eq!(says(38.5), "1.5 shots more than the Admiral's mean on this fleet.");
    assert_eq!(says(40.04), "Level with the Admiral's mean on this fleet.");
}

#[test]
fn a_streak_ends_with_a_day_left_out_or_given_up() {
    let won = ["2025-12-30", "2025-12-31", "2026-01-01", "2026-01-03", "2026-01-04"];
    let mut wins = BTreeMap::from(won.map(|day| (date(day), true)));
    let on = |wins: &_, today| Streak::of(wins, date(today));
    assert_eq!(on(&wins, "2026-01-04"), Streak { current: 2, best: 3 });
    assert_eq!(on(&wins, "2026-01-05"), Streak { current: 2, best: 3 });
    assert_eq!(on(&wins, "2026-01-06"), Streak { current: 0, best: 3 });
    wins.insert(date("2026-01-05"), false);
    assert_eq!(on(&wins, "2026-01-05"), Streak { current: 0, best: 3 });
}

#[test]
fn a_last_sinking_is_never_alone_on_its_line() {
    let lines = narration::daily::lines_to_share(&result(&after_shots(begun("2026-12-25"), 9, 17), 44.0));
    assert_eq!(lines[2..], [".........xxxx#xxx#xx#xx#x#", "Streak: 3 days"]);
}

#[test]
fn par_is_the_rounded_mean_and_only_a_win_is_set_against_it() {
    let won = after_shots(begun("2026-12-25"), 23, 17);
    let says = |session, mean| narration::ending::par(crate::analysis::review::Par::of(session, mean));
    assert_eq!(
        [43.4, 38.5, 40.2].map(|mean| says(&won, mean)),
        ["Par 43, you -3", "Par 39, you +1", "Par 40, you level"]
    );
    assert_eq!(
        [43.4, 38.5, 40.2]
            .map(|mean| narration::ending::par_in_words(crate::analysis::review::Par::of(&won, mean))),
        [
            "Par 43: you were 3 shots under the Admiral's average.",
            "Par 39: you were 1 shot over the Admiral's average.",
            "Par 40: you matched the Admiral's average."
        ]
    );
    assert_eq!(says(&given_up(begun("2026-12-25")), 44.26), "Par 44");
}
