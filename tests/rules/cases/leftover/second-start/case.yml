run: second-start
says: a timer
