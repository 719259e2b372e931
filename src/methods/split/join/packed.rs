//! The side of a join that is packed into blocks.

use super::keys::{Byte, Gatherer, NOBODY, Unpacked};
use super::{Form, Key, Share};
use crate::job::{Stop, Stopped};
use crate::methods::split::loops::{BLOCK_BYTES, BitBlock};
use crate::methods::split::sets;
use crate::methods::split::tuning::Tuning;
use crate::simd::{Kernel, Vector};

pub(crate) struct PackedSide {
    /// Each block, after the [key](super::keys) that all its placements stand on. Keys with the
    /// same first diagonals come together.
    pub(super) blocks: Vec<(Key, BitBlock)>,
    pub(super) form: Form,
}

impl PackedSide {
    /// Packs `placements`, which come class by class, for a colour with this many diagonals.
    pub(super) fn new(
        kernel: Kernel,
        tuning: &Tuning,
        form: Form,
        placements: &[Unpacked],
        diagonals: usize,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let keys = tuning.keys(form);
        let bins: Vec<_> = if form == Form::Dense {
            placements.chunk_by(|x, y| x.1 == y.1).collect()
        } else {
            vec![placements]
        };
        let largest = bins.iter().map(|bin| bin.len()).max().unwrap_or(0);
        // Each diagonal of a key about halves the placements that stand on all of it.
        let halvings = (largest / keys.smallest_bin)
            .min(placements.len() / (4 * BLOCK_BYTES * keys.fewest_blocks));
        let longest = halvings.checked_ilog2().unwrap_or(0).min(Key::BITS) as usize;
        let among =
            |len: usize| if len == 0 { 0 } else { (len + keys.spare).min(Key::BITS as usize) };
        let mut gatherer = Gatherer::new(kernel, bins.into_iter(), among(longest), stop)?;

        let (mut blocks, mut bytes) = (Vec::new(), Vec::new());
        for key in
            (0..=longest).rev().flat_map(|len| sets::of_size(among(len), len)).map(|key| key as Key)
        {
            stop.check()?;
            let whole_blocks = kernel.enable(
                #[inline(always)]
                || gatherer.find(key),
            ) / BLOCK_BYTES;
            if key != 0 && whole_blocks < keys.fewest_blocks {
                continue;
            }
            gatherer.take((key != 0).then_some(whole_blocks * BLOCK_BYTES), |byte| {
                bytes.push(byte);
                if bytes.len() == BLOCK_BYTES {
                    blocks.push((key, block(kernel, form, &bytes, diagonals)));
                    bytes.clear();
                }
                stop.check()
            })?;
        }
        if !bytes.is_empty() {
            blocks.push((0, block(kernel, form, &bytes, diagonals)));
        }
        blocks.sort_by_key(|(key, _)| key.reverse_bits());
        Ok(Self { blocks, form })
    }

    /// A share as two smaller ones. `None` if it is down to one block.
    pub fn halves(&self, Share { nth, of }: Share) -> Option<[Share; 2]> {
        (nth + of < self.blocks.len()).then(|| [nth, nth + of].map(|nth| Share { nth, of: 2 * of }))
    }
}

/// Slices up to 64 bytes of placements by their diagonals.
fn block(kernel: Kernel, form: Form, bytes: &[Byte], diagonals: usize) -> BitBlock {
    // Row i has the placements for bit i of each of a vector's eight 64-bit words.
    let mut off = [[!NOBODY; 8]; 64];
    let mut classes = vec![0; if form == Form::Dense { bytes.len() } else { 8 * BLOCK_BYTES }];
    for (place, byte) in bytes.iter().enumerate() {
        for (bit, (on, _)) in byte.iter().enumerate() {
            off[place % 8 * 8 + bit][place / 8] = !on;
        }
        match form {
            Form::Dense => classes[place] = byte[0].1,
            Form::Sparse => {
                classes[8 * place..][..8].copy_from_slice(&byte.map(|(_, class)| class))
            }
        }
    }
    kernel.enable(
        #[inline(always)]
        || transpose_bits(&mut off),
    );
    // Every real placement keeps off some diagonal of the 64.
    let all = off.iter().fold([0; 8], |all, off| std::array::from_fn(|i| all[i] | off[i]));
    let slices = off[..diagonals].iter().chain([&all]);
    let slices = slices.map(|words| bytemuck::cast::<_, Vector>(words.map(u64::to_le)));
    BitBlock { slices: slices.collect(), classes: classes.into() }
}

/// Transposes eight 64 x 64 matrices of bits, side by side.
#[inline(always)]
fn transpose_bits(rows: &mut [[u64; 8]; 64]) {
    let (mut side, mut left) = (32, u64::from(u32::MAX));
    while side > 0 {
        // In each tile of twice this side, swap the top right and the bottom left quarters.
        for tile in rows.chunks_exact_mut(2 * side) {
            let (top, bottom) = tile.split_at_mut(side);
            for (top, bottom) in top.as_flattened_mut().iter_mut().zip(bottom.as_flattened_mut()) {
                let differ = (*top >> side ^ *bottom) & left;
                *top ^= differ << side;
                *bottom ^= differ;
            }
        }
        side /= 2;
        left ^= left << side;
    }
}
