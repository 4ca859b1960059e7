//! Scenario files and tables of queries.

use pathstar_grid::{Cell, Grid, Rules};
use pathstar_io::{Queries, Source};

fn read(text: &str) -> Result<Queries<Cell>, String> {
    let grid = Grid::from_walls(4, 3, [false; 12], Rules::default()).unwrap();
    Source::from_bytes("q", text.into()).grid_queries(&grid).map_err(|error| error.to_string())
}

#[test]
fn one_query_in_every_spelling() {
    for text in [
        "from_x,from_y,to_x,to_y,cost\n0,1,3,2,3.5",
        "Run 3; Monday\r\n\r\nCost;To X;To Y;Note;From X;From Y\r\n3,5;3.0;2;\"a;b\";0;1\r\n;;;;;\r\n",
        "from_x from_y  to_x to_y cost\n0  1 3 2 3.5\n",
        "version 1\n0\tmy maps/a.map\t4\t3\t0\t1\t3\t2\t3.5\n\n",
        "version 1.0\r\n0 my maps/a.map 4 3 0 1 3 2 3.50",
    ] {
        let queries = read(text).unwrap();
        assert_eq!(queries.pairs, [(Cell { x: 0, y: 1 }, Cell { x: 3, y: 2 })], "{text:?}");
        assert_eq!(queries.expected[0].unwrap().cost, 3.5);
    }
}

#[test]
fn expected_costs_are_as_exact_as_their_format() {
    let scenario = read("version 1\n0 m 4 3 0 0 1 1 1.41").unwrap().expected[0].unwrap();
    assert!(
        scenario.matches(Some(2f64.sqrt()))
            && !scenario.matches(Some(1.42))
            && !scenario.matches(None)
    );
    let table = read("from_x,from_y,to_x,to_y,cost\n0,0,1,1,1.41\n0,0,1,1,inf\n0,0,1,1,\n")
        .unwrap()
        .expected;
    assert!(!table[0].unwrap().matches(Some(2f64.sqrt())));
    assert!(table[1].unwrap().matches(None) && !table[1].unwrap().matches(Some(1.0)));
    assert_eq!(table[2], None);
}

#[test]
fn errors_give_the_line_and_the_cause() {
    for (text, line, cause) in [
        ("0,0,1,1\n", 1, "header"),
        ("from_x,from_y,to_x,to_y\n\n0,0,1\n", 3, "to_y is missing"),
        ("from_x,from_y,to_x,to_y\n0,0.5,1,1\n", 2, "whole number"),
        ("from_x,from_y,to_x,to_y\r\n0,0,1,1\r\n0,0,9,9\r\n", 3, "outside"),
        ("from_x,from_y,to_x,to_y,cost\n0,0,1,1,1,41\n", 2, "6 fields"),
        ("from_x,from_y,to_x,to_y,to_x\n", 1, "two columns"),
        ("version 1\n0 m 5 5 0 0 1 1 1.41\n", 2, "5 x 5"),
        ("version 1\n0 m 4 3 0 0 1 1\n", 2, "9 fields"),
    ] {
        let message = read(text).unwrap_err();
        assert!(
            message.starts_with(&format!("q, line {line}: ")) && message.contains(cause),
            "{message}"
        );
    }
}
