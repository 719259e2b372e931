//! `data/triangle.csv` is whole, agrees with what is published, and can be counted again.

use queencount::{Board, Counter, Kernel, Method, Problem, Queens};

/// Each row's counts.
fn rows() -> Vec<Vec<u128>> {
    let mut lines = include_str!("../data/triangle.csv").lines();
    assert_eq!(lines.next(), Some("n,k,count,method,checked_by"));
    let mut rows = Vec::<Vec<u128>>::new();
    for line in lines {
        let [n, k, count, "split", checked_by] = line.split(',').collect::<Vec<_>>()[..] else {
            panic!("{line}");
        };
        if k == "0" {
            rows.push(Vec::new());
        }
        let last = rows.len() - 1;
        assert_eq!((n.parse(), k.parse()), (Ok(last), Ok(rows[last].len())), "{line}");
        assert!(!checked_by.is_empty(), "{line}");
        rows[last].push(count.parse().unwrap());
    }
    assert!(rows.len() > 22 && rows.iter().enumerate().all(|(n, row)| row.len() == n + 1));
    rows
}

fn count(counter: Counter, n: usize, queens: Queens) -> Vec<u128> {
    let problem = Problem::new(Board::new(n as u64, n as u64).unwrap(), queens);
    let counts = counter.plan(&problem).unwrap().run().unwrap();
    counts.iter().map(|(_, count)| count.to_u128().unwrap()).collect()
}

#[test]
fn every_published_cell_and_row_sum_agrees() {
    let (rows, mut checked) = (rows(), 0);
    for line in include_str!("published/counts.tsv").lines().skip(1) {
        let cells: Vec<_> = line.split('\t').collect();
        let row = rows.get(cells[0].parse::<usize>().unwrap()).filter(|_| cells[0] == cells[1]);
        let Some(row) = row else { continue };
        let ours = match cells[2] {
            "total" => row.iter().sum(),
            k => row.get(k.parse::<usize>().unwrap()).copied().unwrap_or(0),
        };
        assert_eq!(ours.to_string(), cells[3], "{line}");
        checked += 1;
    }
    assert!(checked >= 150, "{checked}");
}

#[test]
fn the_chart_shows_every_row_from_4_on() {
    let chart = roxmltree::Document::parse(include_str!("../docs/triangle.svg")).unwrap();
    let points = chart.descendants().filter(|node| node.has_tag_name("circle"));
    let shown: Vec<_> = points.filter_map(|point| point.first_child()?.text()).collect();
    let cells = rows().into_iter().skip(4).flat_map(|row| row.into_iter().enumerate());
    assert_eq!(shown, cells.map(|(k, count)| format!("{k}: {count}")).collect::<Vec<_>>());
}

#[test]
fn the_first_columns_equal_the_formulas() {
    for (n, row) in rows().iter().enumerate() {
        for (k, &expected) in (0..=8).zip(row) {
            let formula = Counter::new().method(Method::Formula);
            assert_eq!(count(formula, n, Queens::Exactly(k)), [expected], "T({n},{k})");
        }
    }
}

#[test]
fn rows_up_to_14_are_counted_again() {
    for (n, row) in rows().iter().enumerate().take(15) {
        assert_eq!(&count(Counter::new().method(Method::Split), n, Queens::All), row);
    }
}

#[test]
fn each_kernel_finds_the_last_column_up_to_16() {
    for kernel in Kernel::available() {
        for (n, row) in rows().iter().enumerate().take(17) {
            let split = Counter::new().method(Method::Split).kernel(kernel);
            assert_eq!(count(split, n, Queens::Exactly(n as u64)), [row[n]], "{kernel}, n = {n}");
        }
        println!("the {kernel} kernel ran");
    }
}
