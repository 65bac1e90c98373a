//! One connection after its handshake: a thread that writes and pings, and a loop that reads.

use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, SystemTime};

use snow::{HandshakeState, StatelessTransportState};

use super::frames::{DeadlineStream, MAX_FRAME, read_frame, write_frame};
use super::{Handler, LinkError, LinkEvent, Purpose};

/// The bytes that encryption adds to a message.
const TAG_BYTES: usize = 16;
/// The most bytes in one message.
pub(crate) const MAX_TEXT: usize = MAX_FRAME - TAG_BYTES;
const PING_INTERVAL: Duration = Duration::from_secs(5);
const SILENCE_LIMIT: Duration = Duration::from_secs(20);
/// How long a side that hangs up lets the other read what was sent last.
const LINGER: Duration = Duration::from_millis(500);

/// The keys of one connection. Each direction numbers its messages from 0, and no number is ever stored.
pub(super) struct Cipher(StatelessTransportState);

impl Cipher {
    pub(super) fn new(finished: HandshakeState) -> Result<Self, LinkError> {
        Ok(Self(finished.into_stateless_transport_mode()?))
    }

    pub(super) fn encrypt(&self, number: u64, text: &str) -> Result<Vec<u8>, LinkError> {
        let mut frame = vec![0; text.len() + TAG_BYTES];
        self.0.write_message(number, text.as_bytes(), &mut frame)?;
        Ok(frame)
    }

    pub(super) fn decrypt(&self, number: u64, frame: &[u8]) -> Result<String, LinkError> {
        let mut text = vec![0; frame.len()];
        let length = self.0.read_message(number, frame, &mut text)?;
        text.truncate(length);
        String::from_utf8(text).map_err(|_| LinkError::Garbled)
    }
}

/// A unique number for a connection, which tells its events from those of the one that it replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ConnectionId(u64);

/// The sending half of a connection. Dropping it hangs up, once all that was sent has been written.
#[derive(Debug)]
pub(crate) struct Connection {
    pub id: ConnectionId,
    pub purpose: Purpose,
    outgoing: Sender<String>,
    /// A channel that carries nothing, and disconnects when the connection has closed.
    closed: Receiver<()>,
}

/// The other ends of a [`Connection`]'s channels, held by the thread that writes to the socket.
pub(super) struct WriteQueue {
    pub outgoing: Receiver<String>,
    /// Dropping this tells the [`Connection`] that it has closed.
    pub open: Sender<()>,
}

impl Connection {
    pub(super) fn new(purpose: Purpose) -> (Self, WriteQueue) {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = ConnectionId(NEXT_ID.fetch_add(1, Ordering::Relaxed));
        let (outgoing, queue) = mpsc::channel();
        let (open, closed) = mpsc::channel();
        (Self { id, purpose, outgoing, closed }, WriteQueue { outgoing: queue, open })
    }

    /// Queues a line without waiting. If the connection has broken the line is lost, and [`LinkEvent::Lost`] says
    /// so.
    pub(crate) fn send(&self, text: String) {
        let _ = self.outgoing.send(text);
    }

    /// Hangs up, and waits a moment for that, so that the program may end without losing what it has sent.
    pub(crate) fn close(self) {
        drop(self.outgoing);
        let _ = self.closed.recv_timeout(LINGER);
    }
}

/// Reports the connection to `handler`, and then each message, until it breaks.
pub(super) fn serve(socket: TcpStream, cipher: Cipher, purpose: Purpose, handler: &Handler) {
    let socket = Arc::new(socket);
    let cipher = Arc::new(cipher);
    let (connection, WriteQueue { outgoing, open }) = Connection::new(purpose);
    // Dropping `reading` tells the writer that reading has ended.
    let (reading, read_to_end) = mpsc::channel::<()>();
    thread::spawn({
        let socket = socket.clone();
        let cipher = cipher.clone();
        move || {
            if write_all(&socket, &cipher, &outgoing).is_ok() {
                // Closing a socket with input unread resets it, which can destroy what was just written.
                let _ = socket.shutdown(Shutdown::Write);
                let _ = read_to_end.recv_timeout(LINGER);
            }
            let _ = socket.shutdown(Shutdown::Both);
            drop(open);
        }
    });
    let id = connection.id;
    handler(LinkEvent::Connected(connection));
    let error = read_all(&socket, &cipher, |text| handler(LinkEvent::Received(id, text)));
    drop(reading);
    handler(LinkEvent::Lost(id, error));
}

/// Delivers each message until the connection breaks, and returns why it broke.
fn read_all(socket: &TcpStream, cipher: &Cipher, deliver: impl Fn(String)) -> LinkError {
    // Number 0 ended the handshake.
    let mut number = 1;
    loop {
        let frame = read_frame(&mut DeadlineStream::new(socket, SILENCE_LIMIT)).map_err(LinkError::from);
        match frame.and_then(|frame| cipher.decrypt(number, &frame)) {
            Ok(text) => deliver(text),
            Err(error) => return error,
        }
        number += 1;
    }
}

/// Writes until the [`Connection`] is dropped, with a ping in each pause.
fn write_all(mut socket: &TcpStream, cipher: &Cipher, outgoing: &Receiver<String>) -> Result<(), LinkError> {
    socket.set_write_timeout(Some(SILENCE_LIMIT))?;
    for number in 1.. {
        let waiting_since = SystemTime::now();
        let text = match outgoing.recv_timeout(PING_INTERVAL) {
            Ok(text) => text,
            Err(RecvTimeoutError::Timeout) => String::new(),
            Err(RecvTimeoutError::Disconnected) => break,
        };
        // Timeouts stand still while a machine sleeps. The wall clock does not, and the other side has given up.
        if waiting_since.elapsed().is_ok_and(|waited| waited > SILENCE_LIMIT) {
            return Err(LinkError::Silent);
        }
        write_frame(&mut socket, &cipher.encrypt(number, &text)?)?;
    }
    Ok(())
}
