run: lasting
says: 'port \d+'
