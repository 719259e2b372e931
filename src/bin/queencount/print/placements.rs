//! Placements as text. Nothing is held in memory, since one line may outgrow it.

use std::io::{self, Write};

use queencount::{Board, Placement, Square};

/// For each row its queen's column from 1, or 0 for none, with `between` between them.
pub fn write_columns(
    out: &mut impl Write,
    board: &Board,
    placement: &Placement,
    between: u8,
) -> io::Result<()> {
    let (mut queens, mut digits) = (placement.queens().iter().peekable(), itoa::Buffer::new());
    for row in 0..board.rows() {
        if row > 0 {
            out.write_all(&[between])?;
        }
        let column = queens.next_if(|queen| queen.row() == row).map_or(0, |queen| queen.col() + 1);
        out.write_all(digits.format(column).as_bytes())?;
    }
    Ok(())
}

/// A grid, which reads back as a board file.
pub fn write_grid(out: &mut impl Write, board: &Board, placement: &Placement) -> io::Result<()> {
    let (mut queens, mut blocked) =
        (placement.queens().iter().peekable(), board.blocked().peekable());
    for row in 0..board.rows() {
        for col in 0..board.cols() {
            let square = Square::new(row, col);
            let cell = match (queens.next_if_eq(&&square), blocked.next_if_eq(&square)) {
                (Some(_), _) => b'Q',
                (None, Some(_)) => b'#',
                (None, None) => b'.',
            };
            out.write_all(&[cell, if col + 1 < board.cols() { b' ' } else { b'\n' }])?;
        }
    }
    Ok(())
}
