//! The names of the screens. A screen says where to go with a [`Route`], and the app builds what is there.

use crate::analysis::review::Review;
use crate::analysis::{Assistant, Replay};
use crate::engine::{Rules, Setup, Side};
use crate::live::{HostAt, JoinAt, LiveGame};
use crate::session::{Choices, Moment, Session};
use crate::storage::SaveFile;
use crate::text::alternatives;

/// A screen, with the data that it starts from.
pub(super) enum Route {
    Menu(Menu),
    Games(GameList),
    /// The sea chart, at the mission of this number or else at the next to be won.
    Campaign(Option<usize>),
    /// The sea chart, with the ending of the whole campaign.
    Epilogue,
    Custom,
    Records,
    Nemesis,
    HowItWorks,
    Settings,
    /// The questions that these choices leave open, if any, and then the [`Goal`].
    Setup(Box<Choices>, Goal),
    /// The question for two people's names, and then the others.
    Names(Box<Choices>),
    /// The question for a seed, and then the others.
    Seed(Box<Choices>, Goal),
    /// A game that has no file yet.
    Play(Box<Session>),
    /// The same, for a mission whose briefing has yet to be shown.
    Mission(Box<Session>),
    /// A stored game, with its file.
    Resume(Box<(Session, SaveFile)>),
    /// A game that has just begun with a friend. A guest, who did not choose the rules, is shown them first.
    Friend {
        game: LiveGame,
        shows_rules: bool,
    },
    /// The choice of a relay, and then of hosting or joining through it.
    Relay,
    Host(Box<Setup>, HostPlan),
    /// The list of games on the local network, with the name to play under.
    Join(Option<String>),
    /// The question for a host's code. `target` says in words what is being joined.
    Code {
        target: String,
        at: JoinAt,
        name: Option<String>,
    },
    Replay(Box<Replay>),
    Review(Box<Review>),
    /// The question for the size of the board at a real table.
    AssistSize(Rules),
    Assist(Box<Assistant>),
}

impl Route {
    /// The review of `viewer`'s shots, or of the computer's where it alone fires.
    pub(super) fn review(session: &Session, viewer: Side) -> Option<Self> {
        Review::new(session, session.counted_shooter(viewer)).map(|review| Self::Review(Box::new(review)))
    }

    /// The question for the code of the host that is `at` an address or a relay.
    pub(super) fn code_for(at: JoinAt, name: Option<String>) -> Self {
        let target = match &at {
            JoinAt::Addresses(addresses) => alternatives(addresses),
            JoinAt::Relay(relay) => format!("Through the relay at {relay}"),
        };
        Self::Code { target, at, name }
    }
}

/// The first screen, as the command line asks for it.
pub(crate) enum Opening {
    Menu,
    Play(Choices),
    Campaign,
    Mission(Box<Session>),
    Host(Choices, HostPlan),
    /// Joining a friend, with where to look and the name to play under, if those are known.
    Join(Option<JoinAt>, Option<String>),
    Resume(Box<(Session, SaveFile)>),
    Replay(Box<Replay>),
    Assist(Box<Assistant>),
}

impl From<Opening> for Route {
    fn from(opening: Opening) -> Self {
        match opening {
            Opening::Menu => Self::Menu(Menu::Main),
            Opening::Play(choices) => Self::Setup(Box::new(choices), Goal::Play),
            Opening::Campaign => Self::Campaign(None),
            Opening::Mission(session) => Self::Mission(session),
            Opening::Host(choices, plan) => Self::Setup(Box::new(choices), Goal::Host(plan)),
            Opening::Join(Some(at), name) => Self::code_for(at, name),
            Opening::Join(None, name) => Self::Join(name),
            Opening::Resume(stored) => Self::Resume(stored),
            Opening::Replay(replay) => Self::Replay(replay),
            Opening::Assist(assistant) => Self::Assist(assistant),
        }
    }
}

/// The main menu, or one of those under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Menu {
    Main,
    Computer,
    Friend,
    Keyboard,
    Host,
    HostAtRelay,
    More,
    YourGames,
    Assist,
}

/// One of the two lists of stored games.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GameList {
    Unfinished,
    Finished,
}

/// What the questions before a game lead to.
#[derive(Clone)]
pub(super) enum Goal {
    Play,
    Host(HostPlan),
}

impl Goal {
    /// Where to go once no question is open.
    pub(super) fn route(self, choices: &Choices, chosen_at: Moment) -> Route {
        match self {
            Self::Play => Route::Play(Box::new(choices.start(chosen_at))),
            Self::Host(plan) => Route::Host(Box::new(choices.setup()), plan),
        }
    }
}

/// How a game is to be hosted.
#[derive(Clone, Debug)]
pub(crate) struct HostPlan {
    /// The name to play under, in place of the one in the settings.
    pub name: Option<String>,
    pub at: HostAt,
}
