run: lasting
says: its own globalThis.fetch
