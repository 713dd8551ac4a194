run: lasting
says: the route /weather
