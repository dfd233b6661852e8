//! The arithmetic that Foundry stores in place of a number, such as `floor(@level / 2) + 1`.

use serde_json::Value as Json;

/// A longer formula is not read, which bounds how deep its brackets go.
const LONGEST: usize = 600;

/// What an `@` name stands for.
pub type Names<'a> = &'a dyn Fn(&str) -> Option<f64>;

/// An empty formula is 0. One with dice, or with a name that is not known, has no value.
pub fn evaluate(json: &Json, names: Names<'_>) -> Option<f64> {
    let formula = match json {
        Json::String(formula) if formula.len() <= LONGEST => formula.trim(),
        Json::Null => "",
        other => return other.as_f64(),
    };
    if formula.is_empty() {
        return Some(0.0);
    }
    let mut reader = Reader {
        rest: formula,
        names,
    };
    let value = reader.sum()?;
    (reader.rest.trim().is_empty() && value.abs() < 1e9).then_some(value)
}

struct Reader<'a> {
    rest: &'a str,
    names: Names<'a>,
}

impl<'a> Reader<'a> {
    fn take(&mut self, mark: char) -> bool {
        let after = self.rest.trim_start().strip_prefix(mark);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn word(&mut self, marks: &str) -> &'a str {
        let text = self.rest.trim_start();
        let end = text.find(|c: char| !c.is_alphanumeric() && !marks.contains(c));
        let (word, rest) = text.split_at(end.unwrap_or(text.len()));
        self.rest = rest;
        word
    }

    fn sum(&mut self) -> Option<f64> {
        let mut total = self.product()?;
        // A term reads its own sign.
        while self.rest.trim_start().starts_with(['+', '-']) {
            total += self.product()?;
        }
        Some(total)
    }

    fn product(&mut self) -> Option<f64> {
        let mut total = self.term()?;
        loop {
            if self.take('[') {
                // Square brackets hold a remark.
                self.rest = self.rest.split_once(']')?.1;
            } else if self.take('*') {
                total *= self.term()?;
            } else if self.take('/') {
                total /= self.term()?;
            } else {
                return Some(total);
            }
        }
    }

    fn term(&mut self) -> Option<f64> {
        if self.take('+') {
            return self.term();
        }
        if self.take('-') {
            return Some(-self.term()?);
        }
        if self.take('@') {
            let name = self.word("._-");
            return (self.names)(name);
        }
        let word = self.word(".");
        if !self.take('(') {
            return word.parse().ok();
        }
        let mut arguments = vec![self.sum()?];
        while self.take(',') {
            arguments.push(self.sum()?);
        }
        self.take(')').then(|| call(word, &arguments))?
    }
}

fn call(function: &str, arguments: &[f64]) -> Option<f64> {
    let all = arguments.iter().copied();
    Some(match (function, arguments) {
        ("", &[one]) => one,
        ("floor", &[one]) => one.floor(),
        ("ceil", &[one]) => one.ceil(),
        ("min", _) => all.reduce(f64::min)?,
        ("max", _) => all.reduce(f64::max)?,
        ("gte", &[one, other]) => f64::from(one >= other),
        ("lte", &[one, other]) => f64::from(one <= other),
        ("gt", &[one, other]) => f64::from(one > other),
        ("lt", &[one, other]) => f64::from(one < other),
        ("btwn", &[one, least, most]) => f64::from((least..=most).contains(&one)),
        ("ternary", &[0.0, _, otherwise]) => otherwise,
        // A `when` that fails is no number, and `match` takes the first that is one.
        ("when", &[0.0, _]) => f64::NAN,
        ("ternary" | "when", &[_, then, ..]) => then,
        ("match", _) => all.into_iter().find(|one| !one.is_nan()).unwrap_or(0.0),
        _ => return None,
    })
}
