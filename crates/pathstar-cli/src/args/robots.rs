//! The options of robots and drones. The library says which kind of map takes which.

use clap::Args;
use pathstar::{Clearance, Unknown, WorldMoves, WorldOptions};

use super::word;
use crate::input::numbers;

#[derive(Args)]
#[command(next_help_heading = "Robots and drones")]
pub struct RobotArgs {
    /// Keep this far from obstacles, in the map's units; a ROS map needs it, and 0 is a point
    #[arg(long, value_name = "R")]
    radius: Option<f64>,
    /// Keep the radius from every part of a cell, or only between centres [default: strict]
    #[arg(long, value_parser = word::<Clearance>(Clearance::NAMES), ignore_case = true)]
    clearance: Option<Clearance>,
    /// Cells up to this far from a wall cost more, the nearer the dearer
    #[arg(long, value_name = "R")]
    inflation_radius: Option<f64>,
    /// How fast that cost falls with distance [default: 3]
    #[arg(long, value_name = "RATE")]
    cost_scaling: Option<f64>,
    /// Whether a ROS map's unknown space may be crossed [default: forbid]
    #[arg(long, value_parser = word::<Unknown>(Unknown::NAMES), ignore_case = true)]
    unknown: Option<Unknown>,
    /// The side of the cells that GeoJSON obstacles are turned into
    #[arg(long, value_name = "LENGTH")]
    resolution: Option<f64>,
    /// The obstacles and positions are longitude and latitude, and lengths are metres
    #[arg(long)]
    geographic: bool,
    /// Stay within this rectangle among GeoJSON obstacles
    #[arg(long, value_name = "LEFT,BOTTOM,RIGHT,TOP", value_parser = bounds, allow_hyphen_values = true)]
    bounds: Option<[f64; 4]>,
    /// The greatest height, which makes GeoJSON obstacles a 3D map
    #[arg(long, value_name = "HEIGHT")]
    ceiling: Option<f64>,
    /// On a 3D map, added for each unit of height gained
    #[arg(long, value_name = "COST")]
    climb_cost: Option<f64>,
}

impl RobotArgs {
    pub fn options(&self, moves: Option<WorldMoves>) -> WorldOptions {
        let Self { radius, clearance, inflation_radius, cost_scaling, unknown, .. } = *self;
        let Self { resolution, geographic, bounds, ceiling, climb_cost, .. } = *self;
        WorldOptions {
            moves,
            radius,
            clearance,
            inflation_radius,
            cost_scaling,
            unknown,
            resolution,
            geographic,
            bounds,
            ceiling,
            climb_cost,
        }
    }
}

fn bounds(text: &str) -> Result<[f64; 4], &'static str> {
    numbers(text)
        .and_then(|all| all.try_into().ok())
        .ok_or("expected four numbers, as in 0,0,40,25")
}
