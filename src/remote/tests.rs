//! Two players with real files, on a network in memory.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::playing::IDLE_LINES;
use super::*;
use crate::engine::{Phase, Rules, Side};
use crate::fair_play::{Fairness, MessageLog};
use crate::narration;
use crate::net::testing::MemoryNetwork;
use crate::net::{LinkError, Port};
use crate::session::{Step, Waiting};
use crate::storage::read_game;

const RULES: &str = "name = 'pond'\nsizes = ['3x3']\n[[fleet]]\nname = 'Cog'\nlength = 2";

/// A front end that remembers what it was told.
struct Player {
    folder: TempDir,
    remote: Remote,
    session: Option<Session>,
    link: Option<LinkState>,
    other_news: Vec<News>,
}

fn dependencies(network: &Arc<MemoryNetwork>, folder: &TempDir) -> Dependencies {
    Dependencies {
        storage: Storage::at(folder.path().into()),
        network: network.clone(),
        clock: crate::system::now,
        wake: Box::new(|| {}),
    }
}

impl Player {
    fn new(folder: TempDir, remote: Remote) -> Self {
        let mut player = Self { folder, remote, session: None, link: None, other_news: Vec::new() };
        player.catch_up();
        player
    }

    fn catch_up(&mut self) {
        while let Some(news) = self.remote.next_news() {
            match news {
                News::Began(session, _) | News::Changed(session) => self.session = Some(*session),
                News::Link(link) => self.link = Some(link),
                other => self.other_news.push(other),
            }
        }
    }

    fn session(&self) -> &Session {
        self.session.as_ref().unwrap()
    }

    fn message_log(&self) -> &MessageLog {
        self.session().message_log().unwrap()
    }

    /// Places at random, and fires in reading order.
    fn play(&mut self) -> bool {
        let game = self.session().game();
        let action = match self.session().waiting_on() {
            Waiting::Person(_, Step::Place) if game.next_ship().is_some() => Action::Scatter,
            Waiting::Person(_, Step::Place) => Action::Ready,
            Waiting::Person(..) => Action::Fire(game.chart(Side::Player).legal_targets().take(1).collect()),
            _ => return false,
        };
        self.remote.act(action).unwrap();
        self.catch_up();
        true
    }

    fn files(&self, folder: &str, extension: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.folder.path().join(folder)).into_iter().flatten().flatten();
        entries.map(|entry| entry.path()).filter(|path| path.extension().unwrap() == extension).collect()
    }

    fn resume(&mut self, network: &Arc<MemoryNetwork>) {
        self.remote.leave();
        let dependencies = dependencies(network, &self.folder);
        let (session, save_file) = dependencies.storage.claim_latest(|_| None, &mut Vec::new()).unwrap();
        self.remote = Remote::resume(dependencies, session, save_file).unwrap();
        self.catch_up();
    }
}

struct Friends {
    network: Arc<MemoryNetwork>,
    host: Player,
    guest: Player,
}

impl Friends {
    fn meet() -> Self {
        let (network, folders) =
            (Arc::new(MemoryNetwork::default()), [(); 2].map(|()| TempDir::new().unwrap()));
        let [host_folder, guest_folder] = folders;
        let setup = Setup::new(&Rules::from_toml(RULES).unwrap(), 0);
        let listen_at = ListenAt { ip: None, port: Port::Exactly(9) };
        let hosted = Remote::host(dependencies(&network, &host_folder), "Ada", setup, listen_at);
        let host = Player::new(host_folder, hosted.unwrap());
        let [News::Code(code), News::Listening(addresses)] = &host.other_news[..] else { panic!() };
        let addresses = vec![Address::Numeric(addresses[0])];
        let joined = Remote::join(dependencies(&network, &guest_folder), "Bo", addresses, *code);
        let mut friends = Self { guest: Player::new(guest_folder, joined.unwrap()), host, network };
        friends.settle();
        friends.host.other_news.clear();
        friends
    }

    fn in_battle() -> Self {
        let mut friends = Self::meet();
        while friends.host.session().game().log().is_empty() {
            friends.step();
        }
        friends
    }

    fn settle(&mut self) {
        self.network.settle();
        self.host.catch_up();
        self.guest.catch_up();
    }

    fn step(&mut self) -> bool {
        let has_played = self.host.play() || self.guest.play();
        self.settle();
        has_played
    }

    fn finish(&mut self) {
        while self.step() {}
        assert_eq!(
            [self.host.message_log().fairness(), self.guest.message_log().fairness()],
            [&Fairness::Verified; 2]
        );
    }
}

