run: lost-setting
says: '"City"'
