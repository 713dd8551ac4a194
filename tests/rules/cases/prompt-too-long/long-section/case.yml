run: long-prompt
says: overflows the window
status: warn
