"""The dice in one picture, and what a table has taught it."""
