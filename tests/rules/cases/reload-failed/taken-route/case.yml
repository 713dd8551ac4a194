run: unopened-slot
says: duplicate exact route
