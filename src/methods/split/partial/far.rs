//! The packed sides on the far rows and far columns, which all units and all threads share.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use crate::job::{Shared, Stop, Stopped, lock};
use crate::methods::split::copies::Piece;
use crate::methods::split::form::Form;
use crate::methods::split::join::{Joiner, PackedSide, Selection};
use crate::methods::split::sets;
use crate::methods::split::sub_board::{Corner, SubBoard};

/// A sub-board, the form of the join, and the sets of columns.
pub(super) type FarSide = (Corner, Form, Piece);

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
    /// The placements on any rows as one side, in classes by the ranks of their rows and columns.
    /// To make room, it may drop the sides that are not among the `needs` of the unit in hand.
    pub fn side(
        &self,
        (name, needs): (&FarSide, &[Vec<FarSide>]),
        board: &SubBoard,
        joiner: &mut Joiner,
        stop: &Stop,
    ) -> Result<Arc<Vec<PackedSide>>, Stopped> {
        let (corner, form, queens) = (name.0, name.1, sets::size(name.2[0].0));
        let rows = Vec::from_iter(sets::of_size(board.rows(), queens));
        let stride = sets::binomial(board.cols(), queens);
        let selection = Selection { corner, rows, cols: name.2.clone(), stride };
        let expected = selection.cost(board).packed_bytes(form) as usize;
        let (shared, room) = lock(&self.sides.0).entry(name, needs, expected);
        shared.get(|| {
            let side = joiner.pack(selection, form, room, stop)?;
            let sides = &mut lock(&self.sides.0).sides;
            match side.bytes() {
                // Another case may have room for it.
                0 => drop(sides.remove(name)),
                bytes => sides.get_mut(name).into_iter().for_each(|entry| entry.1 = bytes),
            }
            Ok(vec![side])
        })
    }
}

impl Store {
    fn entry(
        &mut self,
        name: &FarSide,
        needs: &[Vec<FarSide>],
        expected: usize,
    ) -> (Arc<Shared<PackedSide>>, usize) {
        if !self.sides.contains_key(name) {
            if self.free() / 2 < expected {
                self.sides.retain(|name, (side, _)| {
                    needs.iter().flatten().any(|needed| needed == name)
                        || Arc::strong_count(side) > 1
                });
            }
            // Other threads may want to pack other sides meanwhile.
            let room = expected.saturating_mul(2).max(self.free() / 8).min(self.free());
            self.sides.insert(name.clone(), (Arc::new(Shared::new()), room));
        }
        self.sides[name].clone()
    }

    fn free(&self) -> usize {
        let used = self.sides.values().map(|&(_, bytes)| bytes as u128).sum();
        self.lent.saturating_sub(used).try_into().unwrap_or(usize::MAX)
    }
}
