//! Queries for any-angle paths.

use pathstar_grid::{AnyAngle, Grid, Point, Rules};
use pathstar_io::{Queries, Source};

fn read(text: &str) -> Result<Queries<Point>, String> {
    let grid = Grid::from_walls(4, 3, [false; 12], Rules::default()).unwrap();
    let (source, map) = (Source::from_bytes("q", text.into()), AnyAngle::new(&grid).unwrap());
    source.any_angle_queries(&grid, &map).map_err(|error| error.to_string())
}

#[test]
fn a_scenario_means_corners_and_a_table_means_points() {
    for text in [
        "version 1\n0\ta.map\t4\t3\t0\t1\t3\t2\t3.16227766\n",
        "from_x,from_y,to_x,to_y,cost\n-0.5,0.5,2.5,1.5,3.16227766",
        "from_x;from_y;to_x;to_y;cost\r\n-0,5;0,5;2,5;1,5;3,16227766\r\n",
    ] {
        let queries = read(text).unwrap();
        assert_eq!(queries.pairs, [((-0.5, 0.5).into(), (2.5, 1.5).into())]);
        let expected = queries.expected[0].unwrap();
        assert!(expected.matches(Some(10f64.sqrt())) && !expected.matches(Some(3.1623)));
    }
}

#[test]
fn a_point_off_the_map_is_refused_with_its_line() {
    for (point, cause) in [("3.6,0", "outside"), ("inf,0", "finite")] {
        let error = read(&format!("from_x,from_y,to_x,to_y\n0,0,1,1\n0,0,{point}")).unwrap_err();
        assert!(error.contains(cause) && error.contains("line 3"), "{error}");
    }
}
