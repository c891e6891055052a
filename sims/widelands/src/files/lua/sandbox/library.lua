-- Lua's own library, made safe to give to a stranger: every call ends soon or can be interrupted,
-- no error of a limit can be caught, and the order of keys is the same in every run.
local host = ...
local charge, caught, stopped, search = host.charge, host.caught, host.stopped, host.search
local error, rawget, select, tostring, type = error, rawget, select, tostring, type
local setmetatable_, next_, pairs_ = setmetatable, next, pairs
local concat, sort, unpack, sub = table.concat, table.sort, table.unpack, string.sub
local tointeger, tonumber, ult = math.tointeger, tonumber, math.ult

local function whole(value, default, name)
   if value == nil and default then return default end
   return tointeger(tonumber(value) or 0.5) or error("bad argument to '" .. name .. "' (integer expected)", 3)
end
local function text(value, name)
   if type(value) == "number" then return tostring(value) end
   if type(value) == "string" then return value end
   error("bad argument to '" .. name .. "' (string expected, got " .. type(value) .. ")", 3)
end
local function length(list, name)
   if type(list) == "table" then return #list end
   error("bad argument #1 to '" .. name .. "' (table expected, got " .. type(list) .. ")", 3)
end
host.whole, host.text = whole, text

-- Catching errors

local function checked(ok, ...)
   if ok then return ok, ... end
   return ok, caught((...))
end
local function guarded(catcher)
   return function(...) return checked(catcher(...)) end
end
pcall = guarded(pcall)
coroutine.resume = guarded(coroutine.resume)

-- Instructions are not counted in a handler that a limit's error calls, nor in a finaliser.
local xpcall_ = guarded(xpcall)
function xpcall(body, handler, ...)
   return xpcall_(body, function(e) if stopped() then return e end return handler(caught(e)) end, ...)
end
function setmetatable(object, meta)
   if type(meta) == "table" and rawget(meta, "__gc") ~= nil then host.unsupported("__gc") end
   return setmetatable_(object, meta)
end

