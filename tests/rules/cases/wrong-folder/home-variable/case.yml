run: lasting
says: writes undefined/state.json
