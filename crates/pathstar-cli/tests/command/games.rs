//! The options for games, and `field`.

use super::*;

fn folder() -> Folder {
    Folder::new()
        .with("row.txt", ".......\n")
        .with("open.txt", "....\n....\n....\n")
        .with("mud.txt", ".5.\n#.2\n")
        .with("post.txt", ".#.\n...\n")
}

#[test]
fn each_option_changes_the_cost() {
    let folder = folder()
        .with("marks.txt", "S...S.G..G\n")
        .with("cells.csv", "x,y\n1,0\n1,1\n")
        .with("pairs.csv", "from_x,from_y,to_x,to_y,cost\n0,0,1,0,0.5\n")
        .with("ways.csv", "x,y,direction\n1,0,West\n");
    for (args, cost) in [
        ("row.txt --from 1,0 --to 5,0 --wrap x", 3.0),
        ("row.txt --from 1,0 --to 6,0 --link 0,0:6,0:0.5", 1.5),
        ("row.txt --from 1,0 --to 6,0 --link 0,0:6,0:0.5 --link 0,0:6,0:3", 1.5),
        ("row.txt --from 0,0 --from 6,0 --to 2,0 --to 5,0", 1.0),
        ("marks.txt", 2.0),
        ("open.txt --from 0,0 --to 1,1 --moves hex", 2.0),
        ("open.txt --from 0,0 --to 1,1 --moves hex --hex-layout even-r", 1.0),
        ("open.txt --from 0,0 --to 1,0 --wall-between 0,0:1,0", 3.0),
        ("open.txt --from 0,0 --to 1,0 --wall-between-file pairs.csv", 3.0),
        ("open.txt --from 0,0 --to 1,0 --link-file pairs.csv", 0.5),
        ("open.txt --from 0,0 --to 2,0 --moves 4 --one-way 1,0:west", 4.0),
        ("open.txt --from 0,0 --to 2,0 --moves 4 --one-way-file ways.csv", 4.0),
        ("open.txt --from 0,0 --to 2,0 --blocked 1,0", 4.0),
        ("open.txt --from 0,0 --to 2,0 --blocked-file cells.csv", 6.0),
        ("open.txt --from 1,2 --to-file cells.csv", 1.0),
        ("open.txt --from 0,0 --to 3,2 --moves 4 --turn-cost 10", 15.0),
        ("open.txt --from 0,0 --to 3,2 --smooth", 13.0_f64.sqrt()),
        ("mud.txt --from 0,0 --to 2,0 --terrain-costs 5=0.5,2=inf", 1.5),
        ("post.txt --from 0,0 --to 2,0 --moves any", 1.0 + 2.0_f64.sqrt()),
        ("post.txt --from 0,0.75 --to 2,0.75 --moves any --trace t.json", 2.0),
    ] {
        let found = folder.json(&format!("find {args}"))["cost"].as_f64().expect(args);
        assert!((found - cost).abs() < 1e-12, "{args} costs {found}");
    }
}

#[test]
fn every_format_tells_of_partial_and_snapped() {
    let folder =
        folder().with("m.txt", "#..#.\n").with("q.csv", "from_x,from_y,to_x,to_y\n0,0,4,0\n");
    let (find, batch) = (
        "find m.txt --from 0,0 --to 4,0 --snap 1 --partial",
        "batch m.txt q.csv --snap 1 --partial",
    );
    let route = folder.json(find);
    assert_eq!((&route["partial"], &route["snapped"]), (&json!(true), &json!(["start"])));
    assert!(folder.run(find).out.contains("the start was moved out of a wall"));
    assert!(folder.run(batch).out.contains("partial  start snapped"));
    assert!(folder.run(&format!("{batch} --format csv")).out.ends_with(",true,start\n"));
}

#[test]
fn a_matrix_follows_the_rules() {
    let folder = folder().with("p.csv", "id,x,y\na,0,0\nb,2,0\n");
    let costs = |args: &str| folder.json(&format!("matrix {args}"))["costs"].clone();
    assert_eq!(costs("row.txt p.csv --one-way 1,0:east"), json!([[0.0, 2.0], [null, 0.0]]));
    assert_eq!(costs("row.txt p.csv --moves any"), json!([[0.0, 2.0], [2.0, 0.0]]));
}

#[test]
fn a_matrix_at_any_angle_takes_fractions() {
    let folder = folder().with("p.csv", "x,y\n0.25,0\n2,0\n");
    let matrix = folder.run("matrix row.txt p.csv --moves any").out;
    assert_eq!(matrix, "id,\"0.25,0\",\"2,0\"\n\"0.25,0\",0,1.75\n\"2,0\",1.75,0\n");
}

