use serde_json::Value;

use crate::Folder;

const HEADER: &str = "from_x,from_y,to_x,to_y,cost\n";

#[test]
fn the_example_queries_check_and_times_are_told_apart() {
    let outcome = Folder::new().run("batch rooms.txt rooms.queries.csv --check");
    assert_eq!((outcome.code, outcome.out.lines().count()), (0, 4));
    assert!(
        ["loading", "searching", "4 of 4 expected"].iter().all(|part| outcome.err.contains(part))
    );
}

#[test]
fn only_a_mismatch_fails_a_batch() {
    let folder =
        Folder::new().with("m", "..#.").with("q", &format!("{HEADER}0,0,3,0,inf\n0,0,1,0,2\n"));
    assert_eq!(folder.run("batch m q").code, 0);
    let checked = folder.run("batch m q --check --paths --format csv --algorithm astar");
    assert_eq!(checked.code, 1);
    assert!(
        checked.out.ends_with("\n0,0,1,0,found,1,astar,optimal,2,2,false,\"0,0 1,0\"\n"),
        "{}",
        checked.out
    );
    assert!(
        checked.err.contains("line 3: expected 2, got 1")
            && checked.err.contains("1 of 2 expected")
    );

    let unread = folder.run_unread("batch m q --check");
    assert_eq!((unread.code, &*unread.err), (1, ""));
}

#[test]
fn results_keep_their_order_across_rounds_and_threads() {
    let queries: String = (0..5000).map(|i| format!("0,0,{0},0,{0}\n", i % 7)).collect();
    let folder = Folder::new().with("m", ".......").with("q", &format!("{HEADER}{queries}"));
    for options in ["--threads 1", "--threads 3 --paths"] {
        let outcome = folder.run(&format!("batch m q --check --format json {options}"));
        assert_eq!((outcome.code, outcome.out.lines().count()), (0, 5000));
        for (i, line) in outcome.out.lines().enumerate() {
            let result: Value = serde_json::from_str(line).unwrap();
            assert_eq!(result["cost"], (i % 7) as f64);
            let cells = result.get("path").map(|path| path.as_array().unwrap().len());
            assert_eq!(cells, options.contains("--paths").then_some(i % 7 + 1));
        }
    }
}

#[test]
fn options_that_could_do_nothing_are_refused() {
    let folder = Folder::new().with("q", "from_x,from_y,to_x,to_y\n0,0,1,0\n");
    folder.assert_refuses("batch intro.txt q --check", "cost column");
    folder.assert_refuses("batch intro.txt q --waypoints", "--paths");
    folder.assert_refuses("batch - -", "standard input");
}
