//! From preprocessed bytes to a tree (spec 10.2).

use super::lexer::{Lexer, Token, Unclosed};
use super::line_breaks;
use super::node::Node;
use crate::files::error::{FileError, FileErrorKind, excerpt};

const MOST_DEPTH: usize = 200;
/// Tags and keys in all.
const MOST_ITEMS: usize = 5_000_000;
/// Children passed over in looking for those that `[+tag]` reopens.
const MOST_SEARCHED: usize = 200_000_000;

/// A fault, and its offset in the parsed bytes.
pub(super) struct Fault {
    pub(super) error: FileError,
    pub(super) offset: usize,
}

impl From<Unclosed> for Fault {
    fn from(Unclosed(offset): Unclosed) -> Self {
        Self { error: FileError::new(FileErrorKind::Syntax, "this string is never closed"), offset }
    }
}

/// A tag that has been opened.
struct Open {
    tag: String,
    node: Node,
    /// Its place among its parent's children, which `[+tag]` makes an earlier one.
    place: usize,
    offset: usize,
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    root: Node,
    open: Vec<Open>,
    items: usize,
    searched: usize,
}

impl Node {
    /// Parses WML that needs no preprocessing, as that of a saved game.
    pub fn parse(bytes: &[u8]) -> Result<Self, FileError> {
        parse(bytes).map_err(|fault| fault.error.on_line(1 + line_breaks(&bytes[..fault.offset])))
    }
}

pub(super) fn parse(bytes: &[u8]) -> Result<Node, Fault> {
    let lexer = Lexer::new(bytes);
    let mut parser =
        Parser { lexer, root: Node::default(), open: Vec::new(), items: 0, searched: 0 };
    loop {
        match parser.lexer.next()? {
            Token::End => break,
            Token::LineBreak => {}
            Token::Byte(b'[') => parser.tag()?,
            Token::Word(word) => parser.assignment(word)?,
            Token::Byte(_) if parser.lexer.skip_byte_order_mark() => {}
            other => return Err(parser.unexpected(other, "a key or a tag")),
        }
    }
    match parser.open.pop() {
        None => Ok(parser.root),
        Some(Open { tag, offset, .. }) => {
            let message = format!("`[{}]` is never closed", excerpt(tag.as_bytes()));
            Err(Fault { error: FileError::new(FileErrorKind::Syntax, message), offset })
        }
    }
}

