run: lasting
says: 'no key "retrys"'
faulty:
  settings:
    config: {"sample": {"retrys": 1}}
healthy:
  settings:
    config: {"sample": {"retries": 1}}
