//! The one table of keys. Dispatch, the footer, the help and the pause menu are all read from it.

use super::terminal::{Direction, Key};
use crate::engine::Cell;

/// What the player asked for, by key or by mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Move(Direction),
    Accept,
    Back,
    Help,
    Pause,
    Settings,
    /// Leaves for the main menu, but asks first if something would be lost.
    MainMenu,
    MainMenuNow,
    /// Quits, but asks first if something would be lost.
    Quit,
    AskToQuit,
    QuitNow,
    StartTyping,
    Type(char),
    Erase,
    Point(Cell),
    ClickCell(Cell),
    Select(usize),
    Choose(usize),
    Confirmed,
    ToggleKey,
    HeatMap,
    Tip,
    Rotate,
    Scatter,
    Undo,
    Hold,
    Step,
    StepBack,
    Faster,
    Slower,
    ToStart,
    ToEnd,
    StartOver,
    Leave,
    Review,
    Replay,
    Discard,
    DiscardNow,
    OtherSide,
}

/// Where a binding is listed, apart from the help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Listed {
    Footer,
    FooterAndMenu,
    Menu,
    HelpOnly,
    Nowhere,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Binding {
    keys: &'static [(Key, Command)],
    /// Stands for the keys where there are too many to name.
    group: Option<&'static str>,
    pub label: &'static str,
    pub help: &'static str,
    listed: Listed,
}

impl Binding {
    const fn new(keys: &'static [(Key, Command)], label: &'static str, help: &'static str) -> Self {
        Self { keys, group: None, label, help, listed: Listed::Footer }
    }

    const fn group(self, name: &'static str) -> Self {
        Self { group: Some(name), ..self }
    }

    const fn listed(self, listed: Listed) -> Self {
        Self { listed, ..self }
    }

    /// For a key that is answered only with the reason why it cannot be used.
    pub(super) const fn unlisted(self) -> Self {
        self.listed(Listed::Nowhere)
    }

    /// The same keys in other words.
    pub(super) const fn worded(self, label: &'static str, help: &'static str) -> Self {
        Self { label, help, ..self }
    }

    /// What a click on it does: nothing, for a group of keys.
    pub(super) fn command(&self) -> Option<Command> {
        self.keys.first().filter(|_| self.group.is_none()).map(|(_, command)| *command)
    }
}

#[rustfmt::skip]
pub(super) mod bind {
    use super::Direction::{Down, Left, Right, Up};
    use super::Key::{Arrow, Backspace, Char, Delete, End, Enter, Esc, Home, Tab};
    use super::Listed::{FooterAndMenu, HelpOnly, Menu};
    use super::{Binding, Command as C, Key};

    const ARROWS: &[(Key, C)] = &[
        (Arrow(Up), C::Move(Up)), (Arrow(Down), C::Move(Down)), (Arrow(Left), C::Move(Left)), (Arrow(Right), C::Move(Right)),
    ];
    const ACCEPT: &[(Key, C)] = &[(Enter, C::Accept), (Char(' '), C::Accept)];
    const fn action(keys: &'static [(Key, C)], label: &'static str, help: &'static str) -> Binding {
        Binding::new(keys, label, help).listed(FooterAndMenu)
    }

    pub const AIM: Binding = Binding::new(ARROWS, "aim", "Aim; so does the mouse").group("Arrows");
    pub const BROWSE: Binding = AIM.worded("choose", "Choose; so does the mouse");
    pub const LIST_ENDS: Binding = TO_EITHER_END.worded("jump", "Go to the first, or the last").listed(HelpOnly);
    pub const FIRE: Binding = Binding::new(ACCEPT, "fire", "Fire at the cursor; so does a click");
    pub const SELECT: Binding = Binding::new(ACCEPT, "select", "Select");
    pub const SUBMIT: Binding = Binding::new(&[(Enter, C::Accept)], "accept", "Accept");
    pub const TYPE: Binding = Binding::new(&[(Char('/'), C::StartTyping)], "type", "Type a cell, or just start with its row: b7 Enter").listed(HelpOnly);
    pub const ERASE: Binding = Binding::new(&[(Backspace, C::Erase)], "erase", "Erase a character");
    pub const BACK: Binding = Binding::new(&[(Esc, C::Back)], "back", "Go back");
    pub const PAUSE: Binding = Binding::new(&[(Esc, C::Pause)], "menu", "Pause, and list every action");
    pub const HELP: Binding = action(&[(Char('?'), C::Help)], "help", "Help");
    pub const QUIT: Binding = action(&[(Char('q'), C::Quit)], "quit", "Quit");
    pub const ESCAPE: Binding = Binding::new(&[(Esc, C::AskToQuit)], "quit", "Quit, asking first").listed(HelpOnly);
    pub const YES: Binding = Binding::new(&[(Char('y'), C::Accept), (Enter, C::Accept), (Char(' '), C::Accept)], "yes", "Yes");
    pub const NO: Binding = Binding::new(&[(Char('n'), C::Back), (Esc, C::Back)], "no", "No");
    pub const CLOSE: Binding = Binding::new(&[(Esc, C::Back), (Enter, C::Back), (Char('?'), C::Back)], "close", "Close");

