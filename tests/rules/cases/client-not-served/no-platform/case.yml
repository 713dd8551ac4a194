run: hung-unload
says: does not serve
faulty:
  client: { platform: desktop }
