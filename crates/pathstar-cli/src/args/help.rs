//! Keeps each command's help to the options that it can use.
//!
//! Commands share groups of options. One that is hidden still parses, and is refused with a reason.

use clap::Arg;

const ROAD_QUERIES: &[&str] = &["prefer", "avoid", "avoid_way", "avoid_area"];
const WORK_LIMITS: &[&str] = &["max_expansions", "max_memory", "timeout"];
const FOR_ONE_PATH: &[&str] = &["weight", "waypoints", "partial"];

fn is_in(arg: &Arg, ids: &[&str]) -> bool {
    ids.contains(&arg.get_id().as_str())
}

fn is_under(arg: &Arg, heading: &str) -> bool {
    arg.get_help_heading() == Some(heading)
}

/// Of the options for robots, a plain grid has only the radius.
fn needs_world(arg: &Arg) -> bool {
    is_under(arg, "Robots and drones") && !is_in(arg, &["radius"])
}

fn hide_if(arg: Arg, is_useless: fn(&Arg) -> bool) -> Arg {
    let is_hidden = is_useless(&arg);
    arg.hide(is_hidden)
}

pub fn for_matrix(arg: Arg) -> Arg {
    hide_if(arg, |arg| is_in(arg, FOR_ONE_PATH) || is_in(arg, WORK_LIMITS))
}

pub fn for_field(arg: Arg) -> Arg {
    hide_if(arg, |arg| {
        is_in(arg, FOR_ONE_PATH)
            || is_in(arg, &["algorithm", "heuristic", "turn_cost", "straightest", "smooth", "kind"])
            || needs_world(arg)
            || is_under(arg, "Graphs")
            || is_under(arg, "Roads")
    })
}

pub fn for_prepare(arg: Arg) -> Arg {
    hide_if(arg, |arg| is_in(arg, ROAD_QUERIES) || needs_world(arg))
}

pub fn for_check(arg: Arg) -> Arg {
    hide_if(arg, |arg| is_in(arg, &["values"]) || is_under(arg, "Roads"))
}

pub fn for_info(arg: Arg) -> Arg {
    hide_if(arg, |arg| is_in(arg, ROAD_QUERIES))
}