    pub const MENU_FIRE: Binding = Binding::new(&[(Char('1'), C::Accept)], "fire", "Fire Shot").listed(HelpOnly);
    pub const MENU_QUIT: Binding = Binding::new(&[(Char('2'), C::AskToQuit)], "quit", "Quit, asking first").listed(HelpOnly);
    pub const KEY: Binding = action(&[(Char('k'), C::ToggleKey), (Tab, C::ToggleKey)], "key", "Key: show or hide the ships");
    pub const HEAT_MAP: Binding = action(&[(Char('m'), C::HeatMap)], "odds", "Heat map of the odds");
    pub const TIP: Binding = action(&[(Char('t'), C::Tip)], "tip", "Tip from the Admiral");

    pub const ROTATE: Binding = action(&[(Char('r'), C::Rotate)], "rotate", "Rotate the ship");
    pub const SCATTER: Binding = action(&[(Char('s'), C::Scatter)], "scatter", "Scatter the rest at random");
    pub const UNDO: Binding = action(&[(Char('u'), C::Undo)], "undo", "Undo the last placing");

    pub const HOLD: Binding = action(&[(Char(' '), C::Hold), (Enter, C::Hold)], "pause", "Pause or go on");
    pub const STEP: Binding = action(&[(Arrow(Right), C::Step)], "step", "Next shot");
    pub const STEP_EITHER_WAY: Binding = Binding::new(&[(Arrow(Left), C::StepBack), (Arrow(Right), C::Step)], "step", "Previous shot, next shot").group("Left/Right");
    pub const SPEED: Binding = Binding::new(&[(Char('+'), C::Faster), (Char('='), C::Faster), (Char('-'), C::Slower)], "speed", "Faster, slower").group("+/-");
    pub const FASTER: Binding = Binding::new(&[(Char('+'), C::Faster)], "faster", "Faster").listed(Menu);
    pub const SLOWER: Binding = Binding::new(&[(Char('-'), C::Slower)], "slower", "Slower").listed(Menu);
    pub const TO_END: Binding = action(&[(End, C::ToEnd)], "skip", "Skip to the end");
    pub const TO_EITHER_END: Binding = Binding::new(&[(Home, C::ToStart), (End, C::ToEnd)], "jump", "Go to the start, or the end").group("Home/End");

    pub const PLAY_ON: Binding = YES.worded("play on", "Play on, on the same board").listed(FooterAndMenu);
    pub const START_OVER: Binding = action(&[(Char('w'), C::StartOver)], "wipe", "Wipe the marks and start over");
    pub const LEAVE: Binding = action(&[(Char('n'), C::Leave)], "leave", "Leave, and finish the game");
    pub const AGAIN: Binding = action(ACCEPT, "play again", "Play again");
    pub const REVIEW: Binding = action(&[(Char('v'), C::Review)], "review", "Review each shot against the odds");
    pub const REPLAY: Binding = action(&[(Char('r'), C::Replay)], "replay", "Watch the replay");
    pub const DISCARD: Binding = Binding::new(&[(Char('d'), C::Discard), (Delete, C::Discard)], "discard", "Delete this game, asking first");
    pub const NEXT_FIELD: Binding = Binding::new(&[(Tab, C::Move(Right))], "next", "Next field").listed(HelpOnly);
    pub const OTHER_SIDE: Binding = Binding::new(&[(Tab, C::OtherSide)], "other side", "Review the other side's shots");
}

