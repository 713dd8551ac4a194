run: second-start
says: 'gone: set_up'
status: warn
