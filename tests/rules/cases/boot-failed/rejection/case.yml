run: crash
says: 'crashed: unheeded'
