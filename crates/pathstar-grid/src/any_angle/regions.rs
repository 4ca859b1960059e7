//! Which free cells are joined, so that a query without a path needs no search.
//!
//! Each stretch of free cells in a row is united with those that it overlaps in the row above.

use super::walls::Walls;

#[derive(Clone)]
pub struct Regions {
    /// Where each row's stretches begin in the two lists below.
    rows: Vec<u32>,
    /// The column after each stretch.
    ends: Vec<i32>,
    /// The first stretch of each one's region. While building, some earlier stretch of it.
    leaders: Vec<u32>,
}

impl Regions {
    pub fn new(walls: &Walls) -> Self {
        let (mut rows, mut ends, mut leaders) = (Vec::new(), Vec::new(), Vec::new());
        let (mut above, mut current) = (Vec::<(i32, i32, u32)>::new(), Vec::new());
        for y in 0..walls.rows {
            rows.push(ends.len() as u32);
            let mut passed = 0;
            for (start, end) in walls.cells.gaps(y, 0, walls.columns) {
                let stretch = ends.len() as u32;
                ends.push(end);
                leaders.push(stretch);
                current.push((start, end, stretch));
                passed += above[passed..].iter().take_while(|other| other.1 <= start).count();
                for other in above[passed..].iter().take_while(|other| other.0 < end) {
                    let (a, b) = (leader(&mut leaders, other.2), leader(&mut leaders, stretch));
                    leaders[a.max(b) as usize] = a.min(b);
                }
            }
            std::mem::swap(&mut above, &mut current);
            current.clear();
        }
        for stretch in 0..leaders.len() {
            leaders[stretch] = leaders[leaders[stretch] as usize];
        }
        Self { rows, ends, leaders }
    }

    /// A number that two free cells share if a path joins them.
    pub fn of(&self, (x, y): (i32, i32)) -> u32 {
        let (first, end) = (self.rows[y as usize] as usize, self.rows[y as usize + 1] as usize);
        self.leaders[first + self.ends[first..end].partition_point(|&end| end <= x)]
    }
}

fn leader(leaders: &mut [u32], mut stretch: u32) -> u32 {
    while leaders[stretch as usize] != stretch {
        let next = leaders[leaders[stretch as usize] as usize];
        leaders[stretch as usize] = next;
        stretch = next;
    }
    stretch
}
