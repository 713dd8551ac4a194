run: oldest-host
says: 'crashed in ''settings.section''.*no words'
