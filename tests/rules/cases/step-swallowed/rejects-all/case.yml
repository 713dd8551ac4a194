run: turns
says: did not call next
faulty:
  presets: ["rejects"]
