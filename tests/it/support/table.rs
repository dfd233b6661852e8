use packmule::command::{Command, Outcome, apply};
use packmule::exchange::{self, ImportFile};
use packmule::model::{Num, Party, Settings};
use packmule::plan::{self, Plan};
use packmule::refusal::Refusal;
use packmule::rules::Sheet;
use packmule::service::{Request, parse_line};
use packmule::state::State;

/// A party in memory, for checks that need many cases.
#[derive(Clone, Debug)]
pub struct Table {
    pub state: State,
}

impl Table {
    /// `rules` is a rule set, and perhaps options: `slots spares=on`.
    #[track_caller]
    pub fn new(rules: &str, lines: &[&str]) -> Self {
        let settings = Settings {
            rules: rules.split(' ').next().unwrap().to_string(),
            ..Settings::default()
        };
        let mut table = Self {
            state: State::new(
                Party {
                    settings,
                    ..Party::default()
                },
                None,
            )
            .unwrap(),
        };
        table.run(&format!("rules {rules}"));
        for line in lines {
            table.run(line);
        }
        table
    }

    pub fn commit(&mut self, commands: &[Command], force: bool) -> Result<Outcome, Refusal> {
        let outcome = apply(&self.state, commands, force)?;
        self.state = outcome.state.clone();
        Ok(outcome)
    }

    pub fn attempt(&mut self, line: &str) -> Result<Outcome, Refusal> {
        let args = parse_line(line).map_err(|error| error.to_string())?;
        self.commit(&[args.request.unwrap().command().unwrap()], args.force)
    }

    /// Returns what it said.
    #[track_caller]
    pub fn run(&mut self, line: &str) -> String {
        match self.attempt(line) {
            Ok(outcome) => packmule::report::outcome(&outcome).join("\n"),
            Err(refusal) => panic!("`{line}`: {refusal}"),
        }
    }

    #[track_caller]
    pub fn refused(&mut self, line: &str) -> String {
        self.attempt(line)
            .map(|outcome| outcome.said)
            .map_err(|refusal| packmule::service::with_way_out(&refusal))
            .expect_err(line)
    }

    pub fn plan(&self, line: &str) -> Result<Plan, Refusal> {
        let Some(Request::Plan(query)) = parse_line(line).unwrap().request else {
            panic!("`{line}` is no plan");
        };
        plan::plan(&self.state, &query)
    }

    /// Returns the plan, whether or not there was anything to do.
    #[track_caller]
    pub fn carry_out(&mut self, line: &str) -> Plan {
        let plan = self.plan(line).unwrap();
        self.commit(&plan.commands, false).unwrap();
        plan
    }

    /// Returns what the shell would print.
    pub fn import(&mut self, source: &str, text: &str) -> Result<String, String> {
        let file = ImportFile::from_text(source, text);
        let said = exchange::import(&self.state, &file, Default::default(), &Default::default())
            .and_then(|import| {
                let outcome = self.commit(&[import.command?], false)?;
                let account = exchange::line_report::in_words(&import.lines);
                Ok([packmule::report::outcome(&outcome), account].concat())
            });
        said.map(|lines| lines.join("\n"))
            .map_err(|refusal| packmule::service::with_way_out(&refusal))
    }

    pub fn index(&self, name: &str) -> usize {
        self.state
            .party
            .carriers
            .iter()
            .position(|carrier| carrier.name == name)
            .expect(name)
    }

    pub fn sheet(&self, name: &str) -> &Sheet {
        &self.state.sheets[self.index(name)]
    }

    /// `Light 8`.
    #[track_caller]
    pub fn pace(&self, name: &str) -> String {
        let sheet = self.sheet(name);
        assert_eq!(sheet.error, None);
        format!(
            "{} {}",
            sheet.band.as_ref().unwrap().name,
            sheet.speed.unwrap()
        )
    }

    pub fn value(&self, who: &str, name: &str) -> String {
        self.state
            .load(self.index(who))
            .figure_named(name)
            .unwrap()
            .map(Num::exact)
            .unwrap_or_default()
    }

    pub fn count(&self, who: &str, name: &str) -> u64 {
        self.state.party.carriers[self.index(who)]
            .all_items()
            .filter(|item| item.name == name)
            .map(|item| item.count)
            .sum()
    }

    pub fn coins(&self, who: &str) -> String {
        self.state.rules.set.coinage.list(&self.sheet(who).coins)
    }

    /// The tree in a line: `*` is equipped, `_` dropped, and contents are in brackets.
    pub fn gear(&self, who: &str) -> String {
        fn list(items: &[packmule::model::Item]) -> String {
            let one = |item: &packmule::model::Item| {
                let mark = if item.dropped {
                    "_"
                } else if item.equipped {
                    "*"
                } else {
                    ""
                };
                let count = if item.count == 1 {
                    String::new()
                } else {
                    format!("{} ", item.count)
                };
                let contents = if item.contents.is_empty() {
                    String::new()
                } else {
                    format!("[{}]", list(&item.contents))
                };
                format!("{mark}{count}{}{contents}", item.name)
            };
            items.iter().map(one).collect::<Vec<_>>().join(", ")
        }
        list(&self.state.party.carriers[self.index(who)].items)
    }
}

/// Each case has a text, the gear that is sure, and how many lines are in doubt.
pub fn assert_imports(cases: &[(&str, &str, usize)]) {
    for &(text, gear, unsure) in cases {
        let mut table = Table::new("5e", &["new Ada human str=20"]);
        let said = table.import("notes.md", text).unwrap();
        assert_eq!(
            (table.gear("Ada").as_str(), said.matches("? ").count()),
            (gear, unsure),
            "{text}\n{said}"
        );
    }
}
