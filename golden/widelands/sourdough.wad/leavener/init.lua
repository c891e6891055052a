wl.Descriptions():new_worker_type {
   name = "barbarians_leavener",
   descname = _("Leavener"),
   experience = 12,
   becomes = "barbarians_baker",
}
