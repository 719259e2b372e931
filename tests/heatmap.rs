//! Heat maps equal a tally of the oracle's placements, and the published counts by first queen.

#[cfg(feature = "cli")]
mod common;
mod oracle;

use oracle::{Grid, boards};
use queencount::{Board, Counter, ErrorKind, HeatMap, HeatMapper, Problem, Queens, Square, Turn};

fn heat_map(board: Board, queens: Queens) -> HeatMap {
    HeatMapper::new(&Problem::new(board, queens), &Counter::new().threads(2))
        .unwrap()
        .run()
        .unwrap()
}

fn check(grid: Grid) {
    let (all, ks) = (grid.placements(), 0..=grid.rows.min(grid.cols) + 1);
    for queens in ks.map(Queens::Exactly).chain([Queens::All]) {
        let has_k =
            |line| [Queens::All, Queens::Exactly(oracle::queens(line) as u64)].contains(&queens);
        let lines: Vec<_> = all.iter().filter(|&line| has_k(line)).collect();
        let tally = |(row, col)| {
            let heat = lines.iter().filter(|line| line[row as usize] == col + 1).count();
            (Square::new(row, col), heat as u128)
        };
        let map = heat_map(grid.board(), queens);
        let heats: Vec<_> = map.iter().map(|(at, heat)| (at, heat.to_u128().unwrap())).collect();
        assert_eq!(heats, grid.cells().map(tally).collect::<Vec<_>>(), "{queens} on {grid:?}");
        assert_eq!(map.count().to_u128(), Some(lines.len() as u128));
        assert_eq!(map.get(Square::new(0, grid.cols)), None);
        assert_eq!(map.get(Square::new(u64::MAX, 0)), None);
    }
}

#[test]
fn plain_boards() {
    boards::plain(5).for_each(check);
}

#[test]
fn boards_with_holes_and_placed_queens() {
    boards::random(1, 7).take(80).chain(boards::sparse(2, 14).take(4)).for_each(check);
}

#[test]
fn every_piece_on_every_surface() {
    let grids = boards::random(3, 7).take(20).chain(boards::periodic(4, 6).take(6));
    grids
        .chain([0, 1, 5, 6].map(|side| Grid::plain(side, side)))
        .flat_map(Grid::variants)
        .for_each(check);
}

#[test]
fn a_turn_is_refused() {
    let problem = Problem::new(Board::new(4, 4).unwrap(), Queens::All).symmetric(Turn::Half);
    assert_eq!(HeatMapper::new(&problem, &Counter::new()).unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn published_counts_by_the_first_queen() {
    let rows = include_str!("published/first_queen_fixed.tsv").lines().skip(1);
    let number = |row: &str, field| row.split('\t').nth(field).unwrap().parse::<u64>().unwrap();
    let rows: Vec<_> = rows.map(|row| [0, 1, 2].map(|field| number(row, field))).collect();
    assert!(rows.len() > 70);
    for rows in rows.chunk_by(|one, next| one[0] == next[0]) {
        let side = rows[0][0];
        let map = heat_map(Board::new(side, side).unwrap(), Queens::Exactly(side));
        for &[_, col, count] in rows {
            assert_eq!(map.get(Square::new(0, col - 1)), Some(&u128::from(count).into()));
        }
    }
}

#[cfg(feature = "cli")]
mod command {
    use roxmltree::Document;

    use super::common::run;

    #[test]
    fn formats() {
        run("heatmap 2x3").prints("1 0 1\n1 0 1\n");
        run("heatmap 1x2 total --format csv").prints("row,col,count\n1,1,1\n1,2,1\n");
        let keys = r#""rows":2,"cols":3,"k":2,"blocked":["r2c1"],"count":"1""#;
        let json =
            format!("{{{keys},\"squares\":[\n[\"1\",\"0\",\"0\"],\n[\"0\",\"0\",\"1\"]]}}\n");
        run("heatmap 2x3 --block a1 --format json").prints(&json);
        run("heatmap 0").prints("");
    }

    #[test]
    fn refusals() {
        run("heatmap 40").fails(3).says("over the limit");
        run("heatmap 3000 2").fails(3).says("squares");
        run("heatmap 0x1000000000000").fails(3).says("squares");
        run("heatmap 1001 1 --format svg").fails(3).says("1000");
        run("heatmap 100 3 --memory 64K").fails(3).says("memory");
        run("heatmap 20 --timeout 1ms").fails(4).says("out of time");
        run("heatmap 4..5").fails(2).says("one problem");
    }

    #[test]
    fn the_picture_has_a_legend_that_lightens_downwards_in_grey() {
        let svg = run("heatmap 8 5 --block a1 --place d5 --format svg").stdout;
        let picture = Document::parse(&svg).unwrap();
        let legend = picture.root_element().last_element_child().unwrap();
        let grey = |fill: &str| {
            let [_, red, green, blue] = u32::from_str_radix(fill, 16).unwrap().to_be_bytes();
            0.2126 * f64::from(red) + 0.7152 * f64::from(green) + 0.0722 * f64::from(blue)
        };
        let fills = legend.children().filter_map(|node| node.attribute("fill")?.strip_prefix('#'));
        let greys: Vec<_> = fills.map(grey).collect();
        assert!(greys.len() > 20 && greys.is_sorted_by(|upper, lower| upper < lower));
        assert!(greys[0] < 50. && greys[greys.len() - 1] > 220.);
        for label in ["never", "blocked", "placed"] {
            assert!(legend.descendants().any(|node| node.text() == Some(label)), "{label}");
        }
        for args in ["0", "1", "3", "4", "3x0", "8 0", "8 1", "100 2", "1x500 1"] {
            let svg = run(&format!("heatmap {args} --format svg")).stdout;
            assert!(Document::parse(&svg).is_ok() && !svg.contains("NaN") && !svg.contains("inf"));
        }
    }

    #[test]
    fn the_picture_in_the_docs_is_current() {
        let drawn = run("heatmap 12 --format svg").stdout;
        assert!(drawn.lines().eq(include_str!("../docs/heatmap.svg").lines()));
    }
}
