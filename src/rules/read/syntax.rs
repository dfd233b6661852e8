//! A formula's text as a tree, with its names not yet looked up.

use crate::limits;
use crate::model::Num;
use crate::rules::set::BinaryOp;

/// Names and texts are slices of the formula, which is how a mistake finds its column.
#[derive(Debug)]
pub enum Syntax<'a> {
    Number(Num),
    Text(&'a str),
    Name(&'a str),
    Not(Box<Self>),
    Binary(BinaryOp, Box<Self>, Box<Self>),
    Call(&'a str, Vec<Self>),
}

#[derive(Debug)]
pub struct SyntaxError {
    /// The offset of the mistake in the formula, in bytes.
    pub at: usize,
    pub message: String,
}

/// How tightly an operator holds its operands, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Grip {
    Nothing,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
}

pub fn parse(text: &str) -> Result<Syntax<'_>, SyntaxError> {
    check_size(text)?;
    let mut parser = FormulaParser { text, rest: text };
    let formula = parser.formula(Grip::Nothing)?;
    if parser.rest.is_empty() {
        Ok(formula)
    } else {
        Err(parser.unexpected())
    }
}

pub fn too_deep() -> String {
    format!(
        "a formula can nest {} deep at most. Give a part of it a name of its own.",
        limits::FORMULA_DEPTH
    )
}

/// Brackets and prefixes are what the parser recurses on, so they are counted before it starts.
fn check_size(text: &str) -> Result<(), SyntaxError> {
    if text.len() <= limits::FORMULA_DEPTH {
        return Ok(());
    }
    if text.chars().count() > limits::FORMULA_CHARS {
        let message = format!(
            "a formula can be {} characters long at most. Give a part of it a name of its own.",
            limits::FORMULA_CHARS
        );
        return Err(SyntaxError { at: 0, message });
    }
    let mut open_brackets: usize = 0;
    let mut prefixes = 0;
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'(' => open_brackets += 1,
            b')' => open_brackets = open_brackets.saturating_sub(1),
            b'-' => prefixes += 1,
            b'n' if text[at..].starts_with("not") => prefixes += 1,
            _ => continue,
        }
        if open_brackets > limits::FORMULA_DEPTH || prefixes > limits::FORMULA_DEPTH {
            let message = too_deep();
            return Err(SyntaxError { at, message });
        }
    }
    Ok(())
}

