//! Two players on two machines.

mod closing;
mod verdicts;

use super::*;
use crate::engine::{Phase, Rules, Setup};
use crate::fair_play::{Fairness, MessageLog};
use crate::live::friend::IDLE_LINES;
use crate::narration;
use crate::net::{Code, LinkError, LinkEvent, ListenAt, Port};

const RULES: &str = "name = 'pond'\nsizes = ['3x3']\n[[fleet]]\nname = 'Cog'\nlength = 2";

impl Player {
    fn message_log(&self) -> &MessageLog {
        self.session().message_log().unwrap()
    }

    fn link(&self) -> LinkState {
        self.game.latest().friend.as_ref().unwrap().link.clone()
    }

    fn resume(&mut self) {
        self.leave();
        let (session, file) = self.machine.storage().games().claim_latest(|_| None, &mut Vec::new()).unwrap();
        self.game = LiveGame::resume(self.machine.dependencies(), session, file).unwrap();
        self.catch_up();
    }

    fn last_notice(&self) -> String {
        narration::notice(self.notices.last().unwrap(), self.session())
    }

    /// The wins and the losses in the records.
    fn record(&self) -> Option<(usize, usize)> {
        self.machine.storage().games().all().records().first().map(|record| (record.wins, record.losses))
    }
}

/// A waiting host, and its code.
fn host(machine: &Machine, at: HostAt) -> (Lobby, Code) {
    let setup = Setup::new(&Rules::from_toml(RULES).unwrap(), 0);
    let lobby = Lobby::host(machine.dependencies(), Some("Ada"), setup, at).unwrap();
    machine.network.settle();
    lobby.wait();
    let Some(LobbyEvent::Code(code)) = lobby.next_event() else { panic!("no code") };
    (lobby, code)
}

fn seat(machine: Machine, lobby: &Lobby) -> Player {
    let game = std::iter::from_fn(|| lobby.next_event()).find_map(|news| match news {
        LobbyEvent::Began(game) => Some(game),
        _ => None,
    });
    Player::new(machine, game.unwrap())
}

struct Friends {
    network: Arc<MemoryNetwork>,
    host: Player,
    guest: Player,
}

impl Friends {
    fn meet() -> Self {
        let port = HostAt::Port(ListenAt { ip: None, port: Port::Exactly(9) });
        Self::meet_at(port, JoinAt::Addresses(vec!["192.0.2.5:9".parse().unwrap()]))
    }

    fn meet_at(host_at: HostAt, join_at: JoinAt) -> Self {
        let network = Arc::default();
        let (ada, bo) = (Machine::on(&network), Machine::on(&network));
        let (hosting, code) = host(&ada, host_at);
        let joining = Lobby::join(bo.dependencies(), Some("Bo"), join_at, code).unwrap();
        network.settle();
        let mut friends = Self { host: seat(ada, &hosting), guest: seat(bo, &joining), network };
        friends.settle();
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

    /// The player who is to fire, and then the other.
    fn by_turn(&mut self) -> (&mut Player, &mut Player) {
        if self.host.session().game().phase() == Phase::Firing(Side::Player) {
            (&mut self.host, &mut self.guest)
        } else {
            (&mut self.guest, &mut self.host)
        }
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
    let secret_file = friends.host.machine.files("unfinished", "secret").remove(0);
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&secret_file.metadata().unwrap()) & 0o777, 0o600);
    let contact: serde_json::Value = serde_json::from_str(&fs::read_to_string(secret_file).unwrap()).unwrap();
    friends.finish();
    let score = friends.host.session().score();
    friends.host.send(Intent::PlayAgain);
    friends.settle();
    friends.guest.send(Intent::PlayAgain);
    friends.settle();
    assert_eq!((friends.host.message_log().id().number, friends.host.session().score()), (2, score));
    friends.finish();
    for player in [&friends.host, &friends.guest] {
        assert_eq!(player.leave(), LeaveOutcome::Nothing);
        assert_eq!(fs::read_dir(player.machine.folder.path().join("unfinished")).unwrap().count(), 0);
        for path in player.machine.files("finished", "json") {
            assert!(
                narration::ending::fairness_line(&read_game(&path).unwrap()).unwrap().starts_with("Verified")
            );
            assert!(!fs::read_to_string(path).unwrap().contains(contact["secret"].as_str().unwrap()));
        }
        let records = Storage::at(player.machine.folder.path().into()).games().all().records();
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
        friends.host.resume();
        friends.guest.resume();
        friends.settle();
    }
    friends.finish();
}

