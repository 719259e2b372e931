//! Placements, which are given as they are read.

use std::io::Read;

use super::judge::{Checked, Judge};
use super::sequence::Sequence;
use super::settings::Settings;
use crate::error::Result;
use crate::problem::Placement;

impl Settings {
    /// Reads placements in any notation, and judges each as it comes. Unless the settings say
    /// otherwise, each must be a solution: n queens on n x n. That also tells what numbers mean.
    ///
    /// ```
    /// use queencount::read::Settings;
    ///
    /// let checked = Settings::new().check("2 0 1 3".as_bytes()).next().unwrap()?;
    /// assert_eq!(checked.placement.to_string(), "r1c3 r2c1 r3c2 r4c4");
    /// assert_eq!(checked.verdict.to_string(), "invalid r2c1 r3c2");
    /// # Ok::<(), queencount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A bad line, numbers with no reading or two, or input without a placement gives an error,
    /// which is the last item.
    pub fn check<R: Read>(&self, input: R) -> impl Iterator<Item = Result<Checked>> + use<R> {
        let mut sequence = Sequence::new(input, self.numbers, self.goal.clone(), false);
        let mut judge = Judge::new(self.star);
        super::until_error(move || {
            sequence.read()?.map(|position| judge.check(position, &sequence.goal)).transpose()
        })
    }

    /// The placements that [`check`](Self::check) reads, valid or not.
    pub fn placements<R: Read>(
        &self,
        input: R,
    ) -> impl Iterator<Item = Result<Placement>> + use<R> {
        let mut sequence = Sequence::new(input, self.numbers, self.goal.clone(), false);
        let mut judge = Judge::new(self.star);
        super::until_error(move || {
            let Some(position) = sequence.read()? else { return Ok(None) };
            let listed = judge.listed(position, &sequence.goal)?;
            listed.is_whole().map(|()| Some(Placement::new(listed.queens)))
        })
    }
}
