//! Finding and decoding the game's clipboard text: a `.msch` file in base64.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::FileError;
use super::FileErrorKind::{NotASchematic, Several};

/// `msch` and the first bits of the version.
const START: &str = "bXNjaA";

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::RequireNone)
        .with_decode_allow_trailing_bits(true),
);

/// A run of base64 digits and white space, and the text after it.
pub(super) struct Clipboard<'a> {
    run: &'a str,
    after: &'a str,
}

impl<'a> Clipboard<'a> {
    pub(super) fn at_start_of(text: &'a str) -> Result<Self, FileError> {
        if !text.starts_with(START) {
            let found = if text.trim().is_empty() { "it is empty" } else { "it is neither" };
            let cause = format!(
                "not a Mindustry schematic: a .msch file begins with `msch` and clipboard text \
                 with `{START}`, and {found}"
            );
            return Err(FileError::new(NotASchematic, cause));
        }
        let end = text.find(|character| !is_digit(character) && !is_space(character));
        let (run, after) = text.split_at(end.unwrap_or(text.len()));
        Ok(Self { run, after })
    }

    pub(super) fn within(text: &'a str) -> Result<Self, FileError> {
        match text.matches(START).count() {
            0 | 1 => Self::at_start_of(&text[text.find(START).unwrap_or(0)..]),
            count => {
                let cause = format!("the text holds {count} schematics; give one at a time");
                Err(FileError::new(Several, cause))
            }
        }
    }

    pub(super) fn decode(&self) -> Vec<u8> {
        let mut digits: String = self.run.chars().filter(|&it| is_digit(it)).collect();
        // One digit is less than a byte.
        if digits.len() % 4 == 1 {
            digits.pop();
        }
        BASE64.decode(digits).expect("whole bytes of base64 digits decode")
    }

    /// An error that names what ended the run, if more than padding follows it.
    pub(super) fn stray_character(&self) -> Option<FileError> {
        let after = self.after.trim_start_matches(|it| it == '=' || is_space(it));
        let stray = after.chars().next()?;
        let number = self.run.chars().count() + self.after.chars().count() - after.chars().count();
        let cause = format!("character {} of the text, {stray:?}, is not base64", number + 1);
        Some(FileError::damaged(cause))
    }
}

fn is_digit(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '+' | '/')
}

/// Web pages break long words with a zero-width space or a soft hyphen.
fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{ad}')
}
