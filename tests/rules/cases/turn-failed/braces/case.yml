run: turns
says: '\{\{customer\}\}'
faulty:
  presets: ["braces"]
