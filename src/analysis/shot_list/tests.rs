use proptest::prelude::*;

use super::*;
use crate::engine::testing::{cases, cell, rules};
use crate::engine::{Answer, Rules};
use crate::odds::OddsError;

fn read_under(rules: &Rules, text: &str) -> anyhow::Result<Chart> {
    read_shot_list(Chart::new(rules, rules.sizes()[0]).unwrap(), text)
}

/// The message that a player sees for a bad list.
fn error_for(text: &str) -> String {
    format!("{:#}", read(text).expect_err(text))
}

fn read(text: &str) -> anyhow::Result<Chart> {
    read_under(&rules("classic"), text)
}

#[track_caller]
fn assert_all_read_as(clean: &str, lists: &[&str]) {
    let expected = read(clean).unwrap();
    assert_eq!(expected.shots().len(), clean.lines().count());
    for text in lists {
        assert_eq!(read(text).expect(text).shots(), expected.shots(), "{text}");
    }
}

#[test]
fn lines_are_read_as_people_write_them() {
    assert_all_read_as(
        "B7 miss\nH3 hit",
        &[
            "# a game\n\n  b7   MISS \nh 3\tHit # first blood, A1 miss\n\n",
            "# cell, result\nB-7: miss.\nH,3,hit,",
            "B7 miss # a good guess, but no result\nH3 hit # the cell gave an answer",
            "b7miss\n3hhit",
            "7 b m\n3 h h",
            "B07 M\nh3h",
            "1. B7 miss\n2) H3 hit",
            "1.B7 miss\n1. 3h hit",
            "(1) B 7 miss\n[2] 3 H hit",
            "9 B7 miss\n10\tH3\thit",
            "Turn 1: B7 miss\nShot 2 - fired at H3, a hit!",
            "- B7 miss\n* H3 hit",
            "• B7 missed\n+ **H3**: `hit`",
            "B7 – miss\nH3—hit",
            "B7 -> miss\nH3 → hit",
            "B7 = water\nH3 => direct hit",
            "B7 (miss)\nH3 [hit]",
            "“B7” was a miss\n'H3' 'it’s a hit'",
            "Ｂ７　ｍｉｓｓ\n２．ｈ３：ｈｉｔ。",
            "\u{200b}B7\u{a0}miss\n\u{feff}H3 hit\u{200e}",
            "Miss: B7\n2. hit at H3.",
            "B7 miss, H3 hit",
            "1. B7 m; H3 h;",
            "```\nB7 miss\n-----\nH3 hit\n```",
            "\"B\";\"7\";\"miss\"\n;;\n2;H;3;hit",
        ],
    );
}

#[test]
fn tables_are_read_by_their_headers() {
    assert_all_read_as(
        "B7 miss\nC3 hit\nC4 sunk Destroyer",
        &[
            "Turn,Cell,Result\n1,B7,miss\n,,\n2,C3,hit\n3,C4,\"hit, sunk Destroyer\"\n4,,\n5,,",
            "sep=;\nSunday's game;;\n\nShot;Result;Ship\nB7;miss;-\nC3;hit;\nC4;sunk;Destroyer",
            "#\tResult\tRow\tColumn\n1\tm\tB\t7\n2\th\tC\t3\n3\ts\tC\t4",
            "\"Shot\",\"Target\",\"Notes\",\"Hit/Miss\"\n1,B7,\"a guess, no more\",miss\n2,C3,,hit\n3,C4,sunk!,hit, sunk",
            ",cell,result\n0,B7,miss\n1,C3,hit\n,cell,result\n2,C4,sunk",
            "| # | Cell | Result |\n|--:|:---|---|\n| 1 | B7 | miss |\n| 2 | **C3** | hit |\n| 3 | C4 | sunk |",
            "Turn,Remarks,Cell,Result\n#N/A,,B7,miss\n2,#lucky,C3,hit # at last, too\n3,,C4,sunk",
            "Turn  Cell  Result\n1     B7    miss\n2     C3    hit\n3     C4    sunk",
            "Cell,Result\nB7,miss\n# lunch, then\nC3 hit\nC4,sunk",
        ],
    );
}

