//! Gathers what a sheet says of its character, from the sections that may say it.

use super::labels::{Label, Statement};
use super::{Reader, identity};
use crate::exchange::finding::Claim;
use crate::exchange::notes::document::Block;
use crate::exchange::notes::heading::{Strangers, Topic};
use crate::exchange::notes::sections::LABEL_LEVEL;
use crate::exchange::vocabulary;
use crate::rules::names;

impl<'a> Reader<'a> {
    /// Collects what is said outside the sections on gear, spells, other creatures and the like.
    pub(super) fn collect(&mut self, blocks: &[Block]) {
        // Each open heading has its level, and whether its own lines and all below it are passed over.
        let mut open: Vec<(usize, bool, bool)> = Vec::new();
        let mut has_title = false;
        let mut heading = "";
        // No line has come since that heading.
        let mut is_first = false;
        let mut is_in_plain_gear = false;
        for block in blocks {
            let is_passed_over =
                |open: &[(usize, bool, bool)]| open.last().is_some_and(|(_, own, _)| *own);
            match block {
                // The title of a game's notes is nobody's name, and the next heading may be.
                Block::Heading { text, .. } if !has_title && vocabulary::is_of_a_campaign(text) => {
                }
                Block::Heading {
                    number,
                    level,
                    text,
                } => {
                    open.retain(|(outer, ..)| outer < level);
                    let is_foreign = open.iter().any(|(.., below)| *below);
                    let topic = Topic::new(self.state, &[], text, Strangers::Plain);
                    let is_beast = has_title && topic.owner().is_some();
                    let is_other = match topic {
                        Topic::Figures | Topic::Attacks => false,
                        Topic::Unknown => is_passed_over(&open),
                        _ => has_title || *level > 1,
                    };
                    let is_about_others = is_beast
                        || (topic == Topic::Foreign && !text.to_lowercase().contains("proficien"));
                    open.push((*level, is_foreign || is_other, is_about_others));
                    if !is_foreign && !is_about_others && !text.to_lowercase().contains("spell") {
                        let (label, value) = (Label::Heading, text.clone());
                        self.say(*number, [Statement { label, value }]);
                    }
                    if !is_foreign && !is_other {
                        let label = if has_title || topic == Topic::Figures {
                            Label::Phrase
                        } else {
                            Label::Title
                        };
                        self.say(
                            *number,
                            [Statement {
                                label,
                                value: text.clone(),
                            }],
                        );
                        self.say(*number, self.labels.in_line(text));
                    }
                    has_title |= *level < LABEL_LEVEL;
                    (heading, is_first) = (text, true);
                    is_in_plain_gear =
                        *level >= LABEL_LEVEL - 1 && topic.says_gear() && !is_foreign;
                }
                // Plain text has no end to a section, so experience may follow the gear.
                Block::Lines(lines) if is_passed_over(&open) && is_in_plain_gear => {
                    for line in lines
                        .iter()
                        .filter(|line| line.indent == 0 && !line.is_bullet)
                    {
                        let said = self.labels.in_line(&line.text).into_iter();
                        self.say(
                            line.number,
                            said.filter(|one| one.label == Label::Stat(names::XP)),
                        );
                    }
                }
                _ if is_passed_over(&open) => {}
                Block::Lines(lines) => {
                    if let Some(line) = lines.first().filter(|line| {
                        !has_title && line.number <= 2 && identity::starts_with_a_name(line)
                    }) {
                        let value = line.text.clone();
                        self.say(
                            line.number,
                            [Statement {
                                label: Label::Title,
                                value,
                            }],
                        );
                    }
                    if let Some(first) = lines.first().filter(|_| is_first) {
                        self.say(first.number, self.labels.classes_under(heading, lines));
                    }
                    for line in lines {
                        self.say(
                            line.number,
                            self.labels.under_heading(heading, line, is_first),
                        );
                        is_first = false;
                    }
                    for (number, statements) in self.labels.in_lines(lines) {
                        self.say(number, statements);
                    }
                }
                Block::Table(grid) if grid.claim() == Claim::Gear && grid.rows.len() > 1 => {}
                Block::Table(grid) => {
                    for (number, statements) in self.labels.in_table_under(heading, grid) {
                        self.say(number, statements);
                    }
                    for (number, statement) in self.labels.in_table(grid) {
                        self.say(number, [statement]);
                    }
                }
            }
            // A label holds only for the block that it leads.
            if !matches!(block, Block::Heading { .. }) {
                open.pop_if(|(level, ..)| *level == LABEL_LEVEL);
            }
        }
    }

    fn say(&mut self, number: usize, statements: impl IntoIterator<Item = Statement<'a>>) {
        self.statements
            .extend(statements.into_iter().map(|one| (number, one)));
    }
}
