//! Numbers for people to read.

/// A number with at most this many decimals and no trailing zeros. One too small or too large for
/// that is written with an exponent.
pub fn rounded(number: f64, decimals: usize) -> String {
    let smallest = 0.1f64.powi(decimals as i32 / 2 + 1);
    if number != 0.0 && number.is_finite() && !(smallest..1e15).contains(&number.abs()) {
        return format!("{number:.decimals$e}");
    }
    let text = format!("{number:.decimals$}");
    match text.contains('.') {
        true => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => text,
    }
}
