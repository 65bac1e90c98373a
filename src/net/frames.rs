//! Frames on a stream: two bytes of length, and then that many bytes.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

/// The most bytes in a frame: what two bytes can count, and what the Noise encryption protocol allows.
pub(super) const MAX_FRAME: usize = u16::MAX as usize;

/// Writes a frame in one call, so that the length does not travel in a packet of its own.
pub(super) fn write_frame(stream: &mut impl Write, body: &[u8]) -> io::Result<()> {
    let length = u16::try_from(body.len()).map_err(io::Error::other)?;
    stream.write_all(&[&length.to_be_bytes(), body].concat())
}

pub(super) fn read_frame(stream: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 2];
    stream.read_exact(&mut length)?;
    let mut body = vec![0; u16::from_be_bytes(length).into()];
    stream.read_exact(&mut body)?;
    Ok(body)
}

/// A socket with one deadline for all its reads, which a slow sender cannot extend. Writes ignore it.
pub(super) struct DeadlineStream<'a> {
    socket: &'a TcpStream,
    deadline: Instant,
}

impl<'a> DeadlineStream<'a> {
    pub(super) fn new(socket: &'a TcpStream, timeout: Duration) -> Self {
        Self { socket, deadline: Instant::now() + timeout }
    }
}

impl Read for DeadlineStream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        // macOS refuses this on a socket that has been reset. The read then gives what is left, or the real cause.
        let _ = self.socket.set_read_timeout(Some(left));
        self.socket.read(buffer)
    }
}

impl Write for DeadlineStream<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.socket.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.socket.flush()
    }
}
