//! The command line's grammar and its help.

use std::net::IpAddr;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use chrono::NaiveDate;
use clap::{Args, Parser, Subcommand, ValueHint};
use clap_complete::Shell;

use super::bots::parse_timeout;
use super::campaign::parse_mission;
use crate::engine::Size;
use crate::net::{Address, Relay};
use crate::session::campaign::Mission;
use crate::session::daily::parse_date;
use crate::session::{Names, Seats, Secrecy};
use crate::text::check_name;

const EXAMPLES: &str = "\
Examples:
  battleship                                    Open the menu
  battleship play python                        Hunt three ships
  battleship play matlab --level medium-sauce   Place a fleet and watch the computer fire
  battleship campaign                           Earn stars in twelve missions
  battleship play classic --level nemesis       Duel an opponent that learns your habits
  battleship host classic                       Wait for a friend, who types: battleship join
  battleship rules classic > mine.toml          Start your own rules, then: battleship play mine.toml
  echo 'E5 hit' | battleship analyze classic    Exact odds after one shot

Files go in the platform's config and data folders, or all under BATTLESHIP_HOME if that is set.
Exit status: 0 for a finished or quit game, 1 for a failure, 2 for wrong usage.";

/// The headings in the list of commands, each after the name of the command that it stands above.
const HEADINGS: [(&str, &str); 3] = [("play", "Play"), ("replay", "Your games"), ("rules", "Tools")];

/// The layout of `--help`. clap's own would list every command under one heading.
fn help_template() -> String {
    let mut commands = String::new();
    for command in CliCommand::augment_subcommands(clap::Command::new("battleship")).get_subcommands() {
        let name = command.get_name();
        if let Some((_, heading)) = HEADINGS.iter().find(|(first, _)| *first == name) {
            commands += &format!("\n{heading}:\n");
        }
        commands += &format!("  {name:12} {}\n", command.get_about().cloned().unwrap_or_default());
    }
    commands += "  help         Print this message, or the help of a command\n";
    format!("{{about}}\n\n{{usage-heading}} {{usage}}\n{commands}\nOptions:\n{{options}}{{after-help}}")
}

/// Battleship for the terminal, with autosave, exact odds and an honest opponent
#[derive(Debug, Parser)]
#[command(name = "battleship", version, help_template = help_template(), after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Play line by line, with no escape codes
    #[arg(long, global = true)]
    pub plain: bool,
    /// Plain mode for a screen reader: no grids, unless you ask with `look`
    #[arg(long, global = true)]
    pub brief: bool,
    #[command(subcommand)]
    pub command: Option<CliCommand>,
}

