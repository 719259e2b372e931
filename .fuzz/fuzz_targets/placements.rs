//! Any bytes give placements or an error, and the linear check agrees with trying every pair.

#![no_main]

use queencount::read::{Numbers, Settings};
use queencount::{Square, Verdict};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The length chooses `--as`, so that a seed is a plain file.
    let settings = Settings::new().numbers(Numbers::ALL.get(bytes.len() % 16).copied());
    for checked in settings.check(bytes).flatten() {
        let queens = checked.placement.queens();
        let first = queens.iter().enumerate().find_map(|(index, &queen)| {
            Some((*queens[..index].iter().find(|&&earlier| attacks(earlier, queen))?, queen))
        });
        let (count, side) = (queens.len() as u64, checked.problem.board().rows());
        let peaceful = if count == side { Verdict::Valid } else { Verdict::Queens(count) };
        assert_eq!(checked.verdict, first.map_or(peaceful, |(a, b)| Verdict::Attack(a, b)));
    }
});

fn attacks(one: Square, other: Square) -> bool {
    let (down, across) = (one.row().abs_diff(other.row()), one.col().abs_diff(other.col()));
    down == 0 || across == 0 || down == across
}
