run: oldest-host
says: 'crashed in ''tool.call.toolview'''
