//! Real sockets, on loopback alone. Nothing here announces or browses.

use std::io::{self, Cursor, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::frames::{DeadlineStream, read_frame, write_frame};
use super::listener::MAX_HANDSHAKES;
use super::*;

/// Only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_secs(60);
const PREAMBLE: &[u8] = b"BATTLESHIP\x01\x01P";

struct Events(Receiver<LinkEvent>);

impl Events {
    fn new() -> (Handler, Self) {
        let (sender, events) = mpsc::channel();
        (Arc::new(move |event| drop(sender.send(event))), Self(events))
    }

    /// The next event that `pick` takes.
    fn until<T>(&self, pick: impl Fn(LinkEvent) -> Option<T>) -> T {
        loop {
            if let Some(picked) = pick(self.0.recv_timeout(TIMEOUT).unwrap()) {
                return picked;
            }
        }
    }

    fn connection(&self) -> Connection {
        self.until(|event| if let LinkEvent::Connected(connection) = event { Some(connection) } else { None })
    }

    fn text(&self) -> String {
        self.until(|event| match event {
            LinkEvent::Received(_, text) if !text.is_empty() => Some(text),
            _ => None,
        })
    }

    fn failure(&self) -> LinkError {
        self.until(|event| if let LinkEvent::Failed(error) = event { Some(error) } else { None })
    }

    fn new_code(&self) -> Code {
        self.until(|event| if let LinkEvent::NewCode(code) = event { Some(code) } else { None })
    }
}

fn code(text: &str) -> Credential {
    Credential::Code(text.parse().unwrap(), Versions::FIRST)
}

fn right_code() -> Credential {
    code("amber-otter-reef")
}

fn on_loopback(port: Port) -> ListenAt {
    ListenAt { ip: Some(Ipv4Addr::LOCALHOST.into()), port }
}

fn host(credential: Credential) -> (Listening, Events) {
    let (handler, events) = Events::new();
    (Sockets.listen(on_loopback(Port::Exactly(0)), credential, handler).unwrap(), events)
}

fn address_of(host: &Listening) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, host.port).into()
}

fn guest(address: SocketAddr, credential: Credential) -> (Box<dyn Endpoint>, Events) {
    let (handler, events) = Events::new();
    (Sockets.dial(vec![Address::Numeric(address)], credential, handler), events)
}

fn failure(address: SocketAddr, credential: Credential) -> LinkError {
    let (_endpoint, events) = guest(address, credential);
    events.failure()
}

/// A caller that has sent `bytes`, and has read the host's preamble.
fn stranger(address: SocketAddr, bytes: &[u8]) -> TcpStream {
    let mut socket = TcpStream::connect(address).unwrap();
    socket.set_read_timeout(Some(TIMEOUT)).unwrap();
    socket.read_exact(&mut [0; PREAMBLE.len()]).unwrap();
    socket.write_all(bytes).unwrap();
    socket
}

fn is_hung_up_on(mut socket: TcpStream) -> bool {
    socket
        .read_to_end(&mut Vec::new())
        .map_or_else(|error| LinkError::from(error) == LinkError::HungUp, |_| true)
}

#[test]
fn the_right_code_opens_a_link_which_mends_itself_with_the_secret() {
    let (mut listening, host_events) = host(right_code());
    let (mut dialer, guest_events) = guest(address_of(&listening), right_code());
    let (at_host, at_guest) = (host_events.connection(), guest_events.connection());
    at_host.send("x".repeat(MAX_TEXT));
    at_guest.send("é".into());
    assert_eq!((guest_events.text().len(), host_events.text()), (MAX_TEXT, "é".into()));

    listening.endpoint.use_secret([7; 32]);
    dialer.use_secret([7; 32]);
    at_host.send("last words".into());
    drop(at_host);
    assert_eq!(guest_events.text(), "last words");
    let (at_host, at_guest) = (host_events.connection(), guest_events.connection());
    assert_eq!((at_host.purpose, at_guest.purpose), (Purpose::Resume, Purpose::Resume));
    at_guest.send("again".into());
    assert_eq!(host_events.text(), "again");
}

