//! What the terminal can show, as the environment tells it.

use std::{env, io};

use termprofile::{DetectorSettings, EnvVarSource, TermProfile, TermVars};

/// How many colours a terminal shows: none, 16, 256 or any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::tui) enum ColourDepth {
    None,
    Basic,
    Indexed,
    Rgb,
}

/// The colours and glyphs that a terminal can show.
#[derive(Clone, Copy, Debug)]
pub(in crate::tui) struct Capabilities {
    pub depth: ColourDepth,
    /// Whether lines and blocks can be expected to show, each one column wide.
    pub unicode: bool,
    /// Whether it is the Linux console, which has few glyphs and no bright backgrounds.
    pub linux_console: bool,
}

impl Capabilities {
    pub(in crate::tui) fn detect() -> Self {
        Self::from_environment(&termprofile::Env, console_depth())
    }

    /// Reads the abilities from `environment`. `unnamed_depth` serves when `TERM` is not set.
    fn from_environment(environment: &impl EnvVarSource, unnamed_depth: ColourDepth) -> Self {
        let variable = |name: &str| environment.var(name).filter(|value| !value.is_empty());
        let term = variable("TERM").unwrap_or_default();
        let linux_console = term.starts_with("linux");
        let depth = match named_depth(environment) {
            _ if variable("NO_COLOR").is_some() => ColourDepth::None,
            depth if linux_console => depth.min(ColourDepth::Basic),
            // GNU screen garbles RGB, yet passes on the variables of the terminal that it was started from.
            depth if variable("STY").is_some() => depth.min(ColourDepth::Indexed),
            depth if term.is_empty() => depth.max(unnamed_depth),
            depth => depth,
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable).unwrap_or_default();
        // In these locales GNU screen gives lines and blocks two columns each.
        let is_widened = variable("STY").is_some()
            && ["ja_", "ko_", "zh_"].iter().any(|language| locale.starts_with(language));
        Self { depth, unicode: is_utf8(&locale) && !is_widened, linux_console }
    }
}

/// Whether the terminal is GNU screen. Over ssh only `TERM` tells, and tmux uses `screen` too, but with no dot.
pub(super) fn is_gnu_screen() -> bool {
    env::var("STY").is_ok_and(|session| !session.is_empty())
        || env::var("TERM").is_ok_and(|term| term.starts_with("screen."))
}

/// The depth that variables such as `TERM` and `COLORTERM` claim.
fn named_depth(environment: &impl EnvVarSource) -> ColourDepth {
    // Asking tmux would start a process before the first frame.
    let settings = DetectorSettings::new().enable_tmux_info(false);
    let mut variables = TermVars::from_source(environment, &io::stdout(), settings);
    // The full screen is never opened on anything else.
    variables.meta.is_terminal = true;
    match TermProfile::detect_with_vars(variables) {
        TermProfile::TrueColor => ColourDepth::Rgb,
        TermProfile::Ansi256 => ColourDepth::Indexed,
        TermProfile::Ansi16 => ColourDepth::Basic,
        TermProfile::NoColor | TermProfile::NoTty => ColourDepth::None,
    }
}

/// The depth of a terminal with no name. Windows sets no `TERM`, but a console there that takes escape codes takes RGB too.
fn console_depth() -> ColourDepth {
    #[cfg(windows)]
    if crossterm::ansi_support::supports_ansi() {
        return ColourDepth::Rgb;
    }
    ColourDepth::None
}

/// Whether a locale, named `language_TERRITORY.codeset@modifier`, uses UTF-8. Many that do name no codeset.
fn is_utf8(locale: &str) -> bool {
    match locale.split_once('.') {
        Some((_, codeset)) => codeset.to_lowercase().replace('-', "").starts_with("utf8"),
        None => !matches!(locale, "C" | "POSIX"),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    fn capabilities(environment: &str, unnamed_depth: ColourDepth) -> Capabilities {
        let variables: HashMap<&str, &str> =
            environment.split(' ').filter_map(|pair| pair.split_once('=')).collect();
        Capabilities::from_environment(&variables, unnamed_depth)
    }

    #[test]
    fn unicode_is_given_up_only_where_it_is_known_not_to_show() {
        for (environment, unicode) in [
            ("", true),
            ("LANG=en_IN", true),
            ("LANG=sr_RS@latin", true),
            ("LANG=C.utf8", true),
            ("LANG=ca_ES.UTF-8@valencia", true),
            ("LC_CTYPE=UTF-8 LANG=C", true),
            ("LC_ALL= LANG=en_IN", true),
            ("LANG=ja_JP.UTF-8", true),
            ("LANG=kok_IN STY=1.pts", true),
            ("LANG=ja_JP.UTF-8 STY=1.pts", false),
            ("LANG=POSIX", false),
            ("LC_ALL=C LANG=en_GB.UTF-8", false),
            ("LANG=de_DE.ISO-8859-1", false),
        ] {
            assert_eq!(capabilities(environment, ColourDepth::None).unicode, unicode, "{environment}");
        }
    }

    #[test]
    fn a_console_with_no_name_is_asked_for_its_colours() {
        assert_eq!(capabilities("", ColourDepth::Rgb).depth, ColourDepth::Rgb);
        assert_eq!(capabilities("", ColourDepth::None).depth, ColourDepth::None);
        assert_eq!(capabilities("NO_COLOR=1", ColourDepth::Rgb).depth, ColourDepth::None);
        assert_eq!(capabilities("TERM=xterm", ColourDepth::Rgb).depth, ColourDepth::Basic);
        assert_eq!(
            capabilities("TERM=linux COLORTERM=truecolor", ColourDepth::None).depth,
            ColourDepth::Basic
        );
    }
}
