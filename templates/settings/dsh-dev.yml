
# "dsh-dev check" and "dsh-dev surface --probe" run these.
calls:
  - tool: forecast_place
    expect: Oslo
