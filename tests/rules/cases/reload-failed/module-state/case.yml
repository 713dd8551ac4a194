run: turns
says: 'lost its tools: once'
