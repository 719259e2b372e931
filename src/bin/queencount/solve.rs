//! `queencount solve BOARD [K]`

use crate::failure::Result;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> Result {
        match self {}
    }
}
