//! What the queens above a row attack in it, in the classic game on at most 64 columns.

/// A bit for each square of the row, for each direction of attack.
#[derive(Clone, Copy, Default)]
pub(super) struct Masks {
    columns: u64,
    rising: u64,
    falling: u64,
}

impl Masks {
    /// The same queens' masks so many rows further down. Each diagonal moves one column a row.
    #[inline(always)]
    pub fn down(self, rows: u64) -> Self {
        let down = rows.min(64) as u32;
        let (rising, falling) = (self.rising.unbounded_shr(down), self.falling.unbounded_shl(down));
        Self { rising, falling, ..self }
    }

    /// Adds a queen on a safe square of the row, or takes her off again.
    #[inline(always)]
    pub fn toggle(&mut self, col: u64) {
        let bit = 1 << col;
        self.columns ^= bit;
        self.rising ^= bit;
        self.falling ^= bit;
    }

    #[inline(always)]
    pub fn word(self) -> u64 {
        self.columns | self.rising | self.falling
    }
}
