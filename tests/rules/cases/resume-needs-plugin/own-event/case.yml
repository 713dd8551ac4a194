run: oldest-host
says: tally/step
