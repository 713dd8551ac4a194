run: second-start
says: is not valid JSON
