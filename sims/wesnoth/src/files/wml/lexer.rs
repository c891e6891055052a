//! The parser's tokens (spec 10.2).

use super::{find, line_length};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Word(&'a [u8]),
    /// What stands between `"` and `"`, with any `""` still doubled.
    Quoted(&'a [u8]),
    /// What stands between `<<` and `>>`.
    Raw(&'a [u8]),
    Byte(u8),
    LineBreak,
    End,
}

/// A string that opens at this offset and never closes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unclosed(pub(super) usize);

#[derive(Clone, Debug)]
pub(super) struct Lexer<'a> {
    bytes: &'a [u8],
    at: usize,
    /// Where the last token began.
    pub(super) start: usize,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0, start: 0 }
    }

    /// Skips a byte-order mark, if the last token was its first byte.
    pub(super) fn skip_byte_order_mark(&mut self) -> bool {
        let found = self.bytes[self.start..].starts_with("\u{feff}".as_bytes());
        if found {
            self.at = self.start + 3;
        }
        found
    }

    pub(super) fn next(&mut self) -> Result<Token<'a>, Unclosed> {
        while matches!(self.bytes.get(self.at), Some(b' ' | b'\t' | b'\r')) {
            self.at += 1;
        }
        if self.bytes.get(self.at) == Some(&b'#') {
            self.at += line_length(&self.bytes[self.at..]);
        }
        self.start = self.at;
        let rest = &self.bytes[self.at..];
        let (token, length) = match rest {
            [] => (Token::End, 0),
            [b'\n', ..] => (Token::LineBreak, 1),
            [b'"', inside @ ..] => {
                let length = quoted_length(inside).ok_or(Unclosed(self.start))?;
                (Token::Quoted(&inside[..length]), length + 2)
            }
            [b'<', b'<', inside @ ..] => {
                let length = find(inside, b">>").ok_or(Unclosed(self.start))?;
                (Token::Raw(&inside[..length]), length + 4)
            }
            [b'_', after @ ..] if !after.first().is_some_and(|&b| in_word(b) && b != b'$') => {
                (Token::Byte(b'_'), 1)
            }
            [first, ..] if in_word(*first) => {
                let length = rest.iter().position(|&byte| !in_word(byte)).unwrap_or(rest.len());
                (Token::Word(&rest[..length]), length)
            }
            [first, ..] => (Token::Byte(*first), 1),
        };
        self.at += length;
        Ok(token)
    }
}

fn in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$'
}

/// The bytes before the `"` that closes a string.
fn quoted_length(inside: &[u8]) -> Option<usize> {
    let mut length = 0;
    loop {
        length += memchr::memchr(b'"', &inside[length..])?;
        if inside.get(length + 1) != Some(&b'"') {
            return Some(length);
        }
        length += 2;
    }
}

impl Token<'_> {
    /// Appends the text that it stands for.
    pub(super) fn write(self, out: &mut Vec<u8>) {
        match self {
            Self::Word(word) => out.extend_from_slice(word),
            Self::Raw(text) => out.extend(text.iter().filter(|&&byte| byte != b'\r')),
            Self::Quoted(text) if memchr::memchr2(b'"', b'\r', text).is_none() => {
                out.extend_from_slice(text);
            }
            Self::Quoted(text) => {
                let mut bytes = text.iter().copied().filter(|&byte| byte != b'\r');
                while let Some(byte) = bytes.next() {
                    out.push(byte);
                    if byte == b'"' {
                        bytes.next();
                    }
                }
            }
            Self::Byte(byte) => out.push(byte),
            Self::LineBreak | Self::End => {}
        }
    }
}
