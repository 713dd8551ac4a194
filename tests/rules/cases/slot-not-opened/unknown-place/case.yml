run: unopened-slot
says: cannot bring it up
status: warn