/// Reads by precedence climbing. All binary operators group from the left.
struct FormulaParser<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> FormulaParser<'a> {
    /// An operand, and each operator after it that grips more tightly than the one `before` it.
    fn formula(&mut self, before: Grip) -> Result<Syntax<'a>, SyntaxError> {
        let mut left = self.operand()?;
        self.skip_blanks();
        while let Some((sign, operator)) = operator_at(self.rest)
            && grip_of(operator) > before
        {
            self.skip(sign);
            let right = self.formula(grip_of(operator))?;
            left = Syntax::Binary(operator, Box::new(left), Box::new(right));
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Syntax<'a>, SyntaxError> {
        if self.eat('(') {
            let inner = self.formula(Grip::Nothing)?;
            self.expect(')')?;
            return Ok(inner);
        }
        if self.eat('-') {
            let zero = Box::new(Syntax::Number(Num::ZERO));
            let inner = Box::new(self.formula(Grip::Sign)?);
            return Ok(Syntax::Binary(BinaryOp::Subtract, zero, inner));
        }
        if self.eat('\'') {
            let text = prefix(self.rest, |c| c != '\'');
            self.skip(text);
            self.expect('\'')?;
            return Ok(Syntax::Text(text));
        }
        let digits = prefix(self.rest, |c| c.is_ascii_digit() || c == '.');
        if !digits.is_empty()
            && let Ok(number) = digits.parse()
        {
            self.skip(digits);
            return Ok(Syntax::Number(number));
        }
        self.named()
    }

    /// What begins with a word: `not`, a name or a call.
    fn named(&mut self) -> Result<Syntax<'a>, SyntaxError> {
        let word = prefix(self.rest, is_name_char);
        if matches!(word, "" | "and" | "or") {
            return Err(self.unexpected());
        }
        self.skip(word);
        if word == "not" {
            return Ok(Syntax::Not(Box::new(self.formula(Grip::Not)?)));
        }
        if !self.eat('(') {
            return Ok(Syntax::Name(word));
        }
        let mut arguments = vec![self.formula(Grip::Nothing)?];
        while self.eat(',') {
            arguments.push(self.formula(Grip::Nothing)?);
        }
        self.expect(')')?;
        Ok(Syntax::Call(word, arguments))
    }

    fn skip(&mut self, part: &str) {
        self.rest = &self.rest[part.len()..];
    }

    fn skip_blanks(&mut self) {
        self.rest = self.rest.trim_ascii_start();
    }

    /// Passes over `sign` if it is next.
    fn eat(&mut self, sign: char) -> bool {
        self.skip_blanks();
        let Some(rest) = self.rest.strip_prefix(sign) else {
            return false;
        };
        self.rest = rest;
        true
    }

    fn expect(&mut self, sign: char) -> Result<(), SyntaxError> {
        if self.eat(sign) {
            Ok(())
        } else {
            Err(self.unexpected())
        }
    }

    fn unexpected(&self) -> SyntaxError {
        let rest = self.rest.trim_start();
        let message = match rest.chars().next() {
            None => "the formula ends too soon. Finish it, and close every bracket and quote."
                .to_string(),
            Some('=') => "write `==` to compare.".to_string(),
            Some('&' | '|' | '!') => "write `and`, `or` or `not`.".to_string(),
            Some('"') => "write text in a formula in single quotes.".to_string(),
            Some(other) => format!(
                "`{other}` does not belong here. A formula joins numbers and names with + - * / \
                 and comparisons."
            ),
        };
        SyntaxError {
            at: self.text.len() - rest.len(),
            message,
        }
    }
}

/// The operator that `text` begins with, and how it is written.
fn operator_at(text: &str) -> Option<(&'static str, BinaryOp)> {
    Some(match text.as_bytes() {
        [b'=', b'=', ..] => ("==", BinaryOp::Equal),
        [b'!', b'=', ..] => ("!=", BinaryOp::NotEqual),
        [b'<', b'=', ..] => ("<=", BinaryOp::AtMost),
        [b'>', b'=', ..] => (">=", BinaryOp::AtLeast),
        [b'<', ..] => ("<", BinaryOp::Less),
        [b'>', ..] => (">", BinaryOp::More),
        [b'+', ..] => ("+", BinaryOp::Add),
        [b'-', ..] => ("-", BinaryOp::Subtract),
        [b'*', ..] => ("*", BinaryOp::Multiply),
        [b'/', ..] => ("/", BinaryOp::Divide),
        _ => match prefix(text, is_name_char) {
            "or" => ("or", BinaryOp::Or),
            "and" => ("and", BinaryOp::And),
            _ => return None,
        },
    })
}

fn grip_of(operator: BinaryOp) -> Grip {
    match operator {
        BinaryOp::Or => Grip::Or,
        BinaryOp::And => Grip::And,
        BinaryOp::Equal
        | BinaryOp::NotEqual
        | BinaryOp::Less
        | BinaryOp::AtMost
        | BinaryOp::More
        | BinaryOp::AtLeast => Grip::Comparison,
        BinaryOp::Add | BinaryOp::Subtract => Grip::Sum,
        BinaryOp::Multiply | BinaryOp::Divide => Grip::Product,
    }
}

/// The longest start of `text` that is all `wanted`.
fn prefix(text: &str, wanted: impl Fn(char) -> bool) -> &str {
    let end = text.find(|c| !wanted(c)).unwrap_or(text.len());
    &text[..end]
}

fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}
