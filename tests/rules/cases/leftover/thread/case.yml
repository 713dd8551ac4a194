run: lasting
says: a worker thread
