-- `wl.Descriptions()` and `wl.Game()` (add-on spec, section 7). The host passes in the methods of
-- each, and `property(name, key)`, which gives a value and how to take it.
local descriptions, game, property = ...
local ipairs, rawset, setmetatable = ipairs, rawset, setmetatable

local known = {}
local function read(name, key)
   local value, shape = property(name, key)
   if shape == "unit" then
      return known[value]
   elseif shape == "units" then
      for i, each in ipairs(value) do value[i] = known[each] end
   elseif shape == "test" then
      return function(_, wanted) return value[wanted] ~= nil end
   end
   return value
end

-- A description shows its unit as it is now, so it holds nothing itself.
setmetatable(known, {
   __index = function(_, name)
      known[name] = setmetatable({}, { __index = function(_, key) return read(name, key) end })
      return known[name]
   end,
})

for _, kind in ipairs { "tribe", "building", "worker", "ware" } do
   local getter = "get_" .. kind .. "_description"
   local load_unit = game[getter]
   game[getter] = function(self, name) return known[load_unit(self, name)] end
end
setmetatable(descriptions, { __index = function(_, key) return read(nil, key) end })

rawset(wl, "Descriptions", function() return descriptions end)
rawset(wl, "Game", function() return game end)
