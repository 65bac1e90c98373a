//! Shell completions and the man page, both made from the command line's grammar.

use std::collections::BTreeSet;
use std::io;

use clap::builder::PossibleValuesParser;
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::args::Arguments;
use crate::engine::{Level, Rules};
use crate::text::joined;

/// A bash function that adds rule files to what the generated one finds, as bash offers files only where no word
/// matches. It must run in macOS's bash 3.2, where an extended pattern such as `@(a|b)` is a syntax error.
const BASH_RULE_FILES: &str = r#"
_battleship_with_files() {
    _battleship "$@"
    case $2 in -*) return 0 ;; esac
    case $3 in FLAGS) ;; -*) return 0 ;; esac
    case " ${COMP_WORDS[*]:1:COMP_CWORD-1} " in COMMANDS) ;; *) return 0 ;; esac
    local IFS=$'\n'
    COMPREPLY+=($(compgen -d -- "$2") $(compgen -f -X '!*.toml' -- "$2"))
    compopt -o filenames 2>/dev/null || true
}
complete -F _battleship_with_files -o bashdefault -o default battleship
"#;

/// The completion script for `shell`. It only suggests: the real parser also takes house rules and their levels.
pub(super) fn completions(shell: Shell) -> String {
    let names: Vec<String> = Rules::all_built_in().map(|rules| rules.name().to_owned()).collect();
    let mut grammar = Arguments::command();
    grammar.build();
    let mut grammar = grammar.mut_subcommands(|command| {
        command.mut_args(|argument| match argument.get_id().as_str() {
            "rules" => argument.value_parser(PossibleValuesParser::new(names.clone())),
            "level" => argument.value_parser(PossibleValuesParser::new(level_names())),
            _ => argument,
        })
    });
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut grammar, "battleship", &mut script);
    with_names_and_files(&String::from_utf8_lossy(&script), shell, &grammar, &names.join(" "))
}

fn level_names() -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for rules in Rules::all_built_in() {
        names.extend(rules.levels().iter().map(Level::name));
    }
    names
}

/// Has `script` complete a rule set with both names and files. As generated, it offers only one or the other.
fn with_names_and_files(script: &str, shell: Shell, grammar: &Command, names: &str) -> String {
    let takes_rules =
        |command: &&Command| command.get_arguments().any(|argument| argument.get_id() == "rules");
    let commands = || grammar.get_subcommands().filter(takes_rules);
    let command_names = || commands().map(Command::get_name);
    match shell {
        Shell::Zsh => {
            let both =
                format!(r#": _alternative "names:rule set:({names})" "files:rule file:_files -g \*.toml"'"#);
            script.replace(&format!(":({names})'"), &both)
        }
        Shell::Bash => {
            let flags =
                commands().flat_map(Command::get_arguments).filter(|flag| !flag.get_action().takes_values());
            let flags: BTreeSet<String> =
                flags.filter_map(|flag| Some(format!("--{}", flag.get_long()?))).collect();
            let addition = BASH_RULE_FILES.replace("FLAGS", &joined(flags, "|"));
            let patterns = command_names().map(|name| format!("*' {name} '*"));
            script.to_owned() + &addition.replace("COMMANDS", &joined(patterns, "|"))
        }
        Shell::Fish => {
            let condition = format!("__fish_battleship_using_subcommand {}", joined(command_names(), " "));
            format!("{script}complete -c battleship -n \"{condition}\" -a \"{names}\"\n")
        }
        _ => script.to_owned(),
    }
}

/// The man page, in roff. It describes every command, as none has a page of its own.
pub(super) fn man_page() -> io::Result<String> {
    let mut grammar = Arguments::command().disable_help_subcommand(true);
    grammar.build();
    let mut page = Vec::new();
    let man = Man::new(grammar.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    let mut page = String::from_utf8_lossy(&page).into_owned() + ".SH COMMANDS\n";
    for command in grammar.get_subcommands_mut() {
        let help = command.render_long_help().to_string();
        page += &format!(".SS {}\n{}", command.get_name(), verbatim(&help));
    }
    let examples = grammar.get_after_help().map(ToString::to_string).unwrap_or_default();
    Ok(page + ".SH EXAMPLES\n" + &verbatim(examples.trim_start_matches("Examples:\n")))
}

/// Escapes `text` as a roff block that is shown as it is written.
fn verbatim(text: &str) -> String {
    let lines = text.lines().map(|line| format!("\\&{}\n", line.replace('-', "\\-")));
    format!(".nf\n{}.fi\n", lines.collect::<String>())
}
