//! The textbook table: for each step of a search, the chosen node and the open and closed lists.
//!
//! The lists are rebuilt from the search's events. Long lists are cut, so that the output grows in
//! proportion to the search.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::io::{self, Write};

use pathstar_core::{Event, EventKind};

use crate::rounded;

const MOST_ROWS_PER_LIST: usize = 50;

/// A place in the open list: f, h, and the number of the event. The bits of a float that is not
/// negative sort as the float does.
type Rank = (u64, u64, u64);

enum Place {
    Open(Rank),
    /// With the step that closed it.
    Closed(u64),
}

/// Prints a search step by step. `name` gives a node's name, safe for a terminal.
pub struct StepTable<N, F> {
    name: F,
    places: HashMap<N, Place>,
    /// Each node's latest event, after the step that it came in.
    open: BTreeMap<Rank, (u64, Event<N>)>,
    closed: BTreeMap<u64, Event<N>>,
    step: u64,
    events: u64,
    chosen: Option<N>,
}

impl<N: Clone + Eq + Hash, F: Fn(&N) -> String> StepTable<N, F> {
    /// A table for a search that has not begun.
    pub fn new(name: F) -> Self {
        StepTable {
            name,
            places: HashMap::new(),
            open: BTreeMap::new(),
            closed: BTreeMap::new(),
            step: 0,
            events: 0,
            chosen: None,
        }
    }

    /// Takes the next event. A step is printed when the next one begins.
    pub fn record(&mut self, event: Event<N>, out: &mut impl Write) -> io::Result<()> {
        if event.kind == EventKind::Expand {
            self.print_step(out)?;
            self.step += 1;
            self.chosen = Some(event.node.clone());
        }
        self.events += 1;
        let mut rank = (event.f.to_bits(), event.h.to_bits(), self.events);
        match self.places.remove(&event.node) {
            Some(Place::Open(old)) => {
                self.open.remove(&old);
                // In greedy search a cheaper way leaves f as it was, and the node keeps its turn.
                rank = rank.min(old);
            }
            Some(Place::Closed(step)) => drop(self.closed.remove(&step)),
            None => {}
        }
        let node = event.node.clone();
        let place = if event.kind == EventKind::Expand {
            self.closed.insert(self.step, event);
            Place::Closed(self.step)
        } else {
            self.open.insert(rank, (self.step, event));
            Place::Open(rank)
        };
        self.places.insert(node, place);
        Ok(())
    }

    /// Prints the last step.
    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        self.print_step(out)
    }

    fn print_step(&self, out: &mut impl Write) -> io::Result<()> {
        match &self.chosen {
            Some(node) => writeln!(out, "Step {}: expand {}", self.step, (self.name)(node))?,
            None if self.open.is_empty() => return Ok(()),
            None => writeln!(out, "Start")?,
        }
        let mut rows = vec![["list", "node", "g", "h", "f", "parent", ""].map(String::from)];
        for (step, event) in self.open.values().take(MOST_ROWS_PER_LIST) {
            let note = match event.kind {
                _ if *step < self.step => "",
                EventKind::Update => "cheaper",
                _ => "new",
            };
            rows.push(self.row("open", event, note));
        }
        let latest_closed: Vec<_> = self.closed.values().rev().take(MOST_ROWS_PER_LIST).collect();
        rows.extend(latest_closed.iter().rev().map(|event| self.row("closed", event, "")));
        print_aligned(&rows, out)?;
        for (length, which) in
            [(self.open.len(), "later open"), (self.closed.len(), "earlier closed")]
        {
            if length > MOST_ROWS_PER_LIST {
                writeln!(out, "  and {} {which} nodes", length - MOST_ROWS_PER_LIST)?;
            }
        }
        writeln!(out)
    }

    fn row(&self, list: &str, event: &Event<N>, note: &str) -> [String; 7] {
        let parent = event.parent.as_ref().map_or("-".to_owned(), &self.name);
        let [g, h, f] = [event.g, event.h, event.f].map(|number| rounded(number, 2));
        [list.to_owned(), (self.name)(&event.node), g, h, f, parent, note.to_owned()]
    }
}

fn print_aligned(rows: &[[String; 7]], out: &mut impl Write) -> io::Result<()> {
    let widest =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let [nodes, gs, hs, fs, parents] = [1, 2, 3, 4, 5].map(widest);
    rows.iter().try_for_each(|[list, node, g, h, f, parent, note]| {
        let line = format!(
            "  {list:6}  {node:nodes$}  {g:>gs$}  {h:>hs$}  {f:>fs$}  {parent:parents$}  {note}"
        );
        writeln!(out, "{}", line.trim_end())
    })
}
