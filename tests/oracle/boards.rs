//! Boards to test on, and their translation for the library.

use fastrand::Rng;
use queencount::{Board, Regions, Square};

use super::{Cell, Grid, Kind};

impl Grid {
    pub fn board(&self) -> Board {
        let mut board = Board::new(self.rows, self.cols).unwrap();
        self.blocked.iter().for_each(|&(row, col)| board.block(Square::new(row, col)).unwrap());
        self.placed.iter().for_each(|&(row, col)| board.place(Square::new(row, col)).unwrap());
        if !self.regions.is_empty() {
            board = board.with_regions(Regions::new(&self.regions).unwrap()).unwrap();
        }
        let board = if self.is_cylinder { board.cylinder() } else { board };
        if self.is_torus { board.torus() } else { board }
            .with_piece(self.piece_name().parse().unwrap())
    }

    pub fn piece_name(&self) -> String {
        let name = match self.piece {
            Kind::Queen => "queen",
            Kind::SemiQueen => "semi-queen",
            Kind::Amazon => "amazon",
            Kind::Rook => "rook",
        };
        let leapers = self.leapers.iter().map(|(r, s)| format!("+leaper:{r},{s}"));
        let riders = self.riders.iter().map(|(r, s)| format!("+rider:{r},{s}"));
        name.to_owned() + &leapers.chain(riders).collect::<String>()
    }

    /// The same squares for each piece on each surface, but for queens on a board with edges.
    pub fn variants(self) -> impl Iterator<Item = Self> {
        let pieces = [Kind::Queen, Kind::SemiQueen, Kind::Amazon];
        let all = pieces.into_iter().flat_map(|piece| [(piece, false), (piece, true)]);
        all.skip(1).map(move |(piece, is_torus)| Self { piece, is_torus, ..self.clone() })
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }

    /// The cell and all that these symmetries take it to, applied again and again.
    fn orbit(&self, cell: Cell, symmetries: &[u8]) -> Vec<Cell> {
        let mut orbit = vec![cell];
        let mut done = 0;
        while let Some(&cell) = orbit.get(done) {
            for image in symmetries.iter().map(|&symmetry| self.map(symmetry, cell)) {
                if !orbit.contains(&image) {
                    orbit.push(image);
                }
            }
            done += 1;
        }
        orbit
    }
}

/// Every plain board with no side above `max_side`, the empty ones included.
pub fn plain(max_side: u64) -> impl Iterator<Item = Grid> {
    (0..=max_side).flat_map(move |rows| (0..=max_side).map(move |cols| Grid::plain(rows, cols)))
}

/// Endless boards with no side above `max_side`: half of them square, most of them symmetric in
/// some way, with none to most of their squares blocked, and some with placed queens.
pub fn random(seed: u64, max_side: u64) -> impl Iterator<Item = Grid> {
    let mut rng = Rng::with_seed(seed);
    std::iter::repeat_with(move || {
        // The larger of two draws, since small boards soon repeat.
        let mut side = || rng.u64(1..=max_side).max(rng.u64(1..=max_side));
        let (rows, cols) = (side(), side());
        let mut grid = Grid::plain(rows, if rng.bool() { rows } else { cols });
        let kinds = if grid.rows == grid.cols { 8 } else { 4 };
        let symmetries: Vec<_> = (0..rng.u8(0..3)).map(|_| rng.u8(0..kinds)).collect();
        let cell = |rng: &mut Rng, grid: &Grid| (rng.u64(0..grid.rows), rng.u64(0..grid.cols));

        for _ in 0..rng.choice([0, 0, 0, 1, 1, 2]).unwrap() {
            grid.placed.extend(grid.orbit(cell(&mut rng, &grid), &symmetries));
        }
        let percent = rng.choice([0, 3, 10, 25, 60]).unwrap();
        for _ in 0..(grid.rows * grid.cols * percent).div_ceil(100) {
            let orbit = grid.orbit(cell(&mut rng, &grid), &symmetries);
            if !grid.placed.contains(&orbit[0]) {
                grid.blocked.extend(orbit);
            }
        }
        grid
    })
}

/// As [`random`], each with a piece, a surface and perhaps regions that are drawn too.
pub fn ruled(seed: u64, max_side: u64) -> impl Iterator<Item = Grid> {
    let mut rng = Rng::with_seed(!seed);
    random(seed, max_side).map(move |grid| with_rules(grid, &mut rng))
}

