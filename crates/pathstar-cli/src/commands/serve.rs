//! `pathstar serve`: the playground, and OSRM's API for roads.

use std::io::Write;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use clap::{ArgMatches, Args, Command, FromArgMatches};
use pathstar::io::{LoadOptions, Map};
use pathstar_server::{DEFAULT_HOST, DEFAULT_PORT, Osrm, Playground, Server};

use crate::args::{MapArgs, RobotArgs};
use crate::input::load;
use crate::output::{Output, tell};
use crate::subject::roads::RoadSubject;

#[derive(Args)]
pub struct ServeArgs {
    #[command(flatten)]
    map: OptionalMap,
    /// The port; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    port: u16,
    /// The address to listen on. Any but loopback lets other machines in, with no password
    #[arg(long, value_name = "ADDRESS", default_value = DEFAULT_HOST)]
    host: String,
}

pub fn run(args: &ServeArgs, out: &mut Output) -> Result<bool> {
    let ServeArgs { map: OptionalMap(map), host, port } = args;
    let mut server = Server::bind(host, *port)
        .with_context(|| format!("cannot listen at --host {host} --port {port}"))?;
    let mut playground = Playground::new(server.workers());
    if let Some((args, robot)) = map {
        let options = LoadOptions { world: robot.options(None), ..args.options() };
        let map = load(args, &options)?;
        let name = args.path.file_name().unwrap_or_default().to_string_lossy();
        if let Map::Roads(roads) = map {
            let defaults = args.roads.options()?;
            let map = Arc::new(RoadSubject::prepared(roads, args, None)?.map);
            playground.show_roads(&name, map.clone(), defaults.clone());
            let osrm = Osrm::new(map, defaults, server.workers());
            server = server.merge(osrm.routes());
            tell("Serving OSRM's route, table and nearest services.");
        } else {
            playground.show(&name, map, &options).map_err(|refusal| anyhow!(refusal.message))?;
        }
    }
    crate::heap::share_between_threads();
    writeln!(out, "{}", server.url())?;
    out.flush()?;
    tell("Open that address in a browser. Ctrl+C stops the server.");
    server.merge(playground.routes()).run()?;
    Ok(true)
}

/// The arguments of a map that may be left out. Its options are then refused.
struct OptionalMap(Option<(MapArgs, RobotArgs)>);

const MAP: &str = "path";
const MAP_HELP: &str = "Roads, or any other map that find reads but a 3D one [default: a preset]";

impl Args for OptionalMap {
    fn augment_args(command: Command) -> Command {
        let command = RobotArgs::augment_args(MapArgs::augment_args(command));
        command.next_help_heading(None).mut_args(|arg| {
            match arg.get_id().as_str() {
                MAP => arg.required(false).help(MAP_HELP),
                // The playground refuses the 3D maps that these are for.
                "ceiling" | "climb_cost" => arg.requires(MAP).hide(true),
                _ => arg.requires(MAP),
            }
        })
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for OptionalMap {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let read =
            || Ok((MapArgs::from_arg_matches(matches)?, RobotArgs::from_arg_matches(matches)?));
        matches.contains_id(MAP).then(read).transpose().map(Self)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}
