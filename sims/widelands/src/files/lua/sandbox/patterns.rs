//! Lua's patterns (its manual, section 6.4.1), with a count of steps. Lua's own search can go back
//! and forth for years inside one instruction, where nothing can stop it.

use std::ops::Range;

const MOST_CAPTURES: usize = 32;
const DEEPEST: usize = 200;

#[derive(Clone, Copy)]
pub(super) struct Search {
    /// The offset at which to start.
    pub(super) from: usize,
    /// No character of the pattern is special.
    pub(super) is_plain: bool,
    /// A leading `^` is an anchor.
    pub(super) may_anchor: bool,
    /// A match that ends at this offset does not count.
    pub(super) not_to: Option<usize>,
}

pub(super) enum Capture {
    Position(usize),
    Text(Range<usize>),
}

pub(super) struct Found {
    pub(super) span: Range<usize>,
    pub(super) captures: Vec<Capture>,
}

pub(super) enum Trouble {
    Malformed(&'static str),
    TooLong,
}

type Tried<T> = Result<T, Trouble>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    Open,
    Position,
    To(usize),
}

struct Matcher<'a> {
    text: &'a [u8],
    pattern: &'a [u8],
    captures: Vec<(usize, Extent)>,
    steps: u64,
    most_steps: u64,
}

/// The first match, and the steps that it took to find it or to give up.
pub(super) fn find(
    text: &[u8],
    pattern: &[u8],
    search: Search,
    most_steps: u64,
) -> (Tried<Option<Found>>, u64) {
    let mut matcher = Matcher { text, pattern, captures: Vec::new(), steps: 0, most_steps };
    (matcher.first(search), matcher.steps)
}

fn is_in_class(byte: u8, class: u8) -> bool {
    let is_member = match class.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => byte.is_ascii_whitespace() || byte == 0x0b,
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return class == byte,
    };
    is_member != class.is_ascii_uppercase()
}

/// `set` is what stands between the brackets.
fn is_in_set(byte: u8, set: &[u8]) -> bool {
    let (is_complement, mut rest) = match set {
        [b'^', rest @ ..] => (true, rest),
        _ => (false, set),
    };
    loop {
        let (is_member, length) = match *rest {
            [] => return is_complement,
            [b'%', class, ..] => (is_in_class(byte, class), 2),
            [low, b'-', high, ..] => ((low..=high).contains(&byte), 3),
            [only, ..] => (only == byte, 1),
        };
        if is_member {
            return !is_complement;
        }
        rest = &rest[length..];
    }
}

