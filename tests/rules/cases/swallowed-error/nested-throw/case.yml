run: lasting
says: '\[sample\] unseen'
