//! Any bytes give placements or an error, and the linear check agrees with trying every pair.

#![no_main]

use queencount::Square;
use queencount::read::{Numbers, Settings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The length chooses `--as`, so that a seed is a plain file.
    let settings = Settings::new().numbers(Numbers::ALL.get(bytes.len() % 16).copied());
    let mut verdicts = settings.attacks(bytes, |_| ());
    for placement in settings.placements(bytes, |_| ()).flatten() {
        let queens = placement.queens();
        let first = queens.iter().enumerate().find_map(|(index, &queen)| {
            Some((*queens[..index].iter().find(|&&earlier| attacks(earlier, queen))?, queen))
        });
        assert_eq!((placement.attack(), verdicts.next()), (first, Some(Ok(first))));
    }
});

fn attacks(one: Square, other: Square) -> bool {
    let (down, across) = (one.row().abs_diff(other.row()), one.col().abs_diff(other.col()));
    down == 0 || across == 0 || down == across
}
