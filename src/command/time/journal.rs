//! The party's journal.

use crate::command::draft::Draft;
use crate::model::JournalLine;
use crate::refusal::Refusal;
use crate::text::composed;

pub fn note(draft: &mut Draft, text: &str) -> Result<(), Refusal> {
    let text = composed(text.trim());
    if text.is_empty() {
        return Err(Refusal::new("There is nothing to note. Give some text."));
    }
    write(draft, &text);
    draft.say(format!("Noted: {text}"));
    Ok(())
}

pub fn write(draft: &mut Draft, text: &str) {
    let settings = &mut draft.party.settings;
    settings.journal.push(JournalLine {
        at: settings.clock,
        text: text.to_string(),
        hidden: false,
    });
}
