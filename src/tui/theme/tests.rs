use super::*;

/// In the order of the fixture, whose colours count up from line to line.
#[rustfmt::skip]
const STORED_ROLES: [Role; 27] = [
    Role::Background, Role::Text, Role::Muted, Role::Border, Role::Accent, Role::Highlight, Role::Good, Role::Bad,
    Role::Water, Role::WaterAlt, Role::Ripple, Role::Foam, Role::Spray, Role::Shadow,
    Role::Hull, Role::Steel, Role::Deck, Role::Submarine, Role::Destroyer, Role::Flame, Role::Hit, Role::Wreck,
    Role::WreckText, Role::Heat1, Role::Heat2, Role::Heat3, Role::Heat4,
];

#[rustfmt::skip]
const STORED_BASIC_COLOURS: [Color; 16] = [
    Color::Black, Color::Red, Color::Green, Color::Yellow, Color::Blue, Color::Magenta, Color::Cyan, Color::Gray,
    Color::DarkGray, Color::LightRed, Color::LightGreen, Color::LightYellow, Color::LightBlue, Color::LightMagenta,
    Color::LightCyan, Color::White,
];

#[test]
fn a_theme_for_release_1_0_gives_every_role_its_colour_at_every_depth() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release-1.0/theme.toml");
    let theme = read(&path).unwrap();
    assert_eq!(theme.title.as_deref(), Some("Every role"));
    assert_eq!(theme.base.as_deref(), Some("light"));
    assert!(!theme.monochrome);
    for (role, line) in STORED_ROLES.into_iter().zip(0..) {
        let colour = theme.colours[&role];
        assert_eq!(colour.at(ColourDepth::Rgb), Color::Rgb(0x20, 0x40, line), "{role:?}");
        assert_eq!(colour.at(ColourDepth::Indexed), Color::Indexed(100 + line), "{role:?}");
        assert_eq!(colour.at(ColourDepth::Basic), STORED_BASIC_COLOURS[usize::from(line) % 16], "{role:?}");
    }
}

#[test]
fn a_blank_title_is_no_title() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("dusk.toml");
    for text in ["title = ''", "title = '  '"] {
        std::fs::write(&path, text).unwrap();
        assert_eq!(read(&path).unwrap().title, None);
    }
}
