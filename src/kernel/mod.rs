//! Vector loops, and the choice among them at run time. The only place for `unsafe`.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;

/// A set of instructions for the inner loops. All give the same subtotals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// Plain Rust, for any CPU.
    Portable,
    /// 256-bit vectors, for x86-64 with AVX2, BMI1 and POPCNT.
    Avx2,
}

impl Kernel {
    /// Slowest first.
    const ALL: [Self; 2] = [Self::Portable, Self::Avx2];

    /// The kernels that this CPU runs, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|kernel| kernel.is_available())
    }

    pub(crate) fn fastest() -> Self {
        Self::available().last().unwrap_or(Self::Portable)
    }

    pub(crate) fn is_available(self) -> bool {
        match self {
            Self::Portable => true,
            Self::Avx2 => is_x86_feature_detected!("avx2"),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Kernel {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.into_iter().find(|kernel| kernel.name() == name).ok_or_else(|| {
            let known = Self::ALL.map(Self::name).join(", ");
            Error::input(format!("no kernel is called {name:?}; there are {known}"))
        })
    }
}
