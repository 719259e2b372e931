//! Memory for a worker's tables, straight from the system.

use memmap2::MmapMut;

use crate::job::Stopped;
use crate::simd::Vector;

/// Pages are cleared only when first touched, so even gigabytes do not hold up a request to stop.
#[derive(Default)]
pub(super) struct Pages(Option<MmapMut>);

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
        let pages = match self.0.take().filter(|pages| pages.len() >= bytes) {
            Some(pages) => pages,
            None => map(bytes)?,
        };
        let mut rest = bytemuck::cast_slice_mut(&mut self.0.insert(pages)[..bytes]);
        Ok(lens.map(|len| rest.split_off_mut(..len).expect("the lengths add up")))
    }
}

fn map(bytes: usize) -> Result<MmapMut, Stopped> {
    let pages = MmapMut::map_anon(bytes).map_err(|_| Stopped)?;
    // The tables are walked in long strides, which huge pages make cheaper.
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}
