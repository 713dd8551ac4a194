run: lasting
says: a file watcher