impl Parser<'_> {
    fn current(&mut self) -> &mut Node {
        self.open.last_mut().map_or(&mut self.root, |open| &mut open.node)
    }

    fn tag(&mut self) -> Result<(), Fault> {
        let offset = self.lexer.start;
        let mut token = self.lexer.next()?;
        let sign = token;
        if matches!(sign, Token::Byte(b'/' | b'+')) {
            token = self.lexer.next()?;
        }
        let Token::Word(name) = token else {
            return Err(self.unexpected(token, "a tag's name"));
        };
        let token = self.lexer.next()?;
        if token != Token::Byte(b']') {
            return Err(self.unexpected(token, "`]`"));
        }
        match sign {
            Token::Byte(b'/') => self.close(name),
            _ => self.open(text(name), sign == Token::Byte(b'+'), offset),
        }
    }

    fn open(&mut self, tag: String, reopens: bool, offset: usize) -> Result<(), Fault> {
        self.count_item()?;
        if self.open.len() == MOST_DEPTH {
            let message = format!("tags are nested more than {MOST_DEPTH} deep");
            return Err(self.fault(FileErrorKind::TooLarge, message));
        }
        let siblings = &mut self.current().children;
        let count = siblings.len();
        let earlier = reopens.then(|| siblings.iter().rposition(|(own, _)| *own == tag)).flatten();
        let node = match earlier {
            Some(place) => std::mem::take(&mut siblings[place].1),
            None => Node { offset, ..Node::default() },
        };
        if reopens {
            self.searched += count - earlier.unwrap_or(0);
            if self.searched > MOST_SEARCHED {
                let message = "too many tags are reopened too far back".to_owned();
                return Err(self.fault(FileErrorKind::TooLarge, message));
            }
        }
        self.open.push(Open { tag, node, place: earlier.unwrap_or(count), offset });
        Ok(())
    }

    fn close(&mut self, name: &[u8]) -> Result<(), Fault> {
        let message = match self.open.pop() {
            Some(Open { tag, node, place, .. }) if tag.as_bytes() == name => {
                let siblings = &mut self.current().children;
                match siblings.get_mut(place) {
                    Some(reopened) => reopened.1 = node,
                    None => siblings.push((tag, node)),
                }
                return Ok(());
            }
            Some(Open { tag, .. }) => {
                format!("`[/{}]` does not close `[{}]`", excerpt(name), excerpt(tag.as_bytes()))
            }
            None => format!("`[/{}]` closes nothing", excerpt(name)),
        };
        Err(self.fault(FileErrorKind::Syntax, message))
    }

    fn assignment(&mut self, first: &[u8]) -> Result<(), Fault> {
        let mut key = text(first);
        let mut earlier = Vec::new();
        loop {
            match self.lexer.next()? {
                Token::Word(word) => {
                    if !key.is_empty() {
                        key.push(' ');
                    }
                    key.push_str(&text(word));
                }
                Token::Byte(b',') if !key.is_empty() => {
                    self.count_item()?;
                    earlier.push(std::mem::take(&mut key));
                }
                Token::Byte(b'=') if !key.is_empty() => break,
                other if key.is_empty() => return Err(self.unexpected(other, "a key after `,`")),
                other => {
                    let expected = format!("`=` after `{}`", excerpt(key.as_bytes()));
                    return Err(self.unexpected(other, &expected));
                }
            }
        }
        let mut line_goes_on = true;
        let keys = earlier.into_iter().map(|key| (key, true)).chain([(key, false)]);
        for (key, ends_at_comma) in keys {
            let mut value = Vec::new();
            if line_goes_on {
                line_goes_on = self.value(&mut value, ends_at_comma)?;
            }
            let value = String::from_utf8(value).unwrap_or_else(|bad| text(bad.as_bytes()));
            self.current().keys.insert(key, value);
        }
        self.count_item()
    }

    /// Reads one value, and says whether a comma ended it.
    fn value(&mut self, out: &mut Vec<u8>, ends_at_comma: bool) -> Result<bool, Fault> {
        let mut after_word = false;
        let mut after_plus = false;
        loop {
            let mut token = self.lexer.next()?;
            match token {
                Token::LineBreak if after_plus => continue,
                Token::LineBreak | Token::End => return Ok(false),
                Token::Byte(b',') if ends_at_comma => return Ok(true),
                Token::Byte(b'+') => {
                    after_plus = true;
                    continue;
                }
                Token::Byte(b'_') => {
                    token = self.lexer.next()?;
                    write_marked(token, out);
                    if matches!(token, Token::LineBreak | Token::End) {
                        return Ok(false);
                    }
                }
                Token::Word(_) if after_word => {
                    out.push(b' ');
                    token.write(out);
                }
                _ => token.write(out),
            }
            after_word = matches!(token, Token::Word(_));
            after_plus = false;
        }
    }

    fn count_item(&mut self) -> Result<(), Fault> {
        self.items += 1;
        if self.items <= MOST_ITEMS {
            return Ok(());
        }
        Err(self.fault(FileErrorKind::TooLarge, format!("more than {MOST_ITEMS} tags and keys")))
    }

    fn unexpected(&self, token: Token<'_>, expected: &str) -> Fault {
        let found = match token {
            Token::Word(word) => format!("`{}`", excerpt(word)),
            Token::Quoted(_) | Token::Raw(_) => "a string".to_owned(),
            Token::Byte(byte) if byte.is_ascii_graphic() => format!("`{}`", char::from(byte)),
            Token::Byte(byte) => format!("the byte {byte:#04x}; WML is text in UTF-8"),
            Token::LineBreak => "the end of the line".to_owned(),
            Token::End => "the end of the text".to_owned(),
        };
        self.fault(FileErrorKind::Syntax, format!("expected {expected}, and found {found}"))
    }

    fn fault(&self, kind: FileErrorKind, message: String) -> Fault {
        Fault { error: FileError::new(kind, message), offset: self.lexer.start }
    }
}

/// Appends the token that follows a `_`. A string is one to translate, and loses its context.
fn write_marked(token: Token<'_>, out: &mut Vec<u8>) {
    if !matches!(token, Token::Quoted(_) | Token::Raw(_)) {
        out.push(b'_');
        return token.write(out);
    }
    let start = out.len();
    token.write(out);
    if let Some(caret) = memchr::memchr(b'^', &out[start..]) {
        out.drain(start..=start + caret);
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
