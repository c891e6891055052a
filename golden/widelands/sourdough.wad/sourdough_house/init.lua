-- Sourdough is grown from sourdough, so the chain has a loop.
include "shared.lua"

wl.Descriptions():new_productionsite_type {
   name = "barbarians_sourdough_house",
   descname = _("Sourdough House"),
   animations = stills("idle"),
   working_positions = { barbarians_leavener = 1 },
   inputs = {
      { name = "sourdough", amount = 2 },
      { name = "water", amount = 6 },
   },
   programs = {
      main = {
         descname = _("feeding the dough"),
         actions = {
            "consume=sourdough water:2",
            "sleep=duration:45s",
            "produce=sourdough:2",
         },
      },
   },
}
