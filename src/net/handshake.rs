//! From an open socket to an encrypted channel: the preambles, SPAKE2 where there is a code, and then Noise.

use std::io::{Read, Write};
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::ChaCha20Rng;
use snow::HandshakeState;
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::channel::Cipher;
use super::frames::{read_frame, write_frame};
use super::{Code, Credential, LinkError, Purpose, Secret};

/// For a whole handshake.
pub(super) const PATIENCE: Duration = Duration::from_secs(10);

const MAGIC: &[u8; 10] = b"BATTLESHIP";
/// The one version of the protocol that this program speaks.
const VERSION: u8 = 1;
const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
/// A public key and a tag.
const NOISE_MESSAGE: usize = 48;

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

/// The guest's side. `entropy` is for this handshake alone.
pub(super) fn call(
    stream: &mut (impl Read + Write),
    key: &Credential,
    entropy: [u8; 32],
) -> Result<Cipher, LinkError> {
    let greeting = greet(stream, End::Guest, key.purpose())?;
    let refusal = match (key.purpose(), greeting.their_purpose) {
        (Purpose::Pair, Purpose::Resume) => return Err(LinkError::Busy),
        (Purpose::Resume, Purpose::Pair) => return Err(LinkError::OtherGame),
        (Purpose::Pair, Purpose::Pair) => LinkError::WrongCode,
        (Purpose::Resume, Purpose::Resume) => LinkError::OtherGame,
    };
    let read_reply = |stream: &mut _| match read_frame(stream)? {
        reply if reply.is_empty() => Err(refusal.clone()),
        reply => Ok(reply),
    };
    let shared = match key {
        Credential::Secret(secret) => *secret,
        Credential::Code(code) => {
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

/// The start of the host's side, which gives nothing away and so costs a caller none of the tries.
pub(super) fn greet_guest(stream: &mut (impl Read + Write), purpose: Purpose) -> Result<Greeting, LinkError> {
    greet(stream, End::Host, purpose)
}

/// The rest of the host's side. `entropy` is for this handshake alone.
pub(super) fn answer(
    stream: &mut (impl Read + Write),
    greeting: &Greeting,
    key: &Credential,
    entropy: [u8; 32],
) -> Result<Cipher, LinkError> {
    let shared = match key {
        Credential::Secret(secret) => *secret,
        Credential::Code(code) => {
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

/// Tells a guest that its key does not open this game.
pub(super) fn refuse(stream: &mut impl Write) {
    // A guest that has gone needs no telling.
    let _ = write_frame(stream, &[]);
}

fn greet(stream: &mut (impl Read + Write), end: End, purpose: Purpose) -> Result<Greeting, LinkError> {
    let purpose = match purpose {
        Purpose::Pair => b'P',
        Purpose::Resume => b'R',
    };
    let ours = [MAGIC.as_slice(), &[VERSION, VERSION, purpose]].concat();
    stream.write_all(&ours).map_err(|_| LinkError::NoGreeting)?;
    let (mut magic, mut rest) = ([0; MAGIC.len()], [0; 3]);
    stream.read_exact(&mut magic).map_err(|error| match error.into() {
        LinkError::HungUp => LinkError::NoGreeting,
        LinkError::Silent => LinkError::GreetingTimedOut,
        _ => LinkError::NotBattleship,
    })?;
    if magic != *MAGIC {
        return Err(LinkError::NotBattleship);
    }
    stream.read_exact(&mut rest)?;
    let their_purpose = match rest {
        [_, newest, _] if newest < VERSION => return Err(LinkError::TheirsIsOlder),
        [oldest, _, _] if oldest > VERSION => return Err(LinkError::OursIsOlder),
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
    let (guest, host) = (Identity::new(b"battleship guest"), Identity::new(b"battleship host"));
    let chance = ChaCha20Rng::from_seed(entropy);
    match end {
        End::Guest => Spake2::start_a_with_rng(&password, &guest, &host, chance),
        End::Host => Spake2::start_b_with_rng(&password, &guest, &host, chance),
    }
}

fn finish_spake(spake: Spake2<Ed25519Group>, message: &[u8]) -> Result<Secret, LinkError> {
    let key = spake.finish(message).map_err(|_| LinkError::Garbled)?;
    key.try_into().map_err(|_| LinkError::Garbled)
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
    let mut message = [0; NOISE_MESSAGE];
    noise.write_message(&[], &mut message)?;
    Ok(write_frame(stream, &message)?)
}
