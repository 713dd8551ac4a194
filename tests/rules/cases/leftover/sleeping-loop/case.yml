run: lasting
says: a timer
