
# Config values for the plugin's rows, by row id.
config:
  dsh-my-plugin:
    tip: Save a file in src/ and watch this card change.
