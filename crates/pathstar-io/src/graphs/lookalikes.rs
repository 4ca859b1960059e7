//! Names in an edge list that were probably meant as one. They would split a node in two, and so
//! hide the paths through it.

use pathstar_graph::{Graph, NodeIndex};
use unicode_normalization::UnicodeNormalization;

use crate::Result;
use crate::error::{quoted, refuse};

/// Refuses two names that a spreadsheet shows alike. Gives a warning for two that differ in letter
/// case, in the width of their letters or in a final full stop, as that may be meant.
pub fn check(graph: &Graph) -> Result<Option<String>> {
    let names = || (0..graph.node_count() as NodeIndex).map(|node| graph.name(node));
    for name in names() {
        let (plain, difference) = match name.strip_suffix(".0") {
            Some(whole) if whole.parse::<i64>().is_ok() => (whole.to_owned(), "a decimal zero"),
            _ if name.contains(char::is_whitespace) => {
                (Vec::from_iter(name.split_whitespace()).join(" "), "their spaces")
            }
            _ => continue,
        };
        if plain != name && graph.node(&plain).is_ok() {
            refuse!(
                "the nodes {plain:?} and {name:?} differ only in {difference}; spell them alike"
            );
        }
    }
    let is_folded = |name: &str| {
        name.is_ascii() && !name.ends_with('.') && !name.bytes().any(|it| it.is_ascii_uppercase())
    };
    if names().all(|name| is_folded(&name)) {
        return Ok(None);
    }
    // Sorted hashes take far less time and memory than a set of the names would.
    let hash = |name: &str| crc32fast::hash(folded(name).as_bytes());
    let mut nodes = Vec::from_iter(names().map(|name| hash(&name)).zip(0..));
    nodes.sort_unstable();
    let pair = (nodes.windows(2).filter(|pair| pair[0].0 == pair[1].0))
        .map(|pair| [pair[0].1, pair[1].1].map(|node| graph.name(node)))
        .find(|[one, other]| folded(one) == folded(other));
    Ok(pair.map(|[one, other]| {
        format!("{} and {} look alike, but are two nodes", quoted(&one), quoted(&other))
    }))
}

fn folded(name: &str) -> String {
    let stem = name.strip_suffix('.').unwrap_or(name);
    match stem.is_ascii() {
        true => stem.to_ascii_lowercase(),
        false => stem.nfkc().flat_map(char::to_lowercase).collect(),
    }
}
