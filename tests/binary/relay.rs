//! Playing through a relay. Every relay here is the test's own, on loopback.

use std::collections::BTreeSet;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};

use crate::friends::two_players;
use crate::piped::Piped;
use crate::player::{Player, assert_in_order};
use crate::transit::{Transit, server};

/// The waiting host, its code, and the arguments that join it.
fn host(player: &Player, relay: &Transit) -> (Piped, String, String) {
    let mut host = player.piped(&format!("host pond.toml --name Adalind --relay {}", relay.address));
    let (code, join) = (host.after("Code: "), host.after("Join with: battleship "));
    (host, code, join + " --name Bodvar")
}

#[test]
fn a_game_outlives_its_relay_and_both_players_and_the_relay_learns_nothing() {
    let ([ada, bo], relay) = (two_players(), Transit::start());
    let (mut host, code, join) = host(&ada, &relay);
    relay.stop();
    host.after("The game keeps trying");
    relay.reopen();
    host.after("The relay is back");
    let mut guest = bo.piped(&join);
    host.send("A1 right\nB1");
    guest.send(&code).send("B1 right\nB3");
    host.after("You: B1 hit");
    guest.after("You: B3 miss");

    relay.stop();
    relay.reopen();
    host.after("Connected to Bodvar");
    guest.after("Connected to Adalind");
    drop(host);
    let mut host = ada.piped("resume");
    host.after("Connected to Bodvar");
    drop(guest);
    let mut guest = bo.piped("resume");
    guest.send("A3");
    host.send("B2").after("Verified");
    guest.after("Verified");
    host.send("y");
    guest.send("y").after("A new game begins");

    let heard = relay.heard();
    assert!(heard.contains("BATTLESHIP"));
    // A short word could turn up in the ciphertext by chance, so the code is looked for whole.
    for secret in [&code[6..], "Adalind", "Bodvar", "fire B1", "answer"] {
        assert!(!heard.contains(secret), "{secret}");
    }
    let tokens: BTreeSet<&str> = heard.split("please relay ").skip(1).map(|rest| &rest[..64]).collect();
    assert_eq!(tokens.len(), 2, "one for the room, and one for resuming");
}

#[test]
fn wrong_words_are_named_and_five_of_them_renew_the_words_but_not_the_room() {
    let ([ada, bo], relay) = (two_players(), Transit::start());
    let (mut host, code, join) = host(&ada, &relay);
    let room = &code[..5];
    let wrong = format!("{room} amber otter {}", if code.ends_with("reef") { "river" } else { "reef" });
    for _ in 0..5 {
        let run = bo.run(&join, &wrong);
        assert!(run.status == 1 && run.err.contains("The code was wrong"), "{run:?}");
    }
    let renewed = host.after("Code: ");
    assert!(renewed.starts_with(room) && renewed != code);
    assert!(bo.run(&join, "amber otter reef").err.contains("starts with the number of its room"));
    bo.piped(&join).send(&renewed).after("Joined pond");
}

#[test]
fn a_dead_waiter_turns_no_guest_away_and_draws_no_complaint() {
    for is_reset in [true, false] {
        let ([ada, bo], relay) = (two_players(), Transit::start());
        let (mut host, code, join) = host(&ada, &relay);
        host.after("Waiting for a friend");
        let mut dead_waiter = relay.add_dead_waiter();
        let mut guest = bo.piped(&join);
        guest.send(&code);
        // The relay's `ok` shows that the guest was joined to it.
        dead_waiter.read_exact(&mut [0; 3]).unwrap();
        if is_reset {
            dead_waiter.shutdown(Shutdown::Both).unwrap();
        }
        guest.after("Joined pond");
        assert_eq!(host.after(""), "Bodvar has joined.");
    }
}

#[test]
fn an_empty_room_names_both_causes() {
    let run =
        Player::new().run(&format!("join --relay {}", Transit::start().address), "48213-amber-otter-reef");
    assert_eq!(run.status, 1);
    assert_in_order(&run.err, &["Nobody is in room 48213", "mistyped", "not waiting at this relay"]);
}

#[test]
fn a_bad_relay_is_refused_by_its_cause() {
    let junk = server(|mut socket| {
        socket.write_all(b"HTTP/1.1 400 Bad Request\r\n\r\n")?;
        io::copy(&mut socket, &mut io::sink()).map(drop)
    });
    let flood = |greeting: &'static [u8]| {
        server(move |mut socket| io::copy(&mut greeting.chain(io::repeat(b'x')), &mut socket).map(drop))
    };
    let accept_and_hang_up = |mut socket: TcpStream| {
        socket.write_all(b"ok\n")?;
        socket.shutdown(Shutdown::Write)?;
        io::copy(&mut socket, &mut io::sink()).map(drop)
    };
    let closed_port = "127.0.0.1:1".parse().unwrap();
    let bad_relays = [
        (closed_port, "cannot be reached"),
        (junk, "is no relay"),
        (flood(b""), "is no relay"),
        (flood(b"ok\n"), "is not Battleship"),
        (server(|_| Ok(())), "hung up"),
        (server(accept_and_hang_up), "is not Battleship"),
    ];
    for (relay, cause) in bad_relays {
        for command in ["host pond.toml", "join"] {
            let [player, _] = two_players();
            let run = player.run(&format!("{command} --relay {relay}"), "48213-amber-otter-reef");
            assert!(run.status == 1 && run.err.contains(cause), "{command}, {cause}: {run:?}");
            assert!(player.game_files("unfinished").is_empty());
        }
    }
}

#[test]
fn a_silent_relay_times_a_guest_out_and_lets_a_host_quit() {
    let silent = server(|mut socket| io::copy(&mut socket, &mut io::sink()).map(drop));
    let [ada, bo] = two_players();
    let mut host = ada.piped(&format!("host pond.toml --relay {silent}"));
    host.after("Waiting for a friend");
    host.send("quit").finish();
    assert!(
        bo.run(&format!("join --relay {silent}"), "48213-amber-otter-reef").err.contains("Nobody is in room")
    );
}

#[test]
fn a_relay_that_is_only_remembered_is_never_contacted() {
    let relay = TcpListener::bind("127.0.0.1:0").unwrap();
    let settings = format!("relay = '{}'", relay.local_addr().unwrap());
    let [ada, bo] = two_players().map(|player| player.with_file("settings.toml", &settings));
    ada.output("play classic --level cadet", "random\nA1\n");
    let (mut host, code, join) = ada.host();
    let mut guest = bo.piped(&join);
    guest.send(&code).after("Joined");
    host.after("has joined");
    host.send("quit").finish();
    guest.send("quit").finish();
    relay.set_nonblocking(true).unwrap();
    assert_eq!(relay.accept().unwrap_err().kind(), io::ErrorKind::WouldBlock);
}
