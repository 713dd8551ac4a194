run: hung-unload
says: had not finished
