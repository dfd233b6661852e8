//! What the files that packmule both reads and writes have in common.

use crate::limits;
use crate::model::Problem;

pub trait Document: Sized + PartialEq {
    fn read(file: &str, text: &str) -> Result<Self, Problem>;

    /// The file's text, with no check that it reads back.
    fn layout(&self) -> String;

    /// The file's text, once it is known to read back as the same thing.
    fn write(&self, file: &str) -> Result<String, Problem> {
        let text = self.layout();
        if text.len() as u64 > limits::FILE_BYTES {
            let most = limits::FILE_MEBIBYTES;
            let message = format!("it would be over {most} MiB. Move some of it elsewhere.");
            return Err(Problem::new(file, message));
        }
        let message = match Self::read(file, &text) {
            Ok(back) if back == *self => return Ok(text),
            Ok(_) => "it would not read back the same, so it was not written.".to_string(),
            // The problem's place is dropped, since it is in a text that nobody will see.
            Err(problem) => problem.message,
        };
        Err(Problem::new(file, message))
    }
}
