//! The pictures are well-formed SVG, and show the right things in the right places.

use roxmltree::{Document, Node};

use crate::common::{feed, run};

fn number(node: Node, attribute: &str) -> f64 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

#[test]
fn a_chart_has_a_log_scale_with_zero_below_it() {
    let svg = run("0..10 1 --format svg").stdout;
    let chart = Document::parse(&svg).unwrap();
    let dots: Vec<_> = chart.descendants().filter(|node| node.has_tag_name("circle")).collect();
    assert_eq!(dots.len(), 11);
    assert_eq!(dots[7].first_child().unwrap().text(), Some("7: 49"));
    let y = |n: usize| number(dots[n], "cy");
    assert!(y(0) > y(1) && y(1) > y(2));
    assert!(((y(1) - y(2)) - (y(4) - y(8))).abs() < 0.2, "equal ratios are equal steps");
    for label in ["Placements of 1 queen on 0 × 0 to 10 × 10", "side of the board, n", "100"] {
        assert!(chart.descendants().any(|node| node.text() == Some(label)), "{label}");
    }
}

#[test]
fn extreme_charts_stay_finite() {
    for args in ["0", "3", "8 all", "0..5 all", "999999999999999998..1000000000000000000 7"] {
        let svg = run(&format!("{args} --format svg")).stdout;
        assert!(Document::parse(&svg).is_ok() && !svg.contains("NaN") && !svg.contains("inf"));
    }
    feed("--format svg", "4 4\n5 2\n").fails(2).says("range");
}

#[test]
fn a_sheet_shows_the_listed_queens() {
    let svg = run("list 4 --format svg").stdout;
    let sheet = Document::parse(&svg).unwrap();
    let queens = sheet.descendants().filter(|node| node.has_tag_name("use"));
    let queens = queens.filter(|node| node.has_attribute("x"));
    let columns: Vec<_> = queens.map(|queen| number(queen, "x")).collect();
    assert_eq!(columns, [1., 3., 0., 2., 2., 0., 3., 1.]);
    assert!(svg.contains("All 2 placements of 4 queens on 4 × 4"));
    assert!(run("list 8 --limit 5 --format svg").stdout.contains("The first 5 placements"));
    for args in ["0", "3", "3x0"] {
        assert!(Document::parse(&run(&format!("list {args} --format svg")).stdout).is_ok());
    }
    run("list 8 3 --format svg").fails(3).says("--limit");
    run("list 2000 1 --format svg").fails(3).says("1000");
}

#[test]
fn pictures_show_the_variant() {
    let joined = |svg: &str| {
        let picture = Document::parse(svg).unwrap();
        picture.descendants().any(|node| node.attribute("class") == Some("joined"))
    };
    for command in ["list", "solve", "sample", "heatmap"] {
        let draw = |variant| run(&format!("{command} 7 2 {variant} --format svg")).stdout;
        let (plain, torus) = (draw("--piece queen"), draw("--torus --piece amazon"));
        assert!(plain.contains("2 queens on 7 × 7<") && !joined(&plain), "{command}");
        assert!(torus.contains("2 amazons on 7 × 7, as a torus<") && joined(&torus), "{command}");
    }
    let shapes = ["queen", "semi-queen", "amazon"].map(|piece| {
        let svg = run(&format!("list 1 --piece {piece} --format svg")).stdout;
        let sheet = Document::parse(&svg).unwrap();
        let shape = sheet.descendants().find(|node| node.attribute("id") == Some("queen"));
        svg[shape.unwrap().range()].to_owned()
    });
    assert!(shapes[0] != shapes[1] && shapes[1] != shapes[2] && shapes[0] != shapes[2]);
    let chart = run("1..5 --torus --piece semi-queen --symmetric half-turn --format svg").stdout;
    assert!(chart.contains("n semi-queens on 1 × 1 to 5 × 5, as a torus, symmetric under a half"));
}

#[test]
fn a_board_has_coordinates_and_colours_that_any_reader_takes() {
    for command in ["list 2x3 0", "heatmap 2x3 1"] {
        let svg = run(&format!("{command} --format svg")).stdout;
        let picture = Document::parse(&svg).unwrap();
        let names =
            picture.descendants().find(|node| node.attribute("class") == Some("coordinates"));
        let names: Vec<_> = names.unwrap().children().collect();
        assert_eq!(names.iter().filter_map(|name| name.text()).collect::<String>(), "abc12");
        assert!(number(names[3], "y") > number(names[4], "y"), "rank 1 is at the bottom");
    }
    assert!(!run("4..6 all --format svg").stdout.contains("hsl("));
}
