//! Pieces: their names, and the steps that they ride and leap by.

use std::fmt;
use std::str::FromStr;

use super::{Direction, Step, Symmetry};
use crate::error::{Error, Result};

/// The most leapers and riders in one piece, beside its rows, columns and diagonals.
const MAX_PARTS: usize = 8;

/// What stands on a [board](crate::Board::with_piece). The rest of this crate says "queen" for any.
///
/// It reads from parts that are joined by `+`. One must have a rook's moves, since we count pieces
/// that stand one to a row and a column.
///
/// | Part | Attacks |
/// |---|---|
/// | `rook`, `queen`, `king`, `knight`, `bishop` | as in chess |
/// | `semi-queen` | as a rook, and along the diagonal that rises to the right |
/// | `amazon` or `superqueen`, `empress` | as `queen+knight`, as `rook+knight` |
/// | `leaper:R,S` | the squares R along one axis and S along the other, for R and S up to 255 |
/// | `rider:R,S` | every multiple of such a leap. A `nightrider` is `rider:1,2` |
///
/// Two spellings of the same moves give the same value, and print alike.
///
/// ```
/// use queencount::Piece;
///
/// assert_eq!("queen+leaper:2,1".parse(), Ok(Piece::Amazon));
/// assert_eq!("king+rider:0,1".parse::<Piece>()?.to_string(), "rook+king");
/// assert!("knight".parse::<Piece>().is_err());
/// # Ok::<(), queencount::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece {
    /// None, the rising one, or both.
    diagonals: u8,
    /// In ascending order. Each attacks a square that the rest of the piece does not.
    parts: [Option<Part>; MAX_PARTS],
}

/// A leaper or a rider, in all its directions.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Part {
    rides: bool,
    short: u8,
    long: u8,
}

const KNIGHT: Part = Part { rides: false, short: 1, long: 2 };
const ROOK: Part = Part { rides: true, short: 0, long: 1 };
const BISHOP: Part = Part { rides: true, short: 1, long: 1 };

/// A king's other steps are the rook's, which every piece has.
const NAMED_PARTS: [(&str, Part); 5] = [
    ("rook", ROOK),
    ("bishop", BISHOP),
    ("king", Part { rides: false, ..BISHOP }),
    ("knight", KNIGHT),
    ("nightrider", Part { rides: true, ..KNIGHT }),
];

const NAMED_PIECES: [(&str, Piece); 6] = [
    ("rook", Piece::Rook),
    ("semi-queen", Piece::SemiQueen),
    ("queen", Piece::Queen),
    ("amazon", Piece::Amazon),
    ("empress", Piece::Empress),
    ("superqueen", Piece::Amazon),
];

#[allow(non_upper_case_globals, reason = "they read, and match, as an enum's variants do")]
impl Piece {
    /// Attacks along rows and columns.
    pub const Rook: Self = Self::of(0, None);
    /// Attacks along rows, columns and the diagonal that rises to the right, as a1 to h8 does.
    pub const SemiQueen: Self = Self::of(1, None);
    /// Attacks along rows, columns and both diagonals.
    pub const Queen: Self = Self::of(2, None);
    /// Attacks as a queen and as a knight.
    pub const Amazon: Self = Self::of(2, Some(KNIGHT));
    /// Attacks as a rook and as a knight.
    pub const Empress: Self = Self::of(0, Some(KNIGHT));
    /// Attacks as a rook and as a king: the piece of a puzzle with [regions](crate::Regions).
    pub const RookKing: Self = Self::of(0, Some(NAMED_PARTS[2].1));
}

impl Piece {
    const fn of(diagonals: u8, part: Option<Part>) -> Self {
        let mut parts = [None; MAX_PARTS];
        parts[0] = part;
        Self { diagonals, parts }
    }

    /// The piece with all these moves, which has no part that another makes needless.
    fn joining(diagonals: u8, mut parts: Vec<Part>) -> Result<Self> {
        let diagonals = if parts.contains(&BISHOP) { 2 } else { diagonals };
        parts.extend((diagonals == 2).then_some(BISHOP));
        parts.sort_unstable();
        parts.dedup();
        let is_needed = |&&part: &&Part| {
            let is_ridden = |other: &Part| *other != part && other.rides_over(part);
            part != ROOK && part != BISHOP && !parts.iter().any(is_ridden)
        };
        let mut needed = parts.iter().filter(is_needed).copied();
        let piece = Self { diagonals, parts: std::array::from_fn(|_| needed.next()) };
        match needed.next() {
            None => Ok(piece),
            Some(_) => {
                Err(Error::input(format!("a piece has {MAX_PARTS} leapers and riders at most")))
            }
        }
    }

