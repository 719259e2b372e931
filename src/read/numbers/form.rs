//! The forms that bare numbers come in.

use std::fmt;

use super::told::Numbers;

/// How the numbers of one placement give its queens.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Layout {
    /// A line of 0 and 1 for each row.
    Matrix,
    /// Those on one line.
    FlatMatrix,
    /// A line `row column` for each queen.
    Pairs,
    /// Those on one line.
    FlatPairs,
    /// A line with each row's column. Under a size line, it may be wrapped.
    #[default]
    Columns,
    /// Those, wrapped with no size line. Only its columns being all different shows where it ends.
    Wrapped,
    /// A run of digits with each row's column.
    Digits,
}

/// What stands above the first placement. A size or a ruler may come again above the others.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Head {
    #[default]
    Nothing,
    /// `8`
    Side,
    /// `8 8`
    Sides,
    /// `0 1 2 3`, above the columns of a data frame.
    Ruler,
    /// The number of lines that follow.
    Count,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Form {
    pub layout: Layout,
    pub head: Head,
    /// Whether each line starts with its own number.
    pub is_labelled: bool,
    /// The number of the top row and of the left column.
    pub base: u64,
    pub told: Option<Numbers>,
}

/// Each layout with its heads, and whether it is labelled. Of two that fit as well, the earlier is
/// taken. A line that may be a ruler is first tried as one.
const FORMS: [(Layout, &[Head], bool); 14] = {
    use {Head::*, Layout::*};
    [
        (Matrix, &[Ruler], false),
        (Matrix, &[Ruler], true),
        (Columns, &[Ruler], true),
        (Digits, &[Nothing, Side], false),
        (FlatMatrix, &[Side, Sides, Nothing], false),
        (Matrix, &[Side, Sides, Nothing], false),
        (Matrix, &[Side, Nothing], true),
        (Pairs, &[Nothing, Side, Sides], false),
        (Columns, &[Side, Sides, Nothing], false),
        (Columns, &[Side, Nothing], true),
        (Columns, &[Count], false),
        (Pairs, &[Nothing, Side], true),
        (FlatPairs, &[Nothing, Side], false),
        (Wrapped, &[Nothing], false),
    ]
};

impl Form {
    /// Those that `told` allows.
    pub fn all(told: Option<Numbers>) -> impl Iterator<Item = Self> {
        let all = FORMS.into_iter().flat_map(move |(layout, heads, is_labelled)| {
            let twins =
                move |&head| [1, 0].map(|base| Self { layout, head, is_labelled, base, told });
            heads.iter().flat_map(twins)
        });
        // Holes are written as a matrix is. Its cells have no base, so one of its twins will do.
        let is_holes = matches!(told, Some(Numbers::Free | Numbers::Blocked));
        let wanted = if is_holes { Some(Numbers::Matrix) } else { told };
        all.filter(|form| form.base == form.notation().base())
            .filter(move |form| wanted.is_none_or(|wanted| wanted == form.notation()))
    }

    /// What `--as` calls it.
    pub fn notation(self) -> Numbers {
        let by_base = match self.layout {
            Layout::Matrix | Layout::FlatMatrix => [Numbers::Matrix; 2],
            Layout::Pairs | Layout::FlatPairs => [Numbers::Pairs0, Numbers::Pairs],
            Layout::Columns | Layout::Wrapped => [Numbers::Columns0, Numbers::Columns],
            Layout::Digits => [Numbers::Digits0, Numbers::Digits],
        };
        by_base[self.base as usize]
    }

    /// Whether the two differ only in their base.
    pub fn is_twin(self, other: Self) -> bool {
        self == Self { base: self.base, ..other }
    }

    /// Whether only n queens, who leave no other reading, can vouch for it, even if it was told.
    pub fn is_rare(self) -> bool {
        (self.is_labelled && self.layout != Layout::Matrix)
            || self.head == Head::Count
            || matches!(self.layout, Layout::Wrapped | Layout::FlatPairs)
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = if self.is_labelled { "numbered " } else { "" };
        let head = if self.head == Head::Nothing { "" } else { " under a size" };
        write!(f, "{label}{}{head}", self.notation())
    }
}
