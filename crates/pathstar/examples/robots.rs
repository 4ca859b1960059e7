//! The two tasks of docs/robots.md. Run it from the repository's root, and it redraws their pictures.

use std::error::Error;

use pathstar::draw::WorldScene;
use pathstar::io::{LoadOptions, Map, load};
use pathstar::{GridOptions, Position, Rules, World, WorldOptions};

fn main() -> Result<(), Box<dyn Error>> {
    let Map::Occupancy(map) = load("examples/robots/warehouse.yaml", &LoadOptions::default())?
    else {
        return Err("not a ROS map".into());
    };
    let robot =
        WorldOptions { radius: Some(0.3), inflation_radius: Some(1.0), ..Default::default() };
    let world = World::from_occupancy(&map, Rules::default(), &robot)?;
    travel(&world, [(-0.8, 0.2).into(), (21.5, 11.8).into()], "docs/images/warehouse.png")?;

    let drone = WorldOptions {
        resolution: Some(2.0),
        ceiling: Some(90.0),
        radius: Some(4.0),
        climb_cost: Some(0.5),
        ..Default::default()
    };
    let options = LoadOptions { world: drone.clone(), ..Default::default() };
    let Map::Obstacles(town) = load("examples/robots/town.geojson", &options)? else {
        return Err("not GeoJSON".into());
    };
    let ends = [(35.0, 60.0, 7.0).into(), (355.0, 147.0, 7.0).into()];
    let world = World::from_obstacles(&town, &ends, Rules::default(), &drone)?;
    travel(&world, ends, "docs/images/drone.png")
}

fn travel(world: &World, [from, to]: [Position; 2], picture: &str) -> Result<(), Box<dyn Error>> {
    let route = world.find_with(from, to, &GridOptions { smooth: true, ..Default::default() })?;
    let length = route.length.ok_or("there is no path")?;
    println!("{picture}: {length:.1} m through {} poses", route.path.len());
    Ok(std::fs::write(picture, WorldScene::new(world, &route.path, &[from], &[to]).png())?)
}
