run: lasting
says: '"SIGUSR2" on the process'
