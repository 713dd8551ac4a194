run: blank-page
says: '"Notes" is blank'