    /// The name for several, as in "8 empresses".
    pub fn plural(self) -> String {
        match self.to_string() {
            name if name.contains('+') => name + " pieces",
            name if name.ends_with('s') => name + "es",
            name => name + "s",
        }
    }

    pub(super) fn directions(self) -> &'static [Direction] {
        &Direction::ALL[..2 + usize::from(self.diagonals)]
    }

    /// One step along each family of lines that it attacks along, the [directions] first. None
    /// leads upwards.
    ///
    /// [directions]: Self::directions
    pub(super) fn rides(self) -> impl Iterator<Item = Step> + Clone {
        let ridden = self.steps(true).filter(|step| step[0] > 0);
        self.directions().iter().map(|direction| direction.step()).chain(ridden)
    }

    /// The steps to the squares that it attacks and that are on none of its lines.
    pub(super) fn leaps(self) -> impl Iterator<Item = Step> + Clone {
        self.steps(false)
    }

    /// The piece that also has each move as `symmetry` turns it.
    pub(super) fn closed_under(self, symmetry: Symmetry) -> Self {
        // Only a lone diagonal can lack a symmetry.
        if symmetry.keeps(self.rides()) {
            return self;
        }
        Self::joining(2, self.parts.into_iter().flatten().collect()).expect("it gains no part")
    }

    fn steps(self, rides: bool) -> impl Iterator<Item = Step> + Clone {
        let parts = self.parts.into_iter().flatten().filter(move |part| part.rides == rides);
        let is_new = move |&[down, across]: &Step| self.diagonals == 0 || down != -across;
        parts.flat_map(Part::steps).filter(is_new)
    }
}

impl Part {
    fn rides_over(self, other: Self) -> bool {
        let times = other.long / self.long;
        self.rides && [other.short, other.long] == [self.short * times, self.long * times]
    }

    /// Eight, or four if they are diagonal.
    fn steps(self) -> impl Iterator<Item = Step> + Clone {
        let symmetries = &Symmetry::ALL[..if self.short == self.long { 4 } else { 8 }];
        symmetries.iter().map(move |symmetry| symmetry.turn([self.short, self.long].map(i64::from)))
    }
}

impl Default for Piece {
    fn default() -> Self {
        Self::Queen
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, _)) = NAMED_PIECES.iter().find(|(_, piece)| piece == self) {
            return f.pad(name);
        }
        let lines = NAMED_PIECES[usize::from(self.diagonals)].0.to_owned();
        f.pad(&self.parts.iter().flatten().fold(lines, |name, part| format!("{name}+{part}")))
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.rides { "rider" } else { "leaper" };
        match NAMED_PARTS.iter().find(|(_, part)| part == self) {
            Some((name, _)) => f.write_str(name),
            None => write!(f, "{kind}:{},{}", self.short, self.long),
        }
    }
}

impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (mut diagonals, mut parts) = (0, Vec::new());
        for name in text.split('+').map(str::trim) {
            match NAMED_PIECES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
                Some((_, piece)) => {
                    diagonals = diagonals.max(piece.diagonals);
                    parts.extend(piece.parts.iter().flatten().chain([&ROOK]));
                }
                None => parts.push(name.parse()?),
            }
        }
        if !parts.contains(&ROOK) {
            return Err(Error::input(format!(
                "{text:?} lacks a rook's moves: we count only pieces that stand one to a row and \
                 a column, such as rook+{text}"
            )));
        }
        Self::joining(diagonals, parts)
    }
}

impl FromStr for Part {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let lowered = name.to_ascii_lowercase();
        if let Some(&(_, part)) = NAMED_PARTS.iter().find(|(known, _)| *known == lowered) {
            return Ok(part);
        }
        let (kind, leap) = lowered.split_once(':').unwrap_or((&lowered, ""));
        if kind != "leaper" && kind != "rider" {
            return Err(Error::input(format!(
                "no piece is called {name:?}; there are queen, semi-queen, amazon, empress, rook, \
                 king, knight, bishop, nightrider, leaper:R,S and rider:R,S, which + joins"
            )));
        }
        let lengths = leap.split_once(',').map(|(r, s)| [r, s].map(|n| n.trim().parse::<u8>()));
        match lengths {
            Some([Ok(r), Ok(s)]) if r.max(s) > 0 => {
                Ok(Self { rides: kind == "rider", short: r.min(s), long: r.max(s) })
            }
            _ => Err(Error::input(format!(
                "{name:?} needs two whole numbers up to 255, not both 0, as in {kind}:1,2"
            ))),
        }
    }
}