#[test]
fn a_whole_number_may_have_a_fraction_of_zero() {
    assert_all_read_as(
        "B7 miss\nH10 hit",
        &[
            "turn,row,column,result\n1.0,B,7.0,miss\n2.0,H,10.00,hit",
            "row;column;result\nB;7,0;miss\nH;10,0;hit",
            "1.0,B,7.0,miss\n2.0,H,10.0,hit",
        ],
    );
    for text in ["row,column,result\nB,7.5,miss", "B,7.05,miss", "turn,cell,result\n2.0,B7,miss\n1.0,B8,miss"]
    {
        assert!(read(text).is_err(), "{text}");
    }
}

#[test]
fn dates_and_times_are_passed_over() {
    assert_all_read_as(
        "B7 miss\nH3 hit",
        &[
            "move,result,timestamp\nB7,miss,2025-01-01T10:00:00\nH3,hit,1735725600",
            "Date/Time;Cell;Result;Time (s)\n1 Jan 2025;B7;miss;3\n2 Jan 2025;H3;hit;4",
            ",cell,result\n2025-01-01 10:00:00,B7,miss\n2025-01-01 10:00:05,H3,hit",
            "Time  Cell  Result\n10:05  B7  miss\n9:07 PM  H3  hit",
            "B7,miss,2025-01-01T10:00:00.5Z\n31.1.2025,H,3,hit",
            "1/31/25\n[10:05:01] B7 miss\n10:06: 2. H3 hit",
        ],
    );
}

#[test]
fn a_table_with_no_answers_is_told_so() {
    let cause = error_for("turn,row,column\n1,B,7");
    assert!(cause.ends_with("needs a column named result, with each shot's answer"), "{cause}");
}

#[test]
fn a_ship_may_go_by_its_other_name_unless_the_fleet_uses_that() {
    assert_all_read_as(
        "A1 hit Carrier\nC1 hit Submarine\nE1 hit Battleship",
        &["A1 hit Aircraft Carrier\nC1 hit my sub\nE1 battle-ship hit"],
    );
    let fleet =
        "[{name='Aircraft Carrier',length=3}, {name='Sub',length=2,mark='U'}, {name='Submarine',length=3}]";
    let rules = Rules::from_toml(&format!("sizes=['5x5']\nfleet={fleet}")).unwrap();
    let chart = read_under(&rules, "A1 hit my carrier\nC1 hit my sub").unwrap();
    let ships: Vec<_> = chart.shots().iter().map(|shot| shot.answer.ship()).collect();
    assert_eq!(ships, [rules.ship_named("Aircraft Carrier"), rules.ship_named("Sub")]);
}

#[test]
fn a_hit_on_a_last_cell_is_told_to_be_a_sinking() {
    let advice = "C4 is a ship's last cell, so this must be a sinking: write sunk Destroyer";
    for list in
        ["C3 hit Destroyer\nC4 hit Destroyer\nJ1 miss", "B3 m, D3 m, B4 m, D4 m, C2 m, C5 m, C3 hit\nC4 hit"]
    {
        let cause = error_for(list);
        assert!(cause.starts_with("line 2") && cause.ends_with(advice), "{cause}");
    }
    let chart = read("C3 hit Destroyer").unwrap();
    assert_eq!(with_answer(&chart, cell("C4"), "hit Destroyer").unwrap_err().to_string(), advice);
}

#[test]
fn a_quoted_note_may_take_several_lines() {
    assert_all_read_as(
        "B2 miss\nG7 hit",
        &[
            "cell,result,notes\nB2,miss,\"as ever\nno good\"\nG7,hit,",
            "notes;cell;result\n\"first; then\n\nA1 hit\n\"\"maybe\"\"\";B2;miss\n;G7;hit\n",
            "cell,result,notes\nB2,miss,a 6\" gun\nG7,hit,",
            "cell, result, notes\n\"B2\", \"miss\", \"well,\nno\"\nG7, hit,",
        ],
    );
    let table = "cell,result,notes\nB2,miss,\"as ever\nno good";
    assert!(error_for(&format!("{table}\"\nK1,hit,")).starts_with("line 4, \"K1,hit,\""));
    assert!(error_for(&format!("{table}\nG7,hit,")).ends_with("opened here and never closed"));
}

#[test]
fn a_sinking_is_read_as_people_say_it() {
    let lists = [
        "sunk",
        "s",
        "SUNK  destroyer",
        "hit and sunk",
        "hit & sunk",
        "hit/sunk",
        "hit, sunk the Destroyer!",
        "sank",
        "Destroyer sunk",
        "hit - Destroyer has been sunk",
        "sunk (Destroyer)",
        "sunk your destroyer",
        "you sunk my destroyer!",
        "You’ve sunk my ship",
    ]
    .map(|answer| format!("C3 hit\nC4 {answer}"));
    assert_all_read_as("C3 hit\nC4 sunk Destroyer", &lists.each_ref().map(String::as_str));
}

