run: blank-page
says: 'reading ''now'''
