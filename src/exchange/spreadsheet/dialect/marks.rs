//! Points and commas in numbers. `1,250` is over a thousand in one country, and one and a quarter
//! in the next.

pub const MARKS: [char; 2] = ['.', ','];

/// The first run of digits and marks in a cell, and what stands around it.
pub struct Numeral<'a> {
    pub before: &'a str,
    pub digits: &'a str,
    pub after: &'a str,
}

impl<'a> Numeral<'a> {
    pub fn first_in(cell: &'a str) -> Option<Self> {
        let (before, rest) = cell.split_at(cell.find(|c: char| c.is_ascii_digit())?);
        let mut runs = rest.split(|c: char| !c.is_ascii_digit() && !MARKS.contains(&c));
        let digits = runs.next()?.trim_end_matches(MARKS);
        Some(Self {
            before,
            digits,
            after: &rest[digits.len()..],
        })
    }

    /// Whether the cell has nothing else in it, such as a unit.
    pub fn is_bare(&self) -> bool {
        self.before.is_empty() && self.after.is_empty()
    }

    pub fn has_mark(&self) -> bool {
        self.digits.contains(MARKS)
    }

    /// The decimal mark that it must be using. `None` if it has no mark, or two readings.
    pub fn decimal_mark(&self) -> Option<char> {
        let last = self.digits.chars().rfind(|c| MARKS.contains(c))?;
        let (head, tail) = self.digits.rsplit_once(last)?;
        // Only a mark for thousands can come twice.
        if head.contains(last) {
            return Some(other_mark(last));
        }
        let could_part_thousands =
            tail.len() == 3 && head.len() <= 3 && !head.starts_with('0') && !head.contains(MARKS);
        if could_part_thousands {
            None
        } else {
            Some(last)
        }
    }
}

pub fn other_mark(mark: char) -> char {
    if mark == '.' { ',' } else { '.' }
}
