//! Trust in a long count: each route of `--verify`, in shards too, the half-turn check and `audit`.

use std::fs;
use std::ops::ControlFlow;

use queencount::{Board, Counter, ErrorKind, Kernel, Method, Piece, Plan, Problem, Queens};

use crate::common::{Folder, run};
use crate::fixtures::{units, with_wrong_subtotal};
use crate::oracle::{self, Grid};

impl Folder {
    /// Raises the first subtotal of a file, under a right checksum.
    fn forge(&self, name: &str, by: i128) {
        self.write(name, &with_wrong_subtotal(&self.read(name), by));
    }
}

fn counts(plan: &Plan) -> Vec<u128> {
    plan.run().unwrap().iter().map(|(_, count)| count.to_u128().unwrap()).collect()
}

#[test]
fn each_twin_scheme_agrees_with_the_oracle() {
    let plain = || oracle::boards::plain(7).flat_map(|grid| grid.clone().variants().chain([grid]));
    let holed = || (5..=8).flat_map(|side| oracle::boards::with_holes(side, side).take(6));
    let grids: Vec<_> = plain().chain(holed()).map(|grid| (grid.counts(), grid.board())).collect();
    for twin in ["split-full-twin-1", "split-twin-1", "search-torus-twin-1", "search-rows-twin-1"] {
        let (counter, mut taken) = (Counter::new().threads(1).scheme(twin.parse().unwrap()), 0);
        for (expected, board) in &grids {
            let each = (0..).zip(expected).map(|(k, count)| (Queens::Exactly(k), vec![*count]));
            for (queens, expected) in each.chain([(Queens::All, expected.clone())]) {
                let Ok(plan) = counter.plan(&Problem::new(board.clone(), queens)) else { continue };
                assert_eq!(counts(&plan), expected, "{twin} on {:?}", plan.problem());
                taken += usize::from(plan.units() > 0);
            }
        }
        assert!(taken >= 4, "{twin}");
    }
}

#[test]
fn a_twin_has_the_same_total_from_other_subtotals() {
    for (count, scheme) in [
        ("14", "split-full"),
        ("15", "split-full"),
        ("14 --piece semi-queen", "split-full"),
        ("12 all", "split"),
        ("13 9", "split"),
        ("12 8 --torus", "split"),
        ("19 --torus", "search-torus"),
        ("13 --torus --piece semi-queen", "search-torus"),
        ("13 7 --torus", "search-rows"),
        ("14 8 --torus --piece amazon", "search-rows"),
    ] {
        let folder = Folder::new();
        let usual = folder.run(&format!("{count} --scheme {scheme}-1 --checkpoint a"));
        folder
            .run(&format!("{count} --scheme {scheme}-twin-1 --checkpoint b"))
            .prints(&usual.stdout);
        let files = [folder.read("a"), folder.read("b")];
        let [usual, twin] = files.each_ref().map(|file| {
            let mut subtotals: Vec<_> = units(file).into_iter().map(|unit| unit.1).collect();
            subtotals.sort();
            subtotals
        });
        assert_ne!(usual, twin, "{count}");
    }
}

#[test]
fn the_ways_to_fill_the_centre_add_up_on_any_board() {
    let mut taken = 0;
    let grids = oracle::boards::random(1, 6).take(100).chain(oracle::boards::ruled(2, 6).take(200));
    for grid in grids.chain([Grid::plain(5, 7), Grid::plain(1, 4)]) {
        // A route that has begun is kept.
        let folder = Folder::new();
        folder.write("f.verify-centre-0", "");
        let (problem, file) = (Problem::new(grid.board(), Queens::All), folder.0.path().join("f"));
        let plan = Counter::new().threads(1).plan_resumable(&problem, file).unwrap();
        let Some(recount) = plan.recount().ok().filter(|it| it.to_string().contains("centre"))
        else {
            continue;
        };
        let first = Counter::new().plan(&problem).unwrap().run().unwrap();
        assert_eq!(recount.check(&first, |_| ControlFlow::Continue(())), Ok(()), "{problem:?}");
        taken += 1;
    }
    assert!(taken > 20, "{taken}");
}

#[test]
fn a_long_count_by_split_or_search_has_a_route_within_three_times_its_estimate() {
    let board = |rows, cols| Board::new(rows, cols).unwrap();
    let mut holed = board(22, 22);
    holed.block(queencount::Square::new(2, 5)).unwrap();
    for (board, queens) in [
        (board(28, 28), Queens::Exactly(28)),
        (board(27, 27), Queens::Exactly(27)),
        (holed, Queens::Exactly(22)),
        (board(22, 22), Queens::All),
        (board(19, 21), Queens::All),
        (board(20, 20).torus(), Queens::All),
        (board(31, 31).torus(), Queens::Exactly(31)),
        (board(17, 17).torus(), Queens::All),
        (board(22, 22).with_piece(Piece::SemiQueen), Queens::Exactly(22)),
        (board(20, 20).with_piece(Piece::Amazon), Queens::Exactly(20)),
        (board(16, 16).with_piece(Piece::Amazon).torus(), Queens::All),
    ] {
        let plan = Counter::new().memory(u64::MAX).plan(&Problem::new(board, queens)).unwrap();
        assert!(matches!(plan.method(), Method::Split | Method::Search), "{plan:?}");
        let recount = plan.recount().unwrap();
        assert!(recount.seconds() <= 3.0 * plan.seconds(), "{plan:?} {recount}");
    }
}