local load_ = guarded(load)
function load(chunk, name, _mode, ...)
   if type(chunk) == "function" then
      local pieces = {}
      for piece in chunk do
         if piece == "" then break end
         pieces[#pieces + 1] = piece
      end
      chunk = concat(pieces)
   end
   host.charge_for_compiling(chunk)
   return load_(chunk, name, "t", ...)
end
string.dump = function() host.unsupported("string.dump") end
function collectgarbage() return 0 end

-- These loop inside one instruction without allocating, or start a count of their own.
local function priced(call, price)
   return function(...) charge(price(...)) return call(...) end
end
string.rep = priced(string.rep, function(piece, n) return piece == "" and (tonumber(n) or 0) / 8 or 0 end)
coroutine.create = priced(coroutine.create, function() return 1000 end)
coroutine.wrap = priced(coroutine.wrap, function() return 1000 end)

-- Tables. A list can claim any length, so the loops over one are written here, where they count.

local function move(from, first, last, at, to)
   first, last, at = whole(first, nil, "move"), whole(last, nil, "move"), whole(at, nil, "move")
   to = to or from
   charge(last + 0.0 - first)
   if at > first then
      for i = last, first, -1 do to[at + i - first] = from[i] end
   else
      for i = first, last do to[at + i - first] = from[i] end
   end
   return to
end
table.move = move

function table.insert(list, ...)
   local count, size = select("#", ...), length(list, "insert")
   if count == 1 then list[size + 1] = ... return end
   if count ~= 2 then error("wrong number of arguments to 'insert'", 2) end
   local at, value = ...
   at = whole(at, nil, "insert")
   if not ult(at - 1, size + 1) then error("bad argument #2 to 'insert' (position out of bounds)", 2) end
   for i = size, at, -1 do list[i + 1] = list[i] end
   list[at] = value
end

function table.remove(list, at)
   local size = length(list, "remove")
   at = whole(at, size, "remove")
   if at ~= size and not ult(at - 1, size + 1) then
      error("bad argument #1 to 'remove' (position out of bounds)", 2)
   end
   local value = list[at]
   for i = at, size - 1 do list[i] = list[i + 1] end
   list[at > size and at or size] = nil
   return value
end

function table.concat(list, between, first, last)
   first, last = whole(first, 1, "concat"), whole(last, length(list, "concat"), "concat")
   return concat(move(list, first, last, first, {}), between, first, last)
end

function table.unpack(list, first, last)
   first = whole(first, 1, "unpack")
   last = last == nil and length(list, "unpack") or whole(last, nil, "unpack")
   return unpack(move(list, first, last, first, {}), first, last)
end

function table.sort(list, before)
   local size = length(list, "sort")
   local plain = move(list, 1, size, 1, {})
   sort(plain, function(a, b) if before then return (before(a, b)) end return a < b end)
   move(plain, 1, size, 1, list)
end

-- Keys. Those of a list come first and in order, as they do in practice; the rest are sorted.

local RANK = { boolean = 1, number = 2, string = 3 }
local function ascending(a, b)
   local kind, other = type(a), type(b)
   if kind ~= other then return (RANK[kind] or 4) < (RANK[other] or 4) end
   if kind == "boolean" then return b and not a end
   return RANK[kind] ~= nil and a < b
end
local before = host.descending and function(a, b) return ascending(b, a) end or ascending

-- Per table that is being gone through, the key that follows each.
local orders = setmetatable_({}, { __mode = "k" })
local START, is_told = {}, false

local function order_of(object)
   local listed, others = 0, {}
   while rawget(object, listed + 1) ~= nil do listed = listed + 1 end
   for key in next_, object do
      local index = type(key) == "number" and tointeger(key)
      if not index or index < 1 or index > listed then others[#others + 1] = key end
   end
   if #others > 1 and not is_told then is_told = true host.order_matters() end
   sort(others, before)
   local after, previous = {}, START
   for i = 1, listed + #others do
      local key = i
      if i > listed then key = others[i - listed] end
      after[previous], previous = key, key
   end
   after[previous] = START
   return after
end

local function step(after, object, key)
   if key == nil then key = START end
   repeat
      key = after[key]
      if key == nil then error("invalid key to 'next'", 3) end
   until key == START or rawget(object, key) ~= nil
   if key == START then return nil end
   return key, rawget(object, key)
end

function next(object, key)
   if next_(object) == nil then return nil end
   local after = orders[object]
   if key == nil or not after or after[key] == nil then
      after = order_of(object)
      orders[object] = after
   end
   return step(after, object, key)
end

function pairs(object)
   local iterator, state, first = pairs_(object)
   if iterator ~= next_ then return iterator, state, first end
   if type(object) ~= "table" then
      error("bad argument #1 to 'pairs' (table expected, got " .. type(object) .. ")", 2)
   end
   local after = order_of(object)
   return function(_, key) return step(after, object, key) end, object, nil
end

-- Patterns. `search` is `string.find` with a count of its steps.

local function start_in(subject, from, name)
   from = whole(from, 1, name)
   if from < 0 then from = #subject + from + 1 end
   return from < 1 and 1 or from
end
local function captures(subject, first, last, ...)
   if not first then return nil end
   if select("#", ...) == 0 then return sub(subject, first, last) end
   return ...
end
local function or_nil(first, ...) return first, ... end

function string.find(subject, pattern, from, is_plain)
   subject, pattern = text(subject, "find"), text(pattern, "find")
   -- Without a special character the search is plain, so that a lone `)` is no error.
   is_plain = is_plain or not search(pattern, "[%^$*+?.(%[%%-]", 1, "pattern")
   return or_nil(search(subject, pattern, start_in(subject, from, "find"), is_plain and "plain" or "pattern"))
end

function string.match(subject, pattern, from)
   subject = text(subject, "match")
   return captures(subject, search(subject, text(pattern, "match"), start_in(subject, from, "match"), "pattern"))
end

function string.gmatch(subject, pattern)
   subject, pattern = text(subject, "gmatch"), text(pattern, "gmatch")
   local done
   local function advance(first, last, ...)
      done = last or done
      return captures(subject, first, last, ...)
   end
   return function() return advance(search(subject, pattern, (done or 0) + 1, "unanchored", done)) end
end

local function expand(template, whole_match, ...)
   local pieces, from = {}, 1
   while true do
      local at = search(template, "%", from, "plain")
      pieces[#pieces + 1] = sub(template, from, (at or 0) - 1)
      if not at then return concat(pieces) end
      local mark = sub(template, at + 1, at + 1)
      local index = tonumber(mark)
      if mark ~= "%" and not index then error("invalid use of '%' in replacement string", 0) end
      if index and index > select("#", ...) then error("invalid capture index %" .. mark .. " in replacement string", 0) end
      pieces[#pieces + 1] = not index and "%" or index == 0 and whole_match or (select(index, ...))
      from = at + 2
   end
end

function string.gsub(subject, pattern, with, most)
   subject, pattern = text(subject, "gsub"), text(pattern, "gsub")
   most = whole(most, #subject + 1, "gsub")
   local kind = type(with)
   if kind ~= "table" and kind ~= "function" then with = text(with, "gsub") end
   local pieces, count, done = {}, 0, nil
   local function replace(first, last, ...)
      if not first then return false end
      local matched, value = sub(subject, first, last)
      if kind == "table" then
         value = with[(captures(subject, first, last, ...))]
      elseif kind == "function" then
         value = with(captures(subject, first, last, ...))
      else
         value = expand(with, matched, captures(subject, first, last, ...))
      end
      pieces[#pieces + 1] = sub(subject, (done or 0) + 1, first - 1)
      pieces[#pieces + 1] = value and text(value, "gsub") or matched
      count, done = count + 1, last
      return sub(pattern, 1, 1) ~= "^"
   end
   while count < most and replace(search(subject, pattern, (done or 0) + 1, "pattern", done)) do end
   pieces[#pieces + 1] = sub(subject, (done or 0) + 1)
   return concat(pieces), count
end
