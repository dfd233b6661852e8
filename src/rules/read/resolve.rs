//! Looks up a formula's names, and says what was probably meant by one that is unknown.

use super::declare::Vocabulary;
use super::syntax::{self, Syntax};
use crate::limits;
use crate::model::{Num, Problem};
use crate::rules::names;
use crate::rules::set::{
    About, BinaryOp, Expr, Fold, Function, Origin, Others, Passage, Ref, unwrapped,
};
use crate::text::{counted, nearest, same_name, suggest};

struct Signature {
    name: &'static str,
    function: Function,
    fewest_arguments: usize,
    most_arguments: usize,
}

const fn signature(
    name: &'static str,
    function: Function,
    fewest: usize,
    most: usize,
) -> Signature {
    Signature {
        name,
        function,
        fewest_arguments: fewest,
        most_arguments: most,
    }
}

const FUNCTIONS: [Signature; 18] = [
    signature("if", Function::If, 2, 3),
    signature("min", Function::Min, 2, usize::MAX),
    signature("max", Function::Max, 2, usize::MAX),
    signature("floor", Function::Floor, 1, 1),
    signature("ceil", Function::Ceil, 1, 1),
    signature("known", Function::Known, 1, 1),
    signature("either", Function::Either, 2, usize::MAX),
    signature("fraction", Function::Fraction, 1, 1),
    signature("band_name", Function::BandName, 1, 1),
    signature("has", Function::Has, 2, 2),
    signature("signed", Function::Signed, 1, 1),
    signature("typed", Function::Typed, 1, 1),
    signature("ungeared", Function::Ungeared, 1, 1),
    signature("contents", Function::Contents, 1, 1),
    signature("inside", Function::Inside, 1, 1),
    signature("named", Function::Named, 1, 1),
    signature("spent", Function::Spent, 1, 1),
    signature("extra", Function::Extra, 1, 1),
];
/// Functions that each take one name that begins with `class.`, `team.` or `rider.`.
const FOLDS: [(&str, Fold); 6] = [
    ("lowest", Fold::Lowest),
    ("highest", Fold::Highest),
    ("total", Fold::Total),
    ("first", Fold::First),
    ("levels", Fold::Levels),
    ("this", Fold::This),
];
// These two are written as calls, but take a name and not a value.
const GIVEN: &str = "given";
const OWN: &str = "own";

impl Vocabulary {
    pub fn formula(&self, origin: &Origin, about: About) -> Result<Expr, Problem> {
        Resolver::new(self, origin, about).read(&origin.written)
    }

    pub fn sentence(&self, origin: &Origin, about: About) -> Result<Vec<Passage>, Problem> {
        Resolver::new(self, origin, about).as_sentence()
    }
}

/// Compiles the text of one [`Origin`].
struct Resolver<'a> {
    vocabulary: &'a Vocabulary,
    origin: &'a Origin,
    about: About,
}

impl<'a> Resolver<'a> {
    fn new(vocabulary: &'a Vocabulary, origin: &'a Origin, about: About) -> Self {
        Self {
            vocabulary,
            origin,
            about,
        }
    }

    /// Compiles the text as words with formulas in braces.
    fn as_sentence(&self) -> Result<Vec<Passage>, Problem> {
        let mut passages = Vec::new();
        let mut rest = self.origin.written.as_str();
        while let Some((words, opened)) = rest.split_once('{') {
            let Some((formula, after)) = opened.split_once('}') else {
                return Err(self.problem(opened, "this `{` is never closed. Add a `}`."));
            };
            passages.push(Passage::Words(unwrapped(words).into_owned()));
            passages.push(Passage::Formula(self.read(formula)?));
            rest = after;
        }
        passages.push(Passage::Words(unwrapped(rest).into_owned()));
        Ok(passages)
    }

    /// `part` must be a slice of the written text.
    fn problem(&self, part: &str, message: impl Into<String>) -> Problem {
        let start = self.origin.written.as_ptr().addr();
        let offset = part.as_ptr().addr().saturating_sub(start);
        self.origin.problem(offset, message)
    }

    fn read(&self, text: &str) -> Result<Expr, Problem> {
        match syntax::parse(text) {
            Ok(syntax) => self.resolve(&syntax, 0),
            Err(error) => Err(self.problem(&text[error.at..], error.message)),
        }
    }

