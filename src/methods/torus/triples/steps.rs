//! The steps of a torus of any shape, and the linear maps that keep its attacks.

use crate::problem::{Rules, Square};

/// A step by its number: that of the square, in reading order, which it leads to from the top left.
pub(super) type StepId = u16;

/// A square, numbered so that a difference of two says what the step between them is.
pub(super) type Code = u16;

/// A linear map, by the images of one step down and of one step across.
#[derive(Clone, Copy)]
pub(super) struct Map([[usize; 2]; 2]);

pub(super) struct Steps {
    sides: [usize; 2],
    /// Whether queens may stand each step apart.
    is_safe: Vec<bool>,
    /// The step for each [`Code`] of a board that is twice as high and as wide.
    wrapped: Vec<StepId>,
}

impl Steps {
    /// For homogeneous rules, on fewer than 2^14 squares.
    pub fn new(rules: &Rules) -> Self {
        let sides @ [rows, cols] = rules.sides().map(|side| side as usize);
        let square = |step: usize| Square::new((step / cols) as u64, (step % cols) as u64);
        let is_safe = (0..rows * cols).map(|step| !rules.clash(square(0), square(step))).collect();
        let wrap = |code: usize| (code / (2 * cols) % rows * cols + code % cols) as StepId;
        Self { sides, is_safe, wrapped: (0..4 * rows * cols).map(wrap).collect() }
    }

    /// As many as the squares.
    pub fn len(&self) -> usize {
        self.is_safe.len()
    }

    pub fn is_safe(&self, step: StepId) -> bool {
        self.is_safe[usize::from(step)]
    }

    pub fn safe(&self) -> impl Iterator<Item = StepId> {
        (0..self.len() as StepId).filter(|&step| self.is_safe(step))
    }

    /// The square that a step leads to from the top left.
    pub fn end(&self, step: StepId) -> Code {
        step + step / self.sides[1] as StepId * self.sides[1] as StepId
    }

    #[inline(always)]
    pub fn between(&self, from: Code, to: Code) -> StepId {
        let lap = (2 * self.sides[0] + 1) * self.sides[1];
        self.wrapped[lap + usize::from(to) - usize::from(from)]
    }

    fn coordinates(&self, step: StepId) -> [usize; 2] {
        [usize::from(step) / self.sides[1], usize::from(step) % self.sides[1]]
    }

    pub fn apply(&self, Map([down, across]): Map, step: StepId) -> StepId {
        let [row, col] = self.coordinates(step);
        let along = |axis: usize| (row * down[axis] + col * across[axis]) % self.sides[axis];
        (along(0) * self.sides[1] + along(1)) as StepId
    }

    /// Every linear map that is one to one, and takes safe steps to safe steps. They are found by
    /// trial, which is short: a step along a row or a column attacks, and so must its image.
    pub fn maps(&self) -> Vec<Map> {
        let images = |side: usize| {
            let attacks = (0..self.len() as StepId).filter(|&step| !self.is_safe(step));
            // A whole lap must still be no step at all.
            let closes =
                move |to: &[usize; 2]| (0..2).all(|i| (to[i] * side).is_multiple_of(self.sides[i]));
            attacks.map(|step| self.coordinates(step)).filter(closes).collect::<Vec<_>>()
        };
        let ([downs, acrosses], safe) = (self.sides.map(images), Vec::from_iter(self.safe()));
        let maps = downs.iter().flat_map(|&down| acrosses.iter().map(move |&to| Map([down, to])));
        maps.filter(|&map| safe.iter().all(|&step| self.is_safe(self.apply(map, step))))
            .filter(|&map| (1..self.len() as StepId).all(|step| self.apply(map, step) != 0))
            .collect()
    }
}
