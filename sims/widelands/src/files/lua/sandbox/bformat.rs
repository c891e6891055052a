//! The game's `string.bformat` (add-on spec, section 7).

use mlua::Value;

use super::type_name;

const WIDEST: usize = 1000;
const LONGEST_RESULT: usize = 4 << 20;

#[derive(Default)]
struct Placeholder {
    number: Option<usize>,
    pads_right: bool,
    pads_with_zeros: bool,
    shows_plus: bool,
    width: usize,
    precision: Option<usize>,
    /// `%` for `%N%`, which goes by the type.
    letter: u8,
}

pub(super) fn format(mut rest: &[u8], values: &[Value]) -> Result<Vec<u8>, String> {
    let mut text = Vec::new();
    let mut is_used = vec![false; values.len()];
    let mut count = 0;
    let mut are_numbered = None;
    while let Some(&byte) = rest.split_off_first() {
        if byte != b'%' || skip(&mut rest, b'%') {
            text.push(byte);
            continue;
        }
        let placeholder = Placeholder::read(&mut rest)?;
        count += 1;
        let is_numbered = placeholder.number.is_some();
        if *are_numbered.get_or_insert(is_numbered) != is_numbered {
            return Err("bformat: either all placeholders are numbered, or none".to_owned());
        }
        let number = placeholder.number.unwrap_or(count);
        let index = (number.checked_sub(1).filter(|&index| index < values.len()))
            .ok_or_else(|| format!("bformat: there is no argument {number}"))?;
        if std::mem::replace(&mut is_used[index], true) {
            return Err(format!("bformat: argument {number} is used twice"));
        }
        text.extend(placeholder.fill(&values[index])?);
        if text.len() > LONGEST_RESULT {
            return Err("bformat: resulting string too large".to_owned());
        }
    }
    if count < values.len() {
        return Err(format!("bformat: {} arguments for {count} placeholders", values.len()));
    }
    Ok(text)
}

fn skip(rest: &mut &[u8], byte: u8) -> bool {
    rest.first() == Some(&byte) && rest.split_off_first().is_some()
}

fn digits(rest: &mut &[u8]) -> Result<Option<usize>, String> {
    let mut number = None;
    while let Some(digit) = rest.first().filter(|byte| byte.is_ascii_digit()) {
        number = Some(number.unwrap_or(0) * 10 + usize::from(digit - b'0'));
        if number > Some(WIDEST) {
            return Err(format!("bformat: a number in a placeholder is above {WIDEST}"));
        }
        rest.split_off_first();
    }
    Ok(number)
}

impl Placeholder {
    /// Reads what follows a `%`.
    fn read(rest: &mut &[u8]) -> Result<Self, String> {
        let mut placeholder = Self::default();
        let mut ahead = *rest;
        if let Some(number) = digits(&mut ahead)? {
            if skip(&mut ahead, b'%') {
                *rest = ahead;
                return Ok(Self { number: Some(number), letter: b'%', ..placeholder });
            } else if skip(&mut ahead, b'$') {
                *rest = ahead;
                placeholder.number = Some(number);
            }
        }
        loop {
            match rest.first() {
                Some(b'-') => placeholder.pads_right = true,
                Some(b'0') => placeholder.pads_with_zeros = true,
                Some(b'+') => placeholder.shows_plus = true,
                _ => break,
            }
            rest.split_off_first();
        }
        placeholder.width = digits(rest)?.unwrap_or(0);
        if skip(rest, b'.') {
            placeholder.precision = Some(digits(rest)?.unwrap_or(0));
        }
        let mut letters: &[u8] = b"sdiuxXfb";
        while skip(rest, b'l') {
            letters = b"diu";
        }
        let letter = rest.split_off_first().filter(|letter| letters.contains(letter));
        placeholder.letter =
            *letter.ok_or("bformat: a placeholder is `%N%`, or ends in one of s d i u x X f b")?;
        Ok(placeholder)
    }

    fn fill(&self, value: &Value) -> Result<Vec<u8>, String> {
        let is_whole = b"diuxX".contains(&self.letter);
        Ok(match (self.letter, value) {
            _ if is_whole && self.precision.is_some() => {
                return Err("bformat: a whole number takes no precision".to_owned());
            }
            (b's' | b'%', Value::String(text)) => self.text(&text.as_bytes()),
            (b's' | b'%', Value::Nil) => self.text(b"nil"),
            (b'b' | b'%', Value::Boolean(truth)) => self.text(truth.to_string().as_bytes()),
            (b'f', &Value::Integer(n)) if self.precision.is_some() => self.decimal(n as f64),
            (b'f' | b'%', &Value::Number(n)) => self.decimal(n),
            (b'f' | b'%', &Value::Integer(n)) => self.whole(n),
            (_, &Value::Integer(n)) if is_whole => self.whole(n),
            (_, &Value::Number(n)) if is_whole => self.whole(n as i64),
            (b'%', other) => return Err(format!("bformat: `%N%` takes no {}", type_name(other))),
            (letter, other) => {
                return Err(format!(
                    "bformat: `%{}` takes no {}",
                    char::from(letter),
                    type_name(other)
                ));
            }
        })
    }

    fn text(&self, text: &[u8]) -> Vec<u8> {
        let text = &text[..text.len().min(self.precision.unwrap_or(usize::MAX))];
        let spaces = vec![b' '; self.width.saturating_sub(text.len())];
        if self.pads_right { [text, &spaces] } else { [&spaces, text] }.concat()
    }

    fn whole(&self, number: i64) -> Vec<u8> {
        match self.letter {
            b'x' => self.signed(false, &format!("{number:x}")),
            b'X' => self.signed(false, &format!("{number:X}")),
            b'u' => self.signed(false, &number.cast_unsigned().to_string()),
            _ => self.signed(number < 0, &number.unsigned_abs().to_string()),
        }
    }

    /// The game rounds by adding half a unit of the last place, and cutting.
    fn decimal(&self, number: f64) -> Vec<u8> {
        // Enough that Rust's own rounding never reaches the places that are kept.
        const SPARE: usize = 30;
        let places = self.precision.unwrap_or(6);
        let raised = number.abs() + 0.5 / 10f64.powi(places as i32);
        let mut text = format!("{raised:.*}", places + SPARE);
        if raised.is_finite() {
            text.truncate(text.len() - SPARE - usize::from(places == 0));
        }
        while self.precision.is_none() && text.ends_with('0') && !text.ends_with(".0") {
            text.pop();
        }
        self.signed(number < 0.0, &text)
    }

    fn signed(&self, is_negative: bool, digits: &str) -> Vec<u8> {
        let sign = match is_negative {
            true => "-",
            false if self.shows_plus => "+",
            false => "",
        };
        let room = self.width.saturating_sub(sign.len() + digits.len());
        let text = match (self.pads_right, self.pads_with_zeros) {
            (true, _) => format!("{sign}{digits}{}", " ".repeat(room)),
            (false, true) => format!("{sign}{}{digits}", "0".repeat(room)),
            (false, false) => format!("{}{sign}{digits}", " ".repeat(room)),
        };
        text.into_bytes()
    }
}