    fn resolve(&self, syntax: &Syntax<'_>, depth: usize) -> Result<Expr, Problem> {
        if depth > limits::FORMULA_DEPTH {
            return Err(self.origin.problem(0, syntax::too_deep()));
        }
        Ok(match syntax {
            Syntax::Number(number) => Expr::Number(*number),
            Syntax::Text(text) => Expr::Text(text.to_string()),
            Syntax::Name("true") => Expr::Number(Num::ONE),
            Syntax::Name("false") => Expr::Number(Num::ZERO),
            Syntax::Name(name) => match self.vocabulary.fixed_options.get(*name) {
                Some(choice) => Expr::Text(choice.clone()),
                None => Expr::Name(self.name(name)?),
            },
            Syntax::Not(inner) => Expr::Not(Box::new(self.resolve(inner, depth + 1)?)),
            Syntax::Binary(operator, left, right) => Expr::Binary(
                *operator,
                Box::new(self.operand(left, *operator, right, depth + 1)?),
                Box::new(self.operand(right, *operator, left, depth + 1)?),
            ),
            Syntax::Call(name, written) => {
                if let [Syntax::Name(argument)] = written[..]
                    && let Some(figure) = argument.strip_prefix("class.")
                {
                    return self.over_classes(name, figure);
                }
                if let [Syntax::Name(argument)] = written[..]
                    && let Some((others, figure)) = Others::named_in(argument)
                {
                    return self.over_others(name, others, figure);
                }
                let mut arguments = Vec::with_capacity(written.len());
                for argument in written {
                    arguments.push(self.resolve(argument, depth + 1)?);
                }
                self.call(name, arguments)?
            }
        })
    }

    fn fold(&self, function: &str) -> Result<Fold, Problem> {
        let found = FOLDS.iter().find(|(name, _)| *name == function);
        let message = "a figure of a class, the team or the riders goes directly in `lowest`, \
                       `highest`, `total` or `first`.";
        let (_, fold) = found.ok_or_else(|| self.problem(function, message))?;
        if *fold == Fold::This && !self.about.has_facts() {
            return Err(self.problem(function, is_of_a_moment(function)));
        }
        Ok(*fold)
    }

    fn over_others(&self, function: &str, others: Others, figure: &str) -> Result<Expr, Problem> {
        let Ref::Variable(variable) = self.name(figure)? else {
            return Err(self.problem(figure, "this must be a stat, a value or a measure."));
        };
        Ok(Expr::OverOthers {
            fold: self.fold(function)?,
            others,
            variable,
        })
    }

    fn over_classes(&self, function: &str, figure: &str) -> Result<Expr, Problem> {
        let fold = self.fold(function)?;
        let known = &self.vocabulary.class_figures;
        if !known.iter().any(|known| known == figure) {
            let way_out = suggest(figure, known.iter().map(String::as_str));
            return Err(self.problem(figure, format!("no class has `{figure}`. {way_out}")));
        }
        let reads = vec![
            Expr::Name(self.name(names::CLASS)?),
            Expr::Name(self.name(names::LEVEL)?),
        ];
        Ok(Expr::OverClasses {
            fold,
            figure: figure.to_string(),
            reads,
        })
    }

    /// One side of an operator. What a text means depends on the name that it is compared with.
    fn operand(
        &self,
        side: &Syntax<'_>,
        operator: BinaryOp,
        other_side: &Syntax<'_>,
        depth: usize,
    ) -> Result<Expr, Problem> {
        if let (Syntax::Text(text), Syntax::Name(name)) = (side, other_side) {
            if *name == names::BAND && operator.is_comparison() {
                self.check_choice(name, text, &self.vocabulary.bands)?;
                let author = self.origin.source.author();
                return Ok(Expr::BandNumber(text.to_string(), author));
            }
            if operator.is_equality()
                && let Some(meaning) = self.vocabulary.meaning(&self.origin.source, name)
                && let Some(choices) = self.vocabulary.choices.get(&meaning)
            {
                self.check_choice(name, text, choices)?;
            }
        }
        self.resolve(side, depth)
    }

    /// A comparison with a text that the name can never be is a typo, and would fail silently.
    fn check_choice(&self, name: &str, text: &str, choices: &[String]) -> Result<(), Problem> {
        // A party's file may take away a choice that a built-in formula asks about.
        let is_inherited = self.vocabulary.has_house_file && !self.origin.source.is_house();
        if is_inherited || choices.iter().any(|choice| same_name(choice, text)) {
            return Ok(());
        }
        let way_out = suggest(text, choices.iter().map(String::as_str));
        Err(self.problem(text, format!("`{name}` is never `{text}`. {way_out}")))
    }

    fn can_use(&self, name: &str) -> bool {
        match name.split_once('.') {
            Some(("item", _)) => self.about.has_item(),
            Some(("roll" | "event", _)) => self.about.has_facts(),
            _ => true,
        }
    }

