//! The parts of the format's protocol buffers that routing needs. Other fields are skipped.
//!
//! A list of `deltas` holds each number's difference from the one before.

use prost::Message;

#[derive(Message)]
pub struct BlobHeader {
    #[prost(string, tag = "1")]
    pub kind: String,
    #[prost(uint32, tag = "3")]
    pub length: u32,
}

#[derive(Message)]
pub struct Blob {
    #[prost(bytes = "vec", optional, tag = "1")]
    pub raw: Option<Vec<u8>>,
    #[prost(uint32, tag = "2")]
    pub unpacked_length: u32,
    #[prost(bytes = "vec", optional, tag = "3")]
    pub zlib: Option<Vec<u8>>,
}

#[derive(Message)]
pub struct HeaderBlock {
    #[prost(string, repeated, tag = "4")]
    pub required_features: Vec<String>,
}

#[derive(Message)]
pub struct Block {
    #[prost(message, required, tag = "1")]
    pub table: StringTable,
    #[prost(message, repeated, tag = "2")]
    pub groups: Vec<Group>,
    /// The unit of coordinates, in billionths of a degree, which is also that of the offsets.
    #[prost(int32, optional, tag = "17", default = "100")]
    pub granularity: Option<i32>,
    #[prost(int64, tag = "19")]
    pub lat_offset: i64,
    #[prost(int64, tag = "20")]
    pub lon_offset: i64,
}

#[derive(Message)]
pub struct StringTable {
    #[prost(bytes = "vec", repeated, tag = "1")]
    pub strings: Vec<Vec<u8>>,
}

#[derive(Message)]
pub struct Group {
    #[prost(message, repeated, tag = "1")]
    pub nodes: Vec<Node>,
    #[prost(message, required, tag = "2")]
    pub dense: DenseNodes,
    #[prost(message, repeated, tag = "3")]
    pub ways: Vec<Way>,
    #[prost(message, repeated, tag = "4")]
    pub relations: Vec<Relation>,
}

#[derive(Message)]
pub struct Node {
    #[prost(sint64, tag = "1")]
    pub id: i64,
    #[prost(uint32, repeated, tag = "2")]
    pub keys: Vec<u32>,
    #[prost(uint32, repeated, tag = "3")]
    pub values: Vec<u32>,
    #[prost(sint64, tag = "8")]
    pub lat: i64,
    #[prost(sint64, tag = "9")]
    pub lon: i64,
}

#[derive(Message)]
pub struct DenseNodes {
    #[prost(sint64, repeated, tag = "1")]
    pub id_deltas: Vec<i64>,
    #[prost(sint64, repeated, tag = "8")]
    pub lat_deltas: Vec<i64>,
    #[prost(sint64, repeated, tag = "9")]
    pub lon_deltas: Vec<i64>,
    /// Keys and values by turns, with 0 for a key after each node's. Empty if no node has any.
    #[prost(uint32, repeated, tag = "10")]
    pub tags: Vec<u32>,
}

#[derive(Message)]
pub struct Way {
    #[prost(int64, tag = "1")]
    pub id: i64,
    #[prost(uint32, repeated, tag = "2")]
    pub keys: Vec<u32>,
    #[prost(uint32, repeated, tag = "3")]
    pub values: Vec<u32>,
    #[prost(sint64, repeated, tag = "8")]
    pub node_deltas: Vec<i64>,
}

#[derive(Message)]
pub struct Relation {
    #[prost(uint32, repeated, tag = "2")]
    pub keys: Vec<u32>,
    #[prost(uint32, repeated, tag = "3")]
    pub values: Vec<u32>,
    #[prost(uint32, repeated, tag = "8")]
    pub roles: Vec<u32>,
    #[prost(sint64, repeated, tag = "9")]
    pub member_deltas: Vec<i64>,
    /// 0 for a node, 1 for a way and 2 for a relation.
    #[prost(uint32, repeated, tag = "10")]
    pub member_kinds: Vec<u32>,
}
