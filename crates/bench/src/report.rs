//! Prints results as Markdown, a row at a time.

/// Starts a table.
pub fn heading(title: &str, columns: &[&str]) {
    println!("\n## {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

/// Prints a row. NaN stands for what was not measured.
pub fn row(name: &str, figures: &[f64]) {
    let cells: Vec<String> = figures.iter().map(|&figure| rounded(figure)).collect();
    println!("| {name} | {} |", cells.join(" | "));
}

/// Prints the geometric mean of some ratios, beside its target if it has one.
pub fn mean(what: &str, ratios: impl IntoIterator<Item = f64>, target: Option<f64>) {
    let logs: Vec<f64> = ratios.into_iter().map(f64::ln).collect();
    let mean = (logs.iter().sum::<f64>() / logs.len() as f64).exp();
    let verdict = match target {
        _ if mean.is_nan() => return,
        Some(target) if mean >= target => format!(" (target {target}×: met)"),
        Some(target) => format!(" (target {target}×: short)"),
        None => String::new(),
    };
    println!("\n{what}: {}×{verdict}", rounded(mean));
}

/// Three significant digits, or the whole number.
fn rounded(figure: f64) -> String {
    let decimals = (2.0 - figure.log10().floor()).clamp(0.0, 4.0) as usize;
    if figure.is_nan() { "–".to_owned() } else { format!("{figure:.decimals$}") }
}
