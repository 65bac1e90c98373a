//! The host's end of a direct link: a thread that accepts clients, and one for each client.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Mutex, Weak};
use std::thread::{self, JoinHandle};

use mio::net::TcpListener;
use mio::{Events, Interest, Poll, Token, Waker};

use super::acceptor::Acceptor;
use super::attempt_limiter::AttemptLimiter;
use super::{
    Credential, Endpoint, Handler, LinkError, LinkEvent, ListenAt, Listening, Secret, channel, ports,
};
use crate::system::lock;

/// The most handshakes under way at once. One more drops the oldest, so that idle strangers cannot keep a friend
/// out.
pub(super) const MAX_HANDSHAKES: usize = 16;
const INCOMING: Token = Token(0);
const STOP: Token = Token(1);

/// The [`Endpoint`] of a host that listens on a port. Dropping it stops the accepting thread, and frees the port at
/// once.
struct Listener {
    attempt_limiter: Arc<Mutex<AttemptLimiter>>,
    stop: Waker,
    accept_thread: Option<JoinHandle<()>>,
}

pub(super) fn listen(
    listen_at: ListenAt,
    credential: Credential,
    handler: Handler,
) -> Result<Listening, LinkError> {
    let (sockets, port) = ports::open(listen_at)?;

    let poll = Poll::new()?;
    let mut sockets: Vec<TcpListener> = sockets.into_iter().map(TcpListener::from_std).collect();
    for socket in &mut sockets {
        poll.registry().register(socket, INCOMING, Interest::READABLE)?;
    }
    let stop = Waker::new(poll.registry(), STOP)?;
    let attempt_limiter = Arc::new(Mutex::new(AttemptLimiter::new(credential)));
    let acceptor = Acceptor { attempt_limiter: attempt_limiter.clone(), handler };
    let accept_thread = Some(thread::spawn(move || accept_until_stopped(&acceptor, poll, &sockets)));
    Ok(Listening { endpoint: Box::new(Listener { attempt_limiter, stop, accept_thread }), port })
}

impl Endpoint for Listener {
    fn use_secret(&mut self, secret: Secret) {
        lock(&self.attempt_limiter).use_secret(secret);
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        if self.stop.wake().is_ok()
            && let Some(accept_thread) = self.accept_thread.take()
        {
            let _ = accept_thread.join();
        }
    }
}

/// Starts a thread for each client, until the listener is dropped.
///
/// It never calls the handler, as whoever drops the listener may be the thread that the handler waits for.
fn accept_until_stopped(acceptor: &Acceptor, mut poll: Poll, sockets: &[TcpListener]) {
    let mut events = Events::with_capacity(4);
    // An entry can no longer be upgraded once its handshake has ended.
    let mut handshakes: VecDeque<Weak<TcpStream>> = VecDeque::new();
    loop {
        match poll.poll(&mut events, None) {
            Err(error) if error.kind() != ErrorKind::Interrupted => break,
            _ if events.iter().any(|event| event.token() == STOP) => break,
            _ => {}
        }
        for client in sockets.iter().flat_map(accept_pending) {
            handshakes.retain(|handshake| handshake.strong_count() > 0);
            if handshakes.len() == MAX_HANDSHAKES
                && let Some(oldest) = handshakes.pop_front()
            {
                hang_up(oldest);
            }
            let acceptor = acceptor.clone();
            let client = Arc::new(client);
            handshakes.push_back(Arc::downgrade(&client));
            // If no thread can be started, the client is dropped and may try again.
            let _ = thread::Builder::new().spawn(move || serve_client(&acceptor, client));
        }
    }
    handshakes.into_iter().for_each(hang_up);
}

/// Runs the handshake with one client, and then serves its connection until that breaks.
fn serve_client(acceptor: &Acceptor, client: Arc<TcpStream>) {
    let accepted = acceptor.accept(&client).and_then(|accepted| Ok((accepted, client.try_clone()?)));
    // This takes it off the list of handshakes.
    drop(client);
    match accepted {
        Ok(((cipher, purpose), socket)) => channel::serve(socket, cipher, purpose, &acceptor.handler),
        Err(error @ (LinkError::WrongCode | LinkError::TheirsIsOlder | LinkError::OursIsOlder)) => {
            (acceptor.handler)(LinkEvent::Failed(error));
        }
        // A browser or a port scan is not worth reporting.
        Err(_) => {}
    }
}

/// Accepts the connections that are waiting at `socket`, without blocking.
fn accept_pending(socket: &TcpListener) -> impl Iterator<Item = TcpStream> {
    let has_left = |accepted: &io::Result<_>| {
        accepted.as_ref().is_err_and(|error| error.kind() == ErrorKind::ConnectionAborted)
    };
    let attempts = std::iter::repeat_with(|| socket.accept()).filter(move |accepted| !has_left(accepted));
    attempts.map_while(Result::ok).map(|(client, _)| client.into())
}

fn hang_up(handshake: Weak<TcpStream>) {
    if let Some(client) = handshake.upgrade() {
        let _ = client.shutdown(Shutdown::Both);
    }
}
