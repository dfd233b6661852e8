//! The end of the log, for the screens that show it.

use crate::campaign::OpenParty;

const MOST_LINES: usize = 20;

/// The log is read only when a screen first needs it, since that may take a trip to the host. From
/// then on it is kept up from what the app is told anyway.
#[derive(Default)]
pub struct Lately(Option<Vec<String>>);

impl Lately {
    pub fn lines(&self) -> &[String] {
        self.0.as_deref().unwrap_or_default()
    }

    pub fn read_once(&mut self, party: &dyn OpenParty) {
        if self.0.is_none() {
            let log = party.log().unwrap_or_default().into_iter();
            self.0 = Some(Vec::new());
            self.add(log.filter(|line| !line.undone).map(|line| line.said));
        }
    }

    pub fn add(&mut self, said: impl IntoIterator<Item = String>) {
        if let Some(lines) = &mut self.0 {
            lines.extend(said);
            lines.drain(..lines.len().saturating_sub(MOST_LINES));
        }
    }
}
