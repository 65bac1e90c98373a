//! What the terminal can show, as the environment tells it.

use std::{env, io};

use termprofile::{DetectorSettings, TermProfile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Depth {
    None,
    Basic,
    Indexed,
    Rgb,
}

/// What the terminal can show.
#[derive(Clone, Copy, Debug)]
pub(in crate::tui) struct Abilities {
    pub depth: Depth,
    pub unicode: bool,
    /// Whether it is the Linux console, which has few glyphs and no bright backgrounds.
    pub linux_console: bool,
}

impl Abilities {
    pub(in crate::tui) fn detect() -> Self {
        let set = |name: &str| env::var(name).ok().filter(|value| !value.is_empty());
        // Asking tmux would start a process before the first frame.
        let depth = match TermProfile::detect(&io::stdout(), DetectorSettings::new().enable_tmux_info(false))
        {
            _ if set("NO_COLOR").is_some() => Depth::None,
            TermProfile::TrueColor => Depth::Rgb,
            TermProfile::Ansi256 => Depth::Indexed,
            TermProfile::Ansi16 => Depth::Basic,
            TermProfile::NoColor | TermProfile::NoTty => Depth::None,
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
        Self {
            depth,
            unicode: locale.is_none_or(|name| name.to_lowercase().replace('-', "").contains("utf8")),
            linux_console: set("TERM").is_some_and(|name| name.starts_with("linux")),
        }
    }
}
