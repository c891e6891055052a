//! Lines, tokens and numbers (spec 3).

use super::{FileError, FileErrorKind};

/// How deep lines may be indented under each other, and brackets nested.
pub const MOST_NESTING: usize = 100;

/// A line, with the lines indented under it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node<'a> {
    /// Its tokens, without their quotes.
    pub tokens: Vec<&'a str>,
    /// The lines under it.
    pub children: Vec<Node<'a>>,
    /// Its line, from 1.
    pub line: usize,
}

impl<'a> Node<'a> {
    pub(super) fn key(&self) -> &'a str {
        self.tokens.first().copied().unwrap_or_default()
    }

    pub(super) fn token(&self, index: usize) -> Option<&'a str> {
        self.tokens.get(index).copied()
    }

    /// The first token of each child.
    pub(super) fn child_keys(&self) -> impl Iterator<Item = &'a str> {
        self.children.iter().map(Node::key)
    }

    /// Its tokens and those of all below it.
    pub(super) fn size(&self) -> u64 {
        self.tokens.len() as u64 + self.children.iter().map(Node::size).sum::<u64>()
    }
}

/// The top-level nodes of a text. The only error is nesting past [`MOST_NESTING`].
///
/// ```
/// let nodes = sametick_endless_sky::files::parse("planet \"New Hope\" # a comment\n\tsecurity .5")?;
/// assert_eq!(nodes[0].tokens, ["planet", "New Hope"]);
/// assert_eq!(nodes[0].children[0].line, 2);
/// # Ok::<(), sametick_endless_sky::files::FileError>(())
/// ```
pub fn parse(text: &str) -> Result<Vec<Node<'_>>, FileError> {
    let mut top = Vec::new();
    for_each_node(text, |node| top.push(node))?;
    Ok(top)
}

/// Hands over each top-level node once it is whole, so that a file's tree is never all in memory.
pub(super) fn for_each_node<'a>(
    text: &'a str,
    mut take: impl FnMut(Node<'a>),
) -> Result<(), FileError> {
    let mut open: Vec<(usize, Node<'a>)> = Vec::new();
    let mut close = |open: &mut Vec<(usize, Node<'a>)>, depth: usize| {
        while let Some((_, node)) = open.pop_if(|(above, _)| *above >= depth) {
            match open.last_mut() {
                Some((_, parent)) => parent.children.push(node),
                None => take(node),
            }
        }
    };
    for (index, line) in text.strip_prefix('\u{feff}').unwrap_or(text).split('\n').enumerate() {
        let tokens = tokens(line);
        if tokens.is_empty() {
            continue;
        }
        let depth = line.bytes().take_while(|&byte| is_blank(byte)).count();
        close(&mut open, depth);
        if open.len() == MOST_NESTING {
            return Err(too_deep("lines").at(index + 1));
        }
        open.push((depth, Node { tokens, children: Vec::new(), line: index + 1 }));
    }
    close(&mut open, 0);
    Ok(())
}

pub(super) fn too_deep(what: &str) -> FileError {
    let cause = format!("{what} are nested deeper than the limit of {MOST_NESTING}");
    FileError::new(FileErrorKind::TooLarge, cause)
}

fn is_blank(byte: u8) -> bool {
    byte <= b' '
}

fn tokens(mut rest: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    loop {
        rest = &rest[rest.bytes().take_while(|&byte| is_blank(byte)).count()..];
        let token;
        (token, rest) = match rest.bytes().next() {
            None | Some(b'#') => return tokens,
            Some(mark @ (b'"' | b'`')) => {
                rest[1..].split_once(char::from(mark)).unwrap_or((&rest[1..], ""))
            }
            Some(_) => rest.split_at(rest.bytes().position(is_blank).unwrap_or(rest.len())),
        };
        tokens.push(token);
    }
}

/// A token's value, if it is a number. It is not always the nearest binary64, since the game
/// multiplies the digits by a power of ten.
///
/// QUIRK: missing digits are 0, so that `e`, `-` and the empty token are numbers (3).
pub fn number(token: &str) -> Option<f64> {
    read_number(token).map(|(value, _)| value)
}

/// The value, and whether its digits fit 64 bits.
pub(super) fn read_number(token: &str) -> Option<(f64, bool)> {
    let (is_negative, rest) = sign(token);
    let (whole, rest) = digits(rest);
    let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), digits);
    let (exponent_is_negative, (exponent, rest)) = match rest.strip_prefix(['e', 'E']).map(sign) {
        Some((is_negative, rest)) => (is_negative, digits(rest)),
        None => (false, ("", rest)),
    };
    if !rest.is_empty() {
        return None;
    }
    let (Some(mantissa), Some(exponent)) = (integer(&[whole, fraction]), integer(&[exponent]))
    else {
        return Some((token.parse().unwrap_or(0.0), false));
    };
    let exponent = if exponent_is_negative { -exponent } else { exponent };
    let value = mantissa as f64 * power_of_ten(exponent.saturating_sub(fraction.len() as i64));
    Some((if is_negative { -value } else { value }, value.is_finite()))
}

fn sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['+', '-']).unwrap_or(text))
}

fn digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn integer(parts: &[&str]) -> Option<i64> {
    let mut digits = parts.iter().flat_map(|part| part.bytes());
    digits.try_fold(0_i64, |sum, digit| sum.checked_mul(10)?.checked_add((digit - b'0').into()))
}

/// Correctly rounded, as glibc's `pow` is for these.
fn power_of_ten(exponent: i64) -> f64 {
    match exponent {
        0..=18 => 10_i64.pow(exponent as u32) as f64,
        -18..0 => 1.0 / power_of_ten(-exponent),
        _ => format!("1e{exponent}").parse().unwrap_or(f64::NAN),
    }
}
