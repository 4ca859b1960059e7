//! Turn restrictions and U-turns.

use pathstar_road::RoadOptions;

use crate::town::Town;

/// A crossroads at x, with a block to drive round on its east side.
fn crossroads() -> Town {
    Town::new("  n m/w x e///  s").streets("wx xe nx xs emn")
}

#[test]
fn a_forbidden_turn_is_not_taken() {
    assert_eq!(crossroads().path("car", "wn"), "wxn");
    let town = crossroads().restriction("wx x nx", "restriction=no_left_turn");
    assert_eq!(town.path("car", "wn"), "wxemn");
    assert_eq!([town.path("car", "nw"), town.path("foot", "wn")], ["nxw", "wxn"]);
    assert_eq!(town.path("car", "wxn"), "wxemn", "a via point at the junction is no loophole");
}

#[test]
fn an_only_turn_forbids_the_others() {
    let town = crossroads().restriction("wx x xe", "restriction=only_straight_on");
    assert_eq!([town.path("car", "wn"), town.path("car", "ws")], ["wxemn", "wxemnxs"]);
    let clipped = crossroads().restriction("wx x gone", "restriction=only_straight_on");
    assert_eq!(clipped.path("car", "wn"), "");
}

#[test]
fn exceptions_and_vehicle_types() {
    for (tags, car, bike) in [
        ("restriction=no_left_turn", true, true),
        ("restriction=no_left_turn, except=psv;bicycle", true, false),
        ("restriction=no_left_turn, except=motorcar", false, true),
        ("restriction:motorcar=no_left_turn", true, false),
        ("restriction:conditional=no_left_turn @ (07:00-09:00), except=bicycle", true, false),
        ("restriction:conditional=no_left_turn @ (length > 6)", false, false),
        ("restriction:hgv=no_left_turn", false, false),
        ("type=restriction:bicycle, restriction=no_left_turn", false, true),
        ("restriction=no_left_turn_on_red", false, false),
    ] {
        let town = crossroads().restriction("wx x nx", tags);
        assert_eq!(["car", "bike"].map(|it| town.path(it, "wn") != "wxn"), [car, bike], "{tags}");
    }
}

/// Two carriageways, joined at b and further on at c.
fn carriageways() -> Town {
    let town = Town::new("  n/a b   c/  1/  x/f e   d").streets("bx xe nb");
    ["ab", "bcde", "ef"].into_iter().fold(town, |town, way| town.way(way, "oneway=yes"))
}

#[test]
fn a_restriction_via_ways_binds_only_those_who_drive_all_of_it() {
    for members in ["ab bx xe ef", "ab xe bx ef"] {
        let town = carriageways().restriction(members, "restriction=no_u_turn");
        assert_eq!(town.path("car", "ax"), "abx");
        assert_eq!([town.path("car", "nf"), town.path("car", "1f")], ["nbxef", "1xef"]);
        for stops in ["af", "a1f"] {
            assert!(!town.path("car", stops).replace('1', "").contains("abxef"), "{stops}");
        }
    }
    let town = carriageways().restriction("ab bx xe ef", "restriction=only_u_turn");
    assert_eq!([town.path("car", "af"), town.path("car", "ac")], ["abxef", ""]);
}

#[test]
fn a_car_turns_round_only_at_a_dead_end() {
    let town = || Town::new("a 1 b  c/    d").streets("ab bc").way("db", "oneway=yes");
    assert_eq!(
        [town().path("car", "a1a").replace('1', ""), town().path("bike", "a1a")],
        ["abcba", "a1a"]
    );
    let anywhere = RoadOptions { turn_at_via: Some(true), ..Default::default() };
    assert_eq!(town().spell(&town().find("car", "a1a", &anywhere)), "a1a");
    assert_eq!(town().restriction("bc c bc", "restriction=no_u_turn").path("car", "a1a"), "");
}

#[test]
fn a_restriction_that_does_not_join_up_is_counted() {
    let counts =
        crossroads().restriction("wx m xs", "restriction=no_left_turn").map("car").counts();
    assert_eq!((counts.restrictions, counts.faulty_restrictions), (0, 1));
}
