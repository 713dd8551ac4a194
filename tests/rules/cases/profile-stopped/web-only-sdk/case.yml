run: web-only-on-0.1.5
says: 'sdk profile .*webServer'
