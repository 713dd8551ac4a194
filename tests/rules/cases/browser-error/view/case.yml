run: oldest-host
says: 'crashed in ''conversation.view'''
