//! The one way from bytes to text, and from text to numbered lines and to numbers.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::{Error, Result};

/// A header lies within this many lines that are not blank, and within [`OPENING_BYTES`].
pub(crate) const OPENING_LINES: usize = 25;

/// How much of a file is looked at to find its format and its header.
pub(crate) const OPENING_BYTES: usize = 64 << 10;

/// Decodes UTF-8, or whatever a byte-order mark announces.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed || text.contains('\0') {
        let fault = text.find([char::REPLACEMENT_CHARACTER, '\0']).unwrap_or(0);
        let error = Error::invalid("this is not UTF-8 text; save the file as UTF-8");
        return Err(error.on_line(line_at(&text, fault)));
    }
    Ok(text)
}

/// The text with each accent joined to its letter, as a keyboard types it, so that names which
/// look the same are the same.
pub(crate) fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) { text.into() } else { text.nfc().collect() }
}

/// The whole lines within the first [`OPENING_BYTES`].
pub(crate) fn opening(text: &str) -> &str {
    match text.as_bytes().get(..=OPENING_BYTES) {
        Some(bytes) => &text[..bytes.iter().rposition(|b| matches!(b, b'\n' | b'\r')).unwrap_or(0)],
        None => text,
    }
}

/// The character that ends lines: a line feed, unless the text has none.
pub(crate) fn newline(text: &str) -> char {
    if text.contains('\n') { '\n' } else { '\r' }
}

/// The number of the line that holds the byte at `offset`.
pub(crate) fn line_at(text: &str, offset: usize) -> u64 {
    let newline = newline(text) as u8;
    1 + text.bytes().take(offset).filter(|&byte| byte == newline).count() as u64
}

/// The text from the start of this line.
pub(crate) fn from_line(text: &str, line: u64) -> &str {
    let above = text.split_inclusive(newline(text)).take(line as usize - 1);
    &text[above.map(str::len).sum()..]
}

/// The lines that are not blank, trimmed, each after its number.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (u64, &str)> {
    let content = text.trim();
    let first = line_at(text, text.len() - text.trim_start().len());
    (first..).zip(content.split(newline(text)).map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// The number of the first line that opens with one of these words, below any title. A line that
/// opens with a digit is data, so the search ends there.
pub(crate) fn header_line(text: &str, words: &[&str]) -> Option<u64> {
    lines(opening(text))
        .take(OPENING_LINES)
        .take_while(|(_, line)| !line.starts_with(|first: char| first.is_ascii_digit()))
        .find(|(_, line)| words.iter().any(|word| is_header(line, word)))
        .map(|(number, _)| number)
}

/// Whether the line is this word, in any letter case, and then only numbers.
pub(crate) fn is_header(line: &str, word: &str) -> bool {
    let parts = line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
    let mut parts = parts.filter(|part| !part.is_empty()).peekable();
    word.split(' ').all(|word| parts.next().is_some_and(|part| part.eq_ignore_ascii_case(word)))
        && (word.contains(' ') || parts.peek().is_some())
        && parts.all(|part| number(part).is_some())
}

/// Reads a number with a decimal point, `inf` or `nan`. Digits too large for an `f64` are not
/// infinity.
pub(crate) fn number(field: &str) -> Option<f64> {
    // Nordic spreadsheets and web pages write a true minus sign.
    let negative =
        || field.strip_prefix('\u{2212}').and_then(|rest| format!("-{rest}").parse().ok());
    let number: f64 = field.parse().ok().or_else(negative)?;
    let overflowed = number.is_infinite() && field.contains(|c: char| c.is_ascii_digit());
    (!overflowed).then_some(number)
}