/// The bindings that hold at one moment.
#[derive(Clone, Debug, Default)]
pub(super) struct Keymap {
    bindings: Vec<Binding>,
    /// Characters that are typed, whatever they are bound to.
    typed: Typed,
    /// Whether `hjkl` stand for the arrows.
    hjkl: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Typed {
    #[default]
    Nothing,
    /// Every character that is not bound.
    Unbound,
    /// The letters up to this one, and the digits that are not bound.
    RowsTo(char),
    Everything,
}

impl Keymap {
    pub(super) fn new(bindings: impl IntoIterator<Item = Binding>) -> Self {
        Self { bindings: bindings.into_iter().collect(), ..Self::default() }
    }

    pub(super) fn typing(self, typed: Typed) -> Self {
        Self { typed, ..self }
    }

    pub(super) fn with_hjkl(self, hjkl: bool) -> Self {
        Self { hjkl: hjkl && self.typed != Typed::Everything, ..self }
    }

    pub(super) fn command_for(&self, pressed: Key) -> Option<Command> {
        let Key::Char(typed) = pressed else { return self.bound(pressed) };
        let letter = typed.to_ascii_lowercase();
        if let Some(direction) = self.arrow_for(letter) {
            return self.bound(Key::Arrow(direction));
        }
        let spare = self.typed == Typed::Unbound || (typed.is_ascii_digit() && self.typed != Typed::Nothing);
        if self.is_typed(letter) {
            Some(Command::Type(typed))
        } else {
            self.bound(Key::Char(letter)).or(spare.then_some(Command::Type(typed)))
        }
    }

    /// Each binding for the footer, with the name of its first key that works.
    pub(super) fn footer(&self) -> Vec<(String, Binding)> {
        let listed = self
            .bindings
            .iter()
            .filter(|binding| matches!(binding.listed, Listed::Footer | Listed::FooterAndMenu));
        listed.filter_map(|binding| Some((self.key_names(binding).into_iter().next()?, *binding))).collect()
    }

    /// Each binding with all its keys that work.
    pub(super) fn help(&self) -> Vec<(String, &'static str)> {
        let listed =
            self.bindings.iter().filter(|binding| !matches!(binding.listed, Listed::Menu | Listed::Nowhere));
        let named = listed.map(|binding| (self.key_names(binding).join(", "), binding.help));
        named.map(|(keys, help)| (if keys.is_empty() { "Esc menu".into() } else { keys }, help)).collect()
    }

    /// The actions for the pause menu, each with its first key if one works.
    pub(super) fn menu(&self) -> Vec<(&'static str, String, Command)> {
        let listed = self
            .bindings
            .iter()
            .filter(|binding| matches!(binding.listed, Listed::Menu | Listed::FooterAndMenu));
        let key = |binding: &Binding| self.key_names(binding).into_iter().next().unwrap_or_default();
        listed.filter_map(|binding| Some((binding.help, key(binding), binding.command()?))).collect()
    }

    fn key_names(&self, binding: &Binding) -> Vec<String> {
        let working = binding.keys.iter().filter(|(key, command)| self.command_for(*key) == Some(*command));
        binding
            .group
            .map_or_else(|| working.map(|(key, _)| key.to_string()).collect(), |name| vec![name.into()])
    }

    fn bound(&self, key: Key) -> Option<Command> {
        let mut keys = self.bindings.iter().flat_map(|binding| binding.keys);
        keys.find(|(bound, _)| *bound == key).map(|(_, command)| *command)
    }

    fn arrow_for(&self, letter: char) -> Option<Direction> {
        let index = "hjkl".find(letter).filter(|_| self.hjkl)?;
        Some([Direction::Left, Direction::Down, Direction::Up, Direction::Right][index])
    }

    fn is_typed(&self, letter: char) -> bool {
        match self.typed {
            Typed::Nothing | Typed::Unbound => false,
            Typed::RowsTo(last) => ('a'..=last).contains(&letter),
            Typed::Everything => letter != '?',
        }
    }
}
