"""Private: the referee, the one owner of the live game, its log and its statistics."""
