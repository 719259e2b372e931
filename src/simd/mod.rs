//! Vector loops, and the choice among them at run time. The only place for `unsafe`.
//!
//! Each loop is written once, over the [`Simd`](vector::Simd) trait, and compiled for each kernel.

/// Evaluates `$body` with `$simd` bound to the kernel's instructions.
macro_rules! dispatch {
    ($kernel:expr, $simd:ident => $body:expr) => {
        match $kernel {
            #[cfg(target_arch = "x86_64")]
            crate::simd::Kernel::Avx2 => {
                let $simd = crate::simd::avx2::Avx2::new().expect("the plan checked the CPU");
                $simd.enable(
                    #[inline(always)]
                    || $body,
                )
            }
            _ => {
                let $simd = crate::simd::portable::Portable;
                $body
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
mod avx2;
mod dense;
mod portable;
mod sparse;
mod table;
mod trie;
mod vector;

use std::fmt;
use std::str::FromStr;

pub(crate) use dense::{GROUP, Run, Tally};
pub(crate) use sparse::{Block, Sieve};
pub(crate) use table::{Cell, LANES, Step};
pub(crate) use trie::{Slot, Slots, Trie};
pub(crate) use vector::Bits;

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
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => avx2::Avx2::new().is_some(),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Avx2 => false,
        }
    }

    /// Calls `body` from a function compiled for this kernel's instructions, so that the compiler
    /// may use them in whatever it inlines there.
    #[allow(dead_code)]
    #[inline(always)]
    pub(crate) fn enable<T>(self, body: impl FnOnce() -> T) -> T {
        dispatch!(self, _simd => body())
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

#[cfg(test)]
mod tests;
