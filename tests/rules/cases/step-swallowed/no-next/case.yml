run: turns
says: agent/pre-step returned nothing
faulty:
  presets: ["forgets"]
healthy:
  presets: ["mine"]