// The subcommands. `defer` builds only the chosen one's arguments, as building all would delay the first frame.
#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(super) enum CliCommand {
    /// Start a game
    Play {
        #[command(flatten)]
        board: BoardArguments,
        #[command(flatten)]
        shooter: ShooterArguments,
        #[command(flatten)]
        seats: SeatArguments,
    },
    /// Continue the latest unfinished game
    Resume,
    /// Play twelve missions that lead through the whole game
    Campaign(CampaignArguments),
    /// Hunt today's fleet, the same for everyone: one attempt, with no aids
    Daily {
        /// Practise on the fleet of a past date
        #[arg(long, value_name = "YYYY-MM-DD", value_parser = parse_date)]
        date: Option<NaiveDate>,
    },
    /// Wait for a friend on another machine
    ///
    /// Shows a code of three words to tell them, and the addresses that they can join.
    Host(HostArguments),
    /// Join a friend who is hosting
    ///
    /// Asks for the code that the host is shown.
    Join(JoinArguments),
    /// Replay a game file
    Replay {
        /// By default, the last finished game
        file: Option<PathBuf>,
    },
    /// Tell skill from luck in a finished game
    Review {
        /// By default, the last finished game
        file: Option<PathBuf>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Show the records for each rule set and level
    Stats {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Show what Nemesis has learnt of where you hide and where you fire
    Nemesis {
        /// Make it forget. Your games and records are kept
        #[arg(long)]
        forget: bool,
    },
    /// List the rule sets, or check one and print it as TOML to edit
    Rules {
        /// A rule set's name, or a .toml file
        #[arg(value_hint = ValueHint::FilePath)]
        rules: Option<PathBuf>,
    },
    /// Give the odds for a list of shots
    ///
    /// Reads one shot a line, in the order fired: "B7 miss", "C3 hit", "C4 sunk Destroyer".
    Analyze {
        #[command(flatten)]
        board: BoardArguments,
        /// By default, standard input
        file: Option<PathBuf>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Call the shots against a fleet that someone else holds
    ///
    /// Prints "Fire at E5", and reads "miss", "hit", "sunk NAME" or "undo".
    Assist {
        #[command(flatten)]
        board: BoardArguments,
        #[command(flatten)]
        shooter: ShooterArguments,
    },
    /// Play the computer, or a bot, against random fleets
    Simulate(SimulateArguments),
    /// Play a match between two levels or bots
    Arena(MatchArguments),
    /// Be a bot: speak the bot protocol on standard input and output
    Bot {
        #[command(flatten)]
        board: BoardArguments,
        #[command(flatten)]
        shooter: ShooterArguments,
    },
    /// Print completions for a shell
    Completions {
        #[arg(ignore_case = true)]
        shell: Shell,
    },
    /// Print the man page
    Manpage,
}

#[derive(Debug, Args)]
pub(super) struct BoardArguments {
    /// python, java, matlab, classic, salvo, sea-battle, another name from `battleship rules`, or a .toml file
    #[arg(value_hint = ValueHint::FilePath)]
    pub rules: PathBuf,
    /// One of the rule set's board sizes, such as 10x10
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    pub size: Option<Size>,
}

#[derive(Debug, Args)]
pub(super) struct CampaignArguments {
    /// Play this mission, if it is open. By default, all are shown
    #[arg(value_name = "N", value_parser = parse_mission)]
    pub mission: Option<&'static Mission>,
    /// Repeat the same fleets and computer moves, for no star
    #[arg(long, value_name = "N", requires = "mission")]
    pub seed: Option<u64>,
    /// Print the missions and their stars as JSON
    #[arg(long, conflicts_with = "mission")]
    pub json: bool,
}

#[derive(Debug, Args)]
pub(super) struct HostArguments {
    #[command(flatten)]
    pub board: BoardArguments,
    #[command(flatten)]
    pub player: PlayerArguments,
    /// 0 takes any free one. By default 7447, or the next that is free
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Listen on this address alone. By default, on all of them
    #[arg(long, value_name = "ADDRESS")]
    pub bind: Option<IpAddr>,
    /// Wait at a relay, for a friend in another home. `wormhole` is the public one
    #[arg(long, value_name = "HOST:PORT", conflicts_with_all = ["port", "bind"])]
    pub relay: Option<Relay>,
}

#[derive(Debug, Args)]
pub(super) struct JoinArguments {
    /// As the host shows it. By default, the games on the local network are listed
    pub address: Option<Address>,
    /// Meet the host at the relay where they wait. `wormhole` is the public one
    #[arg(long, value_name = "HOST:PORT", conflicts_with = "address")]
    pub relay: Option<Relay>,
    #[command(flatten)]
    pub player: PlayerArguments,
}

#[derive(Debug, Args)]
pub(super) struct PlayerArguments {
    /// What your friend sees. By default, the name in your settings, or else Host or Guest
    #[arg(long, value_parser = parse_name)]
    pub name: Option<String>,
}

fn parse_name(text: &str) -> anyhow::Result<String> {
    let name = text.trim();
    check_name(name)?;
    Ok(name.to_owned())
}

#[derive(Debug, Args)]
pub(super) struct SeatArguments {
    /// Duel a friend at this keyboard
    #[arg(long)]
    two_players: bool,
    /// What to call the two players
    #[arg(long, value_name = "FIRST,SECOND", value_parser = parse_names, requires = "two_players")]
    names: Option<Names>,
    /// Keep both fleets hidden, so that the keyboard need not change hands in secret
    #[arg(long, requires = "two_players")]
    open_table: bool,
}

impl SeatArguments {
    pub(super) fn seats(self) -> Seats {
        let secrecy = if self.open_table { Secrecy::OpenTable } else { Secrecy::HandOver };
        if self.two_players { Seats::Shared(self.names.unwrap_or_default(), secrecy) } else { Seats::Solo }
    }
}

fn parse_names(text: &str) -> anyhow::Result<Names> {
    let (first, second) = text.split_once(',').context("give two names, with a comma between them")?;
    Names::new(first, second)
}

#[derive(Debug, Args)]
pub(super) struct ShooterArguments {
    /// easy-as-pie, medium-sauce or watery-death for matlab; otherwise cadet, captain, admiral or nemesis
    #[arg(long, value_name = "L")]
    pub level: Option<String>,
    /// Repeat the same fleets and computer moves
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Debug, Args)]
pub(super) struct SimulateArguments {
    #[command(flatten)]
    pub board: BoardArguments,
    /// How many games
    #[arg(long, value_name = "N")]
    pub games: NonZeroU64,
    #[command(flatten)]
    pub shooter: ShooterArguments,
    /// Have this bot fire instead, such as "python3 mine.py"
    #[arg(long, value_name = "COMMAND")]
    pub bot: Option<String>,
    #[command(flatten)]
    pub timeout: TimeoutArgument,
    /// How many threads: by default, and at most, one for each core. A bot plays one game at a time
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Also report how long the shooter took to decide
    #[arg(long)]
    pub timing: bool,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub(super) struct MatchArguments {
    #[command(flatten)]
    pub board: BoardArguments,
    /// A level, or a bot's command such as "python3 mine.py"
    pub a: String,
    /// Its opponent: a level or a command
    pub b: String,
    /// How many games
    #[arg(long, value_name = "N")]
    pub games: NonZeroU64,
    /// Repeat the same random fleets and computer moves
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub timeout: TimeoutArgument,
    /// Write each game to this folder, for `battleship replay`
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub keep: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub(super) struct TimeoutArgument {
    /// The time that a bot has for each answer
    #[arg(long = "timeout", default_value = "5", value_parser = parse_timeout)]
    pub seconds: Duration,
}
