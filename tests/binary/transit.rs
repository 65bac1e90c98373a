//! A small transit relay on loopback, which pairs connections as the real one does and keeps all that they send.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

#[derive(Default)]
struct State {
    /// By token: every connection that waits, with its side, the oldest first.
    waiting: HashMap<String, Vec<(TcpStream, String)>>,
    is_down: bool,
    sockets: Vec<TcpStream>,
    heard: Vec<u8>,
}

#[derive(Clone)]
pub struct Transit {
    pub address: SocketAddr,
    state: Arc<Mutex<State>>,
}

/// Has `serve` answer each connection to a free port on loopback.
pub fn server(serve: impl Fn(TcpStream) -> io::Result<()> + Clone + Send + 'static) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        for socket in listener.incoming().flatten() {
            let serve = serve.clone();
            thread::spawn(move || serve(socket));
        }
    });
    address
}

impl Transit {
    pub fn start() -> Self {
        let state = Arc::new(Mutex::new(State::default()));
        let shared = state.clone();
        Self { address: server(move |socket| receive(socket, &shared)), state }
    }

    /// Drops every connection, and hangs up on each new one until it is reopened.
    pub fn stop(&self) {
        let mut state = self.state.lock().unwrap();
        state.is_down = true;
        state.waiting.clear();
        for socket in state.sockets.drain(..) {
            socket.shutdown(Shutdown::Both).ok();
        }
    }

    pub fn reopen(&self) {
        self.state.lock().unwrap().is_down = false;
    }

    /// Puts a silent connection before the one that waits, as a change of network leaves behind. Gives its far end.
    pub fn add_dead_waiter(&self) -> TcpStream {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let far_end = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let mut state = self.state.lock().unwrap();
        let waiters = state.waiting.values_mut().next().unwrap();
        let side = waiters[0].1.clone();
        waiters.insert(0, (listener.accept().unwrap().0, side));
        far_end
    }

    /// All that it has been sent.
    pub fn heard(&self) -> String {
        String::from_utf8_lossy(&self.state.lock().unwrap().heard).into_owned()
    }
}

fn receive(socket: TcpStream, state: &Arc<Mutex<State>>) -> io::Result<()> {
    let mut request = String::new();
    BufReader::new(&socket).read_line(&mut request)?;
    let ["please", "relay", token, "for", "side", side] =
        request.trim_end().split(' ').collect::<Vec<_>>()[..]
    else {
        panic!("{request:?} is no request")
    };
    assert_eq!((token.len(), side.len()), (64, 16));
    let mut locked = state.lock().unwrap();
    if locked.is_down {
        return Ok(());
    }
    locked.heard.extend(request.bytes());
    locked.sockets.push(socket.try_clone()?);
    let mut waiters = locked.waiting.remove(token).unwrap_or_default();
    waiters.retain(|(waiter, _)| is_open(waiter));
    let Some(index) = waiters.iter().position(|(_, its_side)| its_side != side) else {
        waiters.push((socket, side.into()));
        locked.waiting.insert(token.into(), waiters);
        return Ok(());
    };
    let (other, _) = waiters.remove(index);
    for (spare, _) in waiters {
        spare.shutdown(Shutdown::Both).ok();
    }
    (&socket).write_all(b"ok\n")?;
    (&other).write_all(b"ok\n")?;
    for (from, to) in [(&socket, &other), (&other, &socket)] {
        let (from, to, state) = (from.try_clone()?, to.try_clone()?, state.clone());
        thread::spawn(move || pass_on(from, to, &state));
    }
    Ok(())
}

fn is_open(socket: &TcpStream) -> bool {
    socket.set_nonblocking(true).unwrap();
    let is_quiet = socket.peek(&mut [0]).is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock);
    socket.set_nonblocking(false).unwrap();
    is_quiet
}

fn pass_on(mut from: TcpStream, mut to: TcpStream, state: &Mutex<State>) {
    let mut buffer = [0; 4096];
    while let Ok(count @ 1..) = from.read(&mut buffer) {
        state.lock().unwrap().heard.extend(&buffer[..count]);
        to.write_all(&buffer[..count]).ok();
    }
    to.shutdown(Shutdown::Both).ok();
}
