use proptest::prelude::*;

use crate::engine::testing::*;
use crate::engine::*;

#[test]
fn the_built_in_rule_sets_pass_every_check_and_print_as_they_read() {
    let all: Vec<_> = Rules::all_built_in().collect();
    let names: Vec<_> = all.iter().map(Rules::name).collect();
    assert_eq!(
        names,
        ["python", "java", "matlab", "classic", "arsenal", "salvo", "sea-battle", "odd-fleet", "open-sea"]
    );
    for rules in all {
        assert_eq!(Rules::from_toml(&rules.to_toml()), Ok(rules));
    }
}

#[test]
fn a_bad_file_is_refused_by_its_line_or_key_and_its_cause() {
    let tug = "fleet=[{name='Tug',length=2}]";
    let on_five = |fleet: &str| format!("sizes=['5x5']\nfleet=[{fleet}]");
    let files = [
        format!("sizes=['5x5']\ntuching=false\n{tug}"),
        format!("sizes=['5x5']\n\nturn='volley'\n{tug}"),
        format!("sizes=['27x5']\n{tug}"),
        format!("sizes=['five']\n{tug}"),
        format!("sizes=[]\n{tug}"),
        format!("sizes=\u{a0}['5x5']\n{tug}"),
        format!("sizes=[“5x5”]\n{tug}"),
        format!("sizes=['5x5']\nmissiles='9'\n{tug}"),
        format!("sizes=['5x5']\nmissiles=0\n{tug}"),
        format!("sizes=['5x5']\nplay='hunt'\n{tug}\n[[levels]]\nname='Auto'\ncertain_hit_every=1"),
        format!("sizes=['5x5']\nrematch='same-board'\n{tug}"),
        format!("sizes=['5x5']\nmarks={{hit='O'}}\n{tug}"),
        format!("sizes=['5x5']\nmarks={{hit='戦'}}\n{tug}"),
        format!("sizes=['5x5']\nturn='salvo'\nlevels=[{{name='L',certain_hit_every=2}}]\n{tug}"),
        format!("{tug}\n#{}", "-".repeat(70_000)),
        tug.to_owned(),
        on_five("{name='Tug',length=6}"),
        on_five("{name='Tug'}"),
        on_five("{name='Tug',shape=['#.','.#']}"),
        on_five("{name='Tug',shape=['#?']}"),
        on_five("{name='Oiler',length=2}"),
        on_five("{name=\"T\\u001b[2J\",length=2}"),
        on_five("{name='Tug',length=2},{name='tug',length=3}"),
        on_five("{name='Tug',length=1,count=21}"),
        on_five("{name='Tug',length=5,count=6}"),
        on_five("{name='Tug',shape=['##','##'],count=5}"),
        "sizes=['5x5']\ntouching=false\nfleet=[{name='Tug',length=1,count=10}]".into(),
        format!("sizes=['26x26']\nfleet=[{{name='Tug',shape={:?},count=17}}]", ["######"; 6]),
    ];
    insta::assert_snapshot!(files.map(|text| Rules::from_toml(&text).unwrap_err().to_string()).join("\n"));
}

#[test]
fn a_wrong_level_or_size_gets_the_right_ones() {
    let setup = Setup::new(&rules("matlab"), 1);
    let level = setup.clone().with_level("hard").unwrap_err();
    assert_eq!(level.to_string(), "The level must be easy-as-pie, medium-sauce or watery-death");
    let size = setup.with_size(Size::new(9, 8).unwrap()).unwrap_err();
    assert_eq!(size.to_string(), "That entry is incorrect: the board must be 9x9");
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn any_rule_set_prints_as_it_reads(rules in any_rules(9)) {
        prop_assert_eq!(Rules::from_toml(&rules.to_toml()), Ok(rules));
    }
}
