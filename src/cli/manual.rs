//! Shell completions and the man page, both made from the command line's grammar.

use std::io;

use clap::CommandFactory;
use clap::builder::PossibleValuesParser;
use clap_complete::Shell;
use clap_mangen::Man;

use super::args::Arguments;
use crate::engine::Rules;

pub(super) fn completions(shell: Shell) -> String {
    let mut levels: Vec<String> = Rules::all_built_in()
        .flat_map(|rules| rules.levels().iter().map(|level| level.name()).collect::<Vec<_>>())
        .collect();
    levels.dedup();
    let names: Vec<String> = Rules::all_built_in().map(|rules| rules.name().to_owned()).collect();
    // Only suggestions: the real parser also takes house rules and their levels.
    let mut grammar = Arguments::command().mut_subcommands(|command| {
        command.mut_args(|argument| match argument.get_id().as_str() {
            "rules" => argument.value_parser(PossibleValuesParser::new(names.clone())),
            "level" => argument.value_parser(PossibleValuesParser::new(levels.clone())),
            _ => argument,
        })
    });
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut grammar, "battleship", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// One page that holds every command, as no pages are installed for them.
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

fn verbatim(text: &str) -> String {
    let lines = text.lines().map(|line| format!("\\&{}\n", line.replace('-', "\\-")));
    format!(".nf\n{}.fi\n", lines.collect::<String>())
}
