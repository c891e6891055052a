//! What a stranger's file cannot do.

use sametick_widelands::files::Catalog;

use crate::lua::{Folder, PRESS, load};
use crate::support::assert_says;

#[track_caller]
fn assert_stopped(code: &str, cause: &str) {
    match load(format!("{code}\n{PRESS}")) {
        Ok(_) => panic!("this ran: {code}"),
        Err(error) => assert_says(format!("{error} from {code}"), &["init.lua", cause]),
    }
}

#[test]
fn nothing_reaches_outside_lua() {
    let checks = r#"
        for _, name in ipairs { "io", "os", "package", "require" } do
           assert(_G[name] == nil and load("return " .. name)() == nil, name)
        end
        assert(not path.file_exists("/") and not path.is_directory("..") and #path.list_directory("../") == 0)
        assert(select(2, load("\27Lua", "x", "b")):find("binary chunk"))
    "#;
    load(format!("{checks}{PRESS}")).unwrap();
    for call in ["dofile('x')", "loadfile('x')", "debug.sethook()", "('').dump(print)"] {
        assert_stopped(&format!("pcall(function() {call} end)"), "sametick does not have");
    }
    assert_says(load("\x1bLuaT\0").unwrap_err(), &["binary chunk"]);
}

#[test]
fn ordinary_errors_can_still_be_caught() {
    let checks = r#"
        assert(select(2, pcall(error, "x")) == "x")
        assert(select(2, xpcall(error, string.upper, "x")) == "X")
        assert(not pcall(include, "missing.lua"))
        assert(coroutine.wrap(function() pcall(coroutine.yield, 3) end)() == 3)
    "#;
    load(format!("{checks}{PRESS}")).unwrap();
}

#[test]
fn include_stays_inside_the_data_folder() {
    let folder = Folder::with(&[("outside.lua", PRESS.as_bytes()), ("a.wad/init.lua", b"")]);
    let outside = folder.path("outside.lua");
    let mut names = vec!["../outside.lua", "x/../../outside.lua", outside.to_str().unwrap()];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, folder.path("a.wad/link.lua")).unwrap();
        names.push("link.lua");
    }
    for name in names {
        std::fs::write(folder.path("a.wad/init.lua"), format!("include [[{name}]]")).unwrap();
        assert_says(
            Catalog::load(folder.path("a.wad")).unwrap_err(),
            &["outside the folders given"],
        );
    }
}

#[test]
fn endless_loops_end() {
    // Library calls are paid for first, which uses most of the limit at no cost in time.
    let spend = "local function spin() ('').rep('', 150000000) while true do end end\n";
    for code in [
        "spin()",
        "while true do pcall(spin) end",
        "while true do xpcall(spin, spin) end",
        "while true do coroutine.resume(coroutine.create(spin)) end",
        "while true do load(spin) end",
        "pcall(string.rep, '', math.maxinteger)",
        "pcall(table.move, {}, 1, math.maxinteger - 1, 2)",
    ] {
        assert_stopped(&format!("{spend}{code}"), "20 million instructions");
    }
}

#[test]
fn no_library_call_can_get_stuck() {
    let endless = "('').rep('', 158000000)
        local long = setmetatable({}, { __len = function() return 1 << 30 end, __index = rawlen })\n";
    for code in [
        "('a'):rep(60):find(('a*'):rep(20) .. 'b')",
        "('a'):rep(60):gsub(('.-'):rep(20) .. 'b', '')",
        "('a'):rep(1e6):find(('a'):rep(5e5) .. 'b', 1, true)",
        "table.insert(long, 1, 0)",
        "table.remove(long, 1)",
        "table.sort(long)",
        "table.concat(long)",
        "load('return a' .. (' or a'):rep(30000))",
    ] {
        assert_stopped(&format!("{endless}pcall(function() local _ = {code} end)"), "20 million");
    }
}

#[test]
fn a_loop_of_slow_instructions_runs_out_of_time() {
    let code = "local big = ('x'):rep(1000):rep(1000) while true do big:upper() end";
    assert_stopped(code, "still running after 5 seconds");
}

#[test]
fn huge_allocations_end() {
    let grow = "local function grow() local s = 'x' while true do s = s .. s end end\n";
    for code in [
        "grow()",
        "pcall(grow)",
        "xpcall(grow, function() return 1 end)",
        "coroutine.resume(coroutine.create(grow))",
        "pcall(coroutine.wrap(grow))",
        "pcall(string.rep, 'x', 1e10)",
    ] {
        assert_stopped(&format!("{grow}{code}"), "more than 64 MiB");
    }
    let copies = "local lines, long = {}, ('x'):rep(4000) for i = 1, 10000 do lines[i] = long end
        wl.Descriptions():new_worker_type { name = 'x', programs = { job = lines } }";
    assert_stopped(copies, "more than 32 MiB");
}

#[test]
fn endless_recursion_ends() {
    assert_stopped("include(__file__)", "nested more than 32");
    assert_stopped("local function f() return (('x'):gsub('x', f)) end f()", "stack overflow");
    assert_stopped("setmetatable({}, { __gc = function() end })", "`__gc`");
}
