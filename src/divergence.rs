//! A divergence as text and HTML, for `verify` and `diff`.

use maud::{Markup, Render, html};
use sametick_core::Value;
use sametick_core::verify::{Divergence, DivergenceKind, DrawPair};
use sametick_kit::render::{Cell, Table, Text};

/// A divergence with the names of its two sides, the expected one first.
pub(crate) struct Shown<'a> {
    pub(crate) divergence: &'a Divergence,
    pub(crate) sides: [&'static str; 2],
}

fn pair_text(draw: Option<[u64; 2]>) -> String {
    draw.map_or("-".to_owned(), |[bound, value]| format!("[{bound},{value}]"))
}

impl Shown<'_> {
    fn place(&self) -> String {
        let Divergence { step, line, op, .. } = self.divergence;
        match (step, op) {
            (0, _) => "the header".to_owned(),
            (_, Some(op)) => format!("step {step} (line {line}), op {op}"),
            (_, None) => format!("step {step} (line {line})"),
        }
    }

    /// The place and the program's message, which say all there is about an incomplete trace.
    pub(crate) fn one_line(&self) -> String {
        let message = self.divergence.actual.as_ref().and_then(Value::as_str).unwrap_or_default();
        format!("{}: {message}", self.place())
    }

    fn headline(&self) -> String {
        let Divergence { kind, path, decides, .. } = self.divergence;
        let place = self.place();
        let what = match kind {
            DivergenceKind::WrongDraw => format!("wrong draw at {path}"),
            DivergenceKind::WrongBound => format!("wrong bound at {path}"),
            DivergenceKind::MissingDraw => format!("missing draw at {path}"),
            DivergenceKind::ExtraDraw => format!("extra draw at {path}"),
            DivergenceKind::WrongObservation => format!("wrong observation at {path}"),
            DivergenceKind::Refusal => "the operation was refused".to_owned(),
            DivergenceKind::NotImplemented => "not implemented".to_owned(),
            DivergenceKind::DifferentLength => "one trace ends here".to_owned(),
            _ => format!("different input at {path}"),
        };
        let decides = decides.map(|name| format!(", which decides: {name}")).unwrap_or_default();
        format!("{place}: {what}{decides}")
    }

    fn input(&self) -> Option<&str> {
        let step = self.divergence.steps.iter().find(|step| step.step == self.divergence.step)?;
        Some(&step.input)
    }

    /// Each side's name and value.
    fn values(&self) -> Vec<(&'static str, String)> {
        let Divergence { kind, expected, actual, .. } = self.divergence;
        let is_message = matches!(kind, DivergenceKind::Refusal | DivergenceKind::NotImplemented);
        let show = |value: &Option<Value>| match value {
            Some(Value::Float(number)) => {
                format!("{} (binary32 {:#010x})", Value::Float(*number), number.to_bits())
            }
            Some(Value::String(message)) if is_message => message.clone(),
            Some(value) => value.excerpt(600),
            None => "(nothing)".to_owned(),
        };
        let both = self.sides.into_iter().zip([show(expected), show(actual)]);
        both.skip(usize::from(is_message)).collect()
    }

    fn hint(&self) -> Option<&'static str> {
        match (&self.divergence.expected, &self.divergence.actual) {
            (Some(Value::Float(_)), Some(Value::Integer(_)))
            | (Some(Value::Integer(_)), Some(Value::Float(_))) => {
                Some("An integer never equals a binary32, which is written with a fraction: 1.0.")
            }
            _ if self.divergence.reply.is_some() => {
                Some(r#"A reply has the shape {"draws":[[BOUND,VALUE],…],"out":{…}}."#)
            }
            _ => None,
        }
    }

    fn is_first_wrong(&self, draw: &DrawPair) -> bool {
        self.divergence.draws.iter().find(|draw| draw.expected != draw.actual) == Some(draw)
    }

    fn draw_table(&self) -> Table {
        let mut table = Table::new(["   ", "draw", self.sides[0], self.sides[1], "decides"]);
        for draw in &self.divergence.draws {
            table.row([
                Cell::text(if self.is_first_wrong(draw) { "  >" } else { "" }),
                Cell::number(draw.index),
                Cell::text(pair_text(draw.expected)),
                Cell::text(pair_text(draw.actual)),
                Cell::text(draw.decides.unwrap_or_default()),
            ]);
        }
        table
    }

    pub(crate) fn write(&self, text: &mut Text) {
        let labelled = |text: &mut Text, label: &str, content: &str| {
            text.line(format_args!("    {label:<8}  {content}"));
        };
        text.push("  ").line(self.headline());
        if let Some(input) = self.input() {
            labelled(text, "in", input);
        }
        if self.divergence.draws.is_empty() {
            self.values().iter().for_each(|(side, value)| labelled(text, side, value));
        } else {
            text.table(&self.draw_table());
        }
        if let Some(enclosing) = &self.divergence.enclosing {
            text.line(format_args!("  within {}:", enclosing.path));
            labelled(text, self.sides[0], &enclosing.expected);
            labelled(text, self.sides[1], &enclosing.actual);
        }
        if let Some(reply) = &self.divergence.reply {
            labelled(text, "it sent", reply);
        }
        if let Some(hint) = self.hint() {
            text.push("  ").line(hint);
        }
    }
}

impl Render for Shown<'_> {
    fn render(&self) -> Markup {
        let Divergence { draws, enclosing, steps, step, .. } = self.divergence;
        let lacking = self.divergence.kind == DivergenceKind::NotImplemented;
        let result = if lacking { "not implemented" } else { "differs" };
        let side = |name: &str, value: &str| html! { tr { th { (name) } td { code { (value) } } } };
        html! {
            p.bad { strong { (self.headline()) } }
            @if draws.is_empty() {
                table { @for (name, value) in self.values() { (side(name, &value)) } }
            } @else {
                table {
                    tr { th.number { "draw" } @for name in self.sides { th { (name) } } th { "decides" } }
                    @for draw in draws {
                        tr.marked[self.is_first_wrong(draw)] {
                            td.number { (draw.index) }
                            td { code { (pair_text(draw.expected)) } }
                            td { code { (pair_text(draw.actual)) } }
                            td { (draw.decides.unwrap_or_default()) }
                        }
                    }
                }
            }
            @if let Some(reply) = &self.divergence.reply { table { (side("it sent", reply)) } }
            @if let Some(hint) = self.hint() { p.note { (hint) } }
            @if let Some(enclosing) = enclosing {
                h3 { "Within " code { (enclosing.path.to_string()) } }
                table {
                    (side(self.sides[0], &enclosing.expected))
                    (side(self.sides[1], &enclosing.actual))
                }
            }
            @if !steps.is_empty() {
                h3 { "The steps around it" }
                table {
                    tr {
                        @for name in ["step", "line", "skip", "draws"] { th.number { (name) } }
                        th { "in" } th { "result" }
                    }
                    @for near in steps {
                        tr.marked[near.step == *step] {
                            @for number in [near.step, near.line, near.skip, near.draws as u64] {
                                td.number { (number) }
                            }
                            td { code { (near.input) } }
                            @if near.step < *step { td.good { "matched" } }
                            @else if near.step == *step { td.bad { (result) } }
                            @else { td.faint { "not checked" } }
                        }
                    }
                }
            }
        }
    }
}