#[test]
fn the_links_state_is_told_and_a_guest_can_follow_a_host_that_moved() {
    let mut friends = Friends::in_battle();
    friends.network.cut();
    friends.guest.catch_up();
    assert_eq!(friends.guest.link(), LinkState::Lost(LinkError::Silent));
    friends.guest.send(Intent::Chat("Hello?".into()));
    assert_eq!(friends.guest.last_notice(), "Not sent: your friend is not connected.");
    friends.settle();
    assert_eq!(friends.host.leave(), LeaveOutcome::SavedWithFriend);
    friends.settle();
    assert_eq!(friends.guest.link(), LinkState::Left);

    let moved = String::from("192.0.2.77:5");
    friends.host.resume();
    friends.host.send(Intent::MoveTo(moved.clone()));
    friends.settle();
    assert_eq!(friends.host.link(), LinkState::Connecting);
    friends.guest.send(Intent::MoveTo(moved));
    friends.guest.resume();
    friends.settle();
    friends.finish();
}

#[test]
fn a_guest_who_resumes_first_is_told_that_the_host_must_too() {
    let mut friends = Friends::in_battle();
    friends.host.leave();
    friends.guest.resume();
    friends.settle();
    let told = friends.guest.last_notice();
    assert!(told.contains("Nobody is hosting at 192.0.2.5:9: they need to resume the game too"), "{told}");
}

#[test]
fn a_host_that_gives_a_wrong_address_stays_at_the_old_one() {
    let mut friends = Friends::in_battle();
    friends.guest.send(Intent::MoveTo("typo".into()));
    assert_eq!(friends.guest.last_notice(), "Your friend is connected, so the address stays.");
    friends.network.cut();
    friends.host.catch_up();
    friends.host.send(Intent::MoveTo("198.51.100.1:9".into()));
    assert!(
        friends
            .host
            .notices
            .contains(&Notice::BadAddress(LinkError::NotOurAddress([198, 51, 100, 1].into())))
    );
    friends.settle();
    assert_eq!(friends.host.link(), LinkState::Connected);
    friends.host.resume();
    friends.settle();
    friends.finish();
}

#[test]
fn a_rematch_that_the_friend_never_heard_of_leaves_no_game() {
    for is_link_up in [true, false] {
        let mut friends = Friends::meet();
        friends.finish();
        friends.guest.send(Intent::PlayAgain);
        friends.settle();
        if !is_link_up {
            friends.network.cut();
        }
        friends.guest.leave();
        friends.host.send(Intent::PlayAgain);
        friends.settle();
        assert_eq!(friends.host.link() == LinkState::Withdrew, is_link_up);
        assert_eq!(friends.host.leave(), LeaveOutcome::Nothing);
        assert_eq!(fs::read_dir(friends.host.machine.folder.path().join("unfinished")).unwrap().count(), 0);
        assert_eq!(friends.host.machine.files("finished", "json").len(), 1);
    }
}

#[test]
fn a_rematch_is_agreed_once_the_link_is_back_and_is_kept_if_the_friend_then_leaves() {
    let mut friends = Friends::meet();
    friends.finish();
    friends.guest.send(Intent::PlayAgain);
    friends.settle();
    friends.network.cut();
    friends.host.send(Intent::PlayAgain);
    friends.settle();
    assert_eq!(friends.guest.leave(), LeaveOutcome::SavedWithFriend);
    friends.settle();
    assert_eq!((friends.host.message_log().id().number, friends.host.link()), (2, LinkState::Left));
    assert_eq!(friends.host.leave(), LeaveOutcome::SavedWithFriend);
}

