//! Numbering the ways to choose some of the pieces, so that tables can be indexed by them.

use crate::plan::problem::Problem;

/// A *selection* is a count of each stack, written as one number with a digit for each stack.
///
/// A stack of `n` pieces has a digit of base `n + 1`. Two selections that do not between them
/// take more than there is never carry, so their union is their sum, and 0 is nothing.
pub struct Selections {
    /// This is the largest digit of each stack.
    available: Vec<u64>,
    /// This is what one piece of each stack adds to the number.
    strides: Vec<usize>,
    count: usize,
}

impl Selections {
    /// The caller has checked that there are few enough to count.
    pub fn new(problem: &Problem<'_>) -> Self {
        let available = problem.supply(&problem.empty());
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
        let digit = |(stride, most): (_, &u64)| (selection / stride) as u64 % (most + 1);
        let stacks = self.strides.iter().copied().zip(&self.available);
        stacks.map(digit).collect()
    }

    /// Returns every selection that is part of `whole`, from nothing to all of it.
    pub fn parts_of(&self, whole: usize) -> Vec<usize> {
        let mut parts = vec![0];
        for (count, stride) in self.counts(whole).into_iter().zip(&self.strides) {
            for index in 0..parts.len() * count as usize {
                parts.push(parts[index] + stride);
            }
        }
        parts
    }
}
