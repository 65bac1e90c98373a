//! The handshake that encrypts an open socket: the preambles, SPAKE2 where there is a code, and then Noise.

use std::io::{Read, Write};
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::ChaCha20Rng;
use snow::HandshakeState;
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::channel::Cipher;
use super::frames::{read_frame, write_frame};
use super::{Code, Credential, LinkError, Purpose, Secret};

/// The time allowed for a whole handshake.
pub(super) const TIMEOUT: Duration = Duration::from_secs(10);

const MAGIC: &[u8; 10] = b"BATTLESHIP";
const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
/// The length of a Noise handshake message: a public key and a tag.
const NOISE_MESSAGE_BYTES: usize = 48;

/// The versions of the protocol that one side names in its preamble.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Versions {
    oldest: u8,
    newest: u8,
}

impl Versions {
    /// Enough for a game that the first version can describe, and for resuming any game.
    pub(crate) const FIRST: Self = Self { oldest: 1, newest: 1 };
    /// For hosting a game with weapons, land or a crowded fleet.
    pub(crate) const SECOND: Self = Self { oldest: 2, newest: 2 };
    /// For a guest, who takes whichever the host names.
    pub(crate) const ALL: Self = Self { oldest: 1, newest: 2 };
}

/// Which end of the socket this is.
#[derive(Clone, Copy)]
enum End {
    Host,
    Guest,
}

/// The preambles that two programs with a version in common have exchanged.
pub(super) struct Greeting {
    /// The host's preamble and then the guest's. Noise fails if either was changed on the way.
    prologue: Vec<u8>,
    pub their_purpose: Purpose,
}

/// Runs the guest's side of the handshake. `entropy` must never be used again.
pub(super) fn initiate(
    stream: &mut (impl Read + Write),
    credential: &Credential,
    entropy: [u8; 32],
) -> Result<Cipher, LinkError> {
    let greeting = greet(stream, End::Guest, credential)?;
    let refusal = match (credential.purpose(), greeting.their_purpose) {
        (Purpose::Pair, Purpose::Resume) => return Err(LinkError::Busy),
        (Purpose::Resume, Purpose::Pair) => return Err(LinkError::OtherGame),
        (Purpose::Pair, Purpose::Pair) => LinkError::WrongCode,
        (Purpose::Resume, Purpose::Resume) => LinkError::OtherGame,
    };
    let read_reply = |stream: &mut _| match read_frame(stream)? {
        reply if reply.is_empty() => Err(refusal.clone()),
        reply => Ok(reply),
    };
    let shared = match credential {
        Credential::Secret(secret) => *secret,
        Credential::Code(code, _) => {
            let (spake, message) = start_spake(End::Guest, *code, entropy);
            write_frame(stream, &message)?;
            finish_spake(spake, &read_reply(stream)?)?
        }
    };
    let mut noise = start_noise(End::Guest, &greeting, &shared, entropy)?;
    write_noise(stream, &mut noise)?;
    noise.read_message(&read_reply(stream)?, &mut [])?;
    let cipher = Cipher::new(noise)?;
    write_frame(stream, &cipher.encrypt(0, "")?)?;
    cipher.decrypt(0, &read_frame(stream)?)?;
    Ok(cipher)
}

/// Runs the start of the host's side. It gives nothing away, and so does not count as an attempt at the code.
pub(super) fn greet_guest(
    stream: &mut (impl Read + Write),
    credential: &Credential,
) -> Result<Greeting, LinkError> {
    greet(stream, End::Host, credential)
}

/// Runs the rest of the host's side. `entropy` must never be used again.
pub(super) fn respond(
    stream: &mut (impl Read + Write),
    greeting: &Greeting,
    credential: &Credential,
    entropy: [u8; 32],
) -> Result<Cipher, LinkError> {
    let shared = match credential {
        Credential::Secret(secret) => *secret,
        Credential::Code(code, _) => {
            let (spake, message) = start_spake(End::Host, *code, entropy);
            let shared = finish_spake(spake, &read_frame(stream)?)?;
            write_frame(stream, &message)?;
            shared
        }
    };
    let mut noise = start_noise(End::Host, greeting, &shared, entropy)?;
    // SPAKE2 gives a key for any code. Only here does it show whether both sides have the same one.
    if noise.read_message(&read_frame(stream)?, &mut []).is_err() {
        return Err(LinkError::WrongCode);
    }
    write_noise(stream, &mut noise)?;
    let cipher = Cipher::new(noise)?;
    // Anyone who recorded a guest's first Noise message can send it again, but cannot follow it with this.
    cipher.decrypt(0, &read_frame(stream)?)?;
    write_frame(stream, &cipher.encrypt(0, "")?)?;
    Ok(cipher)
}

