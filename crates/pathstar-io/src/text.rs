//! The one way from bytes to text, and from text to numbered lines.

use std::borrow::Cow;

use crate::{Error, Result};

/// Decodes UTF-8, or whatever a byte-order mark announces.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed || text.contains('\0') {
        let good = text.split([char::REPLACEMENT_CHARACTER, '\0']).next().unwrap_or("");
        let line = 1 + good.matches(newline(&text)).count() as u64;
        return Err(Error::invalid("this is not UTF-8 text; save the file as UTF-8").on_line(line));
    }
    Ok(text)
}

/// The character that ends lines: a line feed, unless the text has none.
pub(crate) fn newline(text: &str) -> char {
    if text.contains('\n') { '\n' } else { '\r' }
}

/// The lines that are not blank, trimmed, each after its number.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (u64, &str)> {
    (1..).zip(text.split(newline(text)).map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// Whether the text opens with this word, in any letter case.
pub(crate) fn opens_with(text: &str, word: &str) -> bool {
    let opening = text.trim_start().get(..word.len());
    opening.is_some_and(|opening| opening.eq_ignore_ascii_case(word))
}
