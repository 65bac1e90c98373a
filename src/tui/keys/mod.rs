//! Keys, and the commands that they stand for. Dispatch, the footer, the help and the pause menu all read
//! the one table in [`bind`].

#[rustfmt::skip]
pub(super) mod bind;
mod command;

pub(super) use self::command::Command;
use super::terminal::{Direction, Key};

/// Where a binding is listed, apart from the help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Offered {
    Footer,
    FooterAndMenu,
    Menu,
    HelpAndMenu,
    HelpOnly,
    Nowhere,
}

/// Keys with their commands, and the words that offer them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Binding {
    keys: &'static [(Key, Command)],
    /// The command of an action that has no key.
    keyless: Option<Command>,
    /// Stands for the keys where there are too many to name.
    group: Option<&'static str>,
    pub label: &'static str,
    pub help: &'static str,
    listed: Offered,
}

impl Binding {
    const fn new(keys: &'static [(Key, Command)], label: &'static str, help: &'static str) -> Self {
        Self { keys, keyless: None, group: None, label, help, listed: Offered::Footer }
    }

    /// An action that only the pause menu offers.
    const fn in_menu(command: Command, help: &'static str) -> Self {
        Self { keyless: Some(command), listed: Offered::Menu, ..Self::new(&[], "", help) }
    }

    const fn group(self, name: &'static str) -> Self {
        Self { group: Some(name), ..self }
    }

    const fn listed(self, listed: Offered) -> Self {
        Self { listed, ..self }
    }

    /// The same keys, listed nowhere: for one that is answered only with the reason why it cannot be used.
    pub(super) const fn unlisted(self) -> Self {
        self.listed(Offered::Nowhere)
    }

    /// The same binding, left out of the footer.
    pub(super) const fn out_of_footer(self) -> Self {
        self.listed(Offered::HelpAndMenu)
    }

    /// The same keys in other words.
    pub(super) const fn worded(self, label: &'static str, help: &'static str) -> Self {
        Self { label, help, ..self }
    }

    /// What a click on it does: nothing, for a group of keys.
    pub(super) fn command(&self) -> Option<Command> {
        self.keys.first().filter(|_| self.group.is_none()).map(|(_, command)| *command).or(self.keyless)
    }
}

/// The bindings that hold at one moment.
#[derive(Clone, Debug, Default)]
pub(super) struct Keymap {
    bindings: Vec<Binding>,
    /// Characters that are typed, whatever they are bound to.
    typed: Typed,
    /// Whether `hjkl` stand for the arrows.
    hjkl: bool,
    /// Keys that no binding has, and that the footer and the help leave out.
    shortcuts: Vec<(Key, Command)>,
}

/// Which characters a screen takes as text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Typed {
    #[default]
    Nothing,
    /// Every character that is not bound.
    Unbound,
    /// The letters up to this one, and the other letters and the digits that are not bound.
    RowsTo(char),
    /// Every character, except a `?` that is bound.
    Everything,
}

impl Keymap {
    pub(super) fn new(bindings: impl IntoIterator<Item = Binding>) -> Self {
        Self { bindings: bindings.into_iter().collect(), ..Self::default() }
    }

    pub(super) fn typing(self, typed: Typed) -> Self {
        Self { typed, ..self }
    }

    pub(super) fn with_shortcuts(self, shortcuts: Vec<(Key, Command)>) -> Self {
        Self { shortcuts, ..self }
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
        let spare = match self.typed {
            Typed::Nothing => false,
            // An answer that comes after its question has gone must not spoil the next cell.
            Typed::RowsTo(_) => typed.is_alphanumeric() && !matches!(letter, 'y' | 'n'),
            Typed::Unbound | Typed::Everything => true,
        };
        if self.is_typed(letter) {
            Some(Command::Type(typed))
        } else {
            self.bound(Key::Char(letter)).or(spare.then_some(Command::Type(typed)))
        }
    }

    /// Whether any binding gives `command`.
    pub(super) fn offers(&self, command: Command) -> bool {
        self.bindings.iter().any(|binding| binding.command() == Some(command))
    }

    /// Each binding for the footer, with the name of its first key that works.
    pub(super) fn footer(&self) -> Vec<(String, Binding)> {
        let listed = self
            .bindings
            .iter()
            .filter(|binding| matches!(binding.listed, Offered::Footer | Offered::FooterAndMenu));
        listed.filter_map(|binding| Some((self.key_names(binding).into_iter().next()?, *binding))).collect()
    }

    /// Each binding with all its keys that work.
    pub(super) fn help(&self) -> Vec<(String, &'static str)> {
        let listed = self
            .bindings
            .iter()
            .filter(|binding| !matches!(binding.listed, Offered::Menu | Offered::Nowhere));
        let named = listed.map(|binding| (self.key_names(binding).join(", "), binding.help));
        named.map(|(keys, help)| (if keys.is_empty() { "Esc menu".into() } else { keys }, help)).collect()
    }

    /// The actions for the pause menu, each with its keys that work.
    pub(super) fn menu(&self) -> Vec<(&'static str, Vec<Key>, Command)> {
        let listed = self.bindings.iter().filter(|binding| {
            matches!(binding.listed, Offered::Menu | Offered::HelpAndMenu | Offered::FooterAndMenu)
        });
        listed
            .filter_map(|binding| Some((binding.help, self.working_keys(binding), binding.command()?)))
            .collect()
    }

    fn working_keys(&self, binding: &Binding) -> Vec<Key> {
        let working = binding.keys.iter().filter(|(key, command)| self.command_for(*key) == Some(*command));
        working.map(|(key, _)| *key).collect()
    }

    fn key_names(&self, binding: &Binding) -> Vec<String> {
        match binding.group {
            Some(name) => vec![name.into()],
            None => self.working_keys(binding).iter().map(Key::to_string).collect(),
        }
    }

    fn bound(&self, key: Key) -> Option<Command> {
        let mut keys = self.bindings.iter().flat_map(|binding| binding.keys).chain(&self.shortcuts);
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
