//! `{NAME ARGUMENT...}` (spec 10.1).

use std::rc::Rc;

use super::paths::addon_part;
use super::preprocessor::Macro;
use super::scanner::{Parameters, Scanner, Until};
use super::source::Expansion;
use crate::files::error::{FileError, FileErrorKind, excerpt};

const MOST_DEPTH: usize = 100;
/// The work of one word of a substitution, beyond its bytes.
const WORD_WORK: usize = 100;

impl Scanner<'_, '_> {
    pub(super) fn substitution(&mut self, out: &mut Expansion) -> Result<(), FileError> {
        let start = self.at;
        if self.surroundings.depth == MOST_DEPTH {
            let message = format!(
                "macros and includes nest more than {MOST_DEPTH} deep; does one lead back to itself?"
            );
            return Err(self.error(start, FileErrorKind::TooLarge, &message));
        }
        self.surroundings.depth += 1;
        let mut words = self.words()?.into_iter();
        if self.acts() {
            let name = words.next().ok_or_else(|| self.syntax(start, "`{}` names nothing"))?;
            self.substitute(start, &name.bytes, words.collect(), out)?;
        }
        self.surroundings.depth -= 1;
        Ok(())
    }

    /// Reads from `{` to `}`, making the substitutions inside.
    fn words(&mut self) -> Result<Vec<Expansion>, FileError> {
        let start = self.at;
        self.at += 1;
        let mut words = Vec::new();
        loop {
            let acts = self.acts();
            let mut word = Expansion::default();
            match self.rest().first() {
                None => return Err(self.syntax(start, "this `{` is never closed")),
                Some(b'}') => break,
                Some(byte) if byte.is_ascii_whitespace() => {
                    self.at += 1;
                    continue;
                }
                Some(b'#') if !self.surroundings.quoted => {
                    self.directive()?;
                    continue;
                }
                Some(b'(') => self.bracketed(&mut word)?,
                Some(_) => self.copy(Until::WordEnds, &mut word)?,
            }
            self.spend(WORD_WORK)?;
            if acts {
                words.push(word);
            }
        }
        self.at += 1;
        Ok(words)
    }

    fn bracketed(&mut self, word: &mut Expansion) -> Result<(), FileError> {
        let start = self.at;
        self.at += 1;
        self.copy(Until::Bracket, word)?;
        if self.rest().is_empty() {
            return Err(self.syntax(start, "this `(` is never closed"));
        }
        self.at += 1;
        Ok(())
    }

    fn substitute(
        &mut self,
        start: usize,
        name: &[u8],
        arguments: Vec<Expansion>,
        out: &mut Expansion,
    ) -> Result<(), FileError> {
        if name == b"LEFT_BRACE" {
            out.push(b"{", &self.frame, start);
        } else if name == b"RIGHT_BRACE" {
            out.push(b"}", &self.frame, start);
        } else if let Some(argument) = self.parameters.get(name) {
            if !arguments.is_empty() {
                let message = format!("the parameter {} takes no arguments", excerpt(name));
                return Err(self.syntax(start, &message));
            }
            self.spend(argument.size())?;
            out.append(argument);
        } else if let Some(definition) = self.wml.macros.get(name).map(Rc::clone) {
            let parameters = self.bind(start, name, &definition, arguments)?;
            let caller = Some(self.place(start));
            let body = Rc::clone(&definition.body);
            Scanner::new(self.wml, body, caller, &parameters, self.surroundings).run(out)?;
        } else {
            self.include(start, name, out)?;
        }
        Ok(())
    }

    fn bind(
        &mut self,
        start: usize,
        name: &[u8],
        definition: &Macro,
        mut arguments: Vec<Expansion>,
    ) -> Result<Parameters, FileError> {
        let wanted = definition.parameters.len();
        let given = arguments.len();
        let extra = arguments.split_off(wanted.min(given));
        if given < wanted || extra.iter().any(|argument| !argument.bytes.contains(&b'=')) {
            let noun = if wanted == 1 { "argument" } else { "arguments" };
            let message = format!("{} takes {wanted} {noun}, and is given {given}", excerpt(name));
            return Err(self.syntax(start, &message));
        }
        let names =
            definition.parameters.iter().chain(definition.optional.iter().map(|own| &own.0));
        self.spend(
            names.map(|name| name.len() + 1).sum::<usize>().saturating_mul(1 + extra.len()),
        )?;

        let mut parameters: Parameters =
            definition.parameters.iter().cloned().zip(arguments).collect();
        for mut argument in extra {
            let name =
                argument.bytes.split(|&byte| byte == b'=').next().unwrap_or_default().to_vec();
            if definition.optional.iter().any(|(known, _)| *known == name) {
                argument.drop_start(name.len() + 1);
                parameters.insert(name, argument);
            }
        }
        for (name, default) in &definition.optional {
            if !parameters.contains_key(name) {
                let mut value = Expansion::default();
                let caller = Some(self.place(start));
                Scanner::new(self.wml, Rc::clone(default), caller, &parameters, self.surroundings)
                    .run(&mut value)?;
                parameters.insert(name.clone(), value);
            }
        }
        Ok(parameters)
    }

    fn include(&mut self, start: usize, name: &[u8], out: &mut Expansion) -> Result<(), FileError> {
        let path = String::from_utf8_lossy(name);
        if path.contains("..") {
            let message = format!("the path `{}` holds `..`", excerpt(name));
            return Err(self.error(start, FileErrorKind::Outside, &message));
        }
        let here = &self.frame.text.origin.folder;
        self.wml.notes.extend(self.wml.roots.learn_own_name(&path, here));
        let found = self.wml.roots.resolve(&path, here).filter(|_| !path.is_empty());
        let looks_like_a_path = path.contains(['/', '.']);
        match found.filter(|at| looks_like_a_path || self.wml.roots.exists(at)) {
            Some(at) => {
                let caller = self.place(start);
                self.wml.include(&at, Some(&caller), self.surroundings, out)
            }
            None => Err(self.not_found(start, &path, looks_like_a_path)),
        }
    }

    fn not_found(&self, start: usize, path: &str, looks_like_a_path: bool) -> FileError {
        let shown = excerpt(path.as_bytes());
        if looks_like_a_path {
            let needed = match addon_part(path) {
                Some((name, _)) => format!("the add-on `{}`", excerpt(name.as_bytes())),
                None if path.starts_with('~') => "the user's data folder".to_owned(),
                None => "the game's data folder".to_owned(),
            };
            let message =
                format!("`{shown}` lies in {needed}, which is not among the folders given");
            return self.error(start, FileErrorKind::Outside, &message);
        }
        let mut known: Vec<_> =
            self.wml.macros.keys().map(|name| String::from_utf8_lossy(name)).collect();
        known.sort();
        let advice = match sametick_core::nearest(path, known.iter().map(AsRef::as_ref)) {
            _ if !self.wml.roots.has_game_data() => {
                "; the game's own macros need its data folder".to_owned()
            }
            Some(near) => format!("; did you mean `{near}`?"),
            None => String::new(),
        };
        self.error(start, FileErrorKind::Missing, &format!("unknown macro `{shown}`{advice}"))
    }
}
