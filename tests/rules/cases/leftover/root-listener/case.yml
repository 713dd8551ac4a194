run: lasting
says: a listener for session/event
