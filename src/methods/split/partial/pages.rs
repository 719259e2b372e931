//! Memory for a unit's tables, straight from the system.

use memmap2::MmapMut;

use crate::simd::Cell;

/// Pages are cleared only when first touched, so even gigabytes do not hold up a request to stop.
#[derive(Default)]
pub(super) struct Pages(Option<MmapMut>);

impl Pages {
    /// `len` cells, which hold whatever they held.
    pub fn cells(&mut self, len: usize) -> &mut [Cell] {
        let bytes = len * size_of::<Cell>();
        // Freed first, so that the old and the new never count against memory together.
        self.0.take_if(|pages| pages.len() < bytes);
        let pages = self.0.get_or_insert_with(|| {
            let pages = MmapMut::map_anon(bytes).expect("the system has no memory for the tables");
            // The tables are walked in long strides, so huge pages save about a tenth of the time.
            #[cfg(target_os = "linux")]
            let _ = pages.advise(memmap2::Advice::HugePage);
            pages
        });
        bytemuck::cast_slice_mut(&mut pages[..bytes])
    }
}
