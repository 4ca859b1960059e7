//! A route as GPX 1.1: its steps as a route, and its whole line as a track.

use std::io::{self, Write};

use pathstar_road::{CREDIT_URL, RoadRoute};
use quick_xml::escape::escape;

use crate::safe::steers_terminal;

/// Writes a route as a GPX document. Without a path, the route and the track are empty.
pub fn write_gpx(route: &RoadRoute, out: &mut dyn Write) -> io::Result<()> {
    let place = |[lon, lat]: [f64; 2]| format!(r#"lat="{lat:.7}" lon="{lon:.7}""#);
    writeln!(
        out,
        r#"<?xml version="1.0" encoding="UTF-8"?>
<gpx version="1.1" creator="pathstar" xmlns="http://www.topografix.com/GPX/1/1">
<metadata><copyright author="OpenStreetMap contributors"><license>{CREDIT_URL}</license></copyright></metadata>
<rte>"#
    )?;
    for step in route.steps() {
        // XML cannot hold most of these characters, even escaped.
        let name = step
            .instruction()
            .replace(|c: char| steers_terminal(c) || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
        writeln!(out, "<rtept {}><name>{}</name></rtept>", place(step.location), escape(name))?;
    }
    writeln!(out, "</rte>\n<trk><trkseg>")?;
    route.path.iter().try_for_each(|&point| writeln!(out, "<trkpt {}/>", place(point)))?;
    writeln!(out, "</trkseg></trk>\n</gpx>")
}
