//! The `queencount` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    queencount::cli::main(std::env::args_os().collect()).into()
}
