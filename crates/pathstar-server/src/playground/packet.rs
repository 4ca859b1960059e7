//! The binary form in which maps and traces travel to the page.
//!
//! A packet is the length of a JSON header as four bytes, the header, and the arrays that it lists.
//! Each array starts at a multiple of eight bytes, so the page reads it in place.

use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

pub trait Number: Copy {
    const NAME: &str;
    fn write(self, bytes: &mut Vec<u8>);
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Number for $number {
            const NAME: &str = stringify!($number);
            fn write(self, bytes: &mut Vec<u8>) {
                bytes.extend_from_slice(&self.to_le_bytes());
            }
        }
    )*};
}
numbers!(u8, u32, f32, f64);

#[derive(Clone)]
pub struct Packet {
    header: Value,
    arrays: Vec<(&'static str, &'static str, usize)>,
    body: Vec<u8>,
}

impl Packet {
    /// `fields` is a JSON object.
    pub fn new(fields: Value) -> Self {
        Self { header: fields, arrays: Vec::new(), body: Vec::new() }
    }

    pub fn field(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.header[name] = value.into();
        self
    }

    pub fn array<N: Number>(
        mut self,
        name: &'static str,
        all: impl IntoIterator<Item = N>,
    ) -> Self {
        let start = self.body.len();
        all.into_iter().for_each(|number| number.write(&mut self.body));
        self.arrays.push((name, N::NAME, (self.body.len() - start) / size_of::<N>()));
        self.body.resize(self.body.len().next_multiple_of(8), 0);
        self
    }
}

impl IntoResponse for Packet {
    fn into_response(mut self) -> Response {
        self.header["arrays"] = json!(self.arrays);
        let mut header = self.header.to_string().into_bytes();
        header.resize((4 + header.len()).next_multiple_of(8) - 4, b' ');
        let bytes = [&(header.len() as u32).to_le_bytes()[..], &header, &self.body].concat();
        ([(CONTENT_TYPE, "application/octet-stream")], bytes).into_response()
    }
}
