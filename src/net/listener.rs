//! The host's end: a thread that accepts callers, and one for each caller.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Mutex, Weak};
use std::thread::{self, JoinHandle};

use mio::net::TcpListener;
use mio::{Events, Interest, Poll, Token, Waker};

use super::attempt_limiter::AttemptLimiter;
use super::reception::Reception;
use super::{
    Credential, Endpoint, Handler, LinkError, LinkEvent, ListenAt, Listening, Secret, channel, ports,
};
use crate::system::lock;

/// One more drops the oldest, so that idle strangers cannot keep a friend out.
pub(super) const MAX_HANDSHAKES: usize = 16;
const CALLER: Token = Token(0);
const STOP: Token = Token(1);

struct Listener {
    attempt_limiter: Arc<Mutex<AttemptLimiter>>,
    stop: Waker,
    accepting: Option<JoinHandle<()>>,
}

pub(super) fn listen(binding: ListenAt, key: Credential, handler: Handler) -> Result<Listening, LinkError> {
    let (sockets, port) = ports::open(binding)?;

    let poll = Poll::new()?;
    let mut sockets: Vec<TcpListener> = sockets.into_iter().map(TcpListener::from_std).collect();
    for socket in &mut sockets {
        poll.registry().register(socket, CALLER, Interest::READABLE)?;
    }
    let stop = Waker::new(poll.registry(), STOP)?;
    let attempt_limiter = Arc::new(Mutex::new(AttemptLimiter::new(key)));
    let reception = Reception { attempt_limiter: attempt_limiter.clone(), handler };
    let accepting = Some(thread::spawn(move || accept_until_stopped(&reception, poll, &sockets)));
    Ok(Listening { endpoint: Box::new(Listener { attempt_limiter, stop, accepting }), port })
}

impl Endpoint for Listener {
    fn keep(&mut self, secret: Secret) {
        lock(&self.attempt_limiter).keep(secret);
    }
}

/// The port is free again by the time that this returns.
impl Drop for Listener {
    fn drop(&mut self) {
        if let (Ok(()), Some(accepting)) = (self.stop.wake(), self.accepting.take()) {
            let _ = accepting.join();
        }
    }
}

/// Never calls the handler, as whoever drops the listener may be the thread that the handler waits for.
fn accept_until_stopped(reception: &Reception, mut poll: Poll, sockets: &[TcpListener]) {
    let mut events = Events::with_capacity(4);
    // An entry dies when its handshake ends.
    let mut handshakes: VecDeque<Weak<TcpStream>> = VecDeque::new();
    loop {
        match poll.poll(&mut events, None) {
            Err(error) if error.kind() != ErrorKind::Interrupted => break,
            _ if events.iter().any(|event| event.token() == STOP) => break,
            _ => {}
        }
        for caller in sockets.iter().flat_map(callers) {
            handshakes.retain(|handshake| handshake.strong_count() > 0);
            if handshakes.len() == MAX_HANDSHAKES {
                handshakes.drain(..1).for_each(hang_up);
            }
            let (reception, caller) = (reception.clone(), Arc::new(caller));
            handshakes.push_back(Arc::downgrade(&caller));
            // With no thread to be had, the caller is dropped and may try again.
            let _ = thread::Builder::new().spawn(move || receive(&reception, caller));
        }
    }
    handshakes.into_iter().for_each(hang_up);
}

fn receive(reception: &Reception, caller: Arc<TcpStream>) {
    let admitted = reception.admit(&caller).and_then(|admitted| Ok((admitted, caller.try_clone()?)));
    drop(caller);
    match admitted {
        Ok(((cipher, purpose), socket)) => channel::serve(socket, cipher, purpose, &reception.handler),
        Err(cause @ (LinkError::WrongCode | LinkError::TheirsIsOlder | LinkError::OursIsOlder)) => {
            (reception.handler)(LinkEvent::Failed(cause));
        }
        // A browser or a port scan is not worth a word.
        Err(_) => {}
    }
}

/// Those who wait at `socket` now.
fn callers(socket: &TcpListener) -> impl Iterator<Item = TcpStream> {
    let has_left = |accepted: &io::Result<_>| {
        accepted.as_ref().is_err_and(|error| error.kind() == ErrorKind::ConnectionAborted)
    };
    let attempts = std::iter::repeat_with(|| socket.accept()).filter(move |accepted| !has_left(accepted));
    attempts.map_while(Result::ok).map(|(caller, _)| caller.into())
}

fn hang_up(handshake: Weak<TcpStream>) {
    if let Some(caller) = handshake.upgrade() {
        let _ = caller.shutdown(Shutdown::Both);
    }
}
