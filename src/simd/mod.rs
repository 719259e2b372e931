//! The instruction sets, and the choice among them at run time. The only place for `unsafe`.
//!
//! A vector loop is written once, over the [`Simd`] trait, and [`dispatch!`] compiles it for each
//! [`Kernel`]. Every kernel works on the same 512-bit [`Vector`], in as many registers as it takes,
//! so no table's layout depends on the CPU.

#[cfg(target_arch = "x86_64")]
pub(crate) mod avx2;
#[cfg(target_arch = "x86_64")]
pub(crate) mod avx512;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
pub(crate) mod neon;
mod operations;
mod picks;
pub(crate) mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub(crate) mod simd128;

use std::fmt;
use std::str::FromStr;

pub(crate) use operations::{LANES, Simd, Vector, array};
pub(crate) use picks::Picks;

use crate::error::Error;

/// Evaluates `$body` with `$simd` bound to the kernel's instructions. Whatever the body calls must
/// be `#[inline(always)]`, or it is compiled without them.
macro_rules! dispatch {
    ($kernel:expr, $simd:ident => $body:expr) => {
        match $kernel {
            #[cfg(target_arch = "x86_64")]
            crate::simd::Kernel::Avx2 => dispatch!(@ avx2::Avx2, $simd => $body),
            #[cfg(target_arch = "x86_64")]
            crate::simd::Kernel::Avx512 => dispatch!(@ avx512::Avx512, $simd => $body),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            crate::simd::Kernel::Neon => dispatch!(@ neon::Neon, $simd => $body),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            crate::simd::Kernel::Simd128 => dispatch!(@ simd128::Simd128, $simd => $body),
            _ => dispatch!(@ portable::Portable, $simd => $body),
        }
    };
    (@ $module:ident::$proof:ident, $simd:ident => $body:expr) => {{
        let $simd = <crate::simd::$module::$proof as crate::simd::Simd>::new()
            .expect("the plan checked the CPU");
        crate::simd::Simd::enable(
            $simd,
            #[inline(always)]
            || $body,
        )
    }};
}
pub(crate) use dispatch;

/// A set of instructions for the inner loops. All give the same subtotals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// Plain Rust, for any CPU.
    Portable,
    /// 256-bit vectors, for x86-64 with AVX2, BMI1 and POPCNT.
    Avx2,
    /// 512-bit vectors, for x86-64 that also has AVX-512 F, BW, DQ, VBMI, BITALG and VPOPCNTDQ:
    /// Ice Lake, Zen 4 or later.
    Avx512,
    /// 128-bit vectors, for 64-bit Arm.
    Neon,
    /// 128-bit vectors, for WebAssembly that is built with `-C target-feature=+simd128`.
    Simd128,
}

impl Kernel {
    /// Slowest first, among those that one CPU can run.
    const ALL: [Self; 5] = [Self::Portable, Self::Avx2, Self::Avx512, Self::Neon, Self::Simd128];

    /// The kernels that this CPU runs, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|kernel| kernel.is_available())
    }

    pub(crate) fn fastest() -> Self {
        Self::available().last().unwrap_or(Self::Portable)
    }

    pub(crate) fn is_available(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => avx2::Avx2::new().is_some(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => avx512::Avx512::new().is_some(),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon => neon::Neon::new().is_some(),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128 => true,
            _ => self == Self::Portable,
        }
    }

    /// Calls `body` from a function compiled for this kernel's instructions, so that the compiler
    /// may use them in whatever it inlines there.
    #[inline(always)]
    pub(crate) fn enable<T>(self, body: impl FnOnce() -> T) -> T {
        dispatch!(self, _simd => body())
    }

    fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
            Self::Simd128 => "simd128",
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
