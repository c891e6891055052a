//! Comments and directives (spec 10.1).

use std::cmp::Ordering;
use std::rc::Rc;

use super::preprocessor::{LOOKUP_WORK, Macro};
use super::scanner::Scanner;
use super::source::Text;
use super::{find, line_breaks, line_length};
use crate::files::error::{FileError, FileErrorKind, excerpt};

/// The work of noting where the text goes on after a comment or a directive.
const DIRECTIVE_WORK: usize = 32;
/// The work of a definition or a parameter, beyond its bytes.
const DEFINITION_WORK: usize = 200;

/// A condition that is waiting for its `#endif`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Branch {
    pub(super) offset: usize,
    outside_acts: bool,
    holds: bool,
    in_else: bool,
}

impl Branch {
    pub(super) fn acts(&self) -> bool {
        self.outside_acts && self.holds != self.in_else
    }
}

impl Scanner<'_, '_> {
    /// Reads what a `#` starts.
    pub(super) fn directive(&mut self) -> Result<(), FileError> {
        self.spend(DIRECTIVE_WORK)?;
        let start = self.at;
        let text = Rc::clone(&self.frame.text);
        let line = &text.bytes[start..start + line_length(self.rest())];
        let name = line[1..].split(u8::is_ascii_whitespace).next().unwrap_or_default();
        let rest = &line[1 + name.len()..];
        self.at = (start + line.len() + 1).min(text.bytes.len());
        match name {
            b"define" => self.define(start, rest)?,
            b"ifdef" | b"ifndef" | b"ifhave" | b"ifnhave" | b"ifver" | b"ifnver" => {
                let outside_acts = self.acts();
                let holds = outside_acts && self.test(start, name, rest)?;
                self.branches.push(Branch { offset: start, outside_acts, holds, in_else: false });
            }
            b"else" => match self.branches.last_mut() {
                Some(branch) if !branch.in_else => branch.in_else = true,
                _ => return Err(self.syntax(start, "this `#else` has no condition")),
            },
            b"endif" if self.branches.pop().is_none() => {
                return Err(self.syntax(start, "this `#endif` has no condition"));
            }
            b"enddef" => return Err(self.syntax(start, "this `#enddef` has no `#define`")),
            b"undef" if self.acts() => {
                self.wml.macros.remove(words(rest).next().unwrap_or_default());
            }
            b"error" if self.acts() => return Err(self.syntax(start, &excerpt(line))),
            b"endif" | b"undef" | b"error" | b"warning" | b"deprecated" => {}
            // A comment leaves its line break.
            _ => self.at = start + line.len(),
        }
        Ok(())
    }

    fn test(&mut self, start: usize, directive: &[u8], rest: &[u8]) -> Result<bool, FileError> {
        let mut words = words(rest);
        let Some(subject) = words.next() else {
            return Err(self.syntax(start, "this condition names nothing"));
        };
        let holds = if directive.ends_with(b"def") {
            self.wml.macros.contains_key(subject)
        } else if directive.ends_with(b"have") {
            self.spend(LOOKUP_WORK)?;
            let path = String::from_utf8_lossy(subject);
            let found = self.wml.roots.resolve(&path, &self.frame.text.origin.folder);
            !path.contains("..") && found.is_some_and(|at| self.wml.roots.exists(&at))
        } else {
            self.compare_versions(start, subject, words.next(), words.next())?
        };
        Ok(holds != directive.starts_with(b"ifn"))
    }

    fn compare_versions(
        &mut self,
        start: usize,
        name: &[u8],
        operator: Option<&[u8]>,
        version: Option<&[u8]>,
    ) -> Result<bool, FileError> {
        let Some(definition) = self.wml.macros.get(name).map(Rc::clone) else {
            let message = format!("unknown macro `{}`", excerpt(name));
            return Err(self.error(start, FileErrorKind::Missing, &message));
        };
        self.spend(definition.body.bytes.len())?;
        let order = version.map(|version| version_order(&definition.body.bytes, version));
        Ok(match (operator, order) {
            (Some(b"=="), Some(order)) => order.is_eq(),
            (Some(b"!="), Some(order)) => order.is_ne(),
            (Some(b"<"), Some(order)) => order.is_lt(),
            (Some(b"<="), Some(order)) => order.is_le(),
            (Some(b">"), Some(order)) => order.is_gt(),
            (Some(b">="), Some(order)) => order.is_ge(),
            _ => return Err(self.syntax(start, "expected a comparison such as `>= 1.18`")),
        })
    }

