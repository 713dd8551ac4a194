run: unopened-slot
says: overflows the window
status: warn
