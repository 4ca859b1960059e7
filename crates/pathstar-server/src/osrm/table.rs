//! The `table` service.

use pathstar::roads::{Prefer, RoadMap, geo};
use serde::Serialize;

use super::fault::{Fault, fault};
use super::request::Request;
use super::shapes::{WaypointJson, tenths};
use super::{MAX_TABLE_CELLS, success};

/// In JSON, infinity is null.
#[derive(Serialize)]
struct Answer<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    durations: Option<Vec<&'a [f64]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distances: Option<Vec<&'a [f64]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sources: Option<Vec<WaypointJson<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    destinations: Option<Vec<WaypointJson<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fallback_speed_cells: Option<Vec<[usize; 2]>>,
}

pub(super) fn answer(map: &RoadMap, mut request: Request) -> Result<Vec<u8>, Fault> {
    let ends = [request.indices("sources")?, request.indices("destinations")?];
    let [sources, targets] =
        ends.map(|indices| Vec::from_iter(indices.iter().map(|&it| request.stops[it])));
    let wanted = request
        .word("annotations", &["duration", "distance", "duration,distance", "distance,duration"])?;
    let positive = |text: &str| text.parse().ok().filter(|it: &f64| it.is_finite() && *it > 0.0);
    let fallback_speed = request.option("fallback_speed", "metres a second, above 0", positive)?;
    let from_snapped = request.word("fallback_coordinate", &["input", "snapped"])? == "snapped";
    let scale = request.option("scale_factor", "a number above 0", positive)?.unwrap_or(1.0);
    request.finish()?;
    let (rows, columns) = (sources.len(), targets.len());
    if rows.saturating_mul(columns) > MAX_TABLE_CELLS {
        fault!(
            "TooBig",
            "the table is {rows} by {columns}, and the limit is {MAX_TABLE_CELLS} cells"
        );
    }

    request.options.brief = wanted == "duration"
        && request.options.prefer == Prefer::Fastest
        && fallback_speed.is_none();
    let mut table = map.table(&sources, &targets, &request.options)?;
    Fault::check(table.status)?;
    let fallback_speed_cells = fallback_speed.map(|speed| {
        let gaps =
            Vec::from_iter((0..rows * columns).filter(|&cell| table.durations[cell].is_infinite()));
        let estimate = |cell: usize| {
            let (row, column) = (cell / columns, cell % columns);
            table.distances[cell] = match from_snapped {
                true => geo::distance(table.sources[row].location, table.targets[column].location),
                false => geo::distance(sources[row].point, targets[column].point),
            };
            table.durations[cell] = table.distances[cell] / speed;
            [row, column]
        };
        gaps.into_iter().map(estimate).collect()
    });
    table.durations.iter_mut().for_each(|seconds| *seconds = tenths(*seconds * scale));
    table.distances.iter_mut().for_each(|metres| *metres = tenths(*metres));
    Ok(success(Answer {
        durations: wanted.contains("duration").then(|| table.durations.chunks(columns).collect()),
        distances: wanted.contains("distance").then(|| table.distances.chunks(columns).collect()),
        sources: request.waypoints(&table.sources, false),
        destinations: request.waypoints(&table.targets, false),
        fallback_speed_cells,
    }))
}
