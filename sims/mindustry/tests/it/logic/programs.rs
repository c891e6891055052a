//! Random programs that do much: few names, and mostly the right sort of argument in each place.

use proptest::prelude::*;
use proptest::sample::select;
use sametick_mindustry::logic::{Operator, Property, Test};

/// The names that the programs use for links, whatever those lead to.
pub(super) const LINKS: [&str; 4] = ["cell1", "message1", "switch1", "processor1"];

/// The first word is taken from the line itself, and each letter stands for an argument.
const SHAPES: &[(u32, &str)] = &[
    (4, "set R V"),
    (8, "op O R V V"),
    (2, "op add i i 1"),
    (1, "select R T V V V V"),
    (4, "jump J T V V"),
    (1, "wait W"),
    (1, "end"),
    (2, "read R B I"),
    (2, "write V B I"),
    (5, "getlink b N"),
    (1, "lookup item R N"),
    (6, "sensor R B P"),
    (4, "control enabled B V"),
    (3, "control config B C"),
    (1, "print V"),
    (1, "print \"{1}{0}\""),
    (1, "printchar V"),
    (1, "format V"),
    (1, "printflush B"),
    (1, "packcolor R V V V V"),
    (1, "unpackcolor R R R R V"),
    (1, "ubind @mono"),
];

fn words(list: &'static str) -> BoxedStrategy<String> {
    select(list.split(' ').collect::<Vec<_>>()).prop_map(String::from).boxed()
}

fn argument(word: &'static str) -> BoxedStrategy<String> {
    let any_property = || select(Property::ALL).prop_map(|property| format!("@{property}"));
    match word {
        "R" => words("x x x y y y z z z i i b @counter cell1 5"),
        "V" => words(
            "x x y y z i i b 0 0 1 1 2 -1 0.5 7 1e308 0.000005 null true \"x\" @copper @counter \
             @tick @time @links @this",
        ),
        "B" => words("b b b b b b x @this cell1 cell1 message1 switch1 processor1"),
        "I" => words("0 1 i x -1 64 \"x\" \"@counter\""),
        "N" => words("0 1 2 3 4 5 6 7 i x"),
        "C" => words("@copper @lead @coal @water null x b"),
        "W" => words("0 0.02 0.1 x"),
        "J" => (-2..14).prop_map(|target: i32| target.to_string()).boxed(),
        "O" => select(Operator::ALL).prop_map(|operator| operator.to_string()).boxed(),
        "T" => select(Test::ALL).prop_map(|test| test.to_string()).boxed(),
        "P" => prop_oneof![
            4 => words(
                "@copper @coal @water @totalItems @firstItem @totalLiquids @progress @efficiency \
                 @timescale @rotation @config @enabled"
            ),
            1 => any_property(),
        ]
        .boxed(),
        _ => Just(word.to_owned()).boxed(),
    }
}

fn line() -> impl Strategy<Value = String> {
    let shapes = SHAPES.iter().map(|&(weight, shape)| {
        let words: Vec<_> = shape.split(' ').map(argument).collect();
        (weight, words.prop_map(|words| words.join(" ")))
    });
    proptest::strategy::Union::new_weighted(shapes.collect())
}

pub(super) fn programs() -> impl Strategy<Value = String> {
    prop::collection::vec(line(), 1..14).prop_map(|lines| lines.join("\n"))
}
