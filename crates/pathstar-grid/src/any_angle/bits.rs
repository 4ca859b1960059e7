//! A bit for each cell or corner, scanned along a row a word at a time.

#[derive(Clone)]
pub struct BitRows {
    pub words: Vec<u64>,
    /// The words in a row.
    pub stride: usize,
}

impl BitRows {
    /// The index of the word that holds a bit.
    #[inline(always)]
    pub fn word(&self, x: i32, y: i32) -> usize {
        y as usize * self.stride + x as usize / 64
    }

    #[inline(always)]
    pub fn get(&self, x: i32, y: i32) -> bool {
        self.words[self.word(x, y)] >> (x & 63) & 1 != 0
    }

    /// The first column in `from..end` whose bit is `value`, or else `end`.
    #[inline(always)]
    pub fn first(&self, value: bool, y: i32, mut from: i32, end: i32) -> i32 {
        let flip = if value { 0 } else { u64::MAX };
        while from < end {
            let ahead = (self.words[self.word(from, y)] ^ flip) >> (from & 63);
            if ahead != 0 {
                return end.min(from + ahead.trailing_zeros() as i32);
            }
            from = (from | 63) + 1;
        }
        end
    }

    /// The column after the last set bit in `from..end`, or else `from`.
    #[inline(always)]
    pub fn after_last(&self, y: i32, from: i32, mut end: i32) -> i32 {
        while from < end {
            let behind = self.words[self.word(end - 1, y)] << (63 - ((end - 1) & 63));
            if behind != 0 {
                return from.max(end - behind.leading_zeros() as i32);
            }
            end = (end - 1) & !63;
        }
        from
    }

    /// Each stretch of clear bits in `from..end`, as its first column and the one after its last.
    #[inline(always)]
    pub fn gaps(&self, y: i32, mut from: i32, end: i32) -> impl Iterator<Item = (i32, i32)> {
        std::iter::from_fn(move || {
            let start = self.first(false, y, from, end);
            from = self.first(true, y, start, end);
            (start < end).then_some((start, from))
        })
    }
}
