//! Before the first game: the host's offer, and the guest's acceptance.

use super::playing::{Playing, draw_secrets};
use super::wire::{Wire, WireEvent};
use super::{Failure, News};
use crate::engine::Setup;
use crate::fair_play::{Acceptance, Bytes32, MessageLog, Offer, Pact, PeerRole};
use crate::net::{Address, Advert, Code, Credential, LinkError, ListenAt, MAX_TEXT, Port, Running};
use crate::session::{Peer, peer};
use crate::storage::{Contact, Route};
use crate::system;

pub(super) struct Hosting {
    setup: Setup,
    offer: Offer,
    route: Route,
    /// Told once, however often a stranger repeats it.
    last_refusal: Option<String>,
    _announcement: Option<Running>,
}

impl Hosting {
    pub(super) fn open(
        wire: &mut Wire,
        name: &str,
        setup: Setup,
        listen_at: ListenAt,
    ) -> Result<Self, Failure> {
        let offer = Offer::new(name, Bytes32(system::secret_bytes()?), &setup);
        if offer.to_text().len() > MAX_TEXT {
            return Err(Failure::Offer(format!("its rules pass the limit of {MAX_TEXT} bytes")));
        }
        let code = Code::random()?;
        let (port, addresses) = wire.listen(listen_at, Credential::Code(code))?;
        let advert = Advert { host: name.to_owned(), rules: setup.rules.title().to_owned() };
        let _announcement = wire.announce(&advert, &addresses);
        wire.tell(News::Code(code));
        wire.tell(News::Listening(addresses));
        let route =
            Route::Listen { ip: listen_at.ip, port, is_port_chosen: listen_at.port == Port::Exactly(port) };
        Ok(Self { setup, offer, route, last_refusal: None, _announcement })
    }

    /// Gives the game, once a guest has accepted it.
    pub(super) fn handle(&mut self, wire: &mut Wire, event: WireEvent) -> Result<Option<Playing>, Failure> {
        match event {
            WireEvent::Connected => {
                // A guest who came and went must not know the next one's secret.
                self.offer.nonce = Bytes32(system::secret_bytes()?);
                wire.send(self.offer.to_text());
            }
            WireEvent::Text(ping) if ping.is_empty() => {}
            WireEvent::Text(text) => match Acceptance::from_text(&text) {
                Ok(acceptance) => return self.begin(wire, &acceptance).map(Some),
                Err(cause) => {
                    wire.hang_up();
                    self.turn_away(wire, format!("A guest was refused: {cause}"));
                }
            },
            WireEvent::Lost(_) => {
                self.turn_away(wire, "A guest gave the code, but left without a game".into())
            }
            WireEvent::Failed(LinkError::WrongCode) => {
                self.turn_away(wire, "Someone tried a wrong code".into())
            }
            WireEvent::Failed(cause) => self.turn_away(wire, cause.to_string()),
            WireEvent::NewCode(code) => wire.tell(News::Code(code)),
        }
        Ok(None)
    }

    fn turn_away(&mut self, wire: &Wire, cause: String) {
        if self.last_refusal.as_ref() != Some(&cause) {
            wire.tell(News::TurnedAway(cause.clone()));
            self.last_refusal = Some(cause);
        }
    }

    fn begin(&self, wire: &mut Wire, acceptance: &Acceptance) -> Result<Playing, Failure> {
        let route = self.route.clone();
        let mut playing = first_game(wire, PeerRole::Host, &self.setup, &self.offer, acceptance, route)?;
        playing.send_what_is_due(wire);
        Ok(playing)
    }
}

pub(super) struct Joining {
    acceptance: Acceptance,
    addresses: Vec<Address>,
}

impl Joining {
    pub(super) fn dial(
        wire: &mut Wire,
        name: &str,
        addresses: Vec<Address>,
        code: Code,
    ) -> Result<Self, Failure> {
        let acceptance = Acceptance { name: name.to_owned(), nonce: Bytes32(system::secret_bytes()?) };
        wire.dial(addresses.clone(), Credential::Code(code));
        Ok(Self { acceptance, addresses })
    }

    /// Gives the game, once the host has offered one that can be played.
    pub(super) fn handle(&self, wire: &mut Wire, event: WireEvent) -> Result<Option<Playing>, Failure> {
        let offer = match event {
            // A ping is refused like anything else: the offer is overdue by then.
            WireEvent::Text(text) => Offer::from_text(&text).map_err(Failure::Offer)?,
            WireEvent::Lost(cause) | WireEvent::Failed(cause) => return Err(cause.into()),
            WireEvent::Connected | WireEvent::NewCode(_) => return Ok(None),
        };
        let setup = offer.setup().map_err(Failure::Offer)?;
        // Saved before it is accepted. Should the acceptance be lost, the host still waits with the same code.
        let route = Route::Dial(self.addresses.clone());
        let mut playing = first_game(wire, PeerRole::Guest, &setup, &offer, &self.acceptance, route)?;
        wire.send(self.acceptance.to_text());
        playing.send_what_is_due(wire);
        Ok(Some(playing))
    }
}

fn first_game(
    wire: &mut Wire,
    role: PeerRole,
    setup: &Setup,
    offer: &Offer,
    acceptance: &Acceptance,
    route: Route,
) -> Result<Playing, Failure> {
    let Pact { first_game, secret } = Pact::new(offer, acceptance);
    let friend = match role {
        PeerRole::Host => &acceptance.name,
        PeerRole::Guest => &offer.name,
    };
    let peer = Peer::new(friend, MessageLog::new(first_game, role, draw_secrets()?));
    let contact = Contact { secret, route, follows: None };
    let playing = Playing::begin(wire, peer::first_game(peer, setup, wire.now()), contact)?;
    wire.keep(secret.0);
    Ok(playing)
}
