//! The journal, and the rows of the time prompt that set or stop a timer.

use crate::command::Command;
use crate::parse::Target;
use crate::service::Request;
use crate::text::{Fuzzy, capitalised};
use crate::tui::overlays::prompt::{Choice, Offer, Question, Typed};
use crate::tui::view::{Intent, Scene};

pub struct WriteJournal;

impl Question for WriteJournal {
    fn offer(&self, _scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let text = typed.text.trim();
        let read = Intent::Request {
            title: "Journal",
            request: Request::Journal {
                text: vec![text.to_string()],
            },
        };
        let choices = if text.is_empty() {
            vec![Choice::new("Read the journal", read)]
        } else {
            let note = Command::Note {
                text: text.to_string(),
            };
            vec![
                Choice::run("Write it down", note),
                Choice::new("Look for it", read),
            ]
        };
        Offer::new("Journal", "a line to write down", choices)
    }
}

/// `NAME TIME` or `NAME every TIME` sets a timer. A name alone finds those that are running.
pub fn timer_choices(scene: &Scene<'_>, typed: &str) -> Vec<Choice> {
    let state = scene.state;
    let timer = |name: &str, time: &str, on: Option<Target>, every: bool| Command::Timer {
        name: capitalised(name),
        time: vec![time.to_string()],
        on,
        every,
    };
    let mut choices = Vec::new();
    if let Some((name, time, every)) = name_and_time(scene, typed) {
        let how = if every { "every" } else { "for" };
        let label = format!("Time {name} {how} {time}");
        choices.push(Choice::run(&label, timer(name, time, None, every)));
        let mut bearers: Vec<usize> = state.present().collect();
        bearers.retain(|&index| Some(index) != scene.current);
        for index in scene.current.into_iter().chain(bearers) {
            let on = Some(state.party.carriers[index].id.into());
            let label = format!("{label}, on {}", state.name(index));
            choices.push(Choice::run(label, timer(name, time, on, every)));
        }
    }
    let running = state.party.timers();
    for running in Fuzzy::new(typed).rank(running.iter(), |timer| timer.title()) {
        let bearer = running.on.as_ref().and_then(|name| state.party.named(name));
        let on = bearer.map(|index| state.party.carriers[index].id.into());
        let stop = timer(&running.name, "off", on, false);
        choices.push(Choice::run(format!("Stop {}", running.title()), stop));
    }
    choices
}

/// The time is the longest ending that reads as one.
fn name_and_time<'a>(scene: &Scene<'_>, typed: &'a str) -> Option<(&'a str, &'a str, bool)> {
    let set = &scene.state.rules.set;
    let mut gaps = typed.match_indices(' ').map(|(at, _)| typed.split_at(at));
    let (name, time) = gaps.find(|(_, time)| set.duration(time).is_ok())?;
    let name = name.trim_end().trim_end_matches(" for");
    let repeated = name.strip_suffix(" every");
    Some((repeated.unwrap_or(name), time.trim(), repeated.is_some()))
}
