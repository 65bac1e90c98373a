//! A proxy on loopback between the guest and the host, which can be cut.

use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::{io, thread};

#[derive(Clone)]
pub struct Proxy {
    pub address: SocketAddr,
    /// `None` while no host is running.
    host: Arc<Mutex<Option<SocketAddr>>>,
    sockets: Arc<Mutex<Vec<TcpStream>>>,
}

impl Proxy {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy =
            Self { address: listener.local_addr().unwrap(), host: Arc::default(), sockets: Arc::default() };
        let serving = proxy.clone();
        thread::spawn(move || {
            for guest in listener.incoming().flatten() {
                // A failure drops the guest, who dials again.
                serving.connect(&guest).ok();
            }
        });
        proxy
    }

    pub fn lead_to(&self, host: Option<SocketAddr>) {
        *self.host.lock().unwrap() = host;
    }

    pub fn cut(&self) {
        for socket in self.sockets.lock().unwrap().drain(..) {
            socket.shutdown(Shutdown::Both).ok();
        }
    }

    fn connect(&self, guest: &TcpStream) -> io::Result<()> {
        let host = TcpStream::connect(self.host.lock().unwrap().ok_or(io::ErrorKind::NotConnected)?)?;
        for (from, to) in [(guest, &host), (&host, guest)] {
            to.set_nodelay(true)?;
            self.sockets.lock().unwrap().push(to.try_clone()?);
            let (mut from, mut to) = (from.try_clone()?, to.try_clone()?);
            thread::spawn(move || {
                io::copy(&mut from, &mut to).ok();
                to.shutdown(Shutdown::Both).ok();
            });
        }
        Ok(())
    }
}
