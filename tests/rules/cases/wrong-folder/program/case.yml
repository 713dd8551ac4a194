run: unknown-save
says: tells the model of
