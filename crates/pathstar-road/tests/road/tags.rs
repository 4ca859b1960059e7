//! Direction, access, obstacles, speed, ferries and clipped ways.

use pathstar_road::{Profile, RoadError, RoadOptions};

use crate::town::Town;

/// A short street from a to c with these tags, and a long way round.
fn shortcut(tags: &str) -> Town {
    let picture = "s a b c t/////////  d   e";
    Town::new(picture).way("abc", tags).streets("sa ct adec")
}

/// Whether the short street is used forward and backward.
fn uses(town: &Town, profile: &str) -> [bool; 2] {
    ["st", "ts"].map(|ends| {
        let path = town.path(profile, ends);
        assert!(!path.is_empty());
        path.contains('b')
    })
}

const BOTH: [bool; 2] = [true; 2];
const NEITHER: [bool; 2] = [false; 2];
const FORWARD: [bool; 2] = [true, false];
const BACKWARD: [bool; 2] = [false, true];

fn check(cases: &[(&str, &str, [bool; 2])]) {
    for &(profile, tags, expected) in cases {
        assert_eq!(uses(&shortcut(tags), profile), expected, "{profile}: {tags}");
    }
}

#[test]
fn direction() {
    check(&[
        ("car", "", BOTH),
        ("car", "oneway=yes", FORWARD),
        ("car", "oneway=true", FORWARD),
        ("car", "oneway=1", FORWARD),
        ("car", "oneway=-1", BACKWARD),
        ("car", "oneway=no", BOTH),
        ("car", "oneway=reversible", NEITHER),
        ("car", "highway=motorway", FORWARD),
        ("car", "highway=motorway, oneway=no", BOTH),
        ("car", "junction=roundabout", FORWARD),
        ("car", "oneway=yes, oneway:bicycle=no, cycleway=opposite_lane", FORWARD),
        ("car", "motor_vehicle:forward=no", BACKWARD),
        ("bike", "oneway=yes", FORWARD),
        ("bike", "junction=roundabout", FORWARD),
        ("bike", "oneway=yes, oneway:bicycle=no", BOTH),
        ("bike", "oneway:bicycle=yes", FORWARD),
        ("bike", "oneway=yes, cycleway=opposite_lane", BOTH),
        ("bike", "oneway=yes, cycleway:left=lane, cycleway:left:oneway=-1", BOTH),
        ("bike", "oneway=yes, cycleway:right=lane", FORWARD),
        ("foot", "oneway=yes", BOTH),
        ("foot", "oneway:foot=yes", FORWARD),
    ]);
}

#[test]
fn access() {
    check(&[
        ("car", "access=no", NEITHER),
        ("car", "access=no, vehicle=yes", BOTH),
        ("car", "access=yes, vehicle=no", NEITHER),
        ("car", "vehicle=no, motor_vehicle=yes", BOTH),
        ("car", "motor_vehicle=no, motorcar=yes", BOTH),
        ("car", "motor_vehicle=yes, motorcar=no", NEITHER),
        ("car", "access=private", NEITHER),
        ("car", "access=destination", NEITHER),
        ("car", "motor_vehicle=agricultural;forestry", NEITHER),
        ("car", "highway=footway, access=yes", NEITHER),
        ("car", "highway=footway, motor_vehicle=permissive", BOTH),
        ("car", "highway=track", NEITHER),
        ("car", "highway=track, access=yes", BOTH),
        ("car", "highway=track, motorcar=yes", BOTH),
        ("car", "maxheight=1.8", NEITHER),
        ("car", "maxheight=12'6\", maxweight=3,5", BOTH),
        ("bike", "motor_vehicle=no", BOTH),
        ("bike", "vehicle=no", NEITHER),
        ("bike", "vehicle=no, bicycle=yes", BOTH),
        ("bike", "highway=motorway, oneway=no", NEITHER),
        ("foot", "vehicle=no", BOTH),
        ("foot", "access=no", NEITHER),
        ("foot", "access=no, foot=yes", BOTH),
    ]);
}