/// The same squares under random rules.
pub fn with_rules(mut grid: Grid, rng: &mut Rng) -> Grid {
    grid.piece = rng.choice([Kind::Rook, Kind::Rook, Kind::SemiQueen, Kind::Queen]).unwrap();
    (grid.is_cylinder, grid.is_torus) =
        [(true, false), (false, true)].get(rng.usize(..4)).copied().unwrap_or_default();
    // A rider by one square is a bishop, and would turn a semi-queen into a queen.
    let leap = |rng: &mut Rng, least| (rng.i64(0..=3), rng.i64(least..=4));
    grid.leapers = (0..rng.choice([0, 0, 1, 2]).unwrap()).map(|_| leap(rng, 1)).collect();
    grid.riders = (0..rng.choice([0, 0, 1, 2]).unwrap()).map(|_| leap(rng, 2)).collect();
    if rng.u8(..3) == 0 {
        // Tiles often keep a symmetry, and scattered labels seldom do.
        let (tile, labels) =
            ((rng.u64(1..=3), rng.u64(2..=3)), grid.rows.min(grid.cols) + rng.u64(..2));
        let are_tiles = rng.bool();
        let mut label = |row, col| {
            if are_tiles { row / tile.0 * grid.cols + col / tile.1 } else { rng.u64(..labels) }
        };
        grid.regions =
            (0..grid.rows).map(|row| (0..grid.cols).map(|col| label(row, col)).collect()).collect();
    }
    grid
}

/// Endless boards of up to 140 on a side with only `free` squares open, half of them the same
/// after a half turn.
pub fn sparse(seed: u64, free: usize) -> impl Iterator<Item = Grid> {
    let mut rng = Rng::with_seed(seed);
    std::iter::repeat_with(move || {
        let mut sides = [rng.u64(3..=12), rng.u64(60..=140)];
        rng.shuffle(&mut sides);
        let mut grid = Grid::plain(sides[0], sides[1]);
        let symmetries = [rng.choice([0, 3]).unwrap()];
        let mut open = Vec::new();
        while open.len() < free {
            open.extend(grid.orbit((rng.u64(0..grid.rows), rng.u64(0..grid.cols)), &symmetries));
        }
        grid.blocked = grid.cells().filter(|cell| !open.contains(cell)).collect();
        grid
    })
}

/// Square boards with a few holes, which keep every turn and mirror or keep none.
pub fn with_holes(seed: u64, side: u64) -> impl Iterator<Item = Grid> {
    let mut rng = Rng::with_seed(seed);
    [&[0][..], &[1, 2, 3, 4, 5, 6, 7]].into_iter().cycle().map(move |symmetries| {
        let mut grid = Grid::plain(side, side);
        for _ in 0..3 {
            grid.blocked.extend(grid.orbit((rng.u64(0..side), rng.u64(0..side)), symmetries));
        }
        grid
    })
}

/// Endless tori with no side above `max_side`, whose holes and placed queens repeat under a turn or
/// a mirror that is followed by a shift.
pub fn periodic(seed: u64, max_side: u64) -> impl Iterator<Item = Grid> {
    let mut rng = Rng::with_seed(seed);
    std::iter::repeat_with(move || {
        let (rows, cols) = (rng.u64(4..=max_side), rng.u64(4..=max_side));
        let cols = if rng.u8(0..3) > 0 { rows } else { cols };
        let mut grid = Grid { is_torus: true, ..Grid::plain(rows, cols) };
        let symmetry = if rng.bool() { 0 } else { rng.u8(0..if rows == cols { 8 } else { 4 }) };
        let motion = (symmetry, (rng.u64(0..rows), rng.u64(0..cols)));
        let mut orbit = || {
            let start = (rng.u64(0..rows), rng.u64(0..cols));
            let next = |&cell: &Cell| Some(grid.moved(motion, cell)).filter(|&cell| cell != start);
            std::iter::successors(Some(start), next).collect::<Vec<_>>()
        };
        let (holes, queens) = (orbit(), orbit());
        if queens.len() <= 2 && !holes.contains(&queens[0]) {
            grid.placed.extend(queens);
        }
        grid.blocked.extend(holes);
        grid
    })
}
