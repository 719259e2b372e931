//! What a unit of `split-full-1` weighs.

use super::{MOVE, PRODUCT, SIXTEEN, SideSize, join};
use crate::methods::split::cut::FullCut;

/// Each unit pays for its choices of rows, and for listing the placements on its odd rows.
pub(crate) fn unit_costs(cut: &FullCut) -> Vec<f64> {
    let mut costs = Vec::new();
    for run in cut.runs() {
        let shape = &cut.shapes[run[0].shape];
        let classes = shape.column_counts(run[0].necklaces[0]);
        let side = |corner: usize| {
            let queens = shape.queens[corner];
            SideSize::new(&cut.boards[corner], queens, queens).keeping(classes[corner % 2])
        };
        let sixteens = (classes[0].div_ceil(SIXTEEN) * classes[1]) as f64;
        let [light, dark] =
            [0, 2].map(|corner| join(side(corner), side(corner ^ 3)).1 + sixteens * MOVE);
        let choice = if cut.symmetries.slides() {
            // Two steps of a walk, each of which joins the colour that has the top row.
            let light_has_it = shape.queens[0] as f64 / shape.row_lens[0] as f64;
            2.0 * (light_has_it * light + (1.0 - light_has_it) * dark + sixteens * PRODUCT)
        } else {
            light + dark + sixteens * PRODUCT
        };
        let listing = 1.3 * (side(3).building() + side(2).building());
        costs.extend(run.iter().map(|unit| {
            unit.choices * choice + shape.rows[1][unit.necklaces[1]].sets as f64 * listing
        }));
    }
    costs
}
