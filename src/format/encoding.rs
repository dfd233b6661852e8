//! Bytes as text, however an editor saved them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::model::Problem;
use crate::text::composed;

/// The text has `\n` between its lines, and its accents composed.
pub fn decode(file: &str, bytes: &[u8]) -> Result<String, Problem> {
    // A byte order mark overrules the encoding that is given, which is how UTF-16 is read.
    let (text, _, is_damaged) = encoding_of(bytes).decode(bytes);
    if is_damaged || text.contains('\0') {
        let message = "this is not plain text, or is damaged. Save it as UTF-8 text.";
        return Err(Problem::new(file, message));
    }
    let text = composed(&text);
    if text.contains('\r') {
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    } else {
        Ok(text.into_owned())
    }
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    /// A few accents say little about a code page. This domain leans the guess to Windows-1252.
    const WESTERN: &[u8] = b"fr";
    // The detector would say the same, at some 900 instructions for each byte after an accent.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(WESTERN), Utf8Detection::Allow)
}
