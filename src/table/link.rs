//! A player's link: the host's address, and then the token that stands for that player.

use std::fmt;

use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

use crate::refusal::Refusal;

/// None of these is changed by a chat, or ends a link that is found in text.
const ALPHABET: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
/// Each letter has five bits, which makes 130.
const TOKEN_LETTERS: usize = 26;

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// It has no slash at its end. Behind a proxy it may have a path.
    pub address: String,
    pub token: String,
}

impl Link {
    /// Whether the text is meant as a link, and not as a folder or a name.
    pub fn is_meant(text: &str) -> bool {
        let text = text.trim().to_lowercase();
        text.starts_with("http://") || text.starts_with("https://")
    }

    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let parts = text.trim().trim_end_matches('/').rsplit_once('/');
        match parts {
            Some((address, token)) if Self::is_meant(address) && token.len() == TOKEN_LETTERS => {
                Ok(Self {
                    address: address.to_string(),
                    token: token.to_string(),
                })
            }
            _ => Err(Refusal::new(
                "That is not a whole link. It ends in 26 letters and digits, and the GM gets it from `invite`.",
            )),
        }
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.address, self.token)
    }
}

/// Text that nobody can guess, from the system's own source of randomness.
pub fn random_token() -> Result<String, Refusal> {
    let mut bytes = [0; TOKEN_LETTERS];
    getrandom::fill(&mut bytes)
        .map_err(|error| format!("The system gives no random numbers: {error}."))?;
    Ok(bytes
        .iter()
        .map(|byte| char::from(ALPHABET[usize::from(byte % 32)]))
        .collect())
}

/// The rows of a QR code with its quiet zone, to be drawn black on white. A link that is too long
/// for one has none.
pub fn qr_code(link: &Link) -> Vec<String> {
    let Ok(code) = QrCode::with_error_correction_level(link.to_string(), EcLevel::L) else {
        return Vec::new();
    };
    code.render::<Dense1x2>()
        .build()
        .lines()
        .map(str::to_string)
        .collect()
}
