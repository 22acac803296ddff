"""Private: exact odds and best play for any house rules."""
