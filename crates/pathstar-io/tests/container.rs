//! The envelope of `.pathstar` files.

use pathstar_io::container::{Container, Writer};

fn sample() -> Vec<u8> {
    let (mut writer, mut bytes) = (Writer::new(*b"TEST"), Vec::new());
    writer.section(*b"NUMS").number(7u32).array(&[1.5, f64::INFINITY]);
    writer.section(*b"NAME").text("Zürich");
    writer.write_to(&mut bytes).unwrap();
    bytes
}

fn read(bytes: &[u8]) -> pathstar_io::Result<(u32, Vec<f64>, &str)> {
    let mut file = Container::open(bytes)?;
    let name = file.required(*b"NAME", |section| section.text())?;
    let (number, array) = file.required(*b"NUMS", |nums| Ok((nums.number()?, nums.array()?)))?;
    file.finish().map(|()| (number, array, name))
}

fn refusal(bytes: &[u8]) -> String {
    read(bytes).unwrap_err().to_string()
}

/// The sample with one byte changed, and a checksum to match.
fn resealed(index: usize, byte: u8) -> Vec<u8> {
    let mut bytes = sample();
    bytes[index] = byte;
    let (content, checksum) = bytes.split_last_chunk_mut().unwrap();
    *checksum = crc32fast::hash(content).to_le_bytes();
    bytes
}

#[test]
fn sections_come_back() {
    assert_eq!(read(&sample()).unwrap(), (7, vec![1.5, f64::INFINITY], "Zürich"));
}

#[test]
fn every_truncation_and_flipped_bit_is_refused() {
    let whole = sample();
    for index in 0..whole.len() {
        assert!(refusal(&whole[..index]).contains("truncated"));
        for bit in 0..8 {
            let mut bytes = whole.clone();
            bytes[index] ^= 1 << bit;
            let message = refusal(&bytes);
            assert!(index < 24 || message.contains("checksum"), "{message}");
        }
    }
}

#[test]
fn a_newer_file_says_so() {
    assert!(refusal(&resealed(12, 2)).contains("version 2"));
    let bytes = sample();
    assert!(Container::open(&bytes).unwrap().finish().unwrap_err().to_string().contains("newer"));
}

#[test]
fn a_huge_count_allocates_nothing() {
    assert!(refusal(&resealed(51, 0xff)).contains("NUMS section is too short"));
}