#[test]
fn a_guest_that_has_left_never_calls_again() {
    let (mut listening, host_events) = host(right_code());
    let (mut dialer, guest_events) = guest(address_of(&listening), right_code());
    let connections = (host_events.connection(), guest_events.connection());
    listening.endpoint.use_secret([7; 32]);
    dialer.use_secret([7; 32]);
    drop((dialer, connections));
    // The guest's events end with its thread.
    guest_events.0.iter().for_each(drop);
    // A call that the guest had made would be let in before this one.
    let (_other, other_events) = guest(address_of(&listening), Credential::Secret([7; 32]));
    let other = other_events.connection();
    other.send("first".into());
    let next = host_events.connection();
    let speaker =
        host_events.until(|event| if let LinkEvent::Received(id, _) = event { Some(id) } else { None });
    assert_eq!(speaker, next.id);
}

#[test]
fn five_wrong_codes_bring_a_new_one() {
    let (listening, events) = host(right_code());
    let address = address_of(&listening);
    for _ in 0..5 {
        assert_eq!(failure(address, code("amber-otter-river")), LinkError::WrongCode);
    }
    let renewed = events.new_code();
    let (_dialer, guest_events) = guest(address, Credential::Code(renewed, Versions::ALL));
    assert_eq!(guest_events.connection().purpose, Purpose::Pair);
}

#[test]
fn tries_made_side_by_side_or_abandoned_count_too() {
    let (listening, events) = host(right_code());
    let address = address_of(&listening);
    let begin_attempt = |_| {
        let mut socket = stranger(address, PREAMBLE);
        write_frame(&mut socket, &[b"A\x01".as_slice(), &[0; 31]].concat()).unwrap();
        assert_eq!(read_frame(&mut socket).unwrap().len(), 33);
        socket
    };
    let under_way: Vec<TcpStream> = (0..5).map(begin_attempt).collect();
    assert_eq!(failure(address, right_code()), LinkError::WrongCode);
    drop(under_way);
    assert_ne!(Credential::Code(events.new_code(), Versions::FIRST), right_code());
}

#[test]
fn browsers_and_idle_strangers_are_dropped_and_cost_no_try() {
    let (listening, _events) = host(right_code());
    let address = address_of(&listening);
    for _ in 0..6 {
        assert!(is_hung_up_on(stranger(address, b"GET / HTTP/1.1\r\n\r\n")));
    }
    let mut idlers: Vec<TcpStream> = (0..MAX_HANDSHAKES).map(|_| stranger(address, b"")).collect();
    let (_dialer, events) = guest(address, right_code());
    assert_eq!(events.connection().purpose, Purpose::Pair);
    assert!(is_hung_up_on(idlers.remove(0)));
}

#[test]
fn a_guest_is_told_what_kind_of_host_it_has_reached() {
    let (in_game, _events) = host(Credential::Secret([1; 32]));
    assert_eq!(failure(address_of(&in_game), right_code()), LinkError::Busy);
    assert_eq!(failure(address_of(&in_game), Credential::Secret([2; 32])), LinkError::OtherGame);
    let (waiting, _events) = host(right_code());
    assert_eq!(failure(address_of(&waiting), Credential::Secret([1; 32])), LinkError::OtherGame);
}

#[test]
fn a_port_is_free_at_once_and_a_taken_one_is_passed_over_unless_named() {
    let (first, _events) = host(right_code());
    let (address, port) = (address_of(&first), first.port);
    let listen = |port| Sockets.listen(on_loopback(port), right_code(), Events::new().0);
    assert_eq!(listen(Port::Exactly(port)).err(), Some(LinkError::PortTaken(port)));
    assert_ne!(listen(Port::Preferably(port)).unwrap().port, port);
    let _caller = stranger(address, b"");
    drop(first);
    assert_eq!(listen(Port::Exactly(port)).unwrap().port, port);
}

#[test]
fn a_closed_port_means_that_nobody_is_hosting() {
    // A port that a connection holds cannot be given to another test's listener meanwhile.
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let holder = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let address = holder.local_addr().unwrap();
    assert_eq!(failure(address, right_code()), LinkError::NobodyHosting(address));
    assert_eq!(
        DeadlineStream::new(&holder, Duration::ZERO).read(&mut [0]).unwrap_err().kind(),
        io::ErrorKind::TimedOut
    );
}

