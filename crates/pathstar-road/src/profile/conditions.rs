//! Conditional tags, such as `no @ (Mo-Fr 07:00-09:00); destination @ weight>7.5`.
//!
//! A query has no time of travel, so any hour, season or weather may be the case.

use super::values;

/// The values whose condition may hold for a traveller of this size, and whether it always does.
pub(super) fn values<'a>(
    text: &'a str,
    size: [(&'static str, f64); 4],
) -> impl Iterator<Item = (&'a str, bool)> {
    let mut depth = 0_i64;
    let ends_entry = move |c: char| {
        depth += i64::from(c == '(') - i64::from(c == ')');
        c == ';' && depth <= 0
    };
    text.split(ends_entry).filter_map(move |entry| {
        let (value, condition) = entry.split_once('@')?;
        let condition = condition.to_lowercase().replace(['(', ')'], " ");
        let parts = || condition.split(" and ");
        let is_certain = parts().all(|part| compare(part, &size) == Some(true));
        parts().all(|part| may_hold(part, &size)).then_some((value.trim(), is_certain))
    })
}

/// Mappers seldom remove a closure whose dates have passed, and the clock must not change a map.
fn may_hold(condition: &str, size: &[(&str, f64)]) -> bool {
    compare(condition, size).unwrap_or_else(|| !condition.split(';').all(names_a_year))
}

/// Hours are sometimes written as `0700-2030`, so every number of four digits must be a likely year.
fn names_a_year(rule: &str) -> bool {
    let numbers = || rule.split(|c: char| !c.is_ascii_digit()).filter(|word| word.len() == 4);
    numbers().next().is_some() && numbers().all(|number| ("2001".."2100").contains(&number))
}

/// Whether a condition such as `weight >= 3.5` holds, if it is about our size.
fn compare(condition: &str, size: &[(&str, f64)]) -> Option<bool> {
    let (name, rest) = condition.split_at(condition.find(['<', '>'])?);
    let name = name.trim().trim_start_matches("max");
    let &(_, own) = size.iter().find(|(tag, _)| tag.strip_prefix("max") == Some(name))?;
    let limit = values::size(rest.trim_start_matches(['<', '>', '=']))?;
    Some(if own == limit { rest.contains('=') } else { (own > limit) == rest.starts_with('>') })
}
