//! Numbering the ways to choose some of the pieces, so that tables can be indexed by them.

use crate::plan::puzzle::Puzzle;

/// A *selection* is a count of each stack, written as one number with a digit for each stack.
///
/// A stack of `n` pieces has a digit of base `n + 1`. Two selections that do not between them
/// take more than there is never carry, so their union is their sum, and 0 is nothing.
pub struct Selections {
    /// The largest digit of each stack.
    available: Vec<u64>,
    /// What one piece of each stack adds to the number.
    strides: Vec<usize>,
    count: usize,
}

impl Selections {
    /// The caller has checked that there are few enough to count.
    pub fn of(puzzle: &Puzzle<'_>) -> Self {
        let available = puzzle.supply(&puzzle.empty());
        let mut strides = Vec::new();
        let mut count = 1;
        for &pieces in &available {
            strides.push(count);
            count *= pieces as usize + 1;
        }
        Self {
            available,
            strides,
            count,
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn everything(&self) -> usize {
        self.count - 1
    }

    pub fn number(&self, counts: &[u64]) -> usize {
        let digits = counts.iter().zip(&self.strides);
        digits.map(|(&count, stride)| count as usize * stride).sum()
    }

    pub fn counts(&self, selection: usize) -> Vec<u64> {
        let mut counts = Vec::with_capacity(self.strides.len());
        for (stride, available) in self.strides.iter().zip(&self.available) {
            counts.push((selection / stride) as u64 % (available + 1));
        }
        counts
    }

    /// Every selection that is part of `whole`, from nothing to all of it.
    pub fn parts_of(&self, whole: usize) -> Subselections<'_> {
        Subselections {
            strides: &self.strides,
            limits: self.counts(whole),
            digits: vec![0; self.strides.len()],
            next: Some(0),
        }
    }
}

/// An odometer whose wheels stop at `limits`. `next` is always the number that `digits` spell.
pub struct Subselections<'s> {
    strides: &'s [usize],
    limits: Vec<u64>,
    digits: Vec<u64>,
    next: Option<usize>,
}

impl Subselections<'_> {
    /// Turns the first wheel that is not at its limit, and sets those before it back to 0.
    fn after(&mut self, mut selection: usize) -> Option<usize> {
        for (stack, digit) in self.digits.iter_mut().enumerate() {
            if *digit < self.limits[stack] {
                *digit += 1;
                return Some(selection + self.strides[stack]);
            }
            selection -= *digit as usize * self.strides[stack];
            *digit = 0;
        }
        None
    }
}

impl Iterator for Subselections<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let selection = self.next?;
        self.next = self.after(selection);
        Some(selection)
    }
}