/// Tells a guest that its credential is not accepted, with an empty frame.
pub(super) fn refuse(stream: &mut impl Write) {
    // A guest that has gone needs no telling.
    let _ = write_frame(stream, &[]);
}

/// Exchanges preambles, and checks that the two sides have a version of the protocol in common.
fn greet(stream: &mut (impl Read + Write), end: End, credential: &Credential) -> Result<Greeting, LinkError> {
    let (versions, purpose) = match *credential {
        Credential::Code(_, versions) => (versions, b'P'),
        Credential::Secret(_) => (Versions::FIRST, b'R'),
    };
    let ours = [MAGIC.as_slice(), &[versions.oldest, versions.newest, purpose]].concat();
    stream.write_all(&ours).map_err(|_| LinkError::NoGreeting)?;
    let mut magic = [0; MAGIC.len()];
    stream.read_exact(&mut magic).map_err(|error| match error.into() {
        LinkError::HungUp => LinkError::NoGreeting,
        LinkError::Silent => LinkError::GreetingTimedOut,
        _ => LinkError::NotBattleship,
    })?;
    if magic != *MAGIC {
        return Err(LinkError::NotBattleship);
    }
    let mut rest = [0; 3];
    stream.read_exact(&mut rest)?;
    let their_purpose = match rest {
        [_, newest, _] if newest < versions.oldest => return Err(LinkError::TheirsIsOlder),
        [oldest, _, _] if oldest > versions.newest => return Err(LinkError::OursIsOlder),
        [_, _, b'P'] => Purpose::Pair,
        [_, _, b'R'] => Purpose::Resume,
        _ => return Err(LinkError::NotBattleship),
    };
    let theirs = [magic.as_slice(), &rest].concat();
    let prologue = match end {
        End::Host => [ours, theirs].concat(),
        End::Guest => [theirs, ours].concat(),
    };
    Ok(Greeting { prologue, their_purpose })
}

fn start_spake(end: End, code: Code, entropy: [u8; 32]) -> (Spake2<Ed25519Group>, Vec<u8>) {
    let password = Password::new(code.password());
    let guest = Identity::new(b"battleship guest");
    let host = Identity::new(b"battleship host");
    let rng = ChaCha20Rng::from_seed(entropy);
    match end {
        End::Guest => Spake2::start_a_with_rng(&password, &guest, &host, rng),
        End::Host => Spake2::start_b_with_rng(&password, &guest, &host, rng),
    }
}

fn finish_spake(spake: Spake2<Ed25519Group>, message: &[u8]) -> Result<Secret, LinkError> {
    let shared = spake.finish(message).map_err(|_| LinkError::Garbled)?;
    shared.try_into().map_err(|_| LinkError::Garbled)
}

fn start_noise(
    end: End,
    greeting: &Greeting,
    shared: &Secret,
    #[cfg_attr(not(test), expect(unused_variables))] entropy: [u8; 32],
) -> Result<HandshakeState, snow::Error> {
    let builder = snow::Builder::new(NOISE.parse()?).psk(0, shared)?.prologue(&greeting.prologue)?;
    // Noise draws its own key from the system, except in tests, where a recorded handshake must repeat.
    #[cfg(test)]
    let builder = builder.fixed_ephemeral_key_for_testing_only(&entropy);
    match end {
        End::Guest => builder.build_initiator(),
        End::Host => builder.build_responder(),
    }
}

fn write_noise(stream: &mut impl Write, noise: &mut HandshakeState) -> Result<(), LinkError> {
    let mut message = [0; NOISE_MESSAGE_BYTES];
    noise.write_message(&[], &mut message)?;
    Ok(write_frame(stream, &message)?)
}
