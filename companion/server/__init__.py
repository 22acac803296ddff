"""Private: routes, pairing and the event stream. No rule and no SQL."""