#[test]
fn what_is_forbidden_at_times_is_left_to_destination_traffic() {
    check(&[
        ("car", "access:conditional=no @ (Mo-Fr 07:00-09:00; Sa 10:00-12:00)", NEITHER),
        ("car", "vehicle:conditional=yes @ Su; destination @ 22:00-06:00", NEITHER),
        ("car", "access:conditional=no @ winter, motorcar=yes", BOTH),
        ("car", "access=no, motorcar:conditional=yes @ 06:00-20:00", NEITHER),
        ("car", "hgv:conditional=no @ 22:00-06:00", BOTH),
        ("car", "access:conditional=no @ (7:30-19:00 AND weight>7.5)", BOTH),
        ("car", "access:conditional=no @ (maxweight >= 2)", NEITHER),
        ("car", "access:conditional=no @ (2016 Apr 25 - 2016 Sep 26)", BOTH),
        ("car", "access:conditional=no @ (Mo-Fr 0700-2000)", NEITHER),
        ("car", "access:conditional=no @ (0700-2030)", NEITHER),
        ("car", "access:conditional=no @ (Mo-Fr 07:00-09:00; 2019 Dec 24)", NEITHER),
        ("car", "maxweight:conditional=1.5 @ wet", NEITHER),
        ("car", "oneway:conditional=-1 @ 07:00-09:00", BACKWARD),
        ("foot", "vehicle:conditional=no @ Su", BOTH),
    ]);
    assert_eq!(shortcut("access:conditional=no @ Su").path("car", "sb"), "sab");
    assert_eq!(
        uses(&shortcut("").node('b', "barrier=gate, locked:conditional=yes @ Su"), "foot"),
        NEITHER
    );
}

#[test]
fn a_timed_one_way_rule_or_a_limit_on_size_holds_even_without_a_detour() {
    for (tags, expected) in [
        ("oneway:conditional=yes @ (07:00-19:00)", ["ab", ""]),
        ("motor_vehicle:forward:conditional=no @ Su", ["", "ba"]),
        ("maxheight:forward=1.5", ["", "ba"]),
        ("access:conditional=no @ Su", ["ab", "ba"]),
    ] {
        let town = Town::new("s a b t").streets("sa bt").way("ab", tags);
        assert_eq!(["ab", "ba"].map(|stops| town.path("car", stops)), expected, "{tags}");
    }
    for tags in ["access:conditional=no @ weight>1", "oneway=yes, oneway:conditional=-1 @ Su"] {
        let town = Town::new("s a b t").streets("sa bt").way("ab", tags);
        assert_eq!(["st", "ts"].map(|stops| town.path("car", stops)), ["", ""], "{tags}");
    }
}

#[test]
fn destination_roads_serve_their_own_addresses_at_their_true_cost() {
    let (local, open) = (shortcut("access=destination"), shortcut(""));
    assert_eq!([local.path("car", "sb"), local.path("car", "bt")], ["sab", "bct"]);
    assert_eq!(local.path("car", "ac"), "adec");
    let duration = open.find("car", "sb", &RoadOptions::default()).duration;
    let table = local.map("car").table(&local.stops("s"), &local.stops("b"), &Default::default());
    assert!((table.unwrap().durations[0] - duration).abs() < 1e-6);
}