#[test]
fn a_game_and_its_rematch_are_stored_with_their_verdicts_and_without_the_secret() {
    let mut friends = Friends::meet();
    assert_eq!(narration::heading(friends.guest.session()), "pond, against Ada");
    let secret_file = friends.host.files("unfinished", "secret").remove(0);
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&secret_file.metadata().unwrap()) & 0o777, 0o600);
    let contact: serde_json::Value = serde_json::from_str(&fs::read_to_string(secret_file).unwrap()).unwrap();
    friends.finish();
    let score = friends.host.session().score();
    friends.host.remote.ask_for_rematch();
    friends.settle();
    friends.guest.remote.ask_for_rematch();
    friends.settle();
    assert_eq!((friends.host.message_log().id().number, friends.host.session().score()), (2, score));
    friends.finish();
    for player in [&friends.host, &friends.guest] {
        assert_eq!(player.remote.leave(), LeaveOutcome::Nothing);
        assert_eq!(fs::read_dir(player.folder.path().join("unfinished")).unwrap().count(), 0);
        for path in player.files("finished", "json") {
            assert!(narration::fairness_line(&read_game(&path).unwrap()).unwrap().starts_with("Verified"));
            assert!(!fs::read_to_string(path).unwrap().contains(contact["secret"].as_str().unwrap()));
        }
        let records = Storage::at(player.folder.path().into()).all_games().records();
        assert_eq!(
            (narration::records::label(&records[0].category).as_str(), records[0].games),
            ("pond, 3x3, over the network", 2)
        );
    }
}

#[test]
fn both_sides_may_close_the_game_after_every_move() {
    let mut friends = Friends::meet();
    while friends.host.play() || friends.guest.play() {
        friends.network.cut();
        friends.host.resume(&friends.network);
        friends.guest.resume(&friends.network);
        friends.settle();
    }
    friends.finish();
}

#[test]
fn the_links_state_is_told_and_a_guest_can_follow_a_host_that_moved() {
    let mut friends = Friends::in_battle();
    friends.network.cut();
    friends.guest.catch_up();
    assert_eq!(friends.guest.link, Some(LinkState::Lost("The other side has gone silent".into())));
    assert_eq!(friends.guest.remote.chat("Hello?").unwrap_err(), "Not sent: your friend is not connected");
    friends.settle();
    assert_eq!(friends.host.remote.leave(), LeaveOutcome::Unfinished);
    friends.settle();
    assert_eq!(friends.guest.link, Some(LinkState::Left));

    let moved: Address = "192.0.2.77:5".parse().unwrap();
    friends.host.resume(&friends.network);
    friends.host.remote.move_to(moved.clone()).unwrap();
    friends.settle();
    assert_eq!(friends.host.link, Some(LinkState::Connecting));
    friends.guest.remote.move_to(moved).unwrap();
    friends.guest.resume(&friends.network);
    friends.settle();
    friends.finish();
}

#[test]
fn a_guest_who_resumes_first_is_told_that_the_host_must_too() {
    let mut friends = Friends::in_battle();
    friends.host.remote.leave();
    friends.guest.resume(&friends.network);
    friends.settle();
    let told = friends.guest.link.as_ref().unwrap().describe(friends.guest.session());
    assert!(told.contains("Nobody is hosting at 192.0.2.5:9: they need to resume the game too"), "{told}");
}

#[test]
fn a_host_that_gives_a_wrong_address_stays_at_the_old_one() {
    let mut friends = Friends::in_battle();
    let refusal = friends.host.remote.move_to("198.51.100.1:9".parse().unwrap()).unwrap_err();
    assert!(refusal.starts_with("198.51.100.1 is not an address of this machine"), "{refusal}");
    friends.settle();
    assert_eq!(friends.host.link, Some(LinkState::Connected));
    friends.host.resume(&friends.network);
    friends.settle();
    friends.finish();
}

#[test]
fn a_rematch_that_the_friend_never_heard_of_leaves_no_game() {
    for is_link_up in [true, false] {
        let mut friends = Friends::meet();
        friends.finish();
        friends.guest.remote.ask_for_rematch();
        friends.settle();
        if !is_link_up {
            friends.network.cut();
        }
        friends.guest.remote.leave();
        friends.host.remote.ask_for_rematch();
        friends.settle();
        assert_eq!(friends.host.link == Some(LinkState::Withdrew), is_link_up);
        assert_eq!(friends.host.remote.leave(), LeaveOutcome::Nothing);
        assert_eq!(fs::read_dir(friends.host.folder.path().join("unfinished")).unwrap().count(), 0);
        assert_eq!(friends.host.files("finished", "json").len(), 1);
    }
}

#[test]
fn a_rematch_is_agreed_once_the_link_is_back_and_is_kept_if_the_friend_then_leaves() {
    let mut friends = Friends::meet();
    friends.finish();
    friends.guest.remote.ask_for_rematch();
    friends.settle();
    friends.network.cut();
    friends.host.remote.ask_for_rematch();
    friends.settle();
    assert_eq!(friends.guest.remote.leave(), LeaveOutcome::Unfinished);
    friends.settle();
    assert_eq!((friends.host.message_log().id().number, &friends.host.link), (2, &Some(LinkState::Left)));
    assert_eq!(friends.host.remote.leave(), LeaveOutcome::Unfinished);
}

