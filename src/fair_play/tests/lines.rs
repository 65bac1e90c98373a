//! The spelling of every line, which later versions must keep.

use proptest::prelude::*;

use super::*;
use crate::engine::testing::cases;

const RECORDING: &str = include_str!("../../../tests/fixtures/wire-1/games.txt");

/// The text of every recorded line.
fn recorded() -> Vec<&'static str> {
    let lines = RECORDING.lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| Some(line.split_once(": ")?.1)).collect()
}

/// The secrets that the recording's header gives.
fn recorded_secrets(role: PeerRole, game: u32) -> Secrets {
    let byte = 0x10 * game as u8 + 2 * role as u8;
    Secrets { salt: Bytes32([byte; 32]), toss_share: Bytes32([byte + 1; 32]) }
}

/// Plays one side of the recording. Its player's choices are read off it, and all that it sends is compared.
fn speak_recording_as(role: PeerRole) {
    let offer = Offer::from_text(recorded()[0]).unwrap();
    let keys = SeriesKeys::new(&offer, &Acceptance::from_text(recorded()[1]).unwrap());
    assert!(RECORDING.contains(&format!("# series {}\n# secret {}\n", keys.first_game.series, keys.secret)));
    let script = || RECORDING.lines().filter(|line| !line.starts_with('#')).skip(2);
    let said_by = |role: PeerRole, line: &'static str| line.strip_prefix(role.name())?.strip_prefix(": ");
    let own = |line: &'static str| said_by(role, line.trim_start_matches("lost "));
    let mut fleets = script().filter_map(|line| match own(line)?.parse().unwrap() {
        Line::Numbered(_, Message::Reveal(reveal)) => Some(reveal.ships),
        _ => None,
    });
    let mut message_log = MessageLog::new(keys.first_game, role, recorded_secrets(role, 1));
    let mut game = message_log.new_game(&offer.setup().unwrap());
    let (mut sync_state, mut sent) = (SyncState::default(), Vec::new());
    for line in script() {
        if line == "cut" {
            sync_state = SyncState::default();
        } else if let Some(text) = said_by(role.other(), line) {
            sync_state.receive(&mut message_log, &mut game, text.parse().unwrap()).unwrap();
        }
        match own(line).map(|text| text.parse().unwrap()) {
            Some(Line::Numbered(number, _)) if number <= message_log.messages_of(Side::Player).count() => {}
            Some(Line::Numbered(_, Message::Commit(_))) => {
                game.apply_move(Move::Place(fleets.next().unwrap())).unwrap();
                message_log.act(&mut game, Action::Ready).unwrap();
            }
            Some(Line::Numbered(_, Message::Fire(cells))) => {
                message_log.act(&mut game, Action::Fire(cells)).unwrap()
            }
            Some(Line::Numbered(_, Message::Resign)) => {
                message_log.act(&mut game, Action::Resign(Side::Player)).unwrap()
            }
            Some(Line::Numbered(_, Message::Rematch) | Line::Sync(_)) => {
                _ = message_log.offer_rematch(&mut game)
            }
            Some(aside @ (Line::Chat(_) | Line::Bye)) => sent.push(aside.to_string()),
            _ => {}
        }
        if message_log.is_rematch_agreed() {
            message_log = message_log.next(recorded_secrets(role, 2));
            game = message_log.new_game(game.setup());
        }
        if own(line).is_some() {
            sent.extend(sync_state.outgoing(&message_log).iter().map(Line::to_string));
        }
    }
    assert_eq!(sent, script().filter_map(own).collect::<Vec<_>>());
    assert_eq!((message_log.id().number, message_log.fairness()), (2, &Fairness::Verified));
}

#[test]
fn both_sides_still_speak_the_recorded_games() {
    speak_recording_as(PeerRole::Host);
    speak_recording_as(PeerRole::Guest);
}

#[test]
fn the_greeting_is_written_as_it_was_recorded() {
    let lines = recorded();
    let setup = Offer::from_text(lines[0]).unwrap().setup().unwrap();
    assert_eq!(Offer::new("Ada", Bytes32([0xaa; 32]), &setup).to_text(), lines[0]);
    assert_eq!(Acceptance { name: "Bo".into(), nonce: Bytes32([0xbb; 32]) }.to_text(), lines[1]);
}

#[test]
fn a_line_has_one_spelling_and_chat_stays_text() {
    let long_chat = format!("chat {}", "é".repeat(MAX_CHAT + 1));
    let capitals = format!("1 toss {}", "AB".repeat(32));
    let unsorted = format!("1 reveal {} A2,A1", "ab".repeat(32));
    let spellings =
        ["1 fire a1", "01 fire A1", "+1 resign", "1 fire  A1", "1 fire", "1 answer sunk:00", " ", "bye "];
    let chats = ["chat", "chat  ", "chat \x1b[2J", "chat a\nb", "chat \u{202e}", &long_chat];
    for text in [&spellings[..], &chats, &[&capitals, &unsorted]].concat() {
        let cause = text.parse::<Line>().unwrap_err().to_string();
        assert!(cause.ends_with("makes no sense") && !cause.contains(char::is_control), "{cause}");
    }
    assert!(format!("chat {}", "é".repeat(MAX_CHAT)).parse::<Line>().is_ok());
}

#[test]
fn an_offer_is_held_to_every_check_of_a_rule_file() {
    let text = Offer::new("Ada", Bytes32([1; 32]), &Setup::new(&rules("classic"), 0)).to_text();
    let cause = |from: &str, to: &str| {
        assert!(text.contains(from));
        Offer::from_text(&text.replace(from, to)).and_then(|offer| offer.setup()).unwrap_err().to_string()
    };
    assert_eq!(cause("Ada", "\\u001b[2J"), "\"\\u{1b}[2J\" holds a control character");
    assert_eq!(cause("Carrier", "\\u0007"), "fleet \"\\u{7}\": \"\\u{7}\" holds a control character");
    assert_eq!(cause("\"duel\"", "\"hunt\""), "playing a friend needs a duel, and classic is not one");
    assert_eq!(
        cause("\"length\":5", "\"length\":11"),
        "fleet \"Carrier\": the ship is too long for a 10x10 board"
    );
    assert_eq!(
        cause("\"size\":\"10x10\"", "\"size\":\"9x9\""),
        "That entry is incorrect: the board must be 10x10"
    );
    assert_eq!(
        cause("\"fleet\"", "\"levels\":[{\"name\":\"Sure\",\"certain_hit_every\":3}],\"fleet\""),
        "classic has guaranteed hits, which need a referee who sees both fleets"
    );
    assert!(cause("\"turn\"", "\"\\u001b\"").starts_with("unknown key `\\u{1b}`"));
    assert!(cause("offer", "fire").ends_with("is no offer"));
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn a_recorded_line_with_a_slip_is_refused_or_read_as_it_is_written(
        line in prop::sample::select(recorded()),
        place: prop::sample::Index,
        slip in "[ -~é\\x00\\x1b]{0,3}",
    ) {
        let at = place.index(line.len());
        let text = format!("{}{slip}{}", &line[..at], &line[at + 1..]);
        match text.parse::<Line>() {
            Ok(read) => prop_assert_eq!(read.to_string(), text),
            Err(cause) => prop_assert!(!cause.to_string().contains(char::is_control)),
        }
    }
}
