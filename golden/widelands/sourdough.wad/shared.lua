-- A table of animations that all show one picture.
function stills(...)
   local animations = {}
   for _, name in ipairs { ... } do
      animations[name] = { basename = "still", hotspot = { 0, 0 } }
   end
   return animations
end
