-- The globals that a building's file sees (spec section 12). The host passes in:
--   charge(n)    pays for n instructions, and raises an error once a limit is reached
--   caught(e)    raises an error again if e, or anything before it, came from a limit
--   stopped()    whether a limit has been reached
--   describe(method, table), compile(path)
local charge, caught, stopped, describe, compile = ...
local error, rawget, tointeger, type = error, rawget, math.tointeger, type

-- Whatever catches errors must not catch those of a limit.
local function checked(ok, ...)
   if not ok then caught((...)) end
   return ok, ...
end
local function guarded(catcher)
   return function(...) return checked(catcher(...)) end
end
pcall = guarded(pcall)
coroutine.resume = guarded(coroutine.resume)
coroutine.close = guarded(coroutine.close)

-- Instructions are not counted in a handler that a limit's error calls, nor in a finaliser.
local xpcall_ = guarded(xpcall)
function xpcall(body, handler, ...)
   return xpcall_(body, function(e) if stopped() then return e end return handler(e) end, ...)
end
local setmetatable_ = setmetatable
function setmetatable(object, meta)
   if type(meta) == "table" and rawget(meta, "__gc") ~= nil then
      error("`__gc` is not available", 2)
   end
   return setmetatable_(object, meta)
end

local load_ = guarded(load)
function load(chunk, name, _mode, ...) return load_(chunk, name, "t", ...) end

-- These can loop inside one instruction without allocating, or start a count of their own.
local function priced(call, price)
   return function(...) charge(price(...)) return call(...) end
end
local function whole(n) return (tointeger(n) or 0) + 0.0 end
string.rep = priced(string.rep, function(text, n) return text == "" and whole(n) / 8 or 0 end)
table.move = priced(table.move, function(_, first, last) return whole(last) - whole(first) end)
coroutine.create = priced(coroutine.create, function() return 1000 end)
coroutine.wrap = priced(coroutine.wrap, function() return 1000 end)

local function nothing() end
dofile, loadfile, require, string.dump = nil, nil, nil, nil
print, warn, push_textdomain, pop_textdomain = nothing, nothing, nothing, nothing
function collectgarbage() return 0 end
math.randomseed(0)

function _(text) return text end
function pgettext(_context, text) return text end
function ngettext(one, many, n) return n == 1 and one or many end
function npgettext(_context, one, many, n) return n == 1 and one or many end

path = {
   dirname = function(file) return file:match("^.*/") or "./" end,
   list_files = function() return {} end,
}

local descriptions = setmetatable_({}, {
   __index = function(_, method)
      if method == "modify_unit" or (type(method) == "string" and method:find("^new_.*_type$")) then
         return function(_, table) describe(method, table) end
      end
   end,
})
wl = { Descriptions = function() return descriptions end }

local depth = 0
function include(name)
   if depth >= 32 then error("`include` is nested more than 32 deep", 2) end
   local chunk, file = compile(name)
   local outer = __file__
   local _ <close> = setmetatable_({}, { __close = function() __file__, depth = outer, depth - 1 end })
   __file__, depth = file, depth + 1
   chunk()
end
