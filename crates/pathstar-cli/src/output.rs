//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

/// A buffered stream whose reader may leave, as `head` does.
///
/// Writes then succeed and go nowhere, so that files still get written and the exit status is
/// still true. Work done only for printing should stop once [`Output::is_closed`].
pub struct Output {
    stream: BufWriter<Box<dyn Write>>,
    closed: bool,
}

impl Output {
    pub fn stdout() -> Self {
        Output::new(Box::new(io::stdout()))
    }

    pub fn stderr() -> Self {
        Output::new(Box::new(io::stderr()))
    }

    fn new(stream: Box<dyn Write>) -> Self {
        Output { stream: BufWriter::with_capacity(1 << 16, stream), closed: false }
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Prints text to standard output, with its ANSI colours only if they are wanted there.
    pub fn print_coloured(&mut self, text: &str) -> io::Result<()> {
        self.flush()?;
        self.attempt(|_| anstream::stdout().write_all(text.as_bytes()))
    }

    #[inline]
    fn attempt(
        &mut self,
        write: impl FnOnce(&mut BufWriter<Box<dyn Write>>) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.closed {
            return Ok(());
        }
        write(&mut self.stream).or_else(|error| {
            self.closed = error.kind() == io::ErrorKind::BrokenPipe;
            if self.closed { Ok(()) } else { Err(error) }
        })
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.attempt(|stream| stream.write_all(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(BufWriter::flush)
    }
}

/// Prints one line to standard error. Control characters, as in a file's name, are escaped.
pub fn tell(message: impl Display) {
    let line = crate::safe::printable(&message.to_string());
    // Unlike `eprintln!`, this does not panic if nobody is listening.
    let _ = writeln!(io::stderr(), "{line}");
}
