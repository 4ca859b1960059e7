//! Straight segments between the centres of square cells: whether a unit can walk one, and its cost.
//!
//! The cells along a segment are found in whole numbers, so passing exactly through a corner is
//! recognised, and counts as touching all four cells there.

use pathstar_core::engine::NodeId;

use super::{Mover, Plan};
use crate::Cell;
use crate::map::direction::{each, opposite, towards};

/// The straight moves that the unit can make from a cell.
#[inline(always)]
fn sides_open(plan: &Plan, mover: &Mover, id: NodeId) -> u8 {
    if plan.is_plain { plan.grid().moves[id as usize] } else { mover.exits(id).legal }
}

/// The cost of a segment: its length in each cell times that cell's cost. `None` if it touches a
/// wall or a barrier, or would cost more than `most`.
pub(super) fn segment_cost(
    plan: &Plan,
    mover: &Mover,
    from: Cell,
    to: Cell,
    most: f64,
) -> Option<f64> {
    let (layout, (columns, rows), (dx, dy)) =
        (mover.geometry.layout, from.gaps(to), from.heading(to));
    let (across, down) = (towards((dx, 0)), towards((0, dy)));
    let is_wrong_way = |id| plan.grid().fixtures.is_against(id, towards((dx, dy)));
    let can_go = |id, direction: usize| {
        sides_open(plan, mover, id) >> direction & 1 != 0
            && !is_wrong_way(id)
            && !is_wrong_way(layout.step(id, direction))
    };
    // Time runs from 0 to `end`. Column edges come at odd multiples of one period, rows' of the other.
    let (column_period, row_period) = (u64::from(rows.max(1)), u64::from(columns.max(1)));
    let end = 2 * column_period * row_period;
    let first_edge = |period, gap| if gap == 0 { end } else { period };
    let (mut next_column, mut next_row) =
        (first_edge(column_period, columns), first_edge(row_period, rows));
    let length = (f64::from(columns).powi(2) + f64::from(rows).powi(2)).sqrt();
    let (mut id, mut time, mut weighted) = (layout.id(from), 0, 0.0);
    let most_weighted = most / length * end as f64;
    loop {
        let edge = next_column.min(next_row).min(end);
        weighted += (edge - time) as f64 * mover.cost(id);
        time = edge;
        if weighted > most_weighted {
            return None;
        } else if time == end {
            return Some(weighted / end as f64 * length);
        }
        let (crosses_column, crosses_row) = (next_column == time, next_row == time);
        if crosses_column
            && crosses_row
            && !(can_go(id, down) && can_go(layout.step(id, down), across))
        {
            return None;
        }
        for (crosses, direction, next, period) in [
            (crosses_column, across, &mut next_column, column_period),
            (crosses_row, down, &mut next_row, row_period),
        ] {
            if crosses {
                can_go(id, direction).then_some(())?;
                (id, *next) = (layout.step(id, direction), *next + 2 * period);
            }
        }
    }
}

/// Whether the unit, standing at `from`, can go straight to `to`, as one leg of a path.
pub(crate) fn is_passable(plan: &Plan, mover: &Mover, from: Cell, to: Cell) -> bool {
    let geometry = mover.geometry;
    let (start, goal, (columns, rows)) =
        (geometry.layout.id(from), geometry.layout.id(to), from.gaps(to));
    let exits = mover.exits(start);
    if start == goal
        || each(exits.legal).any(|direction| exits.targets.ids[direction] == goal)
        || mover.has_portals() && mover.portals(start).any(|(_, exit, _)| exit == goal)
    {
        return true;
    } else if !(plan.options.waypoints || plan.options.smooth) {
        return false;
    }
    // Between waypoints, the unit keeps one heading.
    let keeps_to = |first: usize| {
        let heading = exits.compass.headings[first];
        let ahead = |&id: &NodeId| {
            let exits = mover.exits(id);
            let direction = each(exits.legal).find(|&d| exits.compass.headings[d] == heading)?;
            (geometry.layout.step(exits.targets.ids[direction], opposite(direction)) == id)
                .then_some(exits.targets.ids[direction])
        };
        std::iter::successors(Some(start), ahead).nth(columns.max(rows) as usize) == Some(goal)
    };
    let is_nearer =
        |id| geometry.is_hex() || geometry.layout.cell(id) == from.moved(from.heading(to), 1);
    each(exits.legal).filter(|&first| is_nearer(exits.targets.ids[first])).any(keeps_to)
        || plan.options.smooth && segment_cost(plan, mover, from, to, f64::INFINITY).is_some()
}
