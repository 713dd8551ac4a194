run: blank-page
says: offered no tool
