local descriptions = wl.Descriptions()

-- The queue has to be there before a program names it.
descriptions:modify_unit("productionsite", "barbarians_bakery", "input", "add_ware", "log", 4)

descriptions:modify_unit("productionsite", "barbarians_bakery", "programs", "set", "main", {
   descname = _("baking bread"),
   actions = {
      "return=skipped unless economy needs barbarians_bread",
      "consume=water:3 wheat:3 log",
      "sleep=duration:20s",
      "animate=working duration:40s",
      "produce=barbarians_bread:3",
   },
})

descriptions:modify_unit("building", "barbarians_bakery", "buildcost", "set", "granite", 4)
