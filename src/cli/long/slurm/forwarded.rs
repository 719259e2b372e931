//! Options that are checked here and used by the jobs.

use clap::{ArgMatches, Args, Command, Error, FromArgMatches, parser::ValueSource};

/// A group of options, along with the words that give a job the same ones.
pub struct Forwarded<T> {
    pub args: T,
    words: Vec<String>,
}

impl<T> Forwarded<T> {
    /// Each as `--name=value`.
    pub fn words(&self) -> impl Iterator<Item = String> {
        self.words.iter().cloned()
    }

    /// What was given for `--name`.
    pub fn value(&self, name: &str) -> Option<&str> {
        let start = format!("--{name}=");
        self.words.iter().find_map(|word| word.strip_prefix(&start))
    }
}

impl<T: Args> FromArgMatches for Forwarded<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let group = T::augment_args(Command::new(""));
        let words = group.get_arguments().filter_map(|option| {
            let id = option.get_id().as_str();
            matches.value_source(id).filter(|&source| source == ValueSource::CommandLine)?;
            let value = matches.get_raw(id)?.next()?;
            Some(format!("--{}={}", option.get_long()?, value.display()))
        });
        Ok(Self { words: words.collect(), args: T::from_arg_matches(matches)? })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl<T: Args> Args for Forwarded<T> {
    fn augment_args(command: Command) -> Command {
        T::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        T::augment_args_for_update(command)
    }
}
