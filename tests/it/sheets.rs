//! Plays the worked examples in `tests/sheets`, whose figures are from each game's books.
//!
//! A case starts with `## title` and an empty party. Its lines are:
//!
//! | Line | Means |
//! |---|---|
//! | `$ ARGS`, `! ARGS` | the command is carried out; it is refused |
//! | `~ TEXT`, `^ TEXT` | the last answer has this text, in any letter case; it has not |
//! | `> KEY=VALUE` | a field of the last answer's JSON |
//! | `= WHO KEY=VALUE` | a field or value of that carrier in `show --json`, or `counter:NAME`, `count:NAME`, `equipped:NAME` or `attack:PART:FIELD` |

use std::fs;

use packmule::campaign::{self, LocalParty, OpenParty, Seed};
use packmule::model::Viewer;
use packmule::report;
use packmule::service::{self, Request, parse_line};
use packmule::store::Folder;
use packmule::text::split_line;
use serde_json::Value as Json;

use crate::support::repo_file;

struct Case {
    home: tempfile::TempDir,
    party: Option<LocalParty>,
    said: String,
    json: Json,
}

impl Case {
    /// Returns whether the command was carried out.
    fn run(&mut self, line: &str) -> bool {
        let args = parse_line(line).unwrap();
        let mode = args.mode();
        let request = args.request.unwrap();
        if let Request::Init { rules, .. } = &request {
            let folder = Folder::new(self.home.path().to_path_buf());
            let seed = Seed {
                rules: rules.clone(),
                ..Seed::default()
            };
            campaign::create(&folder, &seed, false).unwrap();
            self.party = Some(LocalParty::open(folder).unwrap());
            return true;
        }
        let party = self.party.as_mut().unwrap();
        let viewer = if args.gm { Viewer::Gm } else { Viewer::Players };
        party.show_to(viewer).unwrap();
        let answer = service::answer(party, &request, mode);
        (self.said, self.json) = match &answer {
            Ok(answer) => (answer.lines.join("\n"), answer.json.clone()),
            Err(refusal) => (service::with_way_out(refusal), Json::Null),
        };
        answer.is_ok()
    }

    fn sheet(&mut self, who: &str) -> Json {
        let party = self.party.as_mut().unwrap();
        party.show_to(Viewer::Players).unwrap();
        let state = &party.view().state;
        if who == "party" {
            return report::json::party(state, None);
        }
        report::json::party(state, state.party.named(who))["carriers"][0].take()
    }

    fn step(&mut self, line: &str) -> Result<(), String> {
        let (mark, rest) = line.split_at(1);
        let rest = rest.trim();
        let holds = match mark {
            "$" | "!" => self.run(rest) == (mark == "$"),
            "~" | "^" => self.said.to_lowercase().contains(&rest.to_lowercase()) == (mark == "~"),
            ">" => return compare(&self.json, &split_line(rest)),
            "=" => {
                let words = split_line(rest);
                return compare(&self.sheet(&words[0]), &words[1..]);
            }
            _ => panic!("unknown line: {line}"),
        };
        holds.then_some(()).ok_or_else(|| self.said.clone())
    }
}

fn rows(items: &Json) -> Vec<&Json> {
    let each = items.as_array().into_iter().flatten();
    each.flat_map(|item| [vec![item], rows(&item["contents"])].concat())
        .collect()
}

fn figure(sheet: &Json, key: &str) -> Json {
    let name = |row: &Json| row["name"].as_str().unwrap().to_lowercase();
    let called = |list: &str, wanted: &str| {
        let mut found = rows(&sheet[list]);
        found.retain(|row| name(row) == wanted.to_lowercase());
        found
    };
    let pieces = |found: Vec<&Json>| {
        found
            .iter()
            .map(|row| row["count"].as_u64().unwrap())
            .sum::<u64>()
            .into()
    };
    match key.split(':').collect::<Vec<_>>()[..] {
        ["counter", wanted] => called("counters", wanted)
            .first()
            .map_or(Json::Null, |row| row["left"].clone()),
        ["count", wanted] => pieces(called("items", wanted)),
        ["equipped", wanted] => pieces(
            called("items", wanted)
                .into_iter()
                .filter(|row| row["equipped"] == true)
                .collect(),
        ),
        ["attack", part, field] => {
            let attacks = rows(&sheet["attacks"]);
            let attack = attacks
                .iter()
                .find(|row| name(row).contains(&part.to_lowercase()));
            attack.map_or(Json::Null, |attack| attack[field].clone())
        }
        _ => sheet.get(key).unwrap_or(&sheet["values"][key]).clone(),
    }
}

fn compare(sheet: &Json, pairs: &[String]) -> Result<(), String> {
    for (key, wanted) in pairs.iter().map(|pair| pair.split_once('=').unwrap()) {
        let got = figure(sheet, key);
        let is_same = match (&got, wanted.parse::<f64>()) {
            (Json::Number(number), Ok(wanted)) => number.as_f64() == Some(wanted),
            (Json::String(text), _) => text == wanted,
            (other, _) => serde_json::from_str::<Json>(wanted).ok().as_ref() == Some(other),
        };
        if !is_same {
            return Err(format!("{key} is {got}"));
        }
    }
    Ok(())
}

#[test]
fn each_games_sheets_give_the_books_figures() {
    let mut faults = Vec::new();
    let mut cases = 0;
    for file in fs::read_dir(repo_file("tests/sheets")).unwrap() {
        let text = format!("\n{}", fs::read_to_string(file.unwrap().path()).unwrap());
        for case in text.split("\n## ").skip(1) {
            let (title, lines) = case.split_once('\n').unwrap();
            let mut case = Case {
                home: tempfile::tempdir().unwrap(),
                party: None,
                said: String::new(),
                json: Json::Null,
            };
            let mut lines = lines.lines().filter(|line| !line.trim().is_empty());
            faults.extend(
                lines.find_map(|line| {
                    Some(format!("{title}\n  {line}\n  {}", case.step(line).err()?))
                }),
            );
            cases += 1;
        }
    }
    assert!(faults.is_empty() && cases > 0, "{}", faults.join("\n"));
}
