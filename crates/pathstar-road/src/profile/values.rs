//! Numbers as OpenStreetMap's tags write them.

use super::{Numbers, SPEEDS};

/// A leading number, and the unit after it.
fn quantity(text: &str) -> Option<(f64, &str)> {
    let text = text.trim();
    let end = text.find(|c: char| !c.is_ascii_digit() && c != '.' && c != ',');
    let (number, unit) = text.split_at(end.unwrap_or(text.len()));
    Some((number.replace(',', ".").parse().ok()?, unit.trim()))
}

/// A speed limit in km/h. Of several, the lowest.
pub(super) fn speed_limit(value: &str, words: &Numbers) -> Option<f64> {
    let one = |text: &str| match quantity(text) {
        Some((number, "" | "km/h" | "kmh" | "kph")) => Some(number),
        Some((number, "mph")) => Some(number * 1.609_344),
        Some((number, "knots")) => Some(number * 1.852),
        Some(_) => None,
        None => {
            let word = text.trim().to_lowercase();
            let kind = word.split_once(':').map_or(&*word, |(_country, kind)| kind);
            let zone = || kind.strip_prefix("zone")?.trim_start_matches(':').parse().ok();
            words.get(&word).or_else(|| words.get(kind)).copied().or_else(zone)
        }
    };
    value.split(';').filter_map(one).filter(|speed| SPEEDS.contains(speed)).reduce(f64::min)
}

/// A length in metres, or a weight in tonnes.
pub(super) fn size(value: &str) -> Option<f64> {
    let (number, unit) = quantity(value)?;
    if let Some(inches) = unit.strip_prefix('\'') {
        return Some(number * 0.3048 + quantity(inches).map_or(0.0, |(inches, _)| inches * 0.0254));
    }
    let scale = match unit {
        "" | "m" | "t" => 1.0,
        "ft" => 0.3048,
        "kg" => 0.001,
        "st" => 0.907_185,
        "lbs" => 0.000_453_592,
        _ => return None,
    };
    Some(number * scale)
}

/// Seconds, from `mm`, `hh:mm`, `hh:mm:ss` or ISO 8601's `PT1H30M`.
pub(super) fn duration(value: &str) -> Option<f64> {
    let seconds = if let Some(period) = value.strip_prefix('P') {
        let part = |part: &str| match quantity(part.trim_start_matches('T'))? {
            (days, "D") => Some(days * 86_400.0),
            (hours, "H") => Some(hours * 3600.0),
            (minutes, "M") => Some(minutes * 60.0),
            (seconds, "S") => Some(seconds),
            _ => None,
        };
        period.split_inclusive(['D', 'H', 'M', 'S']).map(part).sum::<Option<f64>>()?
    } else {
        let parts: Option<Vec<f64>> = value.split(':').map(|n| n.trim().parse().ok()).collect();
        match *parts? {
            [minutes] => minutes * 60.0,
            [hours, minutes] => hours * 3600.0 + minutes * 60.0,
            [hours, minutes, seconds] => hours * 3600.0 + minutes * 60.0 + seconds,
            _ => return None,
        }
    };
    (1.0..=30.0 * 86_400.0).contains(&seconds).then_some(seconds)
}
