run: second-start
says: '~/backup.json'
