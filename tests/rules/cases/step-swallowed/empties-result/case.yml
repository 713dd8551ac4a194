run: turns
says: run_code reaches the model empty
