//! Two real programs that play each other in plain mode.
//!
//! Every host is bound to loopback, so it does not announce, and every guest has an address, so it does not browse.

use std::net::TcpListener;

use crate::piped::{PATIENCE, Piped};
use crate::player::{PROGRAM, Player, assert_in_order};

const POND: &str = "sizes = ['2x3']\n[[fleet]]\nname = 'Cog'\nlength = 2";
const VERIFIED: &str = include_str!("../fixtures/v2/network-verified.json");
const UNVERIFIED: &str = include_str!("../fixtures/v2/network-unverified.json");

/// Two players, of whom the first has a small duel in `pond.toml`.
pub fn two_players() -> [Player; 2] {
    [Player::new().with_file("pond.toml", POND), Player::new()]
}

impl Player {
    pub fn piped(&self, arguments: &str) -> Piped {
        Piped::start(PROGRAM, arguments, self.home.path())
    }

    /// The waiting host, its code, and the arguments that join it.
    pub fn host(&self) -> (Piped, String, String) {
        let mut host = self.piped("host pond.toml --name Ada --bind 127.0.0.1 --port 0");
        let (code, join) = (host.after("Code: "), host.after("Join with: battleship "));
        (host, code, join + " --name Bo")
    }
}

impl Piped {
    /// Ends the input, and reads to the end of a run that must succeed.
    pub fn finish(&mut self) -> &str {
        self.child.stdin = None;
        while self.read(PATIENCE).is_some() {}
        assert!(self.child.wait().unwrap().success());
        &self.transcript
    }
}

#[test]
fn two_scripts_play_to_a_verified_end_and_through_a_rematch() {
    let [ada, bo] = two_players();
    let (mut host, code, join) = ada.host();
    let mut guest = bo.piped(&join);
    // Ada sinks the Cog before Bo can, whoever starts. In the rematch she resigns.
    host.send("key\nA1 right\nB1\nB2\ny\nrandom\nresign\nn");
    guest.send(&code.to_uppercase().replace('-', " ")).send("say Good luck, Ada\nB1 right\nB3\nA3");
    guest.after("Verified");
    guest.send("y\nrandom");
    guest.after("Ada resigned.");
    let (hosts, guests) = (host.finish(), guest.finish());
    let refused = "The key, the heat map and tips are refused";
    let verified = "You Won!\nVerified: Bo played fair";
    assert_in_order(hosts, &["Bo has joined.", refused, "You: B1 hit"]);
    assert_in_order(hosts, &["You: B2 hit, sunk Cog", verified, "Rematch? (y/n)", "You lost\nVerified"]);
    assert_in_order(hosts, &["Bo says: Good luck, Ada", "Bo: B3 miss", "Score: You: 1, Bo: 1"]);
    assert_in_order(
        guests,
        &["Joined pond, against Ada.", "Cog (2 cells)", "Ada: B1 hit", "You lost\nVerified"],
    );
    for player in [&ada, &bo] {
        assert_eq!((player.game_files("finished").len(), player.game_files("unfinished").len()), (2, 0));
        let record = &player.json("stats", "")["records"][0];
        assert_eq!(
            (&record["network"], &record["games"], &record["wins"]),
            (&true.into(), &2.into(), &1.into())
        );
    }
    assert_in_order(&bo.output("replay", ""), &["You Won!\nVerified", "Ada resigned."]);
}

#[test]
fn a_game_goes_on_after_both_sides_are_killed() {
    let [ada, bo] = two_players();
    let (mut host, code, join) = ada.host();
    let mut guest = bo.piped(&join);
    host.send("A1 right\nB1");
    guest.send(&code).send("B1 right\nB3");
    host.after("You: B1 hit");
    guest.after("You: B3 miss");
    drop((host, guest));

    let mut host = ada.piped("resume");
    // Another test may have taken the port meanwhile, so the guest is given whichever the host has now.
    let address = host.after("Listening at ");
    let mut guest = bo.piped("resume");
    guest.send(&format!("address {}\nA3", address.trim_end_matches('.')));
    host.send("B2");
    host.after("Verified");
    assert_in_order(
        guest.finish(),
        &["Resuming pond, against Ada.", "Ada: B2 hit, sunk Cog", "You lost\nVerified"],
    );
}

