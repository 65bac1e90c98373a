//! Colours at each depth, their contrast, and a player's own themes.

use ratatui::style::Color;

use super::driver::{Driver, Sandbox, at_level};
use crate::session::testing::{at, finish};
use crate::tui::Opening;
use crate::tui::terminal::ColourDepth;

/// Calls `check` on screens that between them use every ink.
fn tour(sandbox: impl Fn() -> Sandbox, check: impl Fn(&Driver)) {
    let routes = [
        (
            "python",
            "",
            vec![
                "8 enter",
                "enter m",
                "e5 enter",
                "y",
                "t enter y t enter y t enter y",
                "k",
                "?",
                "esc esc",
                "esc /x",
            ],
        ),
        ("salvo", "2", vec!["a1 enter", "down", "s enter m y a1 enter b2 enter"]),
        ("matlab", "3", vec!["s enter right right right right right right", "end"]),
        ("java", "3", vec![""]),
    ];
    for (name, start, steps) in routes {
        let mut screen = sandbox().play(name).after(start);
        steps.iter().for_each(|keys| check(screen.press(keys).wait(700)));
    }
    let mut ended = sandbox().resume(finish(at_level("sea-battle", "captain").start(at(0)), at(0)));
    check(&ended);
    check(ended.resize(140, 50));
    let mut menu = sandbox().open(Opening::Menu);
    check(&menu);
    check(menu.click("Settings"));
}

pub(super) fn themed(theme: &str, depth: ColourDepth) -> Sandbox {
    let mut sandbox =
        Sandbox::new().with_file("settings.toml", &format!("theme = '{theme}'\nmotion = false"));
    sandbox.capabilities.depth = depth;
    sandbox
}

/// As WCAG 2 defines it.
fn luminance(colour: Color) -> f64 {
    let Color::Rgb(red, green, blue) = colour else { panic!("{colour} is not RGB") };
    let linear = |channel: u8| match f64::from(channel) / 255.0 {
        value @ ..=0.04045 => value / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    };
    0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
}

/// Lines, blocks and shapes are no text.
fn text_cells(screen: &Driver) -> impl Iterator<Item = &ratatui::buffer::Cell> {
    screen
        .buffer
        .content
        .iter()
        .filter(|cell| !cell.symbol().starts_with(|c| matches!(c, ' ' | '─'..='◿' | '•')))
}

#[test]
fn text_has_a_contrast_of_at_least_4_5_in_the_rgb_themes() {
    for theme in ["default", "light", "colour-blind"] {
        tour(
            || themed(theme, ColourDepth::Rgb),
            |screen| {
                for cell in text_cells(screen) {
                    let (fore, back) = (luminance(cell.fg) + 0.05, luminance(cell.bg) + 0.05);
                    assert!(fore.max(back) / fore.min(back) >= 4.5, "{theme}: {cell:?}");
                }
            },
        );
    }
}

#[test]
fn each_depth_gets_only_its_own_colours_and_no_text_vanishes() {
    for (theme, depth) in ["default", "light", "colour-blind"]
        .into_iter()
        .flat_map(|theme| [(theme, ColourDepth::Indexed), (theme, ColourDepth::Basic)])
    {
        let fits = |colour: Color| match colour {
            Color::Rgb(..) | Color::Reset => false,
            Color::Indexed(_) => depth == ColourDepth::Indexed,
            _ => depth == ColourDepth::Basic,
        };
        tour(
            || themed(theme, depth),
            |screen| {
                text_cells(screen).for_each(|cell| {
                    assert!(fits(cell.fg) && fits(cell.bg) && cell.fg != cell.bg, "{theme}: {cell:?}")
                });
            },
        );
    }
}

#[test]
fn sixteen_colours_fill_with_the_dark_eight_alone() {
    use Color::{Black, Blue, Cyan, Gray, Green, Magenta, Red, Yellow};
    for theme in ["default", "light", "colour-blind"] {
        tour(
            || themed(theme, ColourDepth::Basic),
            |screen| {
                for cell in &screen.buffer.content {
                    let is_dark =
                        matches!(cell.bg, Black | Red | Green | Yellow | Blue | Magenta | Cyan | Gray);
                    assert!(is_dark, "{theme}: {cell:?}");
                }
            },
        );
    }
}

#[test]
fn a_theme_is_known_by_its_title() {
    let opened = |theme: &str| {
        let own = "title = 'Late evening'\n[colours]\nbackground = '#201030'";
        themed(theme, ColourDepth::Rgb).with_file("themes/dusk.toml", own).open(Opening::Menu).buffer
    };
    let titles = [
        ("Daylight", "light"),
        ("night watch", "default"),
        ("Colour-blind safe", "colour-blind"),
        ("Late evening", "dusk"),
    ];
    for (title, name) in titles {
        assert_eq!(opened(title), opened(name), "{title}");
    }
}

#[test]
fn settings_steps_on_from_a_theme_that_is_named_by_its_title() {
    let mut screen = themed("Daylight", ColourDepth::Rgb).open(Opening::Menu);
    screen.click("Settings").shows("Daylight").press("right").shows("Colour-blind safe");
}

#[test]
fn no_colour_and_monochrome_use_no_colour_at_all() {
    for (theme, depth) in [("default", ColourDepth::None), ("monochrome", ColourDepth::Rgb)] {
        tour(
            || themed(theme, depth),
            |screen| {
                assert!(
                    screen
                        .buffer
                        .content
                        .iter()
                        .all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
                );
            },
        );
    }
}

#[test]
fn a_version_1_theme_is_found_and_switched_to_live() {
    let sandbox =
        Sandbox::new().with_file("themes/dusk.toml", include_str!("../../../tests/fixtures/v1/theme.toml"));
    let mut screen = sandbox.open(Opening::Menu).after("end enter left");
    screen.shows("Dusk");
    assert_eq!(screen.buffer[(0, 23)].bg, Color::Rgb(0x20, 0x10, 0x30));
    let sandbox = screen.close();
    assert_eq!(sandbox.storage().settings().load().0.theme, "dusk");
    let board = sandbox.play("java").buffer;
    let chequer = [Color::Rgb(0x2a, 0x1f, 0x55), Color::Rgb(0x2e, 0x23, 0x59)];
    assert!(chequer.iter().all(|&water| board.content.iter().any(|cell| cell.bg == water)));
}

#[test]
fn broken_settings_and_themes_warn_by_line_and_the_game_starts() {
    Sandbox::new()
        .with_file("settings.toml", "mouse = true\nmotion = maybe")
        .open(Opening::Menu)
        .shows("default settings")
        .shows("2:");
    let sandbox =
        themed("mine", ColourDepth::Rgb).with_file("themes/mine.toml", "[colours]\nwater = 'wet\\u001b'");
    sandbox.open(Opening::Menu).shows("default theme").shows("2:").press("enter enter").reads("Plays", 0);
}
