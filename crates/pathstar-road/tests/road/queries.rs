//! Snapping, options, new speeds and steps.

use pathstar_core::{Algorithm, Status};
use pathstar_road::{Area, Avoid, NewSpeed, Prefer, RoadClass, RoadOptions, Stop, Stretch};

use crate::town::Town;

#[test]
fn a_point_moves_to_the_nearest_place_on_an_edge() {
    let town = Town::new("  1/a 2    b/       3");
    let town = town.streets("ab");
    let route = town.find("car", "13", &RoadOptions::default());
    assert_eq!(town.spell(&route), "2b");
    assert_eq!([route.waypoints[0].distance.round(), route.distance.round()], [111.0, 556.0]);
    assert_eq!(town.find("car", "22", &RoadOptions::default()).cost, Some(0.0));
    assert_eq!([town.path("car", "aa"), town.path("car", "aab")], ["a", "ab"]);
}

#[test]
fn both_ends_on_one_one_way_edge() {
    let town = Town::new("a 1 2 b/d     c").way("abcda", "oneway=yes");
    assert_eq!([town.path("car", "12"), town.path("car", "21")], ["12", "2bcda1"]);
    let alone = Town::new("a 1 2 b").way("ab", "oneway=yes");
    assert_eq!([alone.path("car", "21"), alone.path("car", "bb")], ["", "b"]);
}

#[test]
fn a_tiny_island_serves_only_its_own_points() {
    let town = Town::new("abcdefghijklmnopqrstuv//XY");
    let town = town.streets("XY ab bc cd de ef fg gh hi ij jk kl lm mn no op pq qr rs st tu uv");
    assert_eq!(
        [town.path("car", "XY"), town.path("car", "Xc"), town.path("car", "cY")],
        ["XY", "abc", "cb"]
    );
    let stops = town.stops("XYc");
    let table = town.map("car").table(&stops, &stops, &RoadOptions::default()).unwrap();
    let lengths = table.distances.iter().map(|metres| (metres / 111.2).round());
    assert!(lengths.eq([0.0, 1.0, 2.0, 1.0, 0.0, 1.0, 2.0, 1.0, 0.0]));
}

#[test]
fn a_far_point_is_an_error_that_says_how_far() {
    let map = Town::new("a b").streets("ab").map("car");
    let message = |point: [f64; 2]| map.find(point, [10.0, 0.0]).unwrap_err().to_string();
    assert!(
        message([10.0, 0.05]).contains("5560 m from") && !message([10.0, 0.05]).contains("swapped")
    );
    assert!(message([0.0, 10.0]).contains("swapped") && message([0.0, 100.0]).contains("swapped"));
    assert!(message([f64::NAN, 0.0]).contains("not a longitude"));
}

/// A slow street from a to c, and a fast road round it.
fn bypass() -> Town {
    Town::new("s a 1 b 2 c t/  d       e")
        .streets("sa abc ct")
        .way("adec", "maxspeed=100, toll=yes")
}

#[test]
fn fastest_shortest_and_closures() {
    let town = bypass();
    let find = |stops, prefer, avoid| {
        town.find("car", stops, &RoadOptions { prefer, avoid, ..Default::default() })
    };
    let path = |prefer, avoid| town.spell(&find("st", prefer, avoid));
    assert_eq!(path(Prefer::Fastest, Avoid::default()), "sadect");
    assert_eq!(path(Prefer::Shortest, Avoid::default()), "sabct");
    assert_eq!(
        path(Prefer::Fastest, Avoid { classes: vec![RoadClass::Toll], ..Default::default() }),
        "sabct"
    );
    let closed = || Avoid { ways: vec![town.way_id("abc")], ..Default::default() };
    assert_eq!(path(Prefer::Shortest, closed()), "sadect");
    assert_eq!(find("1t", Prefer::Fastest, closed()).status, Status::StartBlocked);

    let [lon, lat] = town.at('2');
    let area = Area::rectangle([lon - 1e-4, lat - 1e-4], [lon + 1e-4, lat + 1e-4]).unwrap();
    let around = || Avoid { areas: vec![area.clone()], ..Default::default() };
    assert_eq!(town.spell(&find("1t", Prefer::Shortest, around())), "1adect");
    assert_eq!(find("s2", Prefer::Fastest, around()).status, Status::GoalBlocked);
}

#[test]
fn new_speeds_apply_to_a_prepared_map() {
    let town = bypass();
    let mut map = town.map("car");
    map.prepare(&Default::default()).unwrap();
    let mut paths_after = |stretch, speed| {
        let speeds = [(stretch, speed), (Stretch::Way(99), 5.0)]
            .map(|it| NewSpeed::new(it.0, it.1).unwrap());
        assert_eq!(map.set_speeds(&speeds), Ok(1));
        ["st", "ts"]
            .map(|ends| town.spell(&map.find_with(&town.stops(ends), &Default::default()).unwrap()))
    };
    assert_eq!(paths_after(Stretch::Nodes('d' as i64, 'e' as i64), 0.0), ["sabct", "tcedas"]);
    assert_eq!(paths_after(Stretch::Way(town.way_id("adec")), 10.0), ["sabct", "tcbas"]);
    assert!(map.is_prepared() && NewSpeed::new(Stretch::Way(1), -1.0).is_err());
}

#[test]
fn limits_bearings_and_refusals() {
    let (town, mut options) = (bypass(), RoadOptions::default());
    let west = Stop { bearing: Some((270.0, 20.0)), ..town.at('2').into() };
    assert!(town.spell(&town.map("car").find(west, town.at('t')).unwrap()).starts_with("2ba"));
    options.search.limits.max_cost = Some(10.0);
    assert_eq!(town.find("car", "st", &options).status, Status::Limit);
    options.search = Default::default();
    options.search.limits.max_expansions = Some(1);
    assert_eq!(town.find("car", "st", &options).status, Status::Limit);
    options.search = Algorithm::Jps.into();
    assert!(town.map("car").find_with(&town.stops("st"), &options).is_err());
}

#[test]
fn steps_name_the_roads_and_add_up() {
    let town = Town::new("      n/      q/  b  p r  t/      u/  a   s/z c y")
        .streets("zcy cab bp us qn")
        .way("rt", "ref=B 3")
        .way("purqp", "junction=roundabout");
    let route = town.find("car", "zt", &RoadOptions::default());
    let words: Vec<_> = route.steps().map(|step| step.instruction()).collect();
    let expected = [
        "Start on zcy",
        "Turn left onto cab",
        "Continue onto bp",
        "At the roundabout take exit 2 to rt (B 3)",
        "Leave the roundabout onto rt (B 3)",
        "Arrive on rt (B 3)",
    ];
    assert_eq!(words, expected);
    assert!((route.steps().map(|step| step.duration).sum::<f64>() - route.duration).abs() < 1e-9);
    assert!(route.steps().all(|step| route.path[step.path.start] == step.location));
}

#[test]
fn a_toll_may_be_for_some_vehicles_only() {
    let avoid = Avoid { classes: vec![RoadClass::Toll], ..Default::default() };
    let options = RoadOptions { avoid, ..Default::default() };
    for (tags, is_free) in [("toll:motorcar=yes", false), ("toll:hgv=yes", true)] {
        let town = Town::new("s a b t").streets("sa bt").way("ab", tags);
        assert_eq!(town.find("car", "st", &options).status == Status::Found, is_free, "{tags}");
    }
}