/// The other side of a handshake, played from a recording.
struct Playback {
    heard: Cursor<Vec<u8>>,
    said: Vec<u8>,
}

impl Playback {
    fn of(bytes: &[u8]) -> Self {
        Self { heard: Cursor::new(bytes.to_vec()), said: Vec::new() }
    }
}

impl Read for Playback {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.heard.read(buffer)
    }
}

impl Write for Playback {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.said.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn answer(
    playback: &mut Playback,
    credential: &Credential,
    entropy: [u8; 32],
) -> Result<channel::Cipher, LinkError> {
    let greeting = handshake::greet_guest(playback, credential)?;
    handshake::respond(playback, &greeting, credential, entropy)
}

#[test]
fn a_preamble_says_who_must_update() {
    let error =
        |bytes: &[u8]| handshake::initiate(&mut Playback::of(bytes), &right_code(), [1; 32]).err().unwrap();
    assert_eq!(error(b"BATTLESHIP\x00\x00P"), LinkError::TheirsIsOlder);
    assert_eq!(error(b"BATTLESHIP\x02\x03?"), LinkError::OursIsOlder);
    assert_eq!(error(b"BATTLESHIP\x01\x09P\0\0"), LinkError::WrongCode);
    assert_eq!(error(b"SSH-2.0-OpenSSH_9.2\r\n"), LinkError::NotBattleship);
    assert_eq!(error(b""), LinkError::NoGreeting);
}

#[test]
fn a_game_that_needs_the_second_version_tells_an_older_guest_to_update() {
    let in_versions = |versions| Credential::Code("amber-otter-reef".parse().unwrap(), versions);
    let (listening, host_events) = host(in_versions(Versions::SECOND));
    assert_eq!(failure(address_of(&listening), in_versions(Versions::FIRST)), LinkError::OursIsOlder);
    assert_eq!(host_events.failure(), LinkError::TheirsIsOlder);
    let (_dialer, guest_events) = guest(address_of(&listening), in_versions(Versions::ALL));
    assert_eq!(guest_events.connection().purpose, Purpose::Pair);
}

/// All that `speaker` sends in a recording.
fn recorded(recording: &str, speaker: &str) -> Vec<u8> {
    let lines = recording.lines().filter_map(|line| line.strip_prefix(speaker));
    let digits: String = lines.flat_map(str::split_whitespace).collect();
    (0..digits.len()).step_by(2).map(|at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap()).collect()
}

const PAIRING: &str = include_str!("../../tests/fixtures/wire-1/pairing.txt");
const RESUMING: &str = include_str!("../../tests/fixtures/wire-1/resuming.txt");

#[test]
fn both_sides_still_speak_the_recorded_handshakes() {
    for (recording, credential) in [(PAIRING, right_code()), (RESUMING, Credential::Secret([7; 32]))] {
        let (by_host, by_guest) = (recorded(recording, "host:"), recorded(recording, "guest:"));
        let mut host = Playback::of(&by_guest);
        let cipher = answer(&mut host, &credential, [1; 32]).unwrap();
        write_frame(&mut host, &cipher.encrypt(1, "chat Ahoy").unwrap()).unwrap();
        assert_eq!(hex::encode(&host.said), hex::encode(&by_host));

        let mut guest = Playback::of(&by_host);
        let cipher = handshake::initiate(&mut guest, &credential, [2; 32]).unwrap();
        assert_eq!(cipher.decrypt(1, &read_frame(&mut guest).unwrap()).unwrap(), "chat Ahoy");
        assert_eq!(hex::encode(&guest.said), hex::encode(&by_guest));
    }
}

#[test]
fn a_recording_played_to_a_host_again_or_changed_in_any_byte_gets_no_link() {
    let (by_guest, credential) = (recorded(RESUMING, "guest:"), Credential::Secret([7; 32]));
    assert_eq!(answer(&mut Playback::of(&by_guest), &credential, [3; 32]).err(), Some(LinkError::Garbled));
    for index in 0..by_guest.len() {
        let mut changed = by_guest.clone();
        changed[index] ^= 2;
        assert!(answer(&mut Playback::of(&changed), &credential, [1; 32]).is_err(), "byte {index}");
    }
}
