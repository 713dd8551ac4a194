run: lasting
says: 'the process "sleep"'
