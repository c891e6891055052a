//! The parts of Lua's library that are replaced, against Lua's own.

use std::sync::Arc;

use proptest::prelude::*;
use sametick_core::MemoryFolder;
use sametick_widelands::files::AddOns;

use crate::add_ons::MANIFEST;
use crate::support::seeded;

const SHOW: &str = r#"
    local lines = {}
    local function show(...)
       local results, line = table.pack(pcall(...)), "="
       for i = 1, results[1] and results.n or 1 do line = line .. " " .. tostring(results[i]) end
       lines[#lines + 1] = line
    end
    local function all(text, pattern)
       local found = ""
       for a, b in text:gmatch(pattern) do found = found .. a .. "," .. tostring(b) .. ";" end
       return found
    end
    local function after(change, ...)
       local list = { 3, 1, 2 }
       local result = change(list, ...)
       return type(result) == "table" or result, list[0], list[1], list[2], list[3], list[4], list[5]
    end
"#;

#[track_caller]
fn assert_alike(calls: &[String]) {
    let script =
        calls.iter().fold(SHOW.to_owned(), |script, call| format!("{script}show({call})\n"));
    let expected: Vec<String> =
        mlua::Lua::new().load(format!("{script}return lines")).eval().unwrap();
    let mut folder = MemoryFolder::new("a.wad");
    folder.insert("addon", MANIFEST).unwrap();
    folder
        .insert("postload.lua", script + "for _, line in ipairs(lines) do print(line) end error()")
        .unwrap();
    let found = AddOns::new().with(Arc::new(folder)).check().unwrap().printed;
    assert_eq!(found.len(), calls.len());
    for ((call, found), expected) in calls.iter().zip(found).zip(expected) {
        assert_eq!(found, expected, "{call}");
    }
}

#[test]
fn the_table_functions_act_as_lua_s() {
    let mut calls = Vec::new();
    for a in ["nil", "-1", "0", "1", "2", "3", "4", "5", "2.0", "2.5", "'2'"] {
        calls.push(format!("after, table.insert, {a}, 9"));
        calls.push(format!("after, table.remove, {a}"));
        for b in ["nil", "0", "2", "3", "4"] {
            calls.push(format!("after, table.move, 1, {b}, {a}"));
            calls.push(format!("table.concat, {{ 3, 'x', 2 }}, '-', {a}, {b}"));
            calls.push(format!("table.unpack, {{ 3, 1, 2 }}, {a}, {b}"));
        }
    }
    let others = [
        "after, table.insert, 7",
        "after, table.sort",
        "after, table.sort, function(a, b) return a > b end",
        "table.sort, { 1, 'a' }",
        "table.remove, {}",
        "next, {}",
        "next, { 5 }",
        "next, { 5 }, 1",
        "next, { 5 }, 'x'",
        "function() for _ in pairs(nil) do end end",
        "function() local t, n = { a = 1, b = 2, 3 }, 0 for k in pairs(t) do t[k], n = nil, n + 1 end return n, next(t) end",
        "function() local t, n = { a = 1, b = 2, 3 }, 0 for k in next, t do t[k], n = nil, n + 1 end return n end",
        "string.gsub, 'a b', '%w', { a = 1, b = false }",
        "string.gsub, 'a b', '(%w)()', function(a, b) return a .. b end, 1",
    ];
    assert_alike(&[calls, others.map(str::to_owned).to_vec()].concat());
}

fn pattern() -> impl Strategy<Value = String> {
    let pieces = [
        "a", "b", "a", ".", "%a", "%d", "%S", "[ab]", "[^a]", "[a-c%d]", "[]]", "*", "+", "-", "?",
        "*", "(", ")", "(a*)", "(.)", "()", "^", "$", "%1", "%b()", "%f[%w]", "%", "[", "%(", " ",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..5).prop_map(|all| all.concat())
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn patterns_match_as_lua_s(cases in prop::collection::vec(("[aab1 ()]{0,7}", pattern(), -3..6), 250)) {
        let calls = cases.iter().flat_map(|(text, pattern, from)| {
            let both = format!("'{text}', '{pattern}'");
            // Lua overlooks an unfinished capture that the replacement does not use, and we do not.
            let with = match pattern.matches('(').count() {
                0 | 1 => "'<%0%1%%>'",
                _ => "function(...) return table.concat({ ... }, ',') end",
            };
            [
                format!("string.find, {both}, {from}"),
                format!("string.match, {both}"),
                format!("all, {both}"),
                format!("string.gsub, {both}, {with}"),
            ]
        });
        assert_alike(&calls.collect::<Vec<_>>());
    }
}
