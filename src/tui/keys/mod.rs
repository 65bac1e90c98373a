//! Keys, and the commands that they stand for. Dispatch, the footer, the help and the pause menu all read
//! the one table in [`bind`].

#[rustfmt::skip]
pub(super) mod bind;
mod command;

pub(super) use self::command::Command;
use super::terminal::{Direction, Key};

/// Where a binding is listed. The help lists all but `Menu` and `Nowhere`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Listed {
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
    /// One name for all the keys, such as `Arrows`, where there are too many to list.
    group: Option<&'static str>,
    /// The word or two in the footer.
    pub label: &'static str,
    /// The line in the help and the pause menu.
    pub help: &'static str,
    listed: Listed,
}

impl Binding {
    const fn new(keys: &'static [(Key, Command)], label: &'static str, help: &'static str) -> Self {
        Self { keys, keyless: None, group: None, label, help, listed: Listed::Footer }
    }

    /// An action that only the pause menu offers.
    const fn in_menu(command: Command, help: &'static str) -> Self {
        Self { keyless: Some(command), listed: Listed::Menu, ..Self::new(&[], "", help) }
    }

    const fn group(self, name: &'static str) -> Self {
        Self { group: Some(name), ..self }
    }

    const fn listed(self, listed: Listed) -> Self {
        Self { listed, ..self }
    }

    /// The same binding, listed nowhere. Its keys still work.
    pub(super) const fn unlisted(self) -> Self {
        self.listed(Listed::Nowhere)
    }

    /// The same binding, left out of the footer.
    pub(super) const fn out_of_footer(self) -> Self {
        self.listed(Listed::HelpAndMenu)
    }

    /// The same binding, with another label and help line.
    pub(super) const fn worded(self, label: &'static str, help: &'static str) -> Self {
        Self { label, help, ..self }
    }

    /// The command that a click on the binding gives. A group of keys has none.
    pub(super) fn command(&self) -> Option<Command> {
        match self.keys.first() {
            Some(&(_, command)) if self.group.is_none() => Some(command),
            _ => self.keyless,
        }
    }
}

/// The bindings that apply at one moment.
#[derive(Clone, Debug, Default)]
pub(super) struct Keymap {
    bindings: Vec<Binding>,
    /// The characters that are taken as text.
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

    /// The same keymap, taking these characters as text.
    pub(super) fn typing(self, typed: Typed) -> Self {
        Self { typed, ..self }
    }

    pub(super) fn with_shortcuts(self, shortcuts: Vec<(Key, Command)>) -> Self {
        Self { shortcuts, ..self }
    }

    /// The same keymap, with or without `hjkl` for the arrows. They stay letters where everything is text.
    pub(super) fn with_hjkl(self, hjkl: bool) -> Self {
        Self { hjkl: hjkl && self.typed != Typed::Everything, ..self }
    }

    /// The command that a key gives, if any. Bindings ignore the case of a letter.
    pub(super) fn command_for(&self, pressed: Key) -> Option<Command> {
        let Key::Char(typed) = pressed else { return self.bound(pressed) };
        let letter = typed.to_ascii_lowercase();
        if let Some(direction) = self.arrow_for(letter) {
            return self.bound(Key::Arrow(direction));
        }
        let is_text_if_unbound = match self.typed {
            Typed::Nothing => false,
            // An answer that comes after its question has gone must not spoil the next cell.
            Typed::RowsTo(_) => typed.is_alphanumeric() && !matches!(letter, 'y' | 'n'),
            Typed::Unbound | Typed::Everything => true,
        };
        if self.is_always_text(letter) {
            return Some(Command::Type(typed));
        }
        self.bound(Key::Char(letter)).or(is_text_if_unbound.then_some(Command::Type(typed)))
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
            .filter(|binding| matches!(binding.listed, Listed::Footer | Listed::FooterAndMenu));
        listed.filter_map(|binding| Some((self.key_names(binding).into_iter().next()?, *binding))).collect()
    }

    /// The rows of the help: the names of the keys that work for each binding, and its help line.
    pub(super) fn help(&self) -> Vec<(String, &'static str)> {
        let listed =
            self.bindings.iter().filter(|binding| !matches!(binding.listed, Listed::Menu | Listed::Nowhere));
        let row = |binding: &Binding| {
            let keys = self.key_names(binding).join(", ");
            let keys = if keys.is_empty() { "Esc menu".into() } else { keys };
            (keys, binding.help)
        };
        listed.map(row).collect()
    }

    /// The actions for the pause menu, each with its keys that work.
    pub(super) fn menu(&self) -> Vec<(&'static str, Vec<Key>, Command)> {
        let listed = self.bindings.iter().filter(|binding| {
            matches!(binding.listed, Listed::Menu | Listed::HelpAndMenu | Listed::FooterAndMenu)
        });
        listed
            .filter_map(|binding| Some((binding.help, self.working_keys(binding), binding.command()?)))
            .collect()
    }

    /// The keys of `binding` that are not taken by text, `hjkl` or an earlier binding.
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
        if !self.hjkl {
            return None;
        }
        match letter {
            'h' => Some(Direction::Left),
            'j' => Some(Direction::Down),
            'k' => Some(Direction::Up),
            'l' => Some(Direction::Right),
            _ => None,
        }
    }

    /// Whether `letter` is taken as text even if it is bound.
    fn is_always_text(&self, letter: char) -> bool {
        match self.typed {
            Typed::Nothing | Typed::Unbound => false,
            Typed::RowsTo(last) => ('a'..=last).contains(&letter),
            Typed::Everything => letter != '?',
        }
    }
}
