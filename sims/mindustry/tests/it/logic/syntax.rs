//! Reading a text, and what is said about it (spec section 3).

use sametick_mindustry::logic::WarningKind::*;
use sametick_mindustry::logic::{
    Instruction, Operand, Operator, Program, Test, Value, WarningKind,
};

use super::result;

/// The kind, line, column and word of each warning.
fn warnings(text: &str) -> Vec<(WarningKind, u32, u32, &str)> {
    let program = Program::parse(text);
    assert_eq!(program.refusal(), None);
    let found = program.warnings().iter();
    found.map(|w| (w.kind, w.span.line, w.span.column, &text[w.span.bytes.clone()])).collect()
}

#[test]
fn a_program_is_typed_and_its_labels_are_resolved() {
    let program = Program::parse("top: # count\n  op add n n 1; jump top lessThan n 3\n");
    let [Instruction::Op { operator, to, a, b }, Instruction::Jump { target, test, .. }] =
        *program.instructions()
    else {
        panic!("{program:?}")
    };
    assert_eq!((operator, target, test), (Operator::Add, 0, Test::LessThan));
    assert_eq!((to, &program[to]), (a, &Operand::Variable("n".into())));
    assert_eq!(program[b], Operand::Constant(Value::Number(1.0)));
    assert_eq!(&program.text()[program.spans()[1].bytes.clone()], "jump top lessThan n 3");
    assert_eq!(program.warnings(), []);
}

#[test]
fn each_warning_points_at_its_word() {
    for (line, kind, column, word) in [
        ("setrate 100", UnknownInstruction, 1, "setrate"),
        ("op mull a b c", UnknownKeyword("operator"), 4, "mull"),
        ("jump nowhere sometimes", UnknownKeyword("test"), 14, "sometimes"),
        ("sensor 煤 a @coper", UnknownBuiltIn, 12, "@coper"),
        ("set a 1.5e3", NotANumber, 7, "1.5e3"),
        ("set a 3.14159265358979323846", NotANumber, 7, "3.14159265358979323846"),
        ("set a 1e309", MisreadNumber(0.0), 7, "1e309"),
        ("set a 18446744073709551617", MisreadNumber(1.0), 7, "18446744073709551617"),
        ("set true 0", StoresIntoConstant, 5, "true"),
        ("control health a 1", NotControllable, 9, "health"),
        ("jump 3 always", JumpOutside, 6, "3"),
        ("print a b", ExtraArguments, 9, "b"),
        ("end\r", CarriageReturn, 1, "end\r"),
        ("set a true\r", CarriageReturn, 7, "true\r"),
        ("set ___a 1", NotEstablished, 5, "___a"),
        ("set a ５", NotEstablished, 7, "５"),
    ] {
        assert_eq!(warnings(&format!("noop\n{line}\n")), [(kind, 2, column, word)]);
    }
}

#[test]
fn a_warning_offers_the_word_that_was_meant() {
    let said = |text| Program::parse(text).warnings()[0].to_string();
    assert!(said("sensor a b @totalitems").ends_with("did you mean `@totalItems`?"));
    assert!(said("ucontrol itemtake").ends_with("did you mean `itemTake`?"));
    assert!(said("PRINT 1").ends_with("did you mean `print`?"));
}

#[test]
fn a_fault_refuses_the_whole_program() {
    let labels: String = (0..=500).map(|n| format!("l{n}:\n")).collect();
    for (text, kind) in [
        ("print \"open\nend", OpenQuote),
        ("print \"a\"\r\nend", AfterQuote('\r')),
        ("set a 1 2 3 4 5 6 7 8 9 10 11 12 13 14\n", TooManyWords),
        (&format!("print \"{}\"", "a".repeat(65_536)), StringTooLong),
        ("a:\na:", RepeatedLabel),
        (&labels, TooManyLabels),
        ("jump nowhere always", UndefinedLabel),
    ] {
        let program = Program::parse(&format!("set a 1\n{text}"));
        assert_eq!(program.refusal().map(|fault| fault.kind), Some(kind));
        assert_eq!((program.instructions(), program.variables().count()), (&[][..], 0));
    }
}

#[test]
fn the_text_after_the_limit_is_not_looked_at() {
    let text = "noop\n".repeat(1_000) + "print \"open";
    assert_eq!(Program::parse(&text).instructions().len(), 1_000);
    assert_eq!(warnings(&text), [(PastTheLimit, 1_001, 7, "\"open")]);
}

#[test]
fn a_line_that_does_nothing_names_no_variable() {
    let program = Program::parse("select chosen maybe a b c d\nset kept 1");
    assert_eq!(program.variables().map(|(name, _)| name).collect::<Vec<_>>(), ["kept"]);
}

#[test]
fn a_literal_need_not_have_its_usual_value() {
    assert_eq!(result("set r 1.14"), Value::Number(1.140_000_000_000_000_1));
    assert_eq!(result("set r 0xffffffffffffffff"), Value::Number(-1.0));
    assert_eq!(result("set r -0x7fffffffffffffff"), Value::Null);
}