#[test]
fn obstacles() {
    for (profile, tags, expected) in [
        ("car", "barrier=bollard", NEITHER),
        ("bike", "barrier=bollard", BOTH),
        ("car", "barrier=bollard, motorcar=yes", BOTH),
        ("car", "barrier=gate", BOTH),
        ("car", "barrier=gate, locked=yes", NEITHER),
        ("car", "barrier=gate, access=private", NEITHER),
        ("car", "barrier=gate, access=destination", NEITHER),
        ("car", "barrier=height_restrictor, maxheight=1.9", NEITHER),
        ("foot", "barrier=gate, access=no, foot=yes", BOTH),
        ("bike", "barrier=stile", NEITHER),
        ("foot", "barrier=stile", BOTH),
    ] {
        assert_eq!(uses(&shortcut("").node('b', tags), profile), expected, "{profile}: {tags}");
    }
    check(&[
        ("car", "highway=construction, construction=residential", NEITHER),
        ("foot", "highway=construction", NEITHER),
        ("car", "construction=yes", NEITHER),
        ("car", "construction=minor", BOTH),
        ("car", "highway=steps", NEITHER),
        ("foot", "highway=steps", BOTH),
    ]);
}

#[test]
fn speed() {
    for (profile, tags, expected) in [
        ("car", "", [25.0; 2]),
        ("car", "highway=primary", [65.0; 2]),
        ("car", "maxspeed=50", [40.0; 2]),
        ("car", "maxspeed=50 km/h", [40.0; 2]),
        ("car", "maxspeed=30 mph", [38.62; 2]),
        ("car", "maxspeed=none", [112.0; 2]),
        ("car", "maxspeed=walk", [4.8; 2]),
        ("car", "maxspeed=DE:urban", [40.0; 2]),
        ("car", "maxspeed=DE:rural", [80.0; 2]),
        ("car", "maxspeed=DE:zone30", [24.0; 2]),
        ("car", "maxspeed=signals", [25.0; 2]),
        ("car", "maxspeed=0", [25.0; 2]),
        ("car", "maxspeed=50, maxspeed:backward=70", [40.0, 56.0]),
        ("car", "maxspeed=100, surface=cobblestone", [30.0; 2]),
        ("bike", "maxspeed=100", [15.0; 2]),
        ("bike", "bicycle=dismount", [4.0; 2]),
        ("bike", "highway=steps", [1.0; 2]),
    ] {
        let town = Town::new("a b").way("ab", tags);
        for (ends, expected) in ["ab", "ba"].into_iter().zip(expected) {
            let route = town.find(profile, ends, &RoadOptions::default());
            assert!((route.distance - 222.39).abs() < 0.01);
            assert!((route.distance / route.duration * 3.6 - expected).abs() < 0.01, "{tags}");
        }
    }
}

#[test]
fn ferries() {
    let crossing = |tags: &str| {
        let town =
            Town::new("ab x   cd").streets("ab cd").way("bxc", &format!("route=ferry, {tags}"));
        let route = town.find("car", "ad", &RoadOptions::default());
        route.steps().find(|step| step.is_ferry).map(|step| step.duration.round())
    };
    for duration in ["25", "00:25", "0:25:00", "PT25M", "PT0H24M60S"] {
        assert_eq!(crossing(&format!("duration={duration}")), Some(1500.0), "{duration}");
    }
    assert_eq!(crossing("duration=soon"), Some(480.0));
    assert_eq!(crossing("motor_vehicle=no"), None);
    assert_eq!(crossing("foot=yes"), None);
    assert_eq!(crossing("foot=yes, motorcar=yes"), Some(480.0));
}

#[test]
fn a_way_is_cut_where_its_nodes_were_clipped() {
    let town = Town::new("abcde").streets("XabYcdeZ QR");
    assert_eq!(
        [town.path("car", "ab"), town.path("car", "ce"), town.path("car", "ae")],
        ["ab", "cde", ""]
    );
}

#[test]
fn a_faulty_profile_is_refused_by_name() {
    for (old, new, cause) in [
        ("obeys_oneway", "obeys_one_way", "line 7: unknown field `obeys_one_way`"),
        ("motorway = 90", "motorway = 0", "\"motorway\" must be from 0.1"),
        ("gate = 60", "gate = nan", "gate\" must be"),
        ("other = inf", "", "`other`"),
    ] {
        let error: RoadError =
            Profile::car().text().replace(old, new).parse::<Profile>().unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