#[test]
fn shards_save_a_recount_that_merge_compares() {
    let folder = Folder::new();
    let shard = |nth, more| folder.run(&format!("18 --shard {nth}/2 --checkpoint {nth} {more}"));
    shard(0, "").prints("");
    shard(1, "").prints("");
    folder.run("merge 0 1 --verify").fails(4).says("with --verify");
    shard(1, "--verify").prints("");
    folder.run("merge 0 1 --verify").fails(4).says("missing from the recount: shard 0 of 2");
    shard(0, "--verify").prints("");
    folder.run("merge 0 1 --verify").prints("666090624\n").says("verified by the twin");

    folder.forge("1", 96);
    folder.run("merge 0 1 --verify").fails(1).says("but 666090624");
    for nth in ["0", "1"] {
        folder.write(&format!("{nth}.verify-twin"), &folder.read(nth));
    }
    folder.run("merge 0 1 --verify").fails(2).says("not of this recount");
}

#[test]
fn a_total_from_files_is_held_to_the_half_turn_count() {
    for count in ["10", "9 all"] {
        let (folder, count) = (Folder::new(), format!("{count} --method search --checkpoint f"));
        let right = folder.run(&count).stdout;
        folder.run("merge f").prints(&right);
        folder.forge("f", 4);
        folder.run(&count).fails(1).says("modulo 8");
        folder.run("merge f").fails(1).says("modulo 8");
        let tally = queencount::Tally::read([folder.0.path().join("f")]).unwrap();
        assert_eq!(tally.counts().unwrap_err().kind(), ErrorKind::Mismatch);
    }
    // These need not be equal modulo 8.
    for count in ["1", "8 7", "7x8", "8 --block a1", "8 --unique", "7 --piece semi-queen"] {
        Folder::new().run(&format!("{count} --checkpoint f")).prints(&run(count).stdout);
    }
}

#[test]
fn an_audit_finds_a_changed_subtotal_and_its_advice_mends_the_file() {
    let folder = Folder::new();
    let right = folder.run("13 all --method split --checkpoint f").stdout;
    let saved = units(&folder.read("f")).len();
    let ran = folder.run("audit f");
    ran.prints("20 of 20 units agree\n");
    let kernels: Vec<_> = Kernel::available().collect();
    ran.says(&format!("the {} kernel", kernels[kernels.len().saturating_sub(2)]));

    folder.forge("f", 8);
    let forged = folder.read("f");
    let ran = folder.run("audit f f --units 9999");
    assert_eq!(
        (ran.code, &ran.stdout),
        (Some(1), &format!("{} of {saved} units agree\n", saved - 1))
    );
    let line = forged.lines().position(|line| line.starts_with("unit ")).unwrap();
    ran.says(&format!("unit {} in f, line {}; delete", units(&forged)[0].0, line + 1));
    assert_eq!(folder.read("f"), forged);

    let auditor = |seed| Counter::new().plan_audit([folder.0.path().join("f")]).unwrap().seed(seed);
    let finds = |seed| !auditor(seed).units(saved / 2).run().unwrap().disputes().is_empty();
    let found: Vec<_> = (0..8).map(finds).collect();
    assert!(found.contains(&true) && found.contains(&false) && finds(0) == found[0], "{found:?}");

    let kept = forged.split_inclusive('\n').enumerate().filter(|&(nth, _)| nth != line);
    folder.write("f", &kept.map(|(_, line)| line).collect::<String>());
    folder.run("13 all --checkpoint f").prints(&right);
}

#[test]
fn an_audit_takes_the_files_of_every_scheme_and_nothing_else() {
    let fixtures = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures")).unwrap();
    for file in fixtures.map(|entry| entry.unwrap().path()) {
        if file.extension().is_some_and(|extension| extension == "ckpt") {
            match Counter::new().plan_audit([&file]) {
                Ok(auditor) => {
                    assert_eq!(auditor.units(3).run().unwrap().disputes(), [], "{file:?}")
                }
                Err(_) => assert!(units(&fs::read_to_string(file).unwrap()).is_empty()),
            }
        }
    }
    let folder = Folder::new();
    folder.run("8 --checkpoint a").prints("92\n");
    folder.run("9 --checkpoint b").prints("352\n");
    folder.write("empty", "");
    for (args, code) in [("a b", 2), ("a --units 0", 2), ("absent", 2), ("empty", 4)] {
        folder.run(&format!("audit {args}")).fails(code);
    }
}