#[test]
fn a_matrix_refuses_limits_that_would_pass_for_no_path() {
    let folder = folder().with("p.csv", "x,y\n0,0\n2,0\n");
    for limit in ["max-expansions", "max-memory", "timeout"] {
        for moves in ["8", "any"] {
            let args = format!("matrix row.txt p.csv --moves {moves} --{limit} 1");
            folder.assert_refuses(&args, limit);
        }
    }
}

#[test]
fn a_matrix_refuses_searches_that_may_miss_the_least_cost() {
    let folder = folder().with("p.csv", "x,y\n0,0\n2,0\n");
    for option in ["weight 2", "algorithm greedy", "algorithm bfs", "heuristic manhattan"] {
        let name = option.split(' ').next().unwrap();
        folder.assert_refuses(&format!("matrix mud.txt p.csv --{option}"), name);
    }
    folder.assert_refuses("matrix row.txt p.csv --moves any --weight 2", "weight");
    let exact = folder.json("matrix row.txt p.csv --moves 4 --algorithm bfs");
    assert_eq!(exact["costs"], json!([[0.0, 2.0], [2.0, 0.0]]));
}

#[test]
fn a_cell_has_one_direction() {
    let folder = folder().with("ways.csv", "x,y,direction\n1,0,east\n1,0,west\n");
    let find = "find row.txt --from 0,0 --to 2,0";
    folder
        .assert_refuses(&format!("{find} --one-way 1,0:east --one-way 1,0:west"), "one direction");
    folder.assert_refuses(&format!("{find} --one-way-file ways.csv"), "line 3");
    assert_eq!(folder.run(&format!("{find} --one-way 1,0:east --one-way 1,0:east")).code, 0);
}

#[test]
fn a_field_in_each_form() {
    let folder = folder();
    let field = folder.json("field mud.txt --to 2,0 --moves 4 -o d.npy --flow f.npy --image h.png");
    assert_eq!(field["distances"], json!([[6.0, 1.0, 0.0], [null, 3.0, 1.0]]));
    assert_eq!(field["flow"], json!([[[1, 0], [2, 0], null], [null, [2, 1], [2, 0]]]));
    let distances = [6.0, 1.0, 0.0, f64::INFINITY, 3.0, 1.0].map(f64::to_le_bytes);
    assert_eq!(folder.read("d.npy")[128..], *distances.as_flattened());
    let flow = [1, 0, 2, 0, 2, 0, 0, 1, 2, 1, 2, 0].map(i32::to_le_bytes);
    assert_eq!(folder.read("f.npy")[128..], *flow.as_flattened());
    let range = folder.run("field mud.txt --from 0,0 --max-cost 5 --format csv");
    assert_eq!(range.out, "x,y,distance,next_x,next_y\n0,0,0,,\n1,0,5,0,0\n");
    assert_eq!(folder.run("field mud.txt --to 0,1").code, 1);
}

#[test]
fn the_terminal_shows_the_way_taken() {
    let folder = folder();
    for (args, picture) in [
        ("row.txt --from 1,0 --to 5,0 --wrap x", "* S . . . G *\n"),
        ("row.txt --from 1,0 --to 5,0 --link 0,0:6,0:0", "@ S . . . G @\n"),
        ("open.txt --from 0,0 --to 0,2 --moves hex --waypoints", "S . . .\n * . . .\nG . . .\n"),
        ("open.txt --from 0,0 --to 2,0 --size 2", "S * G *\n* * * *\n. . . .\n"),
    ] {
        let out = folder.run(&format!("find {args}")).out.replace(':', ".");
        assert!(out.starts_with(picture), "{args}\n{out}");
    }
}

#[test]
fn what_cannot_be_honoured_is_refused_by_name() {
    let folder = folder().with("g.csv", "from,to,cost\na,b,1\n").with("p.csv", "x,y\n0,0\n");
    for option in ["wrap x", "moves any", "link 0,0:1,0:1", "partial", "size 2", "to-file p.csv"] {
        let name = option.split(' ').next().unwrap();
        folder.assert_refuses(&format!("find g.csv --from a --to b --{option}"), name);
    }
    folder.assert_refuses("find row.txt --from 0,0 --to 1,0 --moves any --smooth", "smooth");
    folder.assert_refuses("find row.txt --from 0,0 --to 1,0 --link 0,0:1,0", "0,0:8,0:1");
    folder.assert_refuses("find row.txt --from 0,0 --to 1,0 --weight 1e308", "not 1e308");
    folder.assert_refuses("field row.txt --to 0,0 --partial", "partial");
    folder.assert_refuses("field row.txt --to-file p.csv -o p.csv", "would overwrite --to-file");
}
