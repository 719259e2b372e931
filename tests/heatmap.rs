//! Heat maps equal a tally of the oracle's placements, and the published counts by first queen.

#[cfg(feature = "cli")]
mod common;
mod oracle;

use oracle::{Grid, boards};
use queencount::{Board, Counter, ErrorKind, HeatMap, Problem, Queens, Share, Square, Turn};

fn heat_map(board: Board, queens: Queens) -> HeatMap {
    Counter::new().threads(2).plan_heat_map(&Problem::new(board, queens)).unwrap().run().unwrap()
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
    assert_eq!(Counter::new().plan_heat_map(&problem).unwrap_err().kind(), ErrorKind::Input);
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

/// How many errors each uncertain square's share lies from the truth.
fn misses(board: Board, k: u64, count: usize, seed: u64) -> Vec<f64> {
    let (exact, problem) = (heat_map(board.clone(), Queens::Exactly(k)), problem(board, k));
    let mapper = Counter::new().plan_approximate_heat_map(&problem).unwrap();
    let map = mapper.count(count).seed(seed).run().unwrap();
    assert_eq!(map.samples(), if exact.count() == &0.into() { 0 } else { count }, "{problem:?}");
    let truths = exact.iter().map(|(_, heat)| (heat.ln() - exact.count().ln().max(0.0)).exp());
    let miss = |((_, share), truth): ((_, Share), f64)| {
        assert!(share.error > 0.0 || share.value == truth, "{problem:?}");
        (share.error > 0.0 && truth > 0.0).then(|| (share.value - truth).abs() / share.error)
    };
    map.iter().zip(truths).filter_map(miss).collect()
}

fn problem(board: Board, k: u64) -> Problem {
    Problem::new(board, Queens::Exactly(k))
}

fn share_within_two(misses: &[f64]) -> f64 {
    misses.iter().filter(|&&miss| miss <= 2.0).count() as f64 / misses.len() as f64
}

#[test]
fn approximate_maps_of_small_boards_hold_the_exact_ones() {
    let grids = boards::ruled(5, 7).take(40).chain(boards::plain(2)).zip((1..=4).cycle());
    let all = grids.flat_map(|(grid, k)| misses(grid.board(), k, 500, k));
    let all: Vec<_> = all.collect();
    assert!(all.len() > 200 && share_within_two(&all) > 0.92, "{}", share_within_two(&all));
    assert!(all.iter().all(|&miss| miss < 5.0));
}

/// Here annealing is quicker than exact samples.
#[test]
fn about_95_percent_of_annealed_shares_lie_within_two_errors() {
    let all = (1..=3).flat_map(|seed| misses(Board::new(13, 14).unwrap(), 13, 1000, seed));
    let share = share_within_two(&Vec::from_iter(all));
    assert!((0.9..0.99).contains(&share), "{share}");
}

#[test]
fn one_seed_gives_one_approximate_map_on_any_threads() {
    let map = |threads, seed| {
        let counter = Counter::new().threads(threads);
        let mapper = counter.plan_approximate_heat_map(&problem(Board::new(24, 26).unwrap(), 22));
        mapper.unwrap().count(100).seed(seed).run().unwrap()
    };
    assert!(map(1, 1) == map(3, 1) && map(1, 1) != map(1, 2));
    assert!((map(1, 1).iter().map(|(_, share)| share.value).sum::<f64>() - 22.0).abs() < 1e-9);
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
    fn an_approximate_map_says_so_in_every_format() {
        let map = |format| {
            run(&format!("heatmap 2x3 --block a1 --approximate --count 100 --format {format}"))
        };
        let heading = "# estimate: shares of 100 random placements, with standard errors up to";
        map("text").prints(&format!("{heading} 0.014\n1.000 0.000 0.000\n0.000 0.000 1.000\n"));
        assert!(map("csv").stdout.starts_with("row,col,share,error\n1,1,1.000,0.014\n"));
        assert!(map("csv").stdout.contains("\n2,1,0,0\n"));
        let keys = r#""approximate":true,"samples":100,"shares":[
[1.0,0.0,0.0],"#;
        assert!(map("json").stdout.contains(keys));
        let svg = map("svg").stdout;
        assert!(Document::parse(&svg).is_ok() && svg.contains("Estimated heat map"));
        assert!(svg.contains("± 1.4%") && !svg.contains("never"));
    }

    #[test]
    fn refusals() {
        run("heatmap 3 --approximate").fails(1).says("there is no placement");
        run("heatmap 1000 --torus --approximate").fails(1).says("there is no placement");
        run("heatmap 8 all --approximate").fails(2).says("a number of queens");
        run("heatmap 8 --approximate --count 99").fails(2).says("100 at least");
        run("heatmap 8 --seed 1").fails(2).says("--approximate");
        run("heatmap 30 --approximate --timeout 1ms").fails(4).says("out of time");
        run("heatmap 3000 --approximate").fails(3).says("squares");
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
