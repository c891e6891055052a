-- An example add-on. Its bakery replaces the game's: it needs sourdough, and bakes three loaves.
include "shared.lua"

wl.Descriptions():new_productionsite_type {
   name = "barbarians_bakery",
   descname = _("Sourdough Bakery"),
   animations = stills("idle", "baking"),
   working_positions = { barbarians_baker = 1 },
   inputs = {
      { name = "sourdough", amount = 4 },
      { name = "wheat", amount = 6 },
   },
   programs = {
      main = {
         descname = _("baking"),
         actions = {
            "return=skipped unless economy needs barbarians_bread",
            "consume=sourdough wheat:3",
            "animate=baking duration:1m",
            "produce=barbarians_bread:3",
         },
      },
   },
}
