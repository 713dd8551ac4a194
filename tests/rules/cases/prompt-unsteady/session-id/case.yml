run: lasting
says: 'section "who" differs between sessions'
