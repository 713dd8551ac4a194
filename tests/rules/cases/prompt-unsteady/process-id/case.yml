run: lasting
says: tool run differs between restarts
