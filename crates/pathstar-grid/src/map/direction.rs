//! The eight directions, as bit numbers: east, south, west, north, then the diagonal clockwise
//! from each. A set of directions is a byte.

pub(crate) const STRAIGHTS: u8 = 0x0f;

/// The change of x and y in each direction.
pub(crate) const HEADINGS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

#[inline(always)]
pub(crate) const fn opposite(direction: usize) -> usize {
    direction ^ 2
}

/// The direction of a heading other than (0, 0).
#[inline(always)]
pub(crate) const fn towards((dx, dy): (i32, i32)) -> usize {
    [6, 3, 7, 2, 0, 0, 5, 1, 4][(dy * 3 + dx + 4) as usize]
}

/// For each set: its directions, one to a byte from the lowest, and how many there are.
pub(crate) static LISTS: [(u64, usize); 256] = {
    let mut lists = [(0, 0); 256];
    let mut set: usize = 1;
    while set < 256 {
        let (rest, len) = lists[set & (set - 1)];
        lists[set] = (rest << 8 | set.trailing_zeros() as u64, len + 1);
        set += 1;
    }
    lists
};

/// The directions in a set, lowest first.
#[inline(always)]
pub(crate) fn each(mut set: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (set != 0).then(|| {
            let direction = set.trailing_zeros() as usize;
            set &= set - 1;
            direction
        })
    })
}
