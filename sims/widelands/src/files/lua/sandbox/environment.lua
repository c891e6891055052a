-- What the game adds to Lua and takes from it, apart from `wl` (add-on spec, section 7).
local host = ...
local text, whole, kind_of = host.text, host.whole, host.kind
local error, select, tostring = error, select, tostring
local concat, find, format, sub = table.concat, string.find, string.format, string.sub

_VERSION = "Lua+Eris 5.3"
require, math.pow = nil, nil
hooks = {}
include = host.include
string.bformat = host.bformat

-- The game has these. A script that uses one gets no answer, since a guess could be wrong.
local function lacking(name, present)
   return setmetatable(present, { __index = function(_, key) host.unsupported(name .. "." .. tostring(key)) end })
end
function dofile() host.unsupported("dofile") end
function loadfile() host.unsupported("loadfile") end
debug = lacking("debug", { traceback = function(message) return message or "stack traceback:" end })
styles = lacking("styles", {})
wl = setmetatable({}, {
   __index = function(_, key) if key ~= "Editor" then host.unsupported("wl." .. tostring(key)) end end,
})

local function nothing() end
push_textdomain, pop_textdomain, play_sound, math.randomseed = nothing, nothing, nothing, nothing
function get_build_id() return "1.3.1" end

local now = 0
function ticks() now = now + 1 return now end

function math.random(low, high)
   if low == nil then return host.random() / 2 ^ 32 end
   if high == nil then low, high = 1, low end
   low, high = whole(low, nil, "random"), whole(high, nil, "random")
   if low > high then error("bad argument to 'random' (interval is empty)", 2) end
   return low + host.random() % (high - low + 1)
end

function print(...)
   local words = { ... }
   for i = 1, select("#", ...) do words[i] = words[i] == nil and "(nil)" or tostring(words[i]) end
   local line = concat(words, " ")
   if line ~= "" then host.log(line) end
end

function _(message) return (text(message, "_")) end
function pgettext(context, message)
   text(context, "pgettext")
   return (text(message, "pgettext"))
end
local function plural(one, many, n)
   one, many, n = text(one, "ngettext"), text(many, "ngettext"), tonumber(n)
   if not n or n < 0 then error("a plural needs a count of 0 or more", 0) end
   return n == 1 and one or many
end
ngettext = plural
function npgettext(context, ...)
   text(context, "npgettext")
   return (plural(...))
end

local function last_slash(file) return select(2, find(file, "^.*/")) or 0 end

path = {
   dirname = function(file) return sub(file, 1, last_slash(file)) end,
   basename = function(file) return sub(file, last_slash(file) + 1) end,
   file_exists = function(file) return kind_of(file) ~= nil end,
   is_directory = function(file) return kind_of(file) == "folder" end,
   list_directory = host.list,
}

function path.list_files(template)
   local first, last = find(template, "%?+")
   if not first then return { kind_of(template) and template } end
   local files, digits = {}, last - first + 1
   while #files < 10 ^ digits do
      local file = sub(template, 1, first - 1) .. format("%0" .. digits .. "d", #files) .. sub(template, last + 1)
      if not kind_of(file) then break end
      files[#files + 1] = file
   end
   return files
end