    fn name(&self, name: &str) -> Result<Ref, Problem> {
        let message = match self.vocabulary.meaning(&self.origin.source, name) {
            Some(meaning) if self.can_use(name) => return Ok(meaning),
            Some(_) if name.starts_with("item.") => is_about_an_item(name),
            Some(_) => is_of_a_moment(name),
            None => match self.meant_by(name) {
                Some(meant) => format!("unknown name `{name}`. Did you mean `{meant}`?"),
                None => format!(
                    "unknown name `{name}`. Define it under `values`, or put text in single quotes."
                ),
            },
        };
        Err(self.problem(name, message))
    }

    /// The same name after `item.` or `option.`, or else one that is spelt nearly alike.
    fn meant_by(&self, unknown: &str) -> Option<&str> {
        let all = self.vocabulary.refs.keys().map(String::as_str);
        let usable: Vec<&str> = all.filter(|name| self.can_use(name)).collect();
        for name in &usable {
            if let Some((_, short)) = name.split_once('.')
                && short == unknown
            {
                return Some(name);
            }
        }
        nearest(unknown, usable)
    }

    fn call(&self, name: &str, arguments: Vec<Expr>) -> Result<Expr, Problem> {
        if name == GIVEN {
            return match arguments[..] {
                [Expr::Name(Ref::Variable(stat))] => Ok(Expr::GivenStat(stat)),
                [Expr::Name(Ref::Field(field))] => Ok(Expr::GivenField(field)),
                _ => Err(self.problem(name, "`given` takes the name of one stat or item field.")),
            };
        }
        // A party's own table may have this name, and then keeps it.
        if name == OWN && self.vocabulary.tables.id(name).is_none() {
            return match arguments[..] {
                [Expr::Name(Ref::Field(field))] => Ok(Expr::OwnField(field)),
                [Expr::Name(Ref::Tag(tag))] => Ok(Expr::OwnTag(tag)),
                _ => Err(self.problem(name, "`own` takes the name of one item field or tag.")),
            };
        }
        let is_own_table =
            self.origin.source.is_house() && self.vocabulary.tables.id(name).is_some();
        let signature = FUNCTIONS.iter().find(|known| known.name == name);
        let Some(signature) =
            signature.filter(|known| !(is_own_table && yields_to_a_table(known.function)))
        else {
            return self.lookup(name, arguments);
        };
        if arguments.len() < signature.fewest_arguments {
            let fewest = counted(signature.fewest_arguments, "argument");
            return Err(self.problem(name, format!("`{name}` takes at least {fewest}.")));
        }
        if arguments.len() > signature.most_arguments {
            let most = counted(signature.most_arguments, "argument");
            return Err(self.problem(name, format!("`{name}` takes at most {most}.")));
        }
        let call = Expr::Call(signature.function, arguments);
        let needs_item =
            call.about_other_items().is_some() || signature.function == Function::Named;
        if !self.about.has_item() && needs_item {
            return Err(self.problem(name, is_about_an_item(name)));
        }
        Ok(call)
    }

    /// `name` is `TABLE` or `TABLE.COLUMN`.
    fn lookup(&self, name: &str, arguments: Vec<Expr>) -> Result<Expr, Problem> {
        let tables = &self.vocabulary.tables;
        let (table_name, column_name) = name.split_once('.').unwrap_or((name, ""));
        let Some(table) = self.vocabulary.table(&self.origin.source, table_name) else {
            let mut known: Vec<&str> = FUNCTIONS.iter().map(|known| known.name).collect();
            known.extend([GIVEN, OWN]);
            known.extend(tables.names());
            let way_out = suggest(table_name, known);
            let message = format!("unknown function or table `{table_name}`. {way_out}");
            return Err(self.problem(name, message));
        };
        let Some(column) = tables[table].column(column_name) else {
            let way_out = suggest(
                column_name,
                tables[table].columns.iter().map(String::as_str),
            );
            let message = format!(
                "the table `{table_name}` needs one of its columns, as in \
                 `{table_name}.COLUMN(...)`. {way_out}"
            );
            return Err(self.problem(name, message));
        };
        let Ok([key]) = <[Expr; 1]>::try_from(arguments) else {
            return Err(self.problem(name, "a table is looked up by one value."));
        };
        let key = Box::new(key);
        Ok(Expr::Lookup { table, column, key })
    }
}

fn is_about_an_item(name: &str) -> String {
    format!(
        "`{name}` is about one item, and this formula is about the carrier. Total it in a measure."
    )
}

fn is_of_a_moment(name: &str) -> String {
    format!("`{name}` is known only in a roll or an event.")
}

fn yields_to_a_table(function: Function) -> bool {
    use Function::{Contents, Extra, Has, Inside, Named, Signed, Spent, Typed, Ungeared};
    matches!(
        function,
        Has | Signed | Typed | Ungeared | Contents | Inside | Named | Spent | Extra
    )
}
