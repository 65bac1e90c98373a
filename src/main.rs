//! The `battleship` command.

fn main() -> std::process::ExitCode {
    battleship::run()
}
