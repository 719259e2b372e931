//! The options that say how to count. None of them changes a count.

use std::num::NonZeroUsize;
use std::str::FromStr;

use crate::{Counter, Kernel, Method, Scheme};

#[derive(Clone, Copy, Default, clap::Args)]
pub struct LimitArgs {
    /// Use at most N threads [default: every core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// As in 64M or 4G [default: what is available]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    pub memory: Option<u64>,
}

impl LimitArgs {
    pub fn counter(&self) -> Counter {
        let mut counter = Counter::new();
        if let Some(threads) = self.threads {
            counter = counter.threads(threads.get());
        }
        if let Some(bytes) = self.memory {
            counter = counter.memory(bytes);
        }
        counter
    }
}

#[derive(clap::Args)]
pub struct CounterArgs {
    #[command(flatten)]
    pub limits: LimitArgs,
    /// search, split, strip, patterns, formula, groups or signs
    #[arg(long, value_name = "NAME", default_value = "auto", hide_default_value = true)]
    method: Auto<Method>,
    /// Cut the work as an earlier release did
    #[arg(long, value_name = "NAME", default_value = "auto", hide_default_value = true)]
    scheme: Auto<Scheme>,
    /// auto, portable, avx2, avx512 or neon
    #[arg(long, value_name = "NAME", default_value = "auto", hide_default_value = true)]
    kernel: Auto<Kernel>,
}

impl CounterArgs {
    pub fn counter(&self) -> Counter {
        let mut counter = self.limits.counter();
        if let Auto(Some(scheme)) = self.scheme {
            counter = counter.scheme(scheme);
        }
        if let Auto(Some(method)) = self.method {
            counter = counter.method(method);
        }
        if let Auto(Some(kernel)) = self.kernel {
            counter = counter.kernel(kernel);
        }
        counter
    }
}

/// A choice, or `auto` to leave it to the planner.
#[derive(Clone, Copy)]
struct Auto<T>(Option<T>);

impl<T: FromStr> FromStr for Auto<T> {
    type Err = T::Err;

    fn from_str(name: &str) -> Result<Self, T::Err> {
        (name != "auto").then(|| name.parse()).transpose().map(Self)
    }
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    let binary = parse_size::Config::new().with_binary();
    binary.parse_size(text).map_err(|_| "write a size such as 512K, 64M or 4G")
}