#[test]
fn a_bad_list_is_refused_by_its_first_bad_line_and_its_true_cause() {
    let lists = [
        "# nothing yet\nB7 boom",
        "My game\nB7 miss",
        "K1 miss",
        "AA1 miss",
        "B11 miss",
        "\u{412}7 miss",
        "1. 7\u{392} miss",
        "B7 X",
        "B7 *",
        "Cell,Result\nB7,o",
        "B7",
        "7. B miss",
        "2,7,miss",
        "7B,2,miss",
        "B7-B9 miss",
        "Hits: C3, C4",
        "B7 not hit",
        "B7 hit?",
        "B7 hit/miss",
        "B7 hit S",
        "B7 missed the Carrier",
        "~~B7 miss~~",
        "#1 B7 miss",
        "Computer: B7 miss",
        "2. C4 hit\n1. C3 hit",
        "Player,Cell,Result\nAnn,B7,miss",
        "Cell,Result,Notes\nC3,hit,\nC4,hit,sunk Destroyer",
        "Turn,Cell,Result\nB7 miss,,",
        "B7 X\nCell,Result\nC3,hit",
        "B7 miss\nb7 hit",
        "B7 miss twice",
        "C3 hit\nC4 sunk Dinghy",
        "C3 hit\nC4 hit\nC5 sunk",
        "C3 sunk",
        "C3 sunk Destroyer",
        "A1 hit, A2 miss\n\nB1 miss\nJ9 miss\nJ10 miss\nwhat?",
        "A1 \x1b[2Jhit",
    ];
    insta::assert_snapshot!(lists.map(error_for).join("\n"));
}

#[test]
fn a_ship_may_have_any_name() {
    for name in
        ["Carrier", "Miss Daisy", "Tug #2", "U2", "H", "The Ark", "Tug (old)", "***", "Ｕボート", "Ann’s"]
    {
        let fleet = format!("[{{name=\"{name}\",length=2,mark='Z'}}, {{name='Tug',length=2}}]");
        let rules = Rules::from_toml(&format!("sizes=['5x5']\nfleet={fleet}")).unwrap();
        let ship = rules.ship_named(name).unwrap();
        let chart = read_under(&rules, &format!("A1 hit {name} # at last\nA2 sunk {name}")).unwrap();
        let answers: Vec<Answer> = chart.shots().iter().map(|shot| shot.answer).collect();
        assert_eq!(answers, [Answer::Hit(Some(ship)), Answer::Sunk(ship)], "{name}");
        if name != "***" {
            assert_eq!(
                read_under(&rules, &format!("A1 hit on my {name}!\nA2 hit, {name} sunk")).unwrap(),
                chart
            );
        }
    }
}

#[test]
fn an_answer_alone_is_read_like_one_in_a_list() {
    let chart = read("C3 hit").unwrap();
    for text in ["s", "Hit and sunk!", "c4: Destroyer sunk", "ｓｕｎｋ # at last"] {
        assert_eq!(
            with_answer(&chart, cell("C4"), text).unwrap(),
            read("C3 hit\nC4 sunk").unwrap(),
            "{text}"
        );
    }
    assert_eq!(
        with_answer(&chart, cell("C4"), "C5 miss").unwrap_err().to_string(),
        "The shot was at C4, not C5"
    );
}

#[test]
fn an_answer_that_no_layout_could_give_is_refused() {
    let chart = read_under(&rules("java"), "B2 miss").unwrap();
    assert_eq!(
        with_answer(&chart, cell("A1"), "hit").unwrap_err().to_string(),
        OddsError::Impossible.to_string()
    );
    assert_eq!(with_answer(&chart, cell("A1"), "miss").unwrap().shots().len(), 2);
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn a_line_with_an_answer_in_it_is_never_passed_over(
        parts in prop::collection::vec(prop::sample::select(vec![
            "B", "7", "é", "戦", "Ｂ", " ", ",", "\"", ".", "|", "h", "at", "turn", "A1", "\u{200b}",
        ]), 0..8),
        header in prop::sample::select(vec!["", "Turn,Cell,Result,Notes\n"]),
    ) {
        if let Ok(chart) = read_under(&rules("java"), &format!("{header}{} miss", parts.concat())) {
            prop_assert!(!chart.shots().is_empty());
        }
    }
}