    fn define(&mut self, start: usize, header: &[u8]) -> Result<(), FileError> {
        let text = Rc::clone(&self.frame.text);
        let mut header = words(header).take_while(|word| !word.starts_with(b"#"));
        let name = header.next().ok_or_else(|| self.syntax(start, "this `#define` has no name"))?;
        let body_start = self.at;
        let Some(length) = find(self.rest(), b"#enddef") else {
            return Err(self.syntax(start, "this `#define` has no `#enddef`"));
        };
        let body = &text.bytes[body_start..body_start + length];
        if let Some(inner) = find_directive(body, b"#define") {
            let message = format!("a `#define` inside that of {}", excerpt(name));
            return Err(self.syntax(body_start + inner, &message));
        }
        self.at = body_start + length + "#enddef".len();
        if !self.acts() {
            return Ok(());
        }

        let (counted, line) = self.counted;
        let first_line = line + line_breaks(&text.bytes[counted..body_start]);
        self.counted = (body_start, first_line);
        let macro_name = excerpt(name);
        let piece = |bytes: Vec<u8>, first_line| {
            let origin = Rc::clone(&text.origin);
            Rc::new(Text { bytes, origin, first_line, macro_name: Some(macro_name.clone()) })
        };
        let Some(Parted { kept, defaults, lines_taken }) = Parted::of(body) else {
            return Err(self.syntax(start, "an `#arg` of this macro has no `#endarg`"));
        };
        let optional = defaults.into_iter().map(|default| {
            (default.name.to_vec(), piece(default.text.to_vec(), first_line + default.line))
        });
        let definition = Macro {
            parameters: header.map(<[u8]>::to_vec).collect(),
            optional: optional.collect(),
            // Optional parameters stand at the top, so the lines after them keep their numbers.
            body: piece(kept, first_line + lines_taken),
        };
        self.spend(DEFINITION_WORK * (1 + definition.optional.len()))?;
        self.wml.macros.insert(name.to_vec(), Rc::new(definition));
        Ok(())
    }
}

/// A macro's body, with its `#arg` blocks taken out.
struct Parted<'a> {
    kept: Vec<u8>,
    defaults: Vec<DefaultText<'a>>,
    lines_taken: usize,
}

struct DefaultText<'a> {
    name: &'a [u8],
    text: &'a [u8],
    /// The lines of the body that stand before it.
    line: usize,
}

impl<'a> Parted<'a> {
    fn of(mut body: &'a [u8]) -> Option<Self> {
        let mut parted = Self { kept: Vec::new(), defaults: Vec::new(), lines_taken: 0 };
        let mut lines_kept = 0;
        while let Some(start) = find_directive(body, b"#arg") {
            let (before, block) = body.split_at(start);
            parted.kept.extend_from_slice(before);
            lines_kept += line_breaks(before);
            let header = &block[..line_length(block)];
            let inside = block.get(header.len() + 1..)?;
            let (text, closing) = inside.split_at(find(inside, b"#endarg")?);
            let line = lines_kept + parted.lines_taken + 1;
            parted.defaults.push(DefaultText { name: words(header).nth(1)?, text, line });
            parted.lines_taken += line_breaks(text) + 2;
            body = closing.get(line_length(closing) + 1..).unwrap_or_default();
        }
        parted.kept.extend_from_slice(body);
        Some(parted)
    }
}

/// Where a directive first stands as a whole word.
fn find_directive(bytes: &[u8], directive: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'#', bytes).find(|&start| {
        let after = bytes[start..].strip_prefix(directive);
        after.is_some_and(|after| after.first().is_none_or(u8::is_ascii_whitespace))
    })
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// Compares dotted numbers. A suffix such as `+dev` plays no part.
fn version_order(first: &[u8], second: &[u8]) -> Ordering {
    let numbers = |version: &[u8]| {
        let text = String::from_utf8_lossy(version.trim_ascii());
        let dotted =
            text.split(|c: char| !c.is_ascii_digit() && c != '.').next().unwrap_or_default();
        let mut numbers: Vec<u64> = dotted.split('.').map(|n| n.parse().unwrap_or(0)).collect();
        while numbers.last() == Some(&0) {
            numbers.pop();
        }
        numbers
    };
    numbers(first).cmp(&numbers(second))
}