impl Matcher<'_> {
    fn spend(&mut self, steps: usize) -> Tried<()> {
        self.steps += steps as u64;
        if self.steps > self.most_steps { Err(Trouble::TooLong) } else { Ok(()) }
    }

    fn first(&mut self, search: Search) -> Tried<Option<Found>> {
        let is_anchored = search.may_anchor && self.pattern.first() == Some(&b'^');
        let last = if is_anchored { search.from } else { self.text.len() };
        for start in search.from..=last.min(self.text.len()) {
            let end = if search.is_plain {
                self.literal(start, self.pattern)?
            } else {
                self.rest(start, is_anchored.into(), 0)?
            };
            if let Some(end) = end.filter(|&end| Some(end) != search.not_to) {
                let captures = self.captures.iter().map(|&(start, extent)| match extent {
                    Extent::Open => Err(Trouble::Malformed("unfinished capture")),
                    Extent::Position => Ok(Capture::Position(start)),
                    Extent::To(end) => Ok(Capture::Text(start..end)),
                });
                return Ok(Some(Found {
                    span: start..end,
                    captures: captures.collect::<Tried<_>>()?,
                }));
            }
            self.captures.clear();
        }
        Ok(None)
    }

    fn literal(&mut self, at: usize, wanted: &[u8]) -> Tried<Option<usize>> {
        let same = self.text[at..].iter().zip(wanted).take_while(|(a, b)| a == b).count();
        self.spend(1 + same)?;
        Ok((same == wanted.len()).then_some(at + same))
    }

    /// Where the class of one character that starts at `from` ends.
    fn class_end(&mut self, from: usize) -> Tried<usize> {
        let pattern = self.pattern;
        match pattern[from] {
            b'%' if from + 1 == pattern.len() => {
                Err(Trouble::Malformed("malformed pattern (ends with '%')"))
            }
            b'%' => Ok(from + 2),
            b'[' => {
                let mut at = from + 1 + usize::from(pattern.get(from + 1) == Some(&b'^'));
                loop {
                    self.spend(1)?;
                    let missing = Trouble::Malformed("malformed pattern (missing ']')");
                    at += if *pattern.get(at).ok_or(missing)? == b'%' { 2 } else { 1 };
                    if pattern.get(at) == Some(&b']') {
                        return Ok(at + 1);
                    }
                }
            }
            _ => Ok(from + 1),
        }
    }

    fn fits(&mut self, at: usize, class: &Range<usize>) -> Tried<bool> {
        self.spend(class.len())?;
        let Some(&byte) = self.text.get(at) else { return Ok(false) };
        Ok(match &self.pattern[class.clone()] {
            [b'.'] => true,
            [b'%', class] => is_in_class(byte, *class),
            [b'[', set @ .., b']'] => is_in_set(byte, set),
            only => only == [byte],
        })
    }

    /// Matches the pattern from `next` on against the text from `at` on, and gives the end.
    fn rest(&mut self, mut at: usize, mut next: usize, depth: usize) -> Tried<Option<usize>> {
        if depth > DEEPEST {
            return Err(Trouble::Malformed("pattern too complex"));
        }
        loop {
            self.spend(1)?;
            let (end, length) = match self.pattern[next..] {
                [] => return Ok(Some(at)),
                [b'$'] => return Ok((at == self.text.len()).then_some(at)),
                [b'(', b')', ..] => return self.open(at, next + 2, Extent::Position, depth),
                [b'(', ..] => return self.open(at, next + 1, Extent::Open, depth),
                [b')', ..] => return self.close(at, next + 1, depth),
                [b'%', b'b', open, close, ..] => (self.balanced(at, open, close)?, 4),
                [b'%', b'b', ..] => {
                    return Err(Trouble::Malformed(
                        "malformed pattern (missing arguments to '%b')",
                    ));
                }
                [b'%', b'f', b'[', ..] => {
                    let end = self.class_end(next + 2)?;
                    (self.is_frontier(at, next + 3..end - 1).then_some(at), end - next)
                }
                [b'%', b'f', ..] => {
                    return Err(Trouble::Malformed("missing '[' after '%f' in pattern"));
                }
                [b'%', digit @ b'0'..=b'9', ..] => (self.repeated(at, digit)?, 2),
                _ => {
                    let class = next..self.class_end(next)?;
                    let fits = self.fits(at, &class)?;
                    match self.pattern.get(class.end) {
                        Some(b'*' | b'?' | b'-') if !fits => (Some(at), class.len() + 1),
                        Some(b'?') => match self.rest(at + 1, class.end + 1, depth + 1)? {
                            Some(end) => return Ok(Some(end)),
                            None => (Some(at), class.len() + 1),
                        },
                        Some(b'+') if fits => return self.longest(at + 1, &class, depth),
                        Some(b'*') => return self.longest(at, &class, depth),
                        Some(b'-') => return self.shortest(at, &class, depth),
                        _ => (fits.then_some(at + 1), class.len()),
                    }
                }
            };
            let Some(end) = end else { return Ok(None) };
            at = end;
            next += length;
        }
    }

    fn longest(&mut self, from: usize, class: &Range<usize>, depth: usize) -> Tried<Option<usize>> {
        let mut furthest = from;
        while self.fits(furthest, class)? {
            furthest += 1;
        }
        for at in (from..=furthest).rev() {
            if let Some(end) = self.rest(at, class.end + 1, depth + 1)? {
                return Ok(Some(end));
            }
        }
        Ok(None)
    }

    fn shortest(
        &mut self,
        mut at: usize,
        class: &Range<usize>,
        depth: usize,
    ) -> Tried<Option<usize>> {
        loop {
            let end = self.rest(at, class.end + 1, depth + 1)?;
            if end.is_some() || !self.fits(at, class)? {
                return Ok(end);
            }
            at += 1;
        }
    }

    fn open(
        &mut self,
        at: usize,
        next: usize,
        extent: Extent,
        depth: usize,
    ) -> Tried<Option<usize>> {
        if self.captures.len() >= MOST_CAPTURES {
            return Err(Trouble::Malformed("too many captures"));
        }
        self.captures.push((at, extent));
        let end = self.rest(at, next, depth + 1)?;
        if end.is_none() {
            self.captures.pop();
        }
        Ok(end)
    }

    fn close(&mut self, at: usize, next: usize, depth: usize) -> Tried<Option<usize>> {
        let innermost = (self.captures.iter().rposition(|&(_, extent)| extent == Extent::Open))
            .ok_or(Trouble::Malformed("invalid pattern capture"))?;
        self.captures[innermost].1 = Extent::To(at);
        let end = self.rest(at, next, depth + 1)?;
        if end.is_none() {
            self.captures[innermost].1 = Extent::Open;
        }
        Ok(end)
    }

    fn balanced(&mut self, from: usize, open: u8, close: u8) -> Tried<Option<usize>> {
        if self.text.get(from) != Some(&open) {
            return Ok(None);
        }
        let mut unclosed = 1;
        for at in from + 1..self.text.len() {
            self.spend(1)?;
            if self.text[at] == close {
                unclosed -= 1;
            } else if self.text[at] == open {
                unclosed += 1;
            }
            if unclosed == 0 {
                return Ok(Some(at + 1));
            }
        }
        Ok(None)
    }

    fn is_frontier(&self, at: usize, set: Range<usize>) -> bool {
        let is_in = |at: Option<usize>| {
            let byte = at.and_then(|at| self.text.get(at)).copied().unwrap_or(0);
            is_in_set(byte, &self.pattern[set.clone()])
        };
        !is_in(at.checked_sub(1)) && is_in(Some(at))
    }

    fn repeated(&mut self, at: usize, digit: u8) -> Tried<Option<usize>> {
        match digit.checked_sub(b'1').and_then(|index| self.captures.get(usize::from(index))) {
            Some(&(start, Extent::To(end))) => self.literal(at, &self.text[start..end]),
            Some((_, Extent::Position)) => Ok(None),
            _ => Err(Trouble::Malformed("invalid capture index in pattern")),
        }
    }
}
