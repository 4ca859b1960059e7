//! OpenStreetMap's ids of the points, in about three bytes each.
//!
//! The nodes of a way were mostly drawn in one go, so each id is kept as its difference from the
//! one before, seven bits to a byte. Every [`BLOCK`] ids begin afresh, for look-ups.

const BLOCK: usize = 32;

/// A list of ids.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NodeIds {
    bytes: Vec<u8>,
    /// Where each block begins.
    starts: Vec<usize>,
    count: usize,
    last: i64,
}

impl NodeIds {
    /// All the ids, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = i64> {
        self.read(0)
    }

    pub(crate) fn get(&self, index: usize) -> i64 {
        self.read(index / BLOCK).nth(index % BLOCK).expect("each point has an id")
    }

    pub(crate) fn push(&mut self, id: i64) {
        if self.count.is_multiple_of(BLOCK) {
            self.starts.push(self.bytes.len());
            self.last = 0;
        }
        let step = id.wrapping_sub(self.last);
        // The sign goes in the lowest bit, so that a small step back is short too.
        let mut bits = ((step << 1) ^ (step >> 63)) as u64;
        while bits >= 0x80 {
            self.bytes.push(bits as u8 | 0x80);
            bits >>= 7;
        }
        self.bytes.push(bits as u8);
        (self.count, self.last) = (self.count + 1, id);
    }

    /// The ids from the start of a block on.
    fn read(&self, block: usize) -> impl ExactSizeIterator<Item = i64> {
        let (mut at, mut id) = (self.starts.get(block).copied().unwrap_or(0), 0_i64);
        (block * BLOCK..self.count).map(move |index| {
            let mut bits = 0;
            for shift in (0..64).step_by(7) {
                let byte = self.bytes[at];
                (bits, at) = (bits | u64::from(byte & 0x7f) << shift, at + 1);
                if byte < 0x80 {
                    break;
                }
            }
            let step = (bits >> 1) as i64 ^ -((bits & 1) as i64);
            id = if index.is_multiple_of(BLOCK) { step } else { id.wrapping_add(step) };
            id
        })
    }
}

impl FromIterator<i64> for NodeIds {
    fn from_iter<I: IntoIterator<Item = i64>>(ids: I) -> Self {
        let mut list = Self::default();
        ids.into_iter().for_each(|id| list.push(id));
        list.bytes.shrink_to_fit();
        list
    }
}

#[test]
fn any_ids_come_back() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let mut ids = vec![i64::MIN, i64::MAX, 0, -1, i64::MIN];
    ids.extend((0..200).map(|_| rng.i64(..) >> rng.u32(..64)));
    let list = NodeIds::from_iter(ids.clone());
    assert_eq!(Vec::from_iter(list.iter()), ids);
    assert_eq!(Vec::from_iter((0..ids.len()).map(|index| list.get(index))), ids);
}
