//! The library's tests of its kernels, in WebAssembly. Its other tests need files and threads, so
//! these modules are compiled here alone.

#![allow(dead_code, unused_imports, reason = "the rest of the library is not here to use them")]

#[path = "../../../src"]
mod library {
    pub mod bits;
    pub mod error;
    pub mod simd;
}
use library::{bits, error, simd};

#[test]
fn simd128_is_among_those_tested() {
    assert_eq!(simd::Kernel::available().last(), Some(simd::Kernel::Simd128));
}
