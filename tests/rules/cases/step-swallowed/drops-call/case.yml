run: turns
says: 'tool glob fails.*tools/pre-execute returned nothing'
