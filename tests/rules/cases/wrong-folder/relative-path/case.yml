run: lost-setting
says: looks for RULES.md
