//! Clauses, and the constraints that are made of them.
//!
//! Each new variable is *defined*: its clauses give it one value for any values of the earlier
//! ones. So it adds no model. The usual encodings imply only one way, and would.

use std::io;

/// A variable's number from 1, or minus that for its negation.
pub(super) type Literal = i32;

/// Constants, which are taken out of a clause before it is written.
const TRUE: Literal = Literal::MAX;
const FALSE: Literal = -TRUE;

/// Up to so many literals exclude each other in pairs, which needs no new variable.
const PAIRWISE: usize = 8;

/// Literals of which at most one is true. Whenever there are too many, a single one takes the place
/// of them all, so that the clauses for a line are linear in its length.
#[derive(Clone, Default)]
pub(super) struct AtMostOne {
    literals: [Literal; PAIRWISE],
    len: usize,
}

impl AtMostOne {
    /// One of these is true if any that was added is.
    pub fn literals(&self) -> &[Literal] {
        &self.literals[..self.len]
    }
}

/// Hands each clause to a function, and keeps none.
pub(super) struct Clauses<F> {
    /// Those in use, which is also the last one's number.
    pub variables: Literal,
    take: F,
    clause: Vec<Literal>,
}

impl<F: FnMut(&[Literal]) -> io::Result<()>> Clauses<F> {
    pub fn new(variables: Literal, take: F) -> Self {
        Self { variables, take, clause: Vec::new() }
    }

    fn variable(&mut self) -> Literal {
        self.variables += 1;
        self.variables
    }

    /// Requires one of these.
    pub fn add(&mut self, literals: impl IntoIterator<Item = Literal>) -> io::Result<()> {
        self.clause.clear();
        self.clause.extend(literals.into_iter().filter(|&literal| literal != FALSE));
        if self.clause.is_empty() {
            // Not every solver reads an empty clause.
            let both = self.variable();
            return (self.take)(&[both]).and_then(|()| (self.take)(&[-both]));
        }
        if self.clause.contains(&TRUE) { Ok(()) } else { (self.take)(&self.clause) }
    }

    /// Adds a literal to those of a `line`.
    pub fn exclude(&mut self, line: &mut AtMostOne, literal: Literal) -> io::Result<()> {
        if line.len == PAIRWISE {
            self.any(line)?;
        }
        line.literals().iter().try_for_each(|&earlier| (self.take)(&[-earlier, -literal]))?;
        line.literals[line.len] = literal;
        line.len += 1;
        Ok(())
    }

    /// Whether any literal of a `line` is true.
    pub fn any(&mut self, line: &mut AtMostOne) -> io::Result<Literal> {
        if line.len > 1 {
            let any = self.variable();
            line.literals().iter().try_for_each(|&literal| self.add([-literal, any]))?;
            self.add(line.literals().iter().copied().chain([-any]))?;
            (line.literals[0], line.len) = (any, 1);
        }
        Ok(line.literals().first().copied().unwrap_or(FALSE))
    }

    /// Requires exactly `k` of the literals, by counting them in unary. For n literals, that takes
    /// k (n - k) variables.
    pub fn exactly(&mut self, k: usize, literals: &[Literal]) -> io::Result<()> {
        let Some(spare) = literals.len().checked_sub(k) else { return self.add([]) };
        // For each j, whether at least j of the literals so far are true.
        let mut at_least = vec![FALSE; k + 2];
        at_least[0] = TRUE;
        for (seen, &literal) in (1..).zip(literals) {
            for j in (1..=seen.min(k + 1)).rev() {
                let now = match j {
                    _ if j > k => FALSE,
                    _ if j + spare <= seen => TRUE,
                    _ => self.variable(),
                };
                let (before, one_short) = (at_least[j], at_least[j - 1]);
                self.add([-before, now])?;
                self.add([-one_short, -literal, now])?;
                self.add([-now, before, literal])?;
                self.add([-now, one_short])?;
                at_least[j] = now;
            }
        }
        Ok(())
    }
}
