//! Memory for large tables, straight from the system.

use crate::job::Stopped;
use crate::simd::Vector;

/// Pages are cleared only when first touched, so even gigabytes do not hold up a request to stop.
#[derive(Default)]
pub(super) struct Pages(Option<Memory>);

impl Pages {
    /// Tables of these lengths, which hold whatever was there before. Without the memory for them,
    /// the worker gives up.
    pub fn tables<const N: usize>(
        &mut self,
        lens: [usize; N],
    ) -> Result<[&mut [Vector]; N], Stopped> {
        let len = lens.into_iter().try_fold(0, usize::checked_add);
        let bytes = len.and_then(|len| len.checked_mul(size_of::<Vector>())).ok_or(Stopped)?;
        // Freed first, so that the old and the new never count against memory together.
        let pages = match self.0.take().filter(|pages| size_of_val(&pages[..]) >= bytes) {
            Some(pages) => pages,
            None => map(bytes)?,
        };
        Ok(divided(bytemuck::cast_slice_mut(&mut self.0.insert(pages)[..]), lens))
    }
}

/// The start of `room`, as tables of these lengths.
pub(super) fn divided<const N: usize>(
    mut room: &mut [Vector],
    lens: [usize; N],
) -> [&mut [Vector]; N] {
    lens.map(|len| room.split_off_mut(..len).expect("there is room for them all"))
}

#[cfg(any(unix, windows))]
pub(super) type Memory = memmap2::MmapMut;
/// WebAssembly maps no pages.
#[cfg(not(any(unix, windows)))]
pub(super) type Memory = Vec<Vector>;

#[cfg(not(any(unix, windows)))]
pub(super) fn map(bytes: usize) -> Result<Memory, Stopped> {
    let (mut vectors, len) = (Vec::new(), bytes / size_of::<Vector>());
    vectors.try_reserve_exact(len).map_err(|_| Stopped)?;
    vectors.resize(len, Vector::ZERO);
    Ok(vectors)
}

#[cfg(any(unix, windows))]
pub(super) fn map(bytes: usize) -> Result<Memory, Stopped> {
    let pages = Memory::map_anon(bytes).map_err(|_| Stopped)?;
    // The tables are walked in long strides, which huge pages make cheaper.
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}
