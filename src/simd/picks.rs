//! A list of places in a table, checked once and then read many times.
//!
//! A sum over subsets does little but load. To check and scale each place would take as many
//! instructions as the loads themselves.

#![allow(unsafe_code)]

use super::operations::Vector;

#[derive(Debug)]
pub(crate) struct Picks {
    /// In bytes.
    offsets: Vec<u32>,
    /// The vectors that a table must have.
    needed: usize,
}

/// Some picks from a table that has them all.
#[derive(Clone, Copy)]
pub(crate) struct Picked<'a> {
    offsets: &'a [u32],
    table: &'a [Vector],
}

impl Picks {
    pub fn new(places: &[u16]) -> Self {
        let offsets = places.iter().map(|&place| u32::from(place) * size_of::<Vector>() as u32);
        let needed = places.iter().copied().max().map_or(0, |last| usize::from(last) + 1);
        Self { offsets: offsets.collect(), needed }
    }

    /// The vectors that it picks from `table`, `len` at a time.
    #[inline(always)]
    pub fn chunks<'a>(
        &'a self,
        table: &'a [Vector],
        len: usize,
    ) -> impl Iterator<Item = Picked<'a>> {
        assert!(table.len() >= self.needed);
        self.offsets.chunks_exact(len).map(move |offsets| Picked { offsets, table })
    }
}

impl<'a> Picked<'a> {
    #[inline(always)]
    pub fn get(self, nth: usize) -> &'a Vector {
        // SAFETY: every offset is that of a place below `needed`, and `chunks`, which alone makes
        // this type, has checked that the table is as long.
        unsafe { &*self.table.as_ptr().byte_add(self.offsets[nth] as usize) }
    }
}
