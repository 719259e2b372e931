//! The program about itself: `--help`, `completions` and `man`.

use std::io::{self, Write};

use clap::{Arg, Command};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::cli::failure::Result;

const EXAMPLES: &str = "  queencount 8 3                    3 queens on 8 x 8: 10320
  queencount 14 all --unique        one count for each K, up to symmetry
  queencount 5x9 4 --block a1,b4    a rectangle with two holes
  queencount 13 --torus             a variant: see --piece and --symmetric too
  queencount solve 40 --place b4    one solution, around a given queen
  echo 8 8 | queencount             a count for each line \"n k\"";

const EXIT_CODES: &str = "  0         done
  1         a check failed
  2         bad arguments or input
  3         out of reach: over a limit of size, memory or time
  4         incomplete: a time-out, or shards missing
  5         a file could not be written
  130, 143  stopped by SIGINT or SIGTERM, with the checkpoint saved";

const USAGE: &str = "queencount [OPTIONS] [BOARD]... [K]";

const COMMANDS: &str = "Commands, each with a --help of its own:
  placements   list, solve, sample, check            long counts  status, merge, audit, slurm
  numbers      heatmap, estimate, formula, export    the program  completions, man";

/// Options by heading, in every command. Any other option is one of the command's own.
const HEADINGS: [(&str, &[&str]); 2] = [
    ("Board", &["block", "place", "torus", "cylinder", "piece", "regions", "star", "as"]),
    (
        "Running",
        &[
            "threads",
            "memory",
            "method",
            "scheme",
            "kernel",
            "timeout",
            "progress",
            "verify",
            "checkpoint",
            "shard",
        ],
    ),
];

/// `-h` leaves these to `--help`.
const RARE: &[&str] = &[
    "regions",
    "star",
    "as",
    "memory",
    "method",
    "scheme",
    "kernel",
    "progress",
    "verify",
    "shard",
    "torus",
    "cylinder",
    "piece",
    "symmetric",
];

/// Lays out the help: examples first, then commands and options by heading.
///
/// The long form is a longer list of options. Clap's own long form would give each several lines.
pub fn arranged(command: Command, is_short: bool) -> Command {
    let more = if is_short { "\n--help has the rarer options too." } else { "" };
    let template = format!(
        "{{about}}\n\n{EXAMPLES}\n\n{{usage-heading}} {{usage}}\n\n{COMMANDS}\n\n{{all-args}}{more}"
    );
    let arrange = |arg: Arg| {
        let name = arg.get_long().unwrap_or_default();
        let is_hidden = is_short && RARE.contains(&name);
        let heading =
            HEADINGS.iter().find(|(_, names)| names.contains(&name)).map(|&(heading, _)| heading);
        arg.help_heading(heading).hide(is_hidden)
    };
    // The template names the commands by kind, in place of clap's list.
    let commands = command.mut_subcommands(|command| command.mut_args(arrange).hide(true));
    commands.mut_args(arrange).help_template(template).override_usage(USAGE)
}

pub fn completions(shell: Shell, mut command: Command) -> Result {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, env!("CARGO_PKG_NAME"), &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// One page, with a section for each command, where the generator would refer to further pages.
pub fn man(mut command: Command) -> Result {
    let mut out = io::stdout().lock();
    command.build();
    let page = Man::new(command.clone());
    page.render_title(&mut out)?;
    page.render_name_section(&mut out)?;
    page.render_synopsis_section(&mut out)?;
    writeln!(out, ".SH EXAMPLES\n.nf\n{}\n.fi", EXAMPLES.replace('-', r"\-"))?;
    page.render_options_section(&mut out)?;
    for subcommand in command.get_subcommands() {
        let (page, mut text) = (Man::new(subcommand.clone()), Vec::new());
        page.render_synopsis_section(&mut text)?;
        page.render_description_section(&mut text)?;
        page.render_options_section(&mut text)?;
        writeln!(out, ".SH \"QUEENCOUNT {}\"", subcommand.get_name().to_uppercase())?;
        for line in String::from_utf8_lossy(&text).lines() {
            writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
        }
    }
    Ok(writeln!(out, ".SH \"EXIT STATUS\"\n.nf\n{EXIT_CODES}\n.fi")?)
}
