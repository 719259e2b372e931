//! What a case's units cost, in time and in memory.

use super::{Case, Gain, SIDES};
use crate::methods::split::cost::{self, MOVE, PRODUCT, Side};
use crate::methods::split::join::Form;
use crate::methods::split::sets::{self, Set};
use crate::methods::split::sub_board::SubBoard;
use crate::simd::{Cell, LANES};

impl Case {
    /// For each colour.
    pub(super) fn cheapest_forms(&self, boards: &[SubBoard; 4]) -> [Form; 2] {
        self.sides(boards, self.all_classes()).map(|[listed, packed]| cost::join(listed, packed).0)
    }

    /// For a key of X1, the cost of a pair of sets of rows, and that of building an X2's sides.
    pub(super) fn costs(&self, boards: &[SubBoard; 4], key: Set) -> (f64, f64) {
        let classes = [0, 1].map(|parity| {
            let visited = self.col_necklaces[parity]
                .iter()
                .filter(|y| !self.is_bounded(parity) || y.key <= key);
            visited
                .map(|y| y.sets)
                .sum::<usize>()
                .div_ceil(1 + usize::from(self.gain == Gain::Odd && parity == 0))
        });
        let cells = (classes[0].div_ceil(LANES) * classes[1]) as f64;
        let sides = self.sides(boards, classes);
        let joins = sides.map(|[listed, packed]| cost::join(listed, packed).1 + cells * MOVE);
        let choice = if self.gain.slides() {
            // In two steps, a colour is joined as often as it has a queen on the row that moves.
            let light = self.shape[0] as f64 / self.lens[0] as f64;
            2.0 * (light * joins[0] + (1.0 - light) * joins[1] + cells * PRODUCT)
        } else {
            joins[0] + joins[1] + cells * PRODUCT
        };
        (choice, 1.3 * (sides[0][1].building() + sides[1][0].building()))
    }

    fn sides(&self, boards: &[SubBoard; 4], classes: [usize; 2]) -> [[Side; 2]; 2] {
        SIDES.map(|corners| {
            corners.map(|corner| {
                Side::new(&boards[corner], self.shape[corner], self.shape[corner])
                    .keeping(classes[corner % 2])
            })
        })
    }

    /// A worker's memory: the sides of one unit, and three tables.
    pub fn bytes(&self, boards: &[SubBoard; 4]) -> f64 {
        let classes = self.all_classes();
        let sides = self.sides(boards, classes);
        let sides = sides.as_flattened().iter();
        let building = sides.clone().map(|side| side.building_bytes()).fold(0.0, f64::max);
        let tables = 3 * classes[0].div_ceil(LANES) * (classes[1] + 2 * LANES) * size_of::<Cell>();
        1.3 * self.lens[0] as f64 * sides.map(|side| side.bytes()).sum::<f64>()
            + building
            + tables as f64
    }

    /// How many sets of even columns and of odd columns light can have.
    fn all_classes(&self) -> [usize; 2] {
        [0, 1].map(|parity| sets::binomial(self.col_lens[parity], self.shape[3 * parity]))
    }
}
