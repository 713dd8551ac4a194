run: no-session
says: too many sessions
