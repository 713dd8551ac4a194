run: turns
says: '^In malformed: A turn fails'
faulty:
  presets: ["malformed"]
