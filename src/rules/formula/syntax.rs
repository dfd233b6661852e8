//! A formula's text as a tree, with its names not yet looked up.

use winnow::ascii::multispace0;
use winnow::combinator::{
    Infix, Prefix, alt, cut_err, delimited, expression, not, opt, preceded, separated, terminated,
};
use winnow::prelude::*;
use winnow::token::{one_of, take_till, take_while};

use super::Operator;
use crate::limits;
use crate::model::Num;

/// Names are slices of the formula, which is how a mistake finds its column.
#[derive(Clone, Debug)]
pub enum Syntax<'a> {
    Number(Num),
    Text(&'a str),
    Name(&'a str),
    Not(Box<Self>),
    Binary(Operator, Box<Self>, Box<Self>),
    Call(&'a str, Vec<Self>),
}

/// The error is a byte offset and what is wrong there.
pub fn parse(text: &str) -> Result<Syntax<'_>, (usize, String)> {
    if text.chars().count() > limits::FORMULA_CHARS {
        return Err((
            0,
            format!(
                "a formula can be {} characters long at most. Give a part of it a name of its own.",
                limits::FORMULA_CHARS
            ),
        ));
    }
    // Brackets and runs of prefixes are what the parser recurses on, so they are counted first.
    let (mut open, mut prefixes) = (0_usize, 0);
    for (at, c) in text.char_indices() {
        open = (open + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
        prefixes += usize::from(c == '-' || text[at..].starts_with("not"));
        if open > limits::FORMULA_DEPTH || prefixes > limits::FORMULA_DEPTH {
            return Err((at, too_deep()));
        }
    }
    terminated(formula, multispace0).parse(text).map_err(|error| {
        let rest = text[error.offset()..].trim_start();
        let message = match rest.chars().next() {
            None => "the formula ends too soon. Finish it, and close every bracket and quote.".to_string(),
            Some('=') => "write `==` to compare.".to_string(),
            Some('&' | '|' | '!') => "write `and`, `or` or `not`.".to_string(),
            Some('"') => "write text in a formula in single quotes.".to_string(),
            Some(other) => format!(
                "`{other}` does not belong here. A formula joins numbers and names with + - * / and comparisons."
            ),
        };
        (text.len() - rest.len(), message)
    })
}

pub fn too_deep() -> String {
    format!(
        "a formula can nest {} deep at most. Give a part of it a name of its own.",
        limits::FORMULA_DEPTH
    )
}

fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}

fn keyword<'a>(
    word: &'static str,
) -> impl ModalParser<&'a str, &'a str, winnow::error::ContextError> {
    terminated(word, not(one_of(is_name_char)))
}

fn formula<'a>(input: &mut &'a str) -> ModalResult<Syntax<'a>> {
    macro_rules! infix {
        ($sign:expr, $power:literal, $operator:ident) => {
            $sign.value(Infix::Left($power, |_: &mut &'a str, left, right| {
                Ok(Syntax::Binary(
                    Operator::$operator,
                    Box::new(left),
                    Box::new(right),
                ))
            }))
        };
    }
    let negative = |_: &mut &'a str, inner| {
        Ok(Syntax::Binary(
            Operator::Subtract,
            Box::new(Syntax::Number(Num::ZERO)),
            Box::new(inner),
        ))
    };
    let prefix = alt((
        keyword("not").value(Prefix(5, |_: &mut &'a str, inner| {
            Ok(Syntax::Not(Box::new(inner)))
        })),
        '-'.value(Prefix(13, negative)),
    ));
    let infix = alt((
        alt((infix!(keyword("or"), 1, Or), infix!(keyword("and"), 3, And))),
        alt((
            infix!("==", 7, Equal),
            infix!("!=", 7, NotEqual),
            infix!("<=", 7, AtMost),
            infix!(">=", 7, AtLeast),
            infix!('<', 7, Less),
            infix!('>', 7, More),
        )),
        alt((
            infix!('+', 9, Add),
            infix!('-', 9, Subtract),
            infix!('*', 11, Multiply),
            infix!('/', 11, Divide),
        )),
    ));
    expression(preceded(multispace0, operand))
        .prefix(preceded(multispace0, prefix))
        .infix(preceded(multispace0, infix))
        .parse_next(input)
}

fn operand<'a>(input: &mut &'a str) -> ModalResult<Syntax<'a>> {
    let close = || cut_err(preceded(multispace0, ')'));
    let number = take_while(1.., ('0'..='9', '.'))
        .parse_to()
        .map(Syntax::Number);
    let text = delimited('\'', take_till(0.., '\''), cut_err('\'')).map(Syntax::Text);
    let bracketed = delimited('(', cut_err(formula), close());
    let arguments = delimited(
        (multispace0, '('),
        separated(1.., cut_err(formula), (multispace0, ',')),
        close(),
    );
    let named = (
        not(alt((keyword("not"), keyword("and"), keyword("or")))),
        take_while(1.., is_name_char),
        opt(arguments),
    )
        .map(|((), name, arguments)| {
            arguments.map_or(Syntax::Name(name), |arguments| {
                Syntax::Call(name, arguments)
            })
        });
    alt((number, text, bracketed, named)).parse_next(input)
}
