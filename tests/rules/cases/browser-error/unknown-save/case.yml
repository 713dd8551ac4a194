run: unknown-save
says: 'status of 404.*/town'