#[test]
fn a_new_code_is_the_last_word_on_the_tries_that_used_up_the_old() {
    let machine = Machine::on(&Arc::default());
    let (lobby, _) = host(&machine, HostAt::Port(ListenAt::default()));
    let wrong_try = || LinkEvent::Failed(LinkError::WrongCode);
    for event in [wrong_try(), LinkEvent::NewCode(Code::random().unwrap()), wrong_try()] {
        machine.network.tell_host(event);
    }
    let news: Vec<LobbyEvent> = std::iter::from_fn(|| lobby.next_event()).collect();
    assert!(matches!(news[..], [.., LobbyEvent::JoinAttempt(_), LobbyEvent::NewCode(_)]));
}

#[test]
fn nothing_is_sent_until_it_is_saved() {
    let mut friends = Friends::meet();
    friends.host.machine.disk.set(DiskState::Full);
    while friends.step() {}
    assert!(matches!(friends.host.notices[..], [Notice::CannotSave(_)]));
    assert!(friends.host.message_log().has_committed(Side::Player));
    assert!(!friends.guest.message_log().has_committed(Side::Opponent));
    friends.host.machine.disk.set(DiskState::Working);
    friends.network.send_to_host("");
    friends.settle();
    friends.finish();
}

#[test]
fn a_shot_that_cannot_be_saved_is_shown_as_unsaved_and_is_answered_once_it_comes_again() {
    let mut friends = Friends::in_battle();
    let (shooter, target) = friends.by_turn();
    target.machine.disk.set(DiskState::Full);
    shooter.play();
    let network = shooter.machine.network.clone();
    network.settle();
    assert!(matches!(target.catch_up()[..], [Event::Fired(Side::Opponent, _), ..]));
    assert!(!target.game.latest().is_saved);
    shooter.catch_up();
    assert!(shooter.message_log().unanswered().is_some());
    assert!(matches!(target.leave(), LeaveOutcome::NotSaved(_)));
    target.machine.disk.set(DiskState::Working);
    target.resume();
    friends.settle();
    friends.finish();
}

#[test]
fn junk_or_a_flood_ends_the_connection_but_not_the_game() {
    let mut friends = Friends::in_battle();
    friends.network.send_to_host("\x1b[2J");
    friends.host.catch_up();
    let refused = |cause: &str| LinkState::HungUp(cause.into());
    assert_eq!(friends.host.link(), refused("\"\\u{1b}[2J\" makes no sense"));
    friends.settle();
    friends.finish();

    (0..1000).for_each(|_| friends.network.send_to_host("chat Spam"));
    friends.host.catch_up();
    assert_eq!(friends.host.link(), refused("more than 60 lines in 10 seconds were no move"));
    let lines = friends.host.notices.iter().filter(|notice| matches!(notice, Notice::Chat(..)));
    assert!((1..=IDLE_LINES).contains(&lines.count()));
}

#[test]
fn a_game_that_the_last_release_left_unfinished_is_played_to_its_end() {
    let network = Arc::default();
    let [host, guest] = ["host", "guest"].map(|role| {
        let machine = Machine::on(&network);
        let folder = machine.folder.path().join("unfinished");
        fs::create_dir(&folder).unwrap();
        for extension in ["json", "secret"] {
            let text = fs::read_to_string(format!("tests/fixtures/v2/network-unfinished-{role}.{extension}"))
                .unwrap();
            fs::write(folder.join("game").with_extension(extension), text.replace("127.0.0.1", "192.0.2.5"))
                .unwrap();
        }
        let (session, file) = machine.storage().games().claim_latest(|_| None, &mut Vec::new()).unwrap();
        let game = LiveGame::resume(machine.dependencies(), session, file).unwrap();
        Player::new(machine, game)
    });
    let mut friends = Friends { network, host, guest };
    friends.settle();
    friends.finish();
}

#[test]
fn a_game_through_a_relay_is_resumed_through_it_or_through_another() {
    let relay = || "192.0.2.9:4001".parse().unwrap();
    let mut friends = Friends::meet_at(HostAt::Relay(relay()), JoinAt::Relay(relay()));
    friends.step();
    friends.network.cut();
    friends.host.resume();
    friends.guest.resume();
    friends.settle();
    friends.step();
    friends.network.cut();
    for (player, address) in [(&mut friends.host, "192.0.2.10"), (&mut friends.guest, "192.0.2.10:4001")] {
        player.catch_up();
        player.send(Intent::MoveTo(address.into()));
    }
    friends.settle();
    friends.finish();
}
