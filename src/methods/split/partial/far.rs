//! The packed sides on the far rows and far columns, which all units and all threads share.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use crate::job::{Shared, Stop, Stopped, lock};
use crate::methods::split::join::{Joiner, PackedSide, Selection};
use crate::methods::split::sets;
use crate::methods::split::sub_board::{Corner, SubBoard};
use crate::methods::split::tuning::Form;

/// A sub-board, its number of queens, and the form of the join.
pub(super) type FarSide = (Corner, usize, Form);

/// Each worker lends some of its memory. The sides that do not fit are packed again in each join.
#[derive(Default)]
pub(super) struct FarSides(Mutex<Store>);

#[derive(Default)]
struct Store {
    lent: u128,
    /// Each with the bytes that it takes, or may take while it is packed.
    sides: BTreeMap<FarSide, (Arc<Shared<PackedSide>>, usize)>,
}

/// A worker's loan, which ends when it is dropped.
pub(super) struct Loan<'a> {
    sides: &'a FarSides,
    bytes: usize,
}

impl FarSides {
    pub fn lend(&self, bytes: usize) -> Loan<'_> {
        lock(&self.0).lent += bytes as u128;
        Loan { sides: self, bytes }
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        lock(&self.sides.0).lent -= self.bytes as u128;
    }
}

impl Loan<'_> {
    /// All placements of one kind as one side, in classes by the ranks of their rows and columns.
    /// To make room, it may drop the sides that are not among the `needs` of the unit in hand.
    pub fn side(
        &self,
        (name, needs): (FarSide, &[FarSide]),
        board: &SubBoard,
        joiner: &mut Joiner,
        stop: &Stop,
    ) -> Result<Arc<Vec<PackedSide>>, Stopped> {
        let (corner, queens, form) = name;
        let [rows, cols] =
            [board.rows(), board.cols()].map(|len| Vec::from_iter(sets::of_size(len, queens)));
        let selection = Selection { stride: cols.len(), ..Selection::new(corner, rows, &cols) };
        let expected = selection.cost(board).packed_bytes(form) as usize;
        let (shared, room) = lock(&self.sides.0).entry(name, needs, expected);
        shared.get(|| {
            let side = joiner.pack(selection, form, room, stop)?;
            let sides = &mut lock(&self.sides.0).sides;
            match side.bytes() {
                // Another case may have room for it.
                0 => drop(sides.remove(&name)),
                bytes => sides.get_mut(&name).into_iter().for_each(|entry| entry.1 = bytes),
            }
            Ok(vec![side])
        })
    }
}

impl Store {
    fn entry(
        &mut self,
        name: FarSide,
        needs: &[FarSide],
        expected: usize,
    ) -> (Arc<Shared<PackedSide>>, usize) {
        if !self.sides.contains_key(&name) {
            if self.free() / 2 < expected {
                self.sides
                    .retain(|name, (side, _)| needs.contains(name) || Arc::strong_count(side) > 1);
            }
            // Other threads may want to pack other sides meanwhile.
            let room = expected.saturating_mul(2).max(self.free() / 8).min(self.free());
            self.sides.insert(name, (Arc::new(Shared::new()), room));
        }
        self.sides[&name].clone()
    }

    fn free(&self) -> usize {
        let used = self.sides.values().map(|&(_, bytes)| bytes as u128).sum();
        self.lent.saturating_sub(used).try_into().unwrap_or(usize::MAX)
    }
}