#[test]
fn a_new_code_is_the_last_word_on_the_tries_that_used_up_the_old() {
    let (network, folder) = (Arc::new(MemoryNetwork::default()), TempDir::new().unwrap());
    let setup = Setup::new(&Rules::from_toml(RULES).unwrap(), 0);
    let remote = Remote::host(dependencies(&network, &folder), "Ada", setup, ListenAt::default()).unwrap();
    let wrong_try = || LinkEvent::Failed(LinkError::WrongCode);
    for event in [wrong_try(), LinkEvent::NewCode(Code::random().unwrap()), wrong_try()] {
        lock(&remote.state).handle(event);
    }
    assert!(matches!(Player::new(folder, remote).other_news[..], [.., News::TurnedAway(_), News::Code(_)]));
}

#[test]
fn a_fleet_that_has_not_crossed_keeps_the_game_for_one_more_try() {
    for has_friend_come_back in [true, false] {
        let mut friends = Friends::in_battle();
        friends.guest.remote.leave();
        friends.settle();
        friends.host.remote.act(Action::Resign(Side::Player)).unwrap();
        assert_eq!(friends.host.remote.leave(), LeaveOutcome::Unsettled);
        friends.host.resume(&friends.network);
        if has_friend_come_back {
            friends.guest.resume(&friends.network);
            friends.settle();
        }
        assert_eq!(friends.host.remote.leave(), LeaveOutcome::Nothing);
        let stored = read_game(&friends.host.files("finished", "json")[0]).unwrap();
        assert_eq!(stored.game().phase(), Phase::Over(Some(Side::Opponent)));
        let word = if has_friend_come_back { "Verified" } else { "Unverified" };
        assert!(narration::fairness_line(&stored).unwrap().starts_with(word));
    }
}

#[test]
fn nothing_is_sent_until_it_is_saved() {
    let mut friends = Friends::meet();
    let draft = friends.host.files("unfinished", "json")[0].with_extension("draft");
    fs::create_dir(&draft).unwrap();
    while friends.step() {}
    assert!(matches!(friends.host.other_news[..], [News::Saving(Err(_))]));
    assert!(friends.host.message_log().has_committed(Side::Player));
    assert!(!friends.guest.message_log().has_committed(Side::Opponent));
    fs::remove_dir(&draft).unwrap();
    friends.network.send_to_host("");
    friends.settle();
    friends.finish();
}

#[test]
fn junk_or_a_flood_ends_the_connection_but_not_the_game() {
    let mut friends = Friends::in_battle();
    friends.network.send_to_host("\x1b[2J");
    friends.host.catch_up();
    let refused = |cause: &str| Some(LinkState::Lost(format!("What your friend sent was refused: {cause}")));
    assert_eq!(friends.host.link, refused("\"\\u{1b}[2J\" makes no sense"));
    friends.settle();
    friends.finish();

    (0..1000).for_each(|_| friends.network.send_to_host("chat Spam"));
    friends.host.catch_up();
    assert_eq!(friends.host.link, refused("more than 60 lines in 10 seconds were no move"));
    assert!((1..=IDLE_LINES).contains(&friends.host.other_news.len()));
}

#[test]
fn a_cheat_is_stored_and_leaves_no_result() {
    let mut friends = Friends::in_battle();
    friends.network.send_to_host("1 resign");
    friends.settle();
    for (player, fairness) in [
        (&friends.host, "Cheating: Bo changed a move that they had already sent."),
        (&friends.guest, "Unverified: Ada's program voided the game."),
    ] {
        assert_eq!(player.remote.leave(), LeaveOutcome::Nothing);
        assert_eq!(
            narration::fairness_line(&read_game(&player.files("finished", "json")[0]).unwrap()).unwrap(),
            fairness
        );
        assert!(Storage::at(player.folder.path().into()).all_games().records().is_empty());
    }
}

#[test]
fn a_game_file_that_was_tampered_with_is_refused_by_its_cause() {
    let mut friends = Friends::meet();
    friends.finish();
    friends.host.remote.leave();
    let path = friends.host.files("finished", "json").remove(0);
    let text = fs::read_to_string(&path).unwrap();
    let cause = |from: &str, to: &str| {
        fs::write(&path, text.replacen(from, to, 1)).unwrap();
        read_game(&path).unwrap_err().cause
    };
    let reveal = text.lines().find(|line| line.contains("opponent: reveal")).unwrap();
    let moved = format!("\"opponent: reveal {} A1,B1\",", "0".repeat(64));
    assert_eq!(cause(reveal, &moved), "verdict: the file says \"verified\", and the audit \"cheating\"");
    assert_eq!(cause("\"opponent: ready\",", ""), "the moves do not agree with the messages");
    let salt = friends.host.message_log().secrets().salt.to_string();
    assert!(cause(&salt, &"0".repeat(64)).ends_with("is illegal: the commitment is not to this fleet"));
    assert_eq!(cause("\"Bo\"", "\"\\u001b\""), "friend: \"\\u{1b}\" holds a control character");
}
