run: turns
says: 'tool glob fails.*tools/post-execute threw'