#[test]
fn each_failure_to_host_or_join_names_its_cause() {
    let [ada, bo] = two_players();
    let (mut host, code, join) = ada.host();
    let failure = |player: &Player, arguments: &str, input: &str| {
        let run = player.run(arguments, input);
        (run.status, run.err)
    };
    let wrong = if code == "amber-otter-reef" { "amber otter river" } else { "amber otter reef" };
    let port = join.split([':', ' ']).nth(2).unwrap();
    for ((status, error), expected, cause) in [
        (failure(&bo, &join, wrong), 1, "The code was wrong"),
        (failure(&bo, &join, "amber otter"), 1, "A code is three words"),
        (failure(&ada, &format!("host classic --bind 127.0.0.1 --port {port}"), ""), 1, "is in use"),
        (failure(&ada, "host matlab --bind 127.0.0.1", ""), 2, "needs a duel, and matlab is not one"),
        (failure(&bo, "join 127.0.0.1:port", ""), 2, "is not an address"),
        (failure(&bo, "join 127.0.0.1:1 --name \x1b[2J", ""), 2, "holds a control character"),
    ] {
        assert!(status == expected && error.contains(cause), "{status} {error}");
    }
    host.after("Someone tried a wrong code.");
    host.send("quit").finish();
    assert!(ada.game_files("unfinished").is_empty());

    let stranger = TcpListener::bind("127.0.0.1:0").unwrap();
    let arguments = format!("join {}", stranger.local_addr().unwrap());
    std::thread::spawn(move || drop(stranger.accept()));
    assert!(failure(&bo, &arguments, &code).1.contains("hung up without a greeting"));
}

#[test]
fn a_player_who_gives_no_name_is_not_called_by_their_login() {
    let [ada, bo] = two_players();
    let bo = bo.with_file("settings.toml", "name = 'Bo'");
    let mut host = ada.piped("host pond.toml --bind 127.0.0.1 --port 0");
    let (code, join) = (host.after("Code: "), host.after("Join with: battleship "));
    host.after("Only this machine can reach the game");
    let mut guest = bo.piped(&join);
    assert_eq!(guest.send(&format!("{code}.")).after("Joined "), "pond, against Host.");
    host.after("Bo has joined");
}

#[test]
fn a_game_whose_friend_never_comes_back_answers_and_can_be_closed() {
    let [ada, bo] = two_players();
    let (mut host, code, join) = ada.host();
    let mut guest = bo.piped(&join);
    guest.send(&code).after("Joined");
    host.send("A1 right").after("Waiting for Bo's fleet");
    drop((host, guest));

    let asked = ada.output("resume", "help\nships\nA1\nquit\n");
    assert_in_order(
        &asked,
        &["A C C .", "Waiting for Bo's fleet", "Each side hides", "Cog from A1 to A2", "is saved"],
    );
    assert!(ada.output("resume", "").contains("is saved"));
    assert_in_order(&ada.output("resume", "close\n"), &["No result", "you closed the game"]);
    assert!(ada.run("resume", "").err.contains("there is no unfinished game"));
    assert_eq!(ada.json("stats", "")["records"], serde_json::json!([]));
}

#[test]
fn a_battle_cannot_be_closed_until_the_link_is_down() {
    let [ada, bo] = two_players();
    let (mut host, code, join) = ada.host();
    let mut guest = bo.piped(&join);
    guest.send(&code).send("B1 right\nB3");
    host.send("A1 right\nB1").after("You: B1 hit");
    host.send("close").after("play on or resign");
    drop(guest);
    host.after("No link to Bo");
    host.send("close").after("you closed the game");
}

#[test]
fn version_2_network_games_open_whole() {
    let player =
        Player::new().with_file("finished/a.json", VERIFIED).with_file("finished/b.json", UNVERIFIED);
    let outputs =
        ["replay finished/a.json", "replay finished/b.json", "stats"].map(|run| player.output(run, ""));
    insta::assert_snapshot!(outputs.join("\n"));
}
