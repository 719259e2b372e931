//! Joining through a [`Lookup`], where a colour has one family of diagonals and so at most 32.

use std::collections::BTreeMap;
use std::ops::Range;

use super::placements::{Batches, Part};
use super::{Joiner, ListedSide, Selection};
use crate::bits::members;
use crate::job::{Stop, Stopped};
use crate::methods::split::loops::{ByteTable, LONG, Lookup, RankedClass};

impl Joiner<'_> {
    /// For a side that will meet placements of this many `listed` queens.
    pub(super) fn tabulate(
        &mut self,
        side: &Selection,
        listed: usize,
        stop: &Stop,
    ) -> Result<Lookup, Stopped> {
        let mut classes = BTreeMap::<_, Vec<_>>::new();
        let mut batches = Batches::new(&self.boards[side.corner], side, Part::default(), 2);
        while !batches.is_done() {
            batches.next(self.kernel, &mut self.found, self.most, stop)?;
            for (class, run) in &self.found.runs {
                let sets = &self.found.lists[0].planes[LONG][run.start as usize..run.end as usize];
                classes.entry(*class).or_default().extend(sets);
            }
        }
        let diagonals = self.boards[side.corner ^ 3].own_diagonals() as u32;
        Lookup::new(self.kernel, &Vec::from_iter(classes), (diagonals, listed), stop)
    }

    /// A lookup is far too large for the cache. But a placement's diagonals add up to its rows and
    /// columns, so the listed classes of all the tables are taken by that sum, and each sum reads
    /// only its own small part.
    pub(super) fn look_up(
        &mut self,
        tables: &mut [(&ListedSide, &mut ByteTable)],
        classes: Range<usize>,
        lookup: &Lookup,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        let mut ranked = Vec::new();
        for (table, (listed, _)) in tables.iter().enumerate() {
            let empty = |class| RankedClass { table, class, ranks: Vec::new() };
            let mut own = Vec::from_iter(classes.clone().map(empty));
            self.each_listed((listed, &classes), 0, stop, |batch, _, _, _| {
                for RankedClass { class, ranks, .. } in &mut own {
                    let places = batch.starts[*class]..batch.starts[*class + 1];
                    ranks.extend(batch.list.planes[LONG][places].iter().map(|&d| lookup.rank(d)));
                }
                Ok(())
            })?;
            ranked.append(&mut own);
        }
        ranked.sort_by_cached_key(|&RankedClass { table, class, .. }| {
            let Selection { rows, cols, .. } = &tables[table].0.selection;
            members(rows[0]).chain(members(cols[class].0)).sum::<usize>()
        });
        let mut tables = Vec::from_iter(tables.iter_mut().map(|(_, table)| &mut **table));
        lookup.add(self.kernel, (&ranked, classes), &mut tables, stop)
    }
}
